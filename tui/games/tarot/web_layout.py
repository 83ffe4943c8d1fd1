"""Where each card of a spread lies on a web page. Lengths are in widths of a card."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from rules.tarot.spreads import Position

CARD_HEIGHT = 1.72
_LONGEST_LINE = 7


class Place(NamedTuple):
    """A cell of the spread: a card, perhaps with another across it, and their labels beneath."""

    positions: tuple[int, ...]
    x: float
    y: float
    width: float


class Layout(NamedTuple):
    places: list[Place]
    width: float
    height: float


def lay_out(positions: Sequence[Position]) -> Layout:
    """The spread's grid, stretched no further than keeps each card and label clear of the rest."""
    cells: dict[tuple[int, int], tuple[int, ...]] = {}
    for at, position in enumerate(positions):
        cells[position.x, position.y] = (*cells.get((position.x, position.y), ()), at)
    columns, rows = (len({cell[axis] for cell in cells}) for axis in (0, 1))
    if min(columns, rows) == 1 and len(cells) > _LONGEST_LINE:
        # No page has room for so long a line, so it wraps as a line of text does.
        cells = {(n % 6, n // 6): cells[cell] for n, cell in enumerate(sorted(cells))}
        columns = 6
    crossed = any(len(each) > 1 for each in cells.values())
    widths = {cell: 2.0 if len(each) > 1 else 1.4 if columns <= 5 else 1.2 for cell, each in cells.items()}
    height = CARD_HEIGHT + (0.95 if crossed else 0.8)
    # For each two cells: how many steps apart they are each way, and the room that they need side by side.
    pairs = [
        (abs(a[0] - b[0]), abs(a[1] - b[1]), (widths[a] + widths[b]) / 2) for a, b in combinations(cells, 2)
    ]

    def stretched(across: float) -> Layout:
        down = max((height / dy for dx, dy, room in pairs if dy and dx * across < room - 1e-9), default=0)
        down = max(down, height / 2 / max(max(y for _x, y in cells), 1))  # Or an arch might lie flat.
        left = min(x * across - widths[x, y] / 2 for x, y in cells)
        places = [
            Place(each, x * across - widths[x, y] / 2 - left, y * down, widths[x, y])
            for (x, y), each in cells.items()
        ]
        return Layout(places, max(p.x + p.width for p in places), max(p.y for p in places) + height)

    least = max((room / dx for dx, dy, room in pairs if not dy), default=0)
    steps = {max(room / dx, least) for dx, _dy, room in pairs if dx} or {1}
    # The cards are largest in the layout that best fits an upright page.
    return min(map(stretched, sorted(steps)), key=lambda each: max(each.width, each.height / 1.5))
