"""Basic strategy, worked out for a table's rules.

A cell holds the move that does best on average over the two-card hands of its row, dealt from a full shoe.
The home tables have no splits, so they have no pair rows, and every cell there is hit or stand.
"""

from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Literal

from msgspec import Struct

from rules.blackjack.hands import POINTS, Hand
from rules.blackjack.house_rules import Rules
from rules.blackjack.moves import Double, Hit, Split, Stand, Surrender
from rules.blackjack.odds import FIRST_HANDS, opening
from rules.blackjack.odds.position import ACE, RANKS, Rank, Ranks, cards_of, essentials, full_shoe, hand_of
from rules.blackjack.view import View
from rules.moves import Legal, Move

# The columns, in the order of every printed chart.
UPCARDS = (*range(2, 11), ACE)
PLAYS: dict[str, Move] = {move.verb: move for move in (Hit(), Stand(), Double(), Split(), Surrender())}
LETTERS = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}


class Row(Struct, frozen=True):
    kind: Literal["hard", "soft", "pair"]
    # The total or, for a pair, the rank, where an ace is 1.
    number: int


class Cell(Struct, frozen=True):
    move: Move
    # After a double or a surrender: what to do where that is closed.
    otherwise: Move | None = None

    @property
    def code(self) -> str:
        """
        >>> Cell(Surrender(), Split()).code
        'Rp'
        """
        return LETTERS[self.move.verb] + (LETTERS[self.otherwise.verb].lower() if self.otherwise else "")


def rows(rules: Rules) -> tuple[Row, ...]:
    """Hard 4 and soft 12 are for the pairs that cannot be split."""
    hard = (Row("hard", total) for total in range(4, 22))
    soft = (Row("soft", total) for total in range(12, 22))
    pairs = (Row("pair", rank) for rank in UPCARDS if rules.casino)
    return (*hard, *soft, *pairs)


def chart(rules: Rules) -> dict[Row, tuple[Cell, ...]]:
    """Each row's cells, in the order of `UPCARDS`."""
    return {row: tuple(cell(rules, row, up) for up in UPCARDS) for row in rows(rules)}


@lru_cache(maxsize=1 << 13)
def cell(rules: Rules, row: Row, up: Rank) -> Cell:
    hands = [opening(essentials(rules), hand, up, full_shoe(rules.decks)) for hand in hands_in(row, rules)]
    if not hands:
        # No two cards make hard 21.
        return Cell(Stand())
    verbs = [verb for verb in hands[0].ev if verb != "split" or row.kind == "pair"]
    verbs.sort(key=lambda verb: -sum(hand.chance * hand.ev[verb] for hand in hands))
    fallback = next(verb for verb in verbs if verb not in ("double", "surrender"))
    return Cell(PLAYS[verbs[0]], None if fallback == verbs[0] else PLAYS[fallback])


@lru_cache(maxsize=16)
def first_hands(rules: Rules) -> dict[Row, list[Ranks]]:
    """All first two cards, by their row."""
    hands: dict[Row, list[Ranks]] = {}
    for ranks in FIRST_HANDS:
        hand = hand_of(cards_of(ranks))
        hands.setdefault(row_of(hand, may_split=rules.casino and hand.pair), []).append(ranks)
    return hands


def hands_in(row: Row, rules: Rules) -> list[Ranks]:
    """A pair stands for its total only where no other two cards make it."""
    return first_hands(rules).get(row) or [
        ranks for ranks in FIRST_HANDS if row_of(hand_of(cards_of(ranks)), may_split=False) == row
    ]


@lru_cache(maxsize=32)
def three_card_hands(row: Row) -> list[Ranks]:
    hands = combinations_with_replacement(RANKS, 3)
    return [ranks for ranks in hands if row_of(hand_of(cards_of(ranks)), may_split=False) == row]


def row_of(hand: Hand, *, may_split: bool) -> Row:
    if may_split:
        return Row("pair", POINTS[hand.cards[0]])
    return Row("soft" if hand.soft else "hard", hand.total)


def place(view: View, legal: Legal) -> tuple[Row, Rank] | None:
    """The row and upcard of the hand in play, if one is."""
    if Stand() not in legal:
        return None
    return row_of(view.hands[view.active], may_split=Split() in legal), POINTS[view.dealer.cards[0]]


def basic_move(rules: Rules, hand: Hand, up: Rank, legal: Legal) -> Move:
    if Hit() not in legal:
        # A split ace that draws an ace may not be hit, and soft 12 is never worth keeping.
        return Split() if Split() in legal else Stand()
    found = cell(rules, row_of(hand, may_split=Split() in legal), up)
    return found.move if found.otherwise is None or found.move in legal else found.otherwise
