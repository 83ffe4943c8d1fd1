"""The duel's own cards. The numbers run from cold to hot; the Reverse is an hourglass, made to turn over."""

from textual.geometry import Region

from rules.duel.cards import REVERSE
from tui.paint import cards
from tui.paint.canvas import Canvas, Pixels, sprite
from tui.paint.look import Colour, mix

HUES = {
    "1": "#2f62b0",
    "2": "#0b7a85",
    "3": "#2b7d32",
    "4": "#9a6c00",
    "5": "#c4500e",
    "6": "#b81d3a",
    REVERSE: "#5b2a9c",
}
GOLD, GLASS = "#f6cf65", "#b79ae6"

SMALL_DIGITS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
}
DIGITS = {
    "0": ".###. #...# #...# #...# #...# #...# .###.",
    "1": "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###.",
    "2": ".###. #...# ....# ..##. .#... #.... #####",
    "3": ".###. #...# ....# ..##. ....# #...# .###.",
    "4": "...#. ..##. .#.#. #..#. ##### ...#. ...#.",
    "5": "##### #.... ####. ....# ....# #...# .###.",
    "6": ".###. #.... #.... ####. #...# #...# .###.",
    "7": "##### ....# ...#. ..#.. ..#.. ..#.. ..#..",
    "8": ".###. #...# #...# .###. #...# #...# .###.",
    "9": ".###. #...# #...# .#### ....# ....# .###.",
}
LARGE_DIGITS = {
    "1": "...##.. ..###.. .####.. ...##.. ...##.. ...##.. ...##.. ...##.. ...##.. .######",
    "2": ".#####. ##...## ##...## .....## ....##. ...##.. ..##... .##.... ##...## #######",
    "3": ".#####. ##...## .....## .....## ..####. .....## .....## .....## ##...## .#####.",
    "4": "....##. ...###. ..####. .##.##. ##..##. ##..##. ####### ....##. ....##. ...####",
    "5": "####### ##..... ##..... ######. .....## .....## .....## .....## ##...## .#####.",
    "6": "..####. .##.... ##..... ##..... ######. ##...## ##...## ##...## ##...## .#####.",
}
# Gold frame and sand, and glass; for small, medium and large cards.
HOURGLASSES = (
    "##### .ooo. ..o.. ..#.. .###. #####",
    "##### o...o o###o .o#o. ..#.. ..#.. .o.o. o.#.o o###o #####",
    "####### o.....o o#####o .o###o. ..o#o.. ...#... ...#... ..o.o.. .o.#.o. o.###.o o#####o #######",
)
_PIP_ROWS = {"1": "•", "2": "• •", "3": "• • •", "4": "• • • •", "5": "•••••", "6": "••• •••"}
_MINI_PIPS = {
    "1": (" • ",),
    "2": ("• •",),
    "3": (" • ", "• •"),
    "4": ("• •", "• •"),
    "5": ("• •", "•••"),
    "6": ("•••", "•••"),
    REVERSE: (" ▼ ", " ▲ "),
}
_LINE_GLASS = ("╲─╱", " × ", "╱─╲")


def draw_card(canvas: Canvas, area: Region, card: str, *, covered: bool = False, lit: bool = False) -> None:
    """A face in any of the room's sizes. If covered, or partly off the table, it shows only its index."""
    look, (x, y, columns, rows) = canvas.look, area
    cards.draw_blank(canvas, area)
    if look.plain:
        _draw_in_lines(canvas, area, card)
        return
    face, ink, edge = (HUES[card], GOLD, GLASS) if card == REVERSE else (look.face, HUES[card], look.edge)
    if lit:
        face = mix(face, "#a95cff", 0.5) if card == REVERSE else mix(face, GOLD, 0.55)
    canvas.fill(area, face)
    canvas.fill(Region(x, y, 1, rows), face, "▏", edge)
    if covered or y < 0:
        canvas.put(x + 1, max(y, 0), card, ink, style="bold")
        return
    if rows < cards.SMALL.height:
        canvas.put(x + 1, y, card, ink, style="bold")
        for row, pips in enumerate(_MINI_PIPS[card], y + 1):
            canvas.put(x + 1, row, pips, ink)
        return
    size = (rows >= cards.MEDIUM.height) + (rows >= cards.LARGE.height)
    if size == 2:
        canvas.box(area.shrink((0, 1, 0, 1)), mix(ink, face, 0.55))
    drawing = HOURGLASSES[size] if card == REVERSE else (SMALL_DIGITS, DIGITS, LARGE_DIGITS)[size][card]
    picture = sprite(drawing, {"#": ink, "o": GLASS})
    pipped = size > 0 and card != REVERSE
    top = (2 * rows - len(picture) + 1) // 2 - pipped
    canvas.pixels(x + (columns - len(picture[0])) // 2, y + top // 2, picture, lower=bool(top % 2))
    canvas.put(x + 1, y, card, ink, style="bold")
    canvas.put(area.right - 2, area.bottom - 1, card, ink, style="bold")
    if pipped:
        canvas.centre(x + columns // 2, area.bottom - 2, _PIP_ROWS[card], ink)


def _draw_in_lines(canvas: Canvas, area: Region, card: str) -> None:
    x, y, columns, rows = area
    ink, middle = HUES[card], x + columns // 2
    if rows < cards.SMALL.height:
        canvas.put(x + 1, y + 1, card, ink, style="bold")
        return
    if card == REVERSE:
        lines: tuple[str, ...] = _LINE_GLASS if rows > cards.SMALL.height else ("▼R▲",)
    elif rows >= cards.LARGE.height:
        lines = tuple(SMALL_DIGITS[card].replace("#", "█").split())
    else:
        lines = (card,)
    for row, line in enumerate(lines, y + (rows - len(lines)) // 2):
        canvas.centre(middle, row, line.replace(".", " "), ink, style="bold")
    canvas.put(x + 1, y + 1, card, ink, style="bold")
    if rows > cards.SMALL.height:
        canvas.put(area.right - 2, area.bottom - 2, card, ink, style="bold")


def draw_token(canvas: Canvas, middle: int, y: int, card: str, *, large: bool) -> None:
    """A card in a list: its index on its own colour. A large one takes half a row above and below."""
    if large and not canvas.look.plain:
        canvas.pixels(middle - 2, y - 1, [[HUES[card]] * 5] * 4, lower=True)
    style = "bold reverse" if canvas.look.no_colour else "bold"
    canvas.centre(middle, y, f" {card} ", "#ffffff", HUES[card], style)


def numerals(number: int, ink: Colour, *, large: bool) -> Pixels:
    """A sum, in figures that can be read from across the room."""
    figures = [(DIGITS if large else SMALL_DIGITS)[digit].split() for digit in str(number)]
    return sprite(" ".join(".".join(row) for row in zip(*figures, strict=True)), {"#": ink})
