from collections import Counter
from fractions import Fraction

import msgspec
import pytest
import tomli
import tomli_w

from rules.blackjack import count_drills
from rules.blackjack.chart import UPCARDS, Row, chart, row_of
from rules.blackjack.drill_scores import MOST_SETS, OWED, SET, Answer, Record, Set, answered
from rules.blackjack.drills import ask, first_topics, index_topics, long_topics
from rules.blackjack.hands import POINTS
from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.indices import indices, lent_to_pairs
from rules.blackjack.topics import Topic, table_name, table_of
from rules.chance import Dice
from tests.rules.blackjack.staged import rules_of

EIGHT_DECKS = Rules(decks=8)


def drill(rules, topics, length, record=None, plays=()):
    """Yields questions and the record after each, for a player who gets all of them right."""
    record = record or Record()
    for number in range(length):
        question = ask(rules, topics, record, Dice("drill", "question", number), plays)
        record = answered(record, Answer("drill", question.topic.key, True, 1.0))
        yield question, record


@pytest.mark.parametrize("rules", [EIGHT_DECKS, rules_of("simple")])
def test_a_question_is_a_real_hand_and_its_answer_is_in_the_chart(rules):
    cells = chart(rules)
    for question, _record in drill(rules, first_topics(rules), 150):
        assert len({*question.hand.cards, question.up}) == 3 and question.hand.total < 21
        assert question.answer == cells[question.topic.row][UPCARDS.index(POINTS[question.up])].move
        assert question.answer in question.moves


@pytest.mark.parametrize("kind", ["hard", "soft", "pair"])
def test_a_drill_keeps_to_its_kind_of_hand(kind):
    hands = [question.hand for question, _ in drill(EIGHT_DECKS, first_topics(EIGHT_DECKS, kind), 40)]
    assert {row_of(hand, may_split=hand.pair).kind for hand in hands} == {kind}


def test_three_cards_or_more_take_the_charts_small_letter():
    cells, sizes = chart(EIGHT_DECKS), set()
    for question, _record in drill(EIGHT_DECKS, long_topics(), 200):
        row, hand = question.topic.row, question.hand
        cell = cells[row][UPCARDS.index(POINTS[question.up])]
        assert row_of(hand, may_split=False) == row and question.answer == (cell.otherwise or cell.move)
        assert [move.verb for move in question.moves] == ["hit", "stand"]
        sizes.add(len(hand.cards))
    assert sizes == {3, 4}


def test_every_index_play_is_asked_on_both_sides_with_cards_that_meet_it():
    plays = indices(Rules())
    asked = [question for question, _ in drill(Rules(), index_topics(plays), 600, plays=plays)]
    for question in asked:
        play = question.play
        assert question.answer.verb == (play.move if question.count >= play.index else play.below)
    assert {(q.play, q.count >= q.play.index) for q in asked} == {(p, side) for p in plays for side in (0, 1)}


def test_a_missed_question_comes_back_until_it_is_learnt_but_never_at_once():
    record = answered(Record(), Answer("drill", "hard-16-v-10", False, 1.0))
    records = [later for _question, later in drill(EIGHT_DECKS, first_topics(EIGHT_DECKS), 100, record)]
    asked = [later.last for later in records]
    assert OWED <= asked.count(record.last) <= OWED + 2
    assert all(a != b for a, b in zip([record.last, *asked], asked, strict=False))
    assert records[-1].scores[record.last].owed == 0
    assert (records[-1].hits, records[-1].misses) == (100, 1)


def test_progress_is_kept_in_sets_and_only_a_faultless_one_is_a_best():
    record = Record()
    for number, seconds in enumerate([1.0] * SET + [3.0] * SET + [2.0] * SET + [0.5] * 3):
        record = answered(record, Answer("hard", "hard-9-v-2", number != 7, seconds))
    assert record.sets == {"hard": (Set(20, 19, 20), Set(20, 20, 60), Set(20, 20, 40), Set(3, 3, 1.5))}
    assert record.best == {"hard": 40}
    for _deck in range(MOST_SETS + 5):
        record = answered(record, Answer("countdown", "countdown", True, 25.0, set_size=1))
    assert len(record.sets["countdown"]) == MOST_SETS and record.hits == 62 + MOST_SETS + 5
    assert msgspec.convert(tomli.loads(tomli_w.dumps(msgspec.to_builtins(record))), Record) == record


def test_names_lead_back_to_their_topics_and_tables():
    for topic in (*first_topics(Rules()), *long_topics(), Topic(None, 1), Topic(None, 1, "index")):
        assert Topic.of(topic.key) == topic
    for rules in (*PRESETS.values(), rules_of(peek=False, double="9-11"), rules_of("european", decks=1)):
        assert table_of(table_name(rules)) == rules
    assert table_name(rules_of(payout="6:5", chips=5, penetration=0.5)) == "vegas"
    assert [*map(table_of, ("", "reno", "vegas+decks=9", "vegas+x", "simple+decks=2"))] == [None] * 5


@pytest.mark.parametrize("rules", [*PRESETS.values(), rules_of(decks=1, penetration=0.9), EIGHT_DECKS])
def test_a_tray_is_neither_empty_nor_full_and_can_be_read_exactly(rules):
    trays = [count_drills.tray(rules, Dice("tray", "drill", number)) for number in range(200)]
    for tray in trays:
        assert 0 < tray.discarded < rules.decks and (tray.discarded / Fraction(1, 4)).denominator == 1
        assert tray.answer * tray.decks_left <= tray.running < (tray.answer + 1) * tray.decks_left
    assert {-2, 0, 2, 4} <= {tray.answer for tray in trays}


def test_no_one_count_is_a_good_guess_for_a_countdown():
    decks = [count_drills.countdown(Dice("deck", "drill", number)) for number in range(200)]
    assert {len(deck) for deck in decks} == {52}
    assert max(Counter(map(count_drills.running_count, decks)).values()) < 40


def test_a_pair_that_is_played_by_its_total_is_drilled_at_counts_around_that_index():
    rules, sevens = Rules(), Topic(Row("pair", 7), 10, "index")
    plays = indices(rules)
    lent = {(*each.names, each.move): each.index for _play, each in lent_to_pairs(rules, plays)}
    assert lent["77", "T", "surrender"] == 3 and lent["55", "T", "double"] == 4
    assert not {("88", "T", "stand"), ("66", "4", "stand")} & lent.keys()
    asked = [ask(rules, [sevens], Record(), Dice("sevens", "drill", n), plays) for n in range(20)]
    assert {(each.count >= 3, each.answer.verb) for each in asked} == {(True, "surrender"), (False, "hit")}
