"""Index plays: the Hi-Lo true counts at which the best move changes, worked out for a table's rules.

A full shoe is tilted to a few counts, by trading low cards for high ones. The analyser values each row of the
chart in each of those shoes, and the values between them are interpolated.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise, permutations
from math import prod
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.blackjack.chart import (
    PLAYS,
    UPCARDS,
    Cell,
    Row,
    basic_move,
    cell,
    hands_in,
    row_of,
    rows,
    three_card_hands,
)
from rules.blackjack.counting import true_count
from rules.blackjack.hands import Hand
from rules.blackjack.house_rules import Rules
from rules.blackjack.legal import hand_moves
from rules.blackjack.moves import Hit, Split, Surrender
from rules.blackjack.odds import analyse, opening
from rules.blackjack.odds.position import (
    ACE,
    TEN,
    Counts,
    Opening,
    Position,
    Rank,
    Ranks,
    cards_of,
    essentials,
    full_shoe,
    hand_of,
    insurance_value,
    without,
)
from rules.moves import Legal, Move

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
    def question(self) -> str:
        """The move that this play says yes or no to."""
        return min(self.move, self.below, key=ORDER.index) if self.row else "insure"

    @property
    def classic(self) -> bool:
        return self.row is None or (self.question, self.row, self.up) in CLASSIC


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


def plays_for(rules: Rules, hand: Hand, up: Rank) -> tuple[Index, ...]:
    """The plays that may bear on one hand, among others. This is quicker than working out every one."""
    rules = essentials(rules)
    return _column(rules, up, False) + (_column(rules, up, True) if rules.casino and hand.pair else ())


@lru_cache(maxsize=320)
def _column(rules: Rules, up: Rank, pairs: bool) -> tuple[Index, ...]:
    """The rows against one upcard share most of their work, but for the pairs, which are slow."""
    found = [
        play for row in rows(rules) if (row.kind == "pair") == pairs for play in _in_cell(rules, row, up)
    ]
    return (*found, *(_insurance(rules) if rules.casino and up == ACE and not pairs else ()))


def insures(plays: Sequence[Index], count: int) -> bool:
    return any(play.row is None and count >= play.index for play in plays)


def indexed_move(
    rules: Rules, plays: Sequence[Index], hand: Hand, up: Rank, legal: Legal, count: int
) -> Move:
    """The chart's move, unless one of `plays` changes it at this true count."""
    return indexed_play(rules, plays, hand, up, legal, count)[0]


def indexed_play(
    rules: Rules, plays: Sequence[Index], hand: Hand, up: Rank, legal: Legal, count: int
) -> tuple[Move, Index | None]:
    """The move, and the index play that had most to do with it, if any had."""
    own, total = row_of(hand, may_split=Split() in legal), row_of(hand, may_split=False)
    here = [play for play in plays if play.up == up and play.row in (own, total)]
    if not here or Hit() not in legal:
        return basic_move(rules, hand, up, legal), None
    # Each play that was consulted, whether it said yes, and whether the chart would have said the same.
    consulted: list[tuple[Index, bool, bool]] = []

    def says(verb: str, row: Row, charted: Cell) -> bool:
        usual = PLAYS[verb] in (charted.move, charted.otherwise)
        asked = sorted((p for p in here if p.row == row and p.question == verb), key=lambda p: p.index)
        if not asked:
            return usual
        play = next((play for play in reversed(asked) if count >= play.index), asked[0])
        yes = (play.move if count >= play.index else play.below) == verb
        consulted.append((play, yes, yes == usual))
        return yes

    charted = cell(rules, own, up)
    if own != total and says("split", own, charted):
        move: Move = Surrender() if Surrender() in legal and says("surrender", own, charted) else Split()
    else:
        # A pair that is not split is played by its total.
        charted = cell(rules, total, up) if Split() in (charted.move, charted.otherwise) else charted
        asked = (verb for verb in ("surrender", "double", "stand") if PLAYS[verb] in legal)
        move = next((PLAYS[verb] for verb in asked if says(verb, total, charted)), Hit())
    telling = max(reversed(consulted), key=lambda each: (not each[2], each[1]), default=None)
    return move, telling[0] if telling else None


