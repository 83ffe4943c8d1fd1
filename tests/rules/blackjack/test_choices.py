"""The coach weighs all that a move changes: later splits, the chips, the other bets, and the last cards."""

from itertools import pairwise

import pytest
from pytest import approx

from rules.blackjack import moves as m
from rules.blackjack.house_rules import Rules
from tests.rules.blackjack.brute_force import BruteForce
from tests.rules.blackjack.staged import advice_at, appraised, play, rules_of, sight, staged

ONE_DECK, NO_PEEK = rules_of(decks=1), rules_of(decks=1, peek=False)


def rises(values):
    return all(later >= earlier - 1e-9 for earlier, later in pairwise(values))


def test_tens_that_are_worth_one_split_are_split_however_many_hands_are_allowed():
    tables = [rules_of("downtown", split_hands=hands) for hands in (2, 3, 4)]
    advice = [appraised(rules, "T T", "6", "2 2 3 4 4 4 4 7") for rules in tables]
    assert {each.best for each in advice} == {m.Split()}
    assert rises([each.ev["split"] for each in advice])


@pytest.mark.parametrize("dealt", ["4 5 4 T", "5 6 5 T", "T 6 T T", "6 2 6 T", "9 T 9 7", "A 7 A T"])
@pytest.mark.parametrize("decks", [1, 6])
def test_more_hands_or_more_chips_never_make_a_split_worth_less(decks, dealt):
    def worth(hands, chips):
        rules = rules_of(decks=decks, split_hands=hands, resplit_aces=True)
        return advice_at(staged(rules, dealt, chips=chips)).ev["split"]

    grid = [[worth(hands, chips) for chips in (20, 30, 40, 50, 90)] for hands in (2, 3, 4)]
    assert all(map(rises, grid)) and all(map(rises, zip(*grid, strict=True)))


def test_the_last_chips_are_kept_for_a_double_rather_than_spent_on_a_resplit():
    state = staged(Rules(), "4 5 4 T 4", chips=30)
    assert advice_at(state).best == m.Split()
    assert advice_at(play(state, m.Split())).best == m.Hit()


@pytest.mark.parametrize(
    ("dealt", "left", "chips"),
    [
        # Tens are not worth splitting again, and the one spare bet is better kept for a double on 11.
        ("T 9 T T", "9 9 9 T T T T T T T T T T", 30),
        ("4 6 4 T", "4 7 7 7 T T T T T T T T T T", 30),
    ],
)
def test_a_split_is_close_to_brute_force(dealt, left, chips):
    state = staged(rules_of(decks=2), dealt, left=left, chips=chips)
    assert advice_at(state).ev["split"] == approx(BruteForce(state).value(m.Split()), abs=0.02)


def test_a_hole_card_that_was_worked_out_is_remembered_after_the_shuffle():
    state = staged(ONE_DECK, "2 6 3 T 4", m.Hit(), left="")
    assert sight(state)[0].hole_points is None
    state = play(state, m.Hit())
    view = sight(state)[0]
    assert (view.hole_points, view.dealer.hole, view.dealer.total) == (10, True, 6)
    # The dealer has 16, and takes one card.
    busts = sum(card[0] in "6789TJQK" for card in state.shoe) / len(state.shoe)
    assert advice_at(state).dealer_bust == approx(busts)
    assert sight(play(state, m.Stand(), m.Bet(10)))[0].hole_points is None


def test_a_hole_card_dealt_after_the_shuffle_stays_hidden():
    view = sight(staged(ONE_DECK, "2 6 3", left=""))[0]
    assert view.dealer.hole and view.hole_points is None


def agrees_on_the_whole_round(state):
    """The values differ from brute force's by what the other bets win, which is the same for every move."""
    ev, brute = advice_at(state).ev, BruteForce(state, whole_round=True)
    offsets = [brute.value(move) - ev[move.verb] for move in sight(state)[1]]
    assert offsets == approx(offsets[:1] * len(offsets))


def test_the_last_hand_of_a_split_answers_for_the_cards_it_takes_from_the_dealer():
    # The dealer has 16 and the last card is a ten, or has 16 from a ten and draws the 6.
    state = staged(ONE_DECK, "8 6 8 T 3 T 2", m.Split(), m.Double(), left="T")
    agrees_on_the_whole_round(state)


def test_taking_the_last_card_answers_for_the_insurance_that_hangs_on_it():
    agrees_on_the_whole_round(staged(NO_PEEK, "T A 6", m.Insure(), left="T"))


@pytest.mark.parametrize(
    "state",
    [
        staged(ONE_DECK, "6 A 5 7", left="T T T 9 9 8 7", chips=20),
        staged(ONE_DECK, "6 A 5 7", left="T T T 9 9 8 7", chips=25),
        staged(NO_PEEK, "T A 4", left="T 2"),
        staged(ONE_DECK, "6 A 5 T", left="T T", chips=20),
    ],
)
def test_insurance_is_worth_what_it_adds_to_the_whole_round(state):
    agrees_on_the_whole_round(state)
