"""Strategy drills: which question comes next, given how the earlier ones went."""

from decimal import Decimal
from itertools import product
from typing import Annotated

from msgspec import Meta, Struct

from rules.blackjack.chart import UPCARDS, Row, basic_move, first_hands
from rules.blackjack.hands import POINTS, Hand
from rules.blackjack.house_rules import Rules
from rules.blackjack.legal import hand_moves
from rules.blackjack.odds.position import Rank, hand_of
from rules.cards import DECK, Card
from rules.chance import Dice
from rules.moves import Move

# A missed question is owed this many right answers, and each weighs as much as this many new questions.
OWED = 3
URGENCY = 40
# Nobody needs much practice at hitting hard 7, or at standing on hard 19.
OBVIOUS = 0.2

Times = Annotated[int, Meta(ge=0, le=1 << 53)]


class Score(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    hits: Times = 0
    misses: Times = 0
    owed: Annotated[int, Meta(ge=0, le=OWED)] = 0


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How each cell of the chart has gone, under keys such as `hard-16-v-10`, and which was asked last."""

    scores: dict[str, Score] = {}
    last: str = ""

    @property
    def hits(self) -> int:
        return sum(score.hits for score in self.scores.values())

    @property
    def misses(self) -> int:
        return sum(score.misses for score in self.scores.values())


class Question(Struct, frozen=True):
    row: Row
    hand: Hand
    up: Card
    moves: tuple[Move, ...]
    answer: Move


def ask(rules: Rules, record: Record, dice: Dice) -> Question:
    """A first hand, never from the same cell twice running."""
    hands = {row: ranks for row, ranks in first_hands(rules).items() if row.number != 21}
    cells = [cell for cell in product(hands, UPCARDS) if _key(*cell) != record.last]
    weights = [_weight(row, record.scores.get(_key(row, up), Score())) for row, up in cells]
    row, up = dice.weighted(cells, weights)
    cards: list[Card] = []
    for rank in (*dice.shuffled(dice.pick(hands[row])), up):
        cards.append(dice.pick([card for card in DECK if POINTS[card] == rank and card not in cards]))
    hand = hand_of(tuple(cards[:2]))
    moves = hand_moves(rules, hand, 1, Decimal(0))
    return Question(row, hand, cards[2], moves, basic_move(rules, hand, up, moves))


def answered(record: Record, question: Question, move: Move) -> Record:
    key = _key(question.row, POINTS[question.up])
    old = record.scores.get(key, Score())
    if move == question.answer:
        new = Score(old.hits + 1, old.misses, max(old.owed - 1, 0))
    else:
        new = Score(old.hits, old.misses + 1, OWED)
    return Record(record.scores | {key: new}, key)


def _weight(row: Row, score: Score) -> float:
    obvious = row.kind == "hard" and not 8 <= row.number <= 17
    return (OBVIOUS if obvious else 1) * (1 + 2 * score.misses) / (1 + score.hits) + URGENCY * score.owed


def _key(row: Row, up: Rank) -> str:
    return f"{row.kind}-{row.number}-v-{up}"
