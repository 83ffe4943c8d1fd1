import msgspec
import pytest
import tomli
import tomli_w

from rules.blackjack.chart import UPCARDS, chart
from rules.blackjack.drills import OWED, Record, answered, ask
from rules.blackjack.hands import POINTS
from rules.blackjack.house_rules import Rules
from rules.chance import Dice
from tests.rules.blackjack.staged import rules_of

EIGHT_DECKS = Rules(decks=8)


def wrong(question):
    return next(move for move in question.moves if move != question.answer)


def drill(rules, record, length):
    """Yields questions and the record after each, for a player who gets all of them right."""
    for number in range(length):
        question = ask(rules, record, Dice("drill", "question", number))
        record = answered(record, question, question.answer)
        yield question, record


@pytest.mark.parametrize("rules", [EIGHT_DECKS, rules_of("simple")])
def test_a_question_is_a_real_hand_and_its_answer_is_in_the_chart(rules):
    cells = chart(rules)
    for question, _record in drill(rules, Record(), 150):
        assert len({*question.hand.cards, question.up}) == 3 and question.hand.total < 21
        assert question.answer == cells[question.row][UPCARDS.index(POINTS[question.up])].move
        assert question.answer in question.moves


def test_a_missed_question_comes_back_until_it_is_learnt_but_never_at_once():
    missed = ask(EIGHT_DECKS, Record(), Dice("drill", "first"))
    record = answered(Record(), missed, wrong(missed))
    records = [later for _question, later in drill(EIGHT_DECKS, record, 100)]
    asked = [later.last for later in records]
    assert OWED <= asked.count(record.last) <= OWED + 2
    assert all(a != b for a, b in zip([record.last, *asked], asked, strict=False))
    assert records[-1].scores[record.last].owed == 0
    assert (records[-1].hits, records[-1].misses) == (100, 1)


def test_the_record_survives_toml():
    question = ask(EIGHT_DECKS, Record(), Dice("drill", "first"))
    for record in (Record(), answered(Record(), question, wrong(question))):
        assert msgspec.convert(tomli.loads(tomli_w.dumps(msgspec.to_builtins(record))), Record) == record
