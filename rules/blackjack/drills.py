"""Drills in strategy and index plays: which question comes next, given how the earlier ones went."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import product

from msgspec import Struct

from rules.blackjack.chart import UPCARDS, Row, basic_move, first_hands, hands_in, three_card_hands
from rules.blackjack.drill_scores import Record, Score
from rules.blackjack.hands import POINTS, Hand
from rules.blackjack.house_rules import Rules
from rules.blackjack.indices import Index, indexed_play, insures, lent_to_pairs
from rules.blackjack.legal import hand_moves
from rules.blackjack.moves import Decline, Hit, Insure, Split
from rules.blackjack.odds.position import Rank, Ranks, cards_of, hand_of
from rules.blackjack.topics import Topic
from rules.cards import DECK, Card
from rules.chance import Dice
from rules.moves import Move

# Each right answer that a missed question is owed weighs as much as this many new questions.
URGENCY = 40
# Nobody needs much practice at hitting hard 7, or at standing on hard 19.
OBVIOUS = 0.2
# An index play is asked at one of these distances from its index: as often below it as not.
NEAR = (-3, -2, -1, -1, 0, 0, 1, 2)
LONG_ROWS = (
    *(Row("hard", total) for total in range(9, 19)),
    *(Row("soft", total) for total in range(15, 21)),
)
TRIES = 30


class Question(Struct, frozen=True):
    topic: Topic
    hand: Hand
    up: Card
    moves: tuple[Move, ...]
    answer: Move
    # For an index play: the true count that is given, and the play that decides.
    count: int | None = None
    play: Index | None = None


def first_topics(rules: Rules, kind: str | None = None) -> list[Topic]:
    """The cells for two cards: all of them, or those of `hard`, `soft` or `pair`."""
    rows = (row for row in first_hands(rules) if row.number != 21 and kind in (None, row.kind))
    return [Topic(row, up) for row, up in product(rows, UPCARDS)]


def long_topics() -> list[Topic]:
    return [Topic(row, up, "long") for row, up in product(LONG_ROWS, UPCARDS)]


def index_topics(plays: Sequence[Index]) -> list[Topic]:
    return list(dict.fromkeys(Topic(play.row, play.up, "index") for play in plays))


def ask(
    rules: Rules, topics: Sequence[Topic], record: Record, dice: Dice, plays: Sequence[Index] = ()
) -> Question:
    """Never on the same topic twice running, if there is another."""
    topics = [topic for topic in topics if topic.key != record.last] or topics
    topic = dice.weighted(topics, [_weight(each, record.scores.get(each.key, Score())) for each in topics])
    own = [play for play in plays if (play.row, play.up) == (topic.row, topic.up)]
    if topic.aspect == "index" and topic.row and topic.row.kind == "pair":
        here = [play for play in plays if play.up == topic.up]
        own += (play for play, lent in lent_to_pairs(rules, here) if lent.row == topic.row)
    if topic.aspect != "index" or not own:
        return _dealt(rules, topic, dice, long=topic.aspect == "long")
    play = dice.pick(own)
    count = play.index + dice.pick(NEAR)
    question = _at_count(rules, _dealt(rules, topic, dice, long=False), plays, count)
    if question.play != play and play.question == "stand" and play.row == topic.row:
        # Two cards are surrendered or doubled here, so it takes three to meet this play.
        return _at_count(rules, _dealt(rules, topic, dice, long=True), plays, count)
    return question


def _at_count(rules: Rules, q: Question, plays: Sequence[Index], count: int) -> Question:
    play: Index | None
    if q.topic.row:
        move, play = indexed_play(rules, plays, q.hand, q.topic.up, q.moves, count)
    else:
        move, play = Insure() if insures(plays, count) else Decline(), next(p for p in plays if not p.row)
    return Question(q.topic, q.hand, q.up, q.moves, move, count, play)


def _dealt(rules: Rules, topic: Topic, dice: Dice, *, long: bool) -> Question:
    row = topic.row or dice.pick(first_topics(rules)).row
    assert row
    ranks = _drawn_to(rules, row, topic.up, dice) if long else dice.shuffled(dice.pick(hands_in(row, rules)))
    cards: list[Card] = []
    for rank in (*ranks, topic.up):
        cards.append(dice.pick([card for card in DECK if POINTS[card] == rank and card not in cards]))
    hand, up = hand_of(tuple(cards[:-1])), cards[-1]
    if not topic.row:
        return Question(topic, hand, up, (Insure(), Decline()), Decline())
    # A pair stands for its total where it could not be split.
    moves = tuple(m for m in hand_moves(rules, hand, 1, Decimal(0)) if m != Split() or row.kind == "pair")
    return Question(topic, hand, up, moves, basic_move(rules, hand, topic.up, moves))


def _drawn_to(rules: Rules, row: Row, up: Rank, dice: Dice) -> Ranks:
    """Three or four cards, and if possible in an order in which the chart would have taken them."""
    for _try in range(TRIES):
        three = ranks = dice.shuffled(dice.pick(three_card_hands(row)))
        if three[0] > 3 and dice.below(3) == 0:
            part = 2 + dice.below(three[0] - 3)
            ranks = (part, three[0] - part, *three[1:])
        earlier = (hand_of(cards_of(ranks[:size])) for size in range(2, len(ranks)))
        one_deck_has_them = (*ranks, up).count(up) <= 4
        if one_deck_has_them and all(_is_hit(rules, hand, up) for hand in earlier):
            return ranks
    return tuple(sorted(three, key=lambda rank: (rank == 1, rank)))


def _is_hit(rules: Rules, hand: Hand, up: Rank) -> bool:
    return hand.total < 21 and basic_move(rules, hand, up, hand_moves(rules, hand, 1, Decimal(0))) == Hit()


def _weight(topic: Topic, score: Score) -> float:
    row = topic.row
    obvious = row and row.kind == "hard" and not 8 <= row.number <= 17 and topic.aspect != "index"
    return (OBVIOUS if obvious else 1) * (1 + 2 * score.misses) / (1 + score.hits) + URGENCY * score.owed
