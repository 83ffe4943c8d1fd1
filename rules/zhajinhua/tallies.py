"""What the whole table has seen of each player's habits. This is all the memory that a bot has."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from rules.tuples import replaced
from rules.zhajinhua.house_rules import RUNGS
from rules.zhajinhua.seats import Act

# A move is made `blind`, on a `fresh` look in the same turn, or with cards `seen` in an earlier lap. Such a
# player is `jolted` if, since their last turn, the stake has gone up or the first of their rivals has looked.
# That is when a hand is given up, far more than in the laps that follow.
Sight = Literal["blind", "fresh", "jolted", "seen"]


class Spot(NamedTuple):
    """What a player faces. Many play one way while all others are blind, and another when `pressed` by
    someone who has looked and stayed."""

    sight: Sight
    pressed: bool
    lap: int
    rung: int


# Moves are counted by spot, with the later laps in stretches. These are the first laps of the stretches.
STRETCHES: dict[Sight, tuple[int, ...]] = {
    "blind": (1, 2, 3, 4, 6),
    "fresh": (1, 2, 4),
    "jolted": (2, 3, 6),
    "seen": (2, 3, 4, 6),
}
SPOTS = tuple(
    Spot(sight, *rest) for sight, laps in STRETCHES.items() for rest in product((False, True), laps, RUNGS)
)
COUNTED = ("fold", "compare", "call", "raise", "look")
# Hands are banded by percentile, more finely at the top, where the big pots are played.
EDGES = (0.0, 0.25, 0.45, 0.6, 0.68, 0.744, 0.79, 0.83, 0.87, 0.913, 0.946, 0.968, 0.984, 0.995, 1.0)
# Rows are halved when they pass this many, so that old habits fade.
MEMORY = 240
# The most hands that pass before the recent ones join the tallies.
LONGEST_GAP = 64

Row = tuple[int, ...]
# A tally as it is stored, on one line: its rows in order, with commas between.
Stored = Annotated[str, Meta(pattern=r"\A[0-9]{1,4}(?:[ ,][0-9]{1,4})*\Z")]


class Tally(Struct, frozen=True, cache_hash=True):
    #: For each of `SPOTS`, how often each move of `COUNTED` was made.
    moves: tuple[Row, ...] = ((0,) * len(COUNTED),) * len(SPOTS)
    #: The hands shown to all, by band, in a row for what the player did on first seeing them: raised, called
    #: when a raise was open, or played on in another way. Three more rows are for a look when pressed.
    shown: tuple[Row, ...] = ((0,) * (len(EDGES) - 1),) * 6


BLANK = Tally()
_ROW = {
    Spot(sight, pressed, lap, rung): SPOTS.index(
        Spot(sight, pressed, max(n for n in firsts if n <= lap), rung)
    )
    for sight, firsts in STRETCHES.items()
    for pressed, lap, rung in product((False, True), range(firsts[0], 7), RUNGS)
}


def row(spot: Spot) -> int:
    """Which of `SPOTS` a move is counted in."""
    return _ROW[Spot(spot.sight, spot.pressed, min(spot.lap, 6), spot.rung)]


def usual_rung(rung: int, rungs: Sequence[int]) -> int:
    """The stake of the usual ladder that stands for this one: the top, the first, or one between.

    >>> [usual_rung(rung, (2, 4, 10, 20)) for rung in (2, 4, 10, 20)]
    [1, 2, 2, 5]
    """
    return RUNGS[-1] if rung == rungs[-1] else RUNGS[rung > rungs[0]]


def usual(spot: Spot, rungs: Sequence[int]) -> Spot:
    """Habits are counted and learned as on the usual ladder, whatever the table's."""
    return spot if rungs == RUNGS else spot._replace(rung=usual_rung(spot.rung, rungs))


def column(act: Act) -> int:
    """Which of `COUNTED` a move is counted as. An all-in is how a short stack calls: were it left out, such a
    player would seem to do nothing but fold."""
    return COUNTED.index("call" if act.move == "all-in" else act.move)


def band(percentile: float) -> int:
    return bisect_right(EDGES, percentile) - 1


def spot_after(last: Act | None, looked: bool, pressed: bool, lap: int, rung: int) -> Spot:
    """The spot that a player is in, whose latest move in this hand was `last`."""
    if last is None or not looked:
        return Spot("blind", pressed, lap, rung)
    if last.move == "look":
        return Spot("fresh", pressed, lap, rung)
    jolted = rung > (last.raised_to or last.rung) or (pressed and not last.pressed)
    return Spot("jolted" if jolted else "seen", pressed, lap, rung)


def spotted(moves: Iterable[Act]) -> Iterator[tuple[Spot, Act]]:
    """A player's moves in one hand, each with the spot that it was made in."""
    last, looked = None, False
    for act in moves:
        yield spot_after(last, looked, act.pressed, act.lap, act.rung), act
        last, looked = act, looked or act.move == "look"


def noted(tally: Tally, moves: Sequence[Act], shown: float | None, rungs: Sequence[int] = RUNGS) -> Tally:
    """A tally with one more hand in it: the moves made, and the hand's percentile if everyone saw it."""
    rows, hands = list(tally.moves), list(tally.shown)
    for spot, act in spotted(moves):
        i = row(usual(spot, rungs))
        rows[i] = _one_more(rows[i], column(act))
        if spot.sight == "fresh" and shown is not None:
            i = _shown_row(act, rungs[-1]) + 3 * spot.pressed
            hands[i] = _one_more(hands[i], band(shown))
    return Tally(tuple(rows), tuple(hands))


def _shown_row(act: Act, top: int) -> int:
    if act.move == "raise":
        return 0
    return 1 if act.move == "call" and act.rung < top else 2


def _one_more(counts: Row, i: int) -> Row:
    return replaced(counts, i, counts[i] + 1)


def due(hand: int) -> bool:
    """Whether the recent hands join the tallies after this one.

    They do after every hand at first, and then less often, as one hand more comes to say less. A bot works
    its picture of a player out anew only when the tally changes, and that is the costly part of its thinking.

    >>> [hand for hand in range(1, 200) if due(hand)]
    [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192]
    """
    gap = 2 ** max(0, hand.bit_length() - 2)
    return hand % min(gap, LONGEST_GAP) == 0


def merged(old: Tally, recent: Tally) -> Tally:
    return Tally(tuple(map(_sum, old.moves, recent.moves)), tuple(map(_sum, old.shown, recent.shown)))


def _sum(old: Row, recent: Row) -> Row:
    if not any(recent) and sum(old) <= MEMORY:
        return old
    fade = 2 if sum(old) > MEMORY else 1
    return tuple(a // fade + b for a, b in zip(old, recent, strict=True))


def stored(tally: Tally) -> Stored:
    return ",".join(" ".join(map(str, counts)) for counts in tally.moves + tally.shown)


def restored(text: Stored) -> Tally:
    rows = tuple(tuple(map(int, counts.split())) for counts in text.split(","))
    if list(map(len, rows)) != list(map(len, BLANK.moves + BLANK.shown)):
        raise ValueError("not a tally")
    return Tally(rows[: len(SPOTS)], rows[len(SPOTS) :])
