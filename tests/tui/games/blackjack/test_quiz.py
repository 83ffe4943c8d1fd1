import pytest
from msgspec.structs import replace

from rules.blackjack import moves as m
from rules.blackjack.house_rules import Rules
from tests.rules.blackjack.staged import sight, staged
from tui.games.blackjack.quiz import Guess, Quiz


def test_a_question_that_falls_due_at_the_cut_card_waits_for_the_new_shoe():
    view = sight(staged(Rules(), "T T T T", m.Stand()))[0]
    quiz = Quiz(view)
    assert not quiz.asks(replace(view, round=20, shuffle_due=True))
    assert quiz.asks(replace(view, round=21))


@pytest.mark.parametrize(("typed", "value"), [("1.5", None), ("-1,5", None), ("2.0", 2), ("-12", -12)])
def test_a_count_with_a_fraction_is_no_answer(typed, value):
    guess = Guess()
    for key in typed:
        next(action for action in guess.actions(print) if action.takes(key)).run()
    assert guess.value == value
