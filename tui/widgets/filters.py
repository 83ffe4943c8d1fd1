"""Filters for plainer terminals. They apply to every line of every widget, Textual's own included."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from tui.paint.look import Look

# Each sign gives way to one character, so nothing moves. People's own letters are left alone.
_STAND_INS = {
    "♠": "s",
    "♥": "h",
    "♦": "d",
    "♣": "c",
    "─━═╌┄—–−▔▁": "-",
    "│┃║╎┆▏▕▎▊▌▐": "|",
    "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛╔╗╚╝": "+",
    "█▉▇▆▅▓▀▄▃▂": "#",
    "░▒": ":",
    "▶▸›→»": ">",
    "◀◂‹←«": "<",
    "▲▴↑": "^",
    "▼▾↓": "v",
    "●★✦◆•": "*",
    "○◇✧": "o",
    "·…": ".",
    "×╳✗": "x",
    "✓": "v",
    "±≈": "~",
    "╱": "/",
    "╲": "\\",
    "“”": '"',
    "‘’": "'",
    "\ufffd": "?",
}
TO_ASCII = {ord(sign): plain for signs, plain in _STAND_INS.items() for sign in signs}


class AsciiFilter(LineFilter):
    """Many Chinese terminals draw suits and box lines two cells wide, which breaks a table."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(TO_ASCII), style) for text, style, _ in segments]


class NoColourFilter(LineFilter):
    """Textual answers NO_COLOR with shades of grey. What is asked for is the terminal's own two colours."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and style.without_color) for text, style, _ in segments]


_ASCII, _NO_COLOUR = AsciiFilter(), NoColourFilter()


def filters_for(look: Look) -> list[LineFilter]:
    return [each for each, wanted in ((_NO_COLOUR, look.no_colour), (_ASCII, look.ascii)) if wanted]
