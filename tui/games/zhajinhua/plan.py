"""The table itself, and where everyone sits at it."""

from functools import cache, lru_cache
from math import hypot
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from rules.game import Seat
from tui.paint import cards
from tui.paint.canvas import Canvas, Cell
from tui.paint.look import WOOD, Look

LARGEST = Size(168, 50)
# The least table that has room for them; the others' cards; and those of the seat nearest the viewer.
_SCALES = (
    (Size(140, 42), cards.LARGE, cards.LARGE),
    (Size(92, 31), cards.MEDIUM, cards.LARGE),
    (Size(0, 23), cards.SMALL, cards.MEDIUM),
    (Size(0, 0), cards.MINI, cards.SMALL),
)
# A room narrower than this, and at least this high, is a phone's.
_UPRIGHT = Size(76, 23)
# Clockwise from the near seat, by the number of players.
_CHAIRS = {
    2: "near far",
    3: "near far-left far-right",
    4: "near left far right",
    5: "near left far-left far-right right",
    6: "near left far-left far far-right right",
}


class Spot(NamedTuple):
    """One player's part of the table: a name plate, room for three cards, and a line for how they stand."""

    plate: Region
    hand: Region
    tag: Region
    size: Size

    @property
    def middle(self) -> Offset:
        return middle_of(self.hand)

    def places(self, spread: float = 1.0) -> list[Region]:
        """Cards lie in a close pile, at 0, until they are picked up and fanned, at 1."""
        columns = self.size.width
        close, wide = (columns + 1) // 2, min((self.hand.width - columns) // 2, columns + 1)
        step = round(close + (wide - close) * spread)
        return [Region(self.middle.x - columns // 2 + i * step, self.hand.y, *self.size) for i in (-1, 0, 1)]


class Plan(NamedTuple):
    table: Region
    spots: dict[Seat, Spot]
    #: For the pot and for news: the three rows in the middle, as wide as the side seats allow.
    centre: Region
    #: The free rows between the pot and the far seats.
    headroom: int
    #: The size of most of the cards.
    size: Size


def middle_of(area: Region) -> Offset:
    return Offset(area.x + area.width // 2, area.y + area.height // 2)


@lru_cache(maxsize=128)
def lay_table(room: Size, count: int, near: Seat) -> Plan:
    if room.width < _UPRIGHT.width and room.height >= _UPRIGHT.height:
        return _lay_upright(room, count, near)
    margin = int(room.height >= 34)
    columns, rows = min(room.width - 2 * margin, LARGEST.width), min(room.height - 2 * margin, LARGEST.height)
    table = Region((room.width - columns) // 2, (room.height - rows) // 2, columns, rows)
    _, size, own = next(scale for scale in _SCALES if columns >= scale[0].width and rows >= scale[0].height)
    across, air = min((columns - 6) // 3, 3 * size.width + 10), int(rows >= 2 * own.height + 18)
    x, reach = middle_of(table).x, (columns - across) // 2 - 3

    def spot(middle: int, top: int) -> Spot:
        plate = Region(middle - across // 2, top, across, 1)
        hand = Region(plate.x + 3, top + 1 + air, across - 6, size.height)
        return Spot(plate, hand, plate._replace(y=hand.bottom + air), size)

    far = spot(x, table.y)
    beside = columns >= 92 and rows >= 31
    top = table.bottom - 1 - air - own.height
    y = (far.tag.y + top - air) // 2 + (2 if top - far.tag.y > 14 else 0)
    # On a low table the side seats sit below the pot, so that news can run right across.
    side = max(y - size.height // 2 - 2 * air, far.tag.y + 2) if beside else y + 1
    between = 2 * reach - across - 1
    wide = min(between if spot(x, side).tag.y >= top else columns, 3 * own.width + 2)
    plate = Region(x - wide // 2, table.bottom - 1, wide, 1).grow((0, 3, 0, 3))
    hand = Region(x - wide // 2, top, wide, own.height)
    mine = Spot(plate, hand, Region(x - between // 2, top - 1 - air, between, 1), own)
    corner = reach if count == 6 else min(reach, columns // 5)
    chairs = {
        "near": mine,
        "far": far,
        "left": spot(x - reach, side),
        "right": spot(x + reach, side),
        "far-left": spot(x - min(corner, across + columns // 24), table.y),
        "far-right": spot(x + min(corner, across + columns // 24), table.y),
    }
    spots = _seated(chairs, count, near)
    free = between if beside else columns - 12
    return Plan(table, spots, Region(x - free // 2, y - 1, free, 3), y - far.tag.y - 2, size)


def _lay_upright(room: Size, count: int, near: Seat) -> Plan:
    """From the top: the far seats, the pot, the side seats, and the near hand with a row to itself."""
    columns, rows = room
    x, sides = columns // 2, count > 3
    crowded = (sides and rows < 29) or (count == 6 and columns < 66)
    size = cards.MINI if crowded else cards.MEDIUM if rows >= 33 and not sides else cards.SMALL
    own = cards.MEDIUM if rows >= 25 else cards.SMALL
    fanned, air = 2 * size.width + 1 + 2 * (size == cards.MINI), int(rows >= 33)
    across = min((columns - fanned) // 2 - 1 if count == 6 else x - 3, 28)

    def spot(middle: int, top: int) -> Spot:
        plate = Region(middle - across // 2, top, across, 1)
        hand = Region(middle - fanned // 2, top + 1 + air * (not sides), fanned, size.height)
        return Spot(plate, hand, plate._replace(y=hand.bottom), size)

    wide = 3 * own.width + 2
    hand = Region(x - wide // 2, rows - 1 - own.height - (rows >= 31), wide, own.height)
    mine = Spot(Region(x - 16, rows - 1, 32, 1), hand, Region(3, hand.y - 1, columns - 6, 1), own)
    # Three abreast leave no room for names, so the outer two sit a little lower.
    reach, drop = x - across // 2 - (1 if count == 6 else 2), (1 + (rows >= 31)) * (count == 6)
    floor = mine.tag.y - sides * (size.height + 2 + air)
    chairs = {
        "near": mine,
        "far": spot(x, 0),
        "far-left": spot(x - reach, drop),
        "far-right": spot(x + reach, drop),
        "left": spot(x - reach, floor),
        "right": spot(x + reach, floor),
    }
    ceiling = chairs["far-left"].tag.y
    y = min((ceiling + floor) // 2 + 2, floor - 2 - (floor - ceiling > 6))
    centre = Region(4, y - 1, columns - 8, 3)
    return Plan(Region(0, 0, *room), _seated(chairs, count, near), centre, y - ceiling - 2, size)


def _seated(chairs: dict[str, Spot], count: int, near: Seat) -> dict[Seat, Spot]:
    return {(near - 1 + i) % count + 1: chairs[name] for i, name in enumerate(_CHAIRS[count].split())}


def draw_table(canvas: Canvas, table: Region) -> None:
    canvas.cells = [list(row) for row in _bare_table(canvas.area.size, table, canvas.look).cells]


@lru_cache(maxsize=32)  # In a room, each guest's window may have its own size.
def _bare_table(room: Size, table: Region, look: Look) -> Canvas:
    """Cloth in a wooden rim with round ends. It is the same in every frame, so it is painted once."""
    canvas, tones = Canvas(*room, look, look.felt), look.felt
    if look.plain or tones == look.room:
        canvas.box(table.shrink((0, 1, 0, 1)), tones.line)
        return canvas
    across, down = table.width, 2 * table.height
    radius = min(down * 0.4, across * 0.16)
    rings = (*WOOD, tones.deep) if table.height > 22 else WOOD

    @cache
    def colour(dx: float, dy: float) -> str | None:
        depth = radius - hypot(dx, dy)
        return None if depth < 0 else rings[int(depth)] if depth < len(rings) else tones.ground

    # How far each column and each row of pixels lies into a corner.
    dxs, dys = ([max(radius - min(at + 0.5, n - at - 0.5), 0) for at in range(n)] for n in (across, down))
    canvas.fill(canvas.area, look.room.ground)
    canvas.pixels(table.x, table.y, [[colour(dx, dy) for dx in dxs] for dy in dys])
    alike: dict[Cell, Cell] = {}  # A few cells, kept once, in place of thousands.
    canvas.cells = [[alike.setdefault(cell, cell) for cell in row] for row in canvas.cells]
    return canvas
