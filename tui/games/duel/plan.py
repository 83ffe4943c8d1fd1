"""Where things go on the duel's felt."""

from itertools import pairwise
from typing import NamedTuple

from textual.geometry import Region, Size

from rules.duel.cards import HAND
from rules.duel.rounds import TURNS
from tui.paint.cards import LARGE, MEDIUM, MINI, SMALL

# The least room for each layout; then its cards on the table, and its cards in hand.
_LAYOUTS = (
    (Size(104, 43), LARGE, MEDIUM),
    (Size(76, 35), LARGE, SMALL),
    (Size(72, 29), LARGE, MINI),
    (Size(60, 25), MEDIUM, MINI),
    (Size(0, 0), SMALL, MINI),
)
_WIDEST_WING = 22
# How much of the first of two like cards shows from behind the second.
_PEEK = 2


class Half(NamedTuple):
    """One side's half: a place for each card of a full hand, and a row of name, turns and sum."""

    hand: list[Region]
    name: Region
    turns: list[Region]
    sum: Region


class Plan(NamedTuple):
    near: Half
    far: Half
    # Both rows of turns with the band between them: what a Reverse turns over.
    arena: Region
    band: Region

    @classmethod
    def of(cls, room: Region) -> "Plan":
        card, held = next(
            sizes for least, *sizes in _LAYOUTS if least.width <= room.width and least.height <= room.height
        )
        middle = room.y + (room.height - 1) // 2
        reach = card.height + 1
        spare = room.bottom - middle - reach - held.height - 1
        gap = max(min(spare // 2, 3), 1)
        # On the smallest felt the far hand is drawn back by a row, off the table's edge.
        far = _half(room, middle - reach, middle - reach - gap - held.height, card, held)
        near = _half(room, middle + 2, middle + reach + 1 + gap, card, held)
        arena = Region(room.x, middle - reach, room.width, 2 * reach + 1)
        return cls(near, far, arena, Region(room.x, middle, room.width, 1))


def _half(room: Region, row: int, hand_row: int, card: Size, held: Size) -> Half:
    middle, step = room.x + room.width // 2, card.width + 2
    left = middle - (TURNS * step - 2) // 2
    turns = [Region(left + turn * step, row, *card) for turn in range(TURNS)]
    wing = min(left - room.x - 2, _WIDEST_WING)
    name = Region(left - wing - 1, row, wing, card.height)
    total = Region(turns[-1].right + 1, row, wing, card.height)
    return Half(_hand(middle, hand_row, held), name, turns, total)


def _hand(middle: int, y: int, size: Size) -> list[Region]:
    """Each card keeps its place all match, so that a gap shows what has been spent."""
    lefts = [0]
    for previous, card in pairwise(HAND):
        lefts.append(lefts[-1] + (_PEEK if card == previous else size.width + 1))
    start = middle - (lefts[-1] + size.width) // 2
    return [Region(start + left, y, *size) for left in lefts]