def lent_to_pairs(rules: Rules, plays: Sequence[Index]) -> list[tuple[Index, Index]]:
    """A pair that is not split is played by its total. Each play that so changes a pair's move, and what it
    comes to in that pair's row."""
    found = []
    for play in plays:
        if not (rules.casino and play.row and play.row.kind == "hard" and play.row.number % 2 == 0):
            continue
        rank = play.row.number // 2
        hand = hand_of(cards_of((rank, rank)))
        first = hand_moves(rules, hand, 1, Decimal(0))
        # After a split, some moves may be closed that hide this one at first.
        for legal in (first, hand_moves(rules, replace(hand, split=True), 1, Decimal(0))):
            below, move = (
                indexed_move(rules, plays, hand, play.up, legal, count).verb
                for count in (play.index - 1, play.index)
            )
            lent = Index(Row("pair", rank), play.up, move, play.index, below)
            if move != below and lent.question == play.question:
                found.append((play, lent))
                break
    return found


def _insurance(rules: Rules) -> Iterator[Index]:
    shoes = (without(shoe, [ACE]) for shoe in _tilted_shoes(rules.decks))
    points = [(true_count(shoe), {"insure": insurance_value(shoe), "decline": 0.0}) for shoe in shoes]
    return _changes(None, ACE, points, ["insure", "decline"])


def _in_cell(rules: Rules, row: Row, up: Rank) -> Iterator[Index]:
    # Soft 12 is two aces with no chips to split them, which is not worth an index.
    points = [] if row == Row("soft", 12) else _points(rules, up, hands_in(row, rules))
    if not points:
        return
    verbs = [verb for verb in ORDER if verb in points[0][1] and (verb != "split" or row.kind == "pair")]
    for first in range(len(verbs) - 1):
        plays = list(_changes(row, up, points, verbs[first:]))
        if plays and verbs[first] == "stand" and row.kind == "hard" and not 2 <= up <= 6:
            # Against a strong upcard, half of all stiff hands have been drawn to, and those stand sooner.
            points = _points(rules, up, hands_in(row, rules) + three_card_hands(row))
            plays = list(_changes(row, up, points, verbs[first:]))
        # A pair that is not split is played by its total.
        yield from (play for play in plays if row.kind != "pair" or "split" in (play.move, play.below))


def _points(rules: Rules, up: Rank, hands: Sequence[Ranks]) -> list[Point]:
    """The mean over some hands in each shoe. Their own cards and the upcard are in the count."""
    points = []
    for shoe in _tilted_shoes(rules.decks):
        deals = [(hand, deal) for hand in hands if (deal := _deal(rules, hand, up, shoe)).chance]
        if whole := sum(deal.chance for _hand, deal in deals):
            count = sum(deal.chance * true_count(without(shoe, (up, *hand))) for hand, deal in deals)
            values = {verb: sum(d.chance * d.ev[verb] for _hand, d in deals) for verb in deals[-1][1].ev}
            points.append((count / whole, {verb: value / whole for verb, value in values.items()}))
    return points


def _deal(rules: Rules, hand: Ranks, up: Rank, shoe: Counts) -> Opening:
    if len(hand) == 2:
        return opening(rules, hand, up, shoe)
    chance = float(len(set(permutations(hand))))
    for rank in (up, *hand):
        chance *= max(shoe[rank - 1], 0) / sum(shoe)
        shoe = without(shoe, [rank])
    ev = analyse(Position(rules, hand, (up,), shoe, rules.peek, moves=("hit", "stand"))).ev if chance else {}
    return Opening(chance, max(ev.values(), default=0.0), ev)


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
