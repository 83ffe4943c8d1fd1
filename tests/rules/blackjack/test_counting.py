from msgspec.structs import replace
from pytest import approx

from rules.blackjack import moves as m
from rules.blackjack.counting import Count, hi_lo, tag
from rules.blackjack.game import GAME
from rules.cards import DECK
from tests.rules.blackjack.staged import play, rules_of, sight, staged


def count_at(state):
    return hi_lo(sight(state)[0])


def test_a_whole_deck_counts_nothing():
    assert sum(map(tag, DECK)) == 0


def test_the_hole_card_counts_once_it_is_shown_and_the_count_carries_on():
    state = staged(rules_of(decks=2), "2 5 6 T 4 7 8 9 K")
    assert count_at(state).running == 3
    assert count_at(state).true == approx(3 / (101 / 52))
    state = play(state, m.Stand())
    assert count_at(state).running == 3 - 1 + 1
    assert count_at(play(state, m.Bet(10))).decks_left == approx(96 / 52)
    assert count_at(play(state, m.Bet(10))).running == 3


def test_a_shuffle_starts_the_count_again():
    state = staged(rules_of(decks=1), "2 5 3 T 4", m.Hit(), left="")
    # The shoe is empty, so the next card is a discard, and only the cards on the table count.
    assert count_at(state).running == 4
    state = play(state, m.Hit())
    assert count_at(state).running == 4 + tag(state.at(1).hands[0].cards[-1])


def test_at_the_cut_card_the_count_is_a_fresh_shoes_but_not_before_the_round_ends():
    rules = rules_of(decks=2, penetration=0.03)
    state = replace(staged(rules, "2 5 6 T 4"), rules=rules)
    assert state.shuffle_due and count_at(state).running == 3
    state = play(state, m.Stand())
    assert count_at(state) == Count(0, 0, 2)
    _after, (began, shuffled, *_deal) = GAME.step(state, 1, m.Bet(10))
    for event in (began, shuffled):
        state = GAME.evolve(state, event)
        assert count_at(state) == Count(0, 0, 2)
