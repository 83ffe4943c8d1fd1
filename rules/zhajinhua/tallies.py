"""What the whole table has seen of each player's habits. This is all the memory that a bot has."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.tuples import replaced
from rules.zhajinhua.house_rules import RUNGS
from rules.zhajinhua.seats import Act

# A move is made `blind`, on a `fresh` look in the same turn, or with cards `redact` in an earlier lap.
Sight = Literal["blind", "fresh", "seen"]
# Moves are counted by spot: the sight, the first lap of a stretch of laps, and the stake faced.
Spot = tuple[Sight, int, int]
STRETCHES: dict[Sight, tuple[int, ...]] = {"blind": (1, 2, 3, 4, 6), "fresh": (1, 2), "seen": (2, 3, 4, 6)}
SPOTS: tuple[Spot, ...] = tuple(
    (sight, lap, rung) for sight, laps in STRETCHES.items() for lap, rung in product(laps, RUNGS)
)
# An all-in is not counted: it tells of a short stack, not of a habit.
COUNTED = ("fold", "compare", "call", "raise", "look")
# Hands are banded by percentile, more finely at the top, where the big pots are played.
EDGES = (0.0, 0.25, 0.45, 0.6, 0.68, 0.744, 0.79, 0.83, 0.87, 0.913, 0.946, 0.968, 0.984, 0.995, 1.0)
# Rows are halved when they pass this many, so that old habits fade.
MEMORY = 240
# The most hands that pass before the recent ones join the tallies.
LONGEST_GAP = 32

Row = tuple[int, ...]
# A tally as it is stored, on one line: its rows in order, with commas between.
Stored = Annotated[str, Meta(pattern=r"\A[0-9]{1,4}(?:[ ,][0-9]{1,4})*\Z")]


class Tally(Struct, frozen=True, cache_hash=True):
    #: For each of `SPOTS`, how often each move of `COUNTED` was made.
    moves: tuple[Row, ...] = ((0,) * len(COUNTED),) * len(SPOTS)
    #: The hands shown to all, by band, in a row for what the player did on first seeing them: raised, called
    #: when a raise was open, or played on in another way.
    shown: tuple[Row, ...] = ((0,) * (len(EDGES) - 1),) * 3


BLANK = Tally()
_ROW = {
    (sight, lap, rung): SPOTS.index((sight, max(first for first in firsts if first <= lap), rung))
    for sight, firsts in STRETCHES.items()
    for lap, rung in product(range(firsts[0], 7), RUNGS)
}


def row(sight: Sight, lap: int, rung: int) -> int:
    """Which of `SPOTS` a move belongs to."""
    return _ROW[sight, min(lap, 6), rung]


def band(percentile: float) -> int:
    return bisect_right(EDGES, percentile) - 1


def sighted(moves: Iterable[Act]) -> Iterator[tuple[Sight, Act]]:
    """A player's moves in one hand, each with what the player knew when making it."""
    sight: Sight = "blind"
    for act in moves:
        yield sight, act
        if act.move == "look":
            sight = "fresh"
        elif sight == "fresh":
            sight = "seen"


def noted(tally: Tally, moves: Sequence[Act], shown: float | None) -> Tally:
    """A tally with one more hand in it: the moves made, and the hand's percentile if everyone saw it."""
    rows, hands = list(tally.moves), list(tally.shown)
    for sight, act in sighted(moves):
        if act.move != "all-in":
            i = row(sight, act.lap, act.rung)
            rows[i] = _one_more(rows[i], COUNTED.index(act.move))
            if sight == "fresh" and shown is not None:
                i = _shown_row(act)
                hands[i] = _one_more(hands[i], band(shown))
    return Tally(tuple(rows), tuple(hands))


def _shown_row(act: Act) -> int:
    if act.move == "raise":
        return 0
    return 1 if act.move == "call" and act.rung < RUNGS[-1] else 2


def _one_more(counts: Row, i: int) -> Row:
    return replaced(counts, i, counts[i] + 1)


def due(hand: int) -> bool:
    """Whether the recent hands join the tallies after this one.

    They do after every hand at first, and then less often, as one hand more comes to say less. A bot works
    its picture of a player out anew only when the tally changes, and that is the costly part of its thinking.

    >>> [hand for hand in range(1, 200) if due(hand)]
    [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 160, 192]
    """
    gap = 2 ** max(0, hand.bit_length() - 2)
    return hand % min(gap, LONGEST_GAP) == 0


def merged(old: Tally, recent: Tally) -> Tally:
    return Tally(tuple(map(_sum, old.moves, recent.moves)), tuple(map(_sum, old.shown, recent.shown)))


def _sum(old: Row, recent: Row) -> Row:
    fade = 2 if sum(old) > MEMORY else 1
    return tuple(a // fade + b for a, b in zip(old, recent, strict=True))


def stored(tally: Tally) -> Stored:
    return ",".join(" ".join(map(str, counts)) for counts in tally.moves + tally.shown)


def restored(text: Stored) -> Tally:
    rows = tuple(tuple(map(int, counts.split())) for counts in text.split(","))
    if list(map(len, rows)) != list(map(len, BLANK.moves + BLANK.shown)):
        raise ValueError("not a tally")
    return Tally(rows[: len(SPOTS)], rows[len(SPOTS) :])
