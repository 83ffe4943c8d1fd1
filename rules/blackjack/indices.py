"""Index plays: the Hi-Lo true counts at which the best move changes, worked out for a table's rules.

A full shoe is tilted to a few counts, by trading low cards for high ones. The analyser values each row of the
chart in each of those shoes, and the values between them are interpolated.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import prod
from typing import Literal

from msgspec import Struct

from rules.blackjack.chart import UPCARDS, Row, hands_in, rows
from rules.blackjack.counting import true_count
from rules.blackjack.house_rules import Rules
from rules.blackjack.odds import opening
from rules.blackjack.odds.position import (
    ACE,
    TEN,
    Counts,
    Rank,
    essentials,
    full_shoe,
    insurance_value,
    without,
)

Selection = Literal["classic", "all"]
# A true count, and each move's value there.
Point = tuple[float, dict[str, float]]

# Indices are sought from minus this to plus this. Further counts hardly ever come.
FURTHEST = 10
# Five low cards out, and an ace and four tens in: ten more on the running count.
TILT = (1, -1, -1, -1, -1, -1, 0, 0, 0, 4)
# A player asks about each move in this order, weighing it against the best of those that follow.
ORDER = ("surrender", "split", "double", "stand", "hit")
NAMES = dict(enumerate("A23456789T", 1))

# Don Schlesinger's Illustrious 18, less insurance, and his Fab 4: the plays that gain a counter most.
CLASSIC = {
    *(("stand", Row("hard", total), up) for total, up in ((16, TEN), (16, 9), (15, TEN), (13, 2), (13, 3))),
    *(("stand", Row("hard", 12), up) for up in range(2, 7)),
    *(("double", Row("hard", total), up) for total, up in ((11, ACE), (10, TEN), (10, ACE), (9, 2), (9, 7))),
    *(("split", Row("pair", TEN), up) for up in (5, 6)),
    *(("surrender", Row("hard", total), up) for total, up in ((14, TEN), (15, 9), (15, TEN), (15, ACE))),
}


class Index(Struct, frozen=True):
    """Make `move` when the true count, rounded down, is `index` or more, and `below` when it is less."""

    # None for insurance, which is the same for any hand.
    row: Row | None
    up: Rank
    move: str
    index: int
    below: str

    @property
    def names(self) -> tuple[str, str]:
        """The hand and the upcard, as counters write them.

        >>> Index(Row("soft", 18), 2, "double", 0, "stand").names
        ('A7', '2')
        """
        match self.row:
            case None:
                hand = "any"
            case Row(kind="hard", number=total):
                hand = str(total)
            case Row(kind="soft", number=total):
                hand = "A" + NAMES[total - 11]
            case Row(number=rank):
                hand = 2 * NAMES[rank]
        return hand, NAMES[self.up]

    @property
    def classic(self) -> bool:
        return self.row is None or (min(self.move, self.below, key=ORDER.index), self.row, self.up) in CLASSIC


@lru_cache(maxsize=16)
def indices(rules: Rules, selection: Selection = "classic") -> tuple[Index, ...]:
    """Insurance, and then the chart's rows in order. A play that the table never calls for is left out."""
    rules = essentials(rules)
    cells = {(row, up) for _verb, row, up in CLASSIC}
    found = list(_insurance(rules)) if rules.casino else []
    for up in UPCARDS:
        for row in rows(rules):
            if selection == "all" or (row, up) in cells:
                found += _in_cell(rules, row, up)
    found.sort(key=lambda play: rows(rules).index(play.row) if play.row else -1)
    return tuple(play for play in found if selection == "all" or play.classic)


def _insurance(rules: Rules) -> Iterator[Index]:
    shoes = (without(shoe, [ACE]) for shoe in _tilted_shoes(rules.decks))
    points = [(true_count(shoe), {"insure": insurance_value(shoe), "decline": 0.0}) for shoe in shoes]
    return _changes(None, ACE, points, ["insure", "decline"])


def _in_cell(rules: Rules, row: Row, up: Rank) -> Iterator[Index]:
    points = [point for shoe in _tilted_shoes(rules.decks) if (point := _point(rules, row, up, shoe))]
    if not points:
        return
    verbs = [verb for verb in ORDER if verb in points[0][1] and (verb != "split" or row.kind == "pair")]
    for first in range(len(verbs) - 1):
        for play in _changes(row, up, points, verbs[first:]):
            # A pair that is not split is played by its total.
            if row.kind != "pair" or "split" in (play.move, play.below):
                yield play


def _point(rules: Rules, row: Row, up: Rank, shoe: Counts) -> Point | None:
    """The mean over the row's two-card hands. Their own cards and the upcard are in the count."""
    deals = [(hand, deal) for hand in hands_in(row, rules) if (deal := opening(rules, hand, up, shoe)).chance]
    if not deals:
        return None
    whole = sum(deal.chance for _hand, deal in deals)
    count = sum(deal.chance * true_count(without(shoe, (up, *hand))) for hand, deal in deals) / whole
    verbs = deals[0][1].ev
    return count, {verb: sum(deal.chance * deal.ev[verb] for _hand, deal in deals) / whole for verb in verbs}


def _changes(row: Row | None, up: Rank, points: list[Point], verbs: list[str]) -> Iterator[Index]:
    """Where the first of `verbs` becomes the best of them, or stops being so."""
    # The counts that round down to a number lie, on average, a half above it.
    best = {count: _best(points, verbs, count + 0.5) for count in range(-FURTHEST - 1, FURTHEST + 1)}
    for (_, below), (count, move) in pairwise(best.items()):
        if move != below and verbs[0] in (move, below):
            yield Index(row, up, move, count, below)


def _best(points: list[Point], verbs: list[str], count: float) -> str:
    """By Lagrange's interpolation: the value at `count` is a weighted sum of those at the points."""
    weighted = [
        (prod((count - other) / (own - other) for other, _ in points if other != own), values)
        for own, values in points
    ]
    return max(verbs, key=lambda verb: sum(weight * values[verb] for weight, values in weighted))


def _tilted_shoes(decks: int) -> list[Counts]:
    """Five shoes, from a true count of -10 or less to +10 or more."""
    stride = (decks + 1) // 2
    return [
        tuple(copies + step * stride * tilt for copies, tilt in zip(full_shoe(decks), TILT, strict=True))
        for step in range(-2, 3)
    ]
