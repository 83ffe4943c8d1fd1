"""What the whole table has seen of each player's habits. This is all the memory that a bot has."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.zhajinhua.house import RUNGS
from rules.zhajinhua.seats import Act

# A move is made `blind`, on a `fresh` look in the same turn, or with cards `seen` in an earlier lap.
Sight = Literal["blind", "fresh", "seen"]
# Moves are counted by spot: the sight, the first lap of a stretch of laps, and the stake faced.
Spot = tuple[Sight, int, int]
STRETCHES: dict[Sight, tuple[int, ...]] = {"blind": (1, 2, 3, 4, 6), "fresh": (1, 2), "seen": (2, 3, 4, 6)}
SPOTS: tuple[Spot, ...] = tuple(
    (sight, lap, rung) for sight, laps in STRETCHES.items() for lap, rung in product(laps, RUNGS)
)
# An all-in is not counted: it tells of a short stack, not of a habit.
COUNTED = ("fold", "compare", "call", "raise", "look")
# Hands that were shown to all are counted by the tenth of all hands that they fell in.
TENTHS = 10
# Rows are halved when they pass this many, so that old habits fade.
MEMORY = 240

Row = tuple[int, ...]
# A tally as it is stored, on one line: its rows in order, with commas between.
Stored = Annotated[str, Meta(pattern=r"\A[0-9]{1,4}(?:[ ,][0-9]{1,4})*\Z")]


class Tally(Struct, frozen=True, cache_hash=True):
    #: For each of `SPOTS`, how often each move of `COUNTED` was made.
    moves: tuple[Row, ...] = ((0,) * len(COUNTED),) * len(SPOTS)
    #: The hands shown that had been played on after a look: those only called, and those raised.
    shown: tuple[Row, ...] = ((0,) * TENTHS,) * 2


BLANK = Tally()
_ROW = {
    (sight, lap, rung): SPOTS.index((sight, max(first for first in firsts if first <= lap), rung))
    for sight, firsts in STRETCHES.items()
    for lap, rung in product(range(firsts[0], 7), RUNGS)
}


def row(sight: Sight, lap: int, rung: int) -> int:
    """Which of `SPOTS` a move belongs to."""
    return _ROW[sight, min(lap, 6), rung]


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
    rows, hands, knowing = list(tally.moves), list(tally.shown), set()
    for sight, act in sighted(moves):
        if act.move != "all-in":
            i = row(sight, act.lap, act.rung)
            rows[i] = _one_more(rows[i], COUNTED.index(act.move))
            if sight != "blind":
                knowing.add(act.move)
    if shown is not None and knowing:
        raised = "raise" in knowing
        hands[raised] = _one_more(hands[raised], int(shown * TENTHS))
    return Tally(tuple(rows), tuple(hands))


def _one_more(counts: Row, i: int) -> Row:
    return (*counts[:i], counts[i] + 1, *counts[i + 1 :])


def due(hand: int) -> bool:
    """Whether the recent hands join the tallies after this one.

    They do after every hand at first, and then less often, as one hand more comes to say less. A bot works
    its picture of a player out anew only when the tally changes, and that is the costly part of its thinking.

    >>> [hand for hand in range(1, 50) if due(hand)]
    [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32, 40, 48]
    """
    return hand % min(32, 1 << max(0, hand.bit_length() - 3)) == 0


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
