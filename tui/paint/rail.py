"""The wooden rim of a table."""

from functools import lru_cache
from math import hypot

from textual.geometry import Region

from tui.paint.canvas import Canvas
from tui.paint.look import WOOD, Colour

_CORNER = 7


def draw_rail(canvas: Canvas) -> Region:
    """The wooden rim of a table, where there is room for one. Returns the felt inside it."""
    if canvas.height < 34 or canvas.width < 80:
        return canvas.area
    inside = canvas.area.shrink((1, 2, 1, 2))
    if canvas.look.plain or canvas.tones == canvas.look.room:
        canvas.box(canvas.area.shrink((0, 1, 0, 1)), canvas.tones.line)
        return inside
    rings = (canvas.look.room.ground, *WOOD, canvas.tones.deep)
    for j, left in enumerate(_rim(canvas.width, canvas.height, rings)):
        canvas.pixels(0, j // 2, [left], lower=bool(j % 2))
        canvas.pixels(canvas.width - len(left), j // 2, [left[::-1]], lower=bool(j % 2))
    return inside


@lru_cache(maxsize=32)
def _rim(columns: int, rows: int, rings: tuple[Colour, ...]) -> list[list[Colour | None]]:
    """The left half of each row of pixels, as far in as the rim reaches. Corners are quarter circles."""
    halves = []
    for j in range(2 * rows):
        from_edge = min(j, 2 * rows - 1 - j)
        reach = (columns + 1) // 2 if from_edge < len(rings) else _CORNER
        depths = (_CORNER - hypot(max(_CORNER - i, 0), max(_CORNER - from_edge, 0)) for i in range(reach))
        halves.append([rings[max(ring, 0)] if (ring := round(d) + 1) < len(rings) else None for d in depths])
    return halves
