"""The room's look for Textual's own widgets: a theme, and filters for plainer terminals."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.scrollbar import ScrollBar, ScrollBarRender
from textual.theme import Theme

from tui.paint.look import Look, mix
from tui.text.ascii import TO_ASCII


class AsciiFilter(LineFilter):
    """Many Chinese terminals draw suits and box lines two cells wide, which breaks a table."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(TO_ASCII), style) for text, style, _ in segments]


class NoColourFilter(LineFilter):
    """Textual answers NO_COLOR with shades of grey. What is asked for is the terminal's own two colours."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and style.without_color) for text, style, _ in segments]


class WholeCells(ScrollBarRender):
    """The fractions of a cell at a thumb's ends would be stray marks in ASCII."""

    VERTICAL_BARS = [" "] * 8


ScrollBar.renderer = WholeCells
_ASCII, _NO_COLOUR = AsciiFilter(), NoColourFilter()


def filters_for(look: Look) -> list[LineFilter]:
    return [each for each, wanted in ((_NO_COLOUR, look.no_colour), (_ASCII, look.ascii)) if wanted]


def theme_for(name: str, look: Look, *, dark: bool) -> Theme:
    """The colours that app.tcss goes by."""
    room, thumb = look.room, mix(look.room.line, look.room.dim, 0.2)
    variables = {
        "dim": room.dim,
        "line": room.line,
        "block-cursor-background": look.lit,
        "block-cursor-foreground": look.on_lit,
        "block-cursor-text-style": "bold reverse" if look.no_colour else "bold",
        "hover-text-style": "underline" if look.no_colour else "none",
        "scrollbar": thumb,
        "scrollbar-hover": room.dim,
        "scrollbar-active": room.accent,
    }
    return Theme(
        name,
        primary=look.lit,
        accent=room.accent,
        foreground=room.ink,
        background=room.ground,
        surface=look.button,
        dark=dark,
        variables=variables,
    )
