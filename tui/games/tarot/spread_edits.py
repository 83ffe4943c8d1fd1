"""The changes that can be made to a spread. Each leaves one that can be laid, or else gives None."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from rules.tarot.spreads import MOST_CARDS, OwnPosition, Spread, SpreadName, misplaced, positions_of
from rules.tuples import replaced
from tui.games.tarot import card_names
from tui.games.tarot.spread_file import ROW

Positions = tuple[OwnPosition, ...]


class Edited(NamedTuple):
    positions: Positions
    #: The position that is chosen afterwards.
    at: int


def copied(spread: SpreadName | Spread, name: str) -> Spread:
    words = card_names.spread(spread)
    pairs = zip(positions_of(spread), words.positions, strict=True)
    return Spread(name, tuple(OwnPosition(w.name, p.x, p.y, p.across, w.asks) for p, w in pairs), words.about)


def added(positions: Positions, _at: int, name: str) -> Edited | None:
    """The new card is the last to be drawn, and lies in the first free cell after the one before it."""
    return _sound((*positions, OwnPosition(name, *_free_cell(positions, positions[-1]))), len(positions))


def reworded(positions: Positions, at: int, field: str, text: str) -> Edited:
    return Edited(replaced(positions, at, replace(positions[at], **{field: text})), at)


def without(positions: Positions, at: int) -> Edited | None:
    """A card that lay across it stands up in its place."""
    after = [replace(p, across=False) for p in positions[at + 1 : at + 2]]
    return _sound((*positions[:at], *after, *positions[at + 2 :]), min(at, len(positions) - 2))


def moved(positions: Positions, at: int, right: int, down: int) -> Edited | None:
    """To the next free cell that way. Two cards that cross go together."""
    here, taken = positions[at], {(p.x, p.y) for p in positions}
    cells = ((here.x + steps * right, here.y + steps * down) for steps in count(1))
    x, y = next(cell for cell in cells if cell not in taken)
    return _sound([replace(p, x=x, y=y) if (p.x, p.y) == (here.x, here.y) else p for p in positions], at)


def turned(positions: Positions, at: int) -> Edited | None:
    here, under = positions[at], positions[at - 1]
    x, y = _free_cell(positions, here) if here.across else (under.x, under.y)
    return _sound(replaced(positions, at, replace(here, x=x, y=y, across=not here.across)), at)


def reordered(positions: Positions, at: int, by: int) -> Edited | None:
    """Nothing moves on the cloth, so two cards that cross stay next to each other in the order."""
    cells = list(dict.fromkeys((p.x, p.y) for p in positions))
    old = cells.index((positions[at].x, positions[at].y))
    if not 0 <= old + by < len(cells):
        return None
    cells.insert(old + by, cells.pop(old))
    ordered = sorted(positions, key=lambda p: cells.index((p.x, p.y)))
    return _sound(ordered, ordered.index(positions[at]))


def _free_cell(positions: Positions, after: OwnPosition) -> tuple[int, int]:
    taken, columns = {(p.x, p.y) for p in positions}, max(ROW, *(p.x + 1 for p in positions))
    cells = ((n % columns, n // columns % MOST_CARDS) for n in count(after.y * columns + after.x))
    return next(cell for cell in cells if cell not in taken)


def _sound(positions: Sequence[OwnPosition], at: int) -> Edited | None:
    left, top = min(p.x for p in positions), min(p.y for p in positions)
    shifted = tuple(replace(p, x=p.x - left, y=p.y - top) for p in positions)
    fits = all(max(p.x, p.y) < MOST_CARDS for p in shifted) and len(shifted) <= MOST_CARDS
    return Edited(shifted, at) if fits and misplaced(shifted) is None else None
