from msgspec.structs import replace

from rules.blackjack import moves as m
from rules.blackjack.house_rules import Rules
from tests.rules.blackjack.staged import sight, staged
from tui.games.blackjack.quiz import Quiz


def test_a_question_that_falls_due_at_the_cut_card_waits_for_the_new_shoe():
    view = sight(staged(Rules(), "T T T T", m.Stand()))[0]
    quiz = Quiz(view)
    assert not quiz.asks(replace(view, round=20, shuffle_due=True))
    assert quiz.asks(replace(view, round=21))
