"""Painting a contact sheet: small pictures over their cards' names, and the chosen one large."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PIL.Image import Image
from textual.geometry import Region, Size

from saves.decks import BACK
from tui.games.tarot import _, card_names
from tui.paint.canvas import Canvas
from tui.paint.photos import draw_picture
from tui.text.layout import clip, pad, width, wrap


class Tile(NamedTuple):
    """A card or the back, with its picture if it has one; or a picture that has no card."""

    card: str | None
    file: str | None
    # None for a picture that cannot be read.
    image: Image | None
    doubted: bool = False

    @property
    def name(self) -> str:
        if self.card == BACK:
            return _("The back")
        return card_names.card_name(self.card) if self.card else _("Not used")


class Grid(NamedTuple):
    picture: Size
    columns: int
    rows: int
    large: Region


def grid_in(area: Region) -> Grid:
    picture = Size(13, 11) if area.height >= 39 and area.width >= 120 else Size(10, 8)
    high = min(area.height - 2, 34)
    wide = min(high * 7 // 6, area.width // 3)
    columns = max((area.width - wide - 3) // (picture.width + 1), 1)
    x = columns * (picture.width + 1) + 1
    large = Region(x + (area.width - x - wide) // 2, (area.height - high - 2) // 2, wide, high)
    return Grid(picture, columns, max(area.height // (picture.height + 2), 1), large)


def draw_sheet(
    canvas: Canvas, tiles: tuple[Tile, ...], cursor: int, top: int, choose: Callable[[int], object]
) -> None:
    """`top` is the first row in sight."""
    grid, tones = grid_in(canvas.area), canvas.tones
    (wide, high), first = grid.picture, top * grid.columns
    margin = (canvas.height - grid.rows * (high + 2)) // 2
    for at, tile in enumerate(tiles[first : first + grid.rows * grid.columns], first):
        row, column = divmod(at - first, grid.columns)
        area = Region(1 + column * (wide + 1), margin + row * (high + 2), wide, high)
        _draw_tile(canvas, area, tile)
        canvas.on_click(area.grow((0, 0, 2, 0)), partial(choose, at))
        for y, line in enumerate(_label(tile, wide), area.bottom):
            centred = pad(" " * ((wide - width(line)) // 2) + line, wide)
            if at == cursor:
                canvas.lit(area.x, y, centred)
            else:
                canvas.put(area.x, y, centred, tones.ink if tile.card and tile.file else tones.dim)
        if tile.doubted:
            canvas.lit(area.right - 3, area.y, " ? ")
    _draw_tile(canvas, large := grid.large, tiles[cursor])
    middle = large.x + large.width // 2
    canvas.centre(middle, large.bottom, tiles[cursor].name, tones.accent, style="bold")
    canvas.centre(middle, large.bottom + 1, f"{cursor + 1} / {len(tiles)}", tones.dim)


def _draw_tile(canvas: Canvas, area: Region, tile: Tile) -> None:
    if tile.image and not canvas.look.plain:
        draw_picture(canvas, area, tile.image)
        return
    canvas.box(area, canvas.tones.dim)
    ink = canvas.tones.bad if tile.file and not tile.image else canvas.tones.dim
    lines = wrap((tile.file or "").rpartition("/")[2] or _("ours"), area.width - 2)[: area.height - 2]
    for y, line in enumerate(lines, area.y + (area.height - len(lines)) // 2):
        canvas.centre(area.x + area.width // 2, y, line, ink)


def _label(tile: Tile, cells: int) -> list[str]:
    """A name in at most two lines, which have no room for its article."""
    first, *rest = wrap(tile.name if tile.card == BACK else tile.name.removeprefix("The "), cells)
    return [first, clip(" ".join(rest), cells)] if rest else [first]
