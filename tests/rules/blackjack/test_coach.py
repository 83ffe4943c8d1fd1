from typing import get_args

import msgspec
import pytest
from pytest import approx

from rules.blackjack import moves as m
from rules.blackjack.coach import appraise
from rules.blackjack.game import GAME
from rules.blackjack.grading import grade
from rules.blackjack.house_rules import Rules
from rules.blackjack.reasons import Code
from rules.chance import Dice
from rules.game import Verdict
from rules.moves import allows, kinds
from rules.refusal import Refusal
from tests.rules.blackjack.staged import advice_at, appraised, play, rules_of, sight, staged
from tests.rules.conformance import random_play

VEGAS, ONE_DECK, BANKER = Rules(), rules_of(decks=1), rules_of("banker")


def test_soft_18_against_a_nine_is_a_hit():
    advice = advice_at(staged(VEGAS, "A 9 7 T"))
    assert list(advice.ev) == ["hit", "stand", "double", "surrender"]
    assert (advice.best, advice.basic, advice.differs) == (m.Hit(), m.Hit(), None)
    assert advice.reason.values["win"] - advice.reason.values["lose"] == approx(advice.ev["stand"])
    assert msgspec.json.decode(msgspec.json.encode(advice))["ev"] == advice.ev


def test_a_stiff_hand_wins_just_when_the_dealer_busts():
    advice = appraised(VEGAS, "T 6", "A")
    assert advice.ev["stand"] == approx(2 * advice.dealer_bust - 1)


def test_the_chance_to_bust_allows_for_the_peek():
    # The hole card is the 5 or the 4, so half the time a ten comes next, and a bust with it.
    advice = advice_at(staged(ONE_DECK, "T A 6 5", m.Decline(), left="4 T"))
    assert advice.reason.values["bust"] == approx(1 / 2)


REASONS = {
    "insurance-pays": staged(ONE_DECK, "9 A 9 5", left="T T 2 3"),
    "insurance-loses": staged(ONE_DECK, "9 A 9 5", left="T T 2 3 4"),
    "insurance-takes-chips": staged(ONE_DECK, "6 A 5 7", left="T T T 9 9 8 7", chips=20),
    "insurance-last-card": staged(rules_of(decks=1, peek=False), "6 A 5", left="T"),
    "deal-favours-you": staged(BANKER, "T 6 T 5"),
    "deal-favours-dealer": staged(BANKER, "T T 6 5"),
    "stand-ahead": staged(VEGAS, "T 6 T 5"),
    "stand-dealer-may-bust": staged(VEGAS, "T 6 4 5"),
    "stand-hit-too-risky": staged(VEGAS, "T 9 7 5"),
    "stand-no-better": staged(ONE_DECK, "A A 7 5", m.Decline()),
    "hit-cannot-bust": staged(VEGAS, "2 9 4 5"),
    "hit-soft-behind": staged(VEGAS, "A 9 7 5"),
    "hit-soft-free": staged(rules_of("simple"), "A 7 7 T", left="3 3 3 T T T T"),
    "hit-keeps-options": staged(VEGAS, "6 T 4 5"),
    "hit-worth-the-risk": staged(VEGAS, "T 7 6 5"),
    "double-strong-total": staged(VEGAS, "6 6 5 5"),
    "double-soft": staged(VEGAS, "A 6 6 5"),
    "split-aces": staged(VEGAS, "A 6 A 5"),
    "split-turns-the-odds": staged(VEGAS, "8 6 8 5"),
    "split-wins-more": staged(VEGAS, "9 6 9 5"),
    "split-loses-less": staged(VEGAS, "8 T 8 5"),
    "for-the-next-hand": staged(VEGAS, "7 3 7 T 2", m.Split(), chips=30),
    "tie": staged(rules_of("simple"), "T T 6 T", left="T T T T"),
    "surrender": staged(VEGAS, "T T 6 5"),
}


@pytest.mark.parametrize("code", REASONS)
def test_each_reason_has_its_hand(code):
    assert advice_at(REASONS[code]).reason.code == code


def test_a_hand_that_stands_by_itself_has_one_value():
    natural, three_cards = appraised(rules_of(payout="6:5"), "A K", "T"), appraised(VEGAS, "7 7 7", "T")
    assert natural.ev == approx({"stand": 1.2})
    assert list(three_cards.ev) == list(appraised(BANKER, "2 2 3 3 4", "T").ev) == ["stand"]
    assert set(get_args(Code)) - set(REASONS) == {natural.reason.code, three_cards.reason.code}


def test_with_no_peek_a_natural_may_still_be_matched():
    assert appraised(rules_of(decks=1, peek=False), "A K", "A").ev == approx({"stand": 1.5 * (1 - 15 / 49)})


@pytest.mark.parametrize(
    ("state", "best", "basic", "cause"),
    [
        (staged(ONE_DECK, "T 7 6 T", left="6 6 6 7 8 9 9 T"), m.Stand(), m.Hit(), "seen-cards"),
        (staged(VEGAS, "4 T 7 T 5", m.Hit()), m.Stand(), m.Hit(), "own-cards"),
        (staged(VEGAS, "4 5 4 T", chips=20), m.Hit(), m.Split(), "few-chips"),
        (REASONS["insurance-pays"], m.Insure(), m.Decline(), "seen-cards"),
    ],
)
def test_the_coach_says_why_it_leaves_basic_strategy(state, best, basic, cause):
    advice = advice_at(state)
    assert (advice.best, advice.basic, advice.differs) == (best, basic, cause)


@pytest.mark.parametrize("peek", [True, False])
def test_insurance_is_worth_what_it_pays_over_every_second_card(peek):
    cards, nets = ["T", "T", "9", "8", "7"], []
    for i, second in enumerate(cards):
        state = staged(rules_of(peek=peek), f"T A T {second}", left=" ".join(cards[:i] + cards[i + 1 :]))
        insured = play(state, m.Insure())
        nets.append(
            float((play(insured, m.Stand()) if insured.phase == "playing" else insured).at(1).insurance_net)
        )
    assert advice_at(state).ev == approx({"insure": sum(nets) / 5 / 10, "decline": 0})


def test_at_banker_a_good_deal_takes_the_largest_bet_and_a_bad_one_the_smallest():
    assert advice_at(REASONS["deal-favours-you"]).best == m.Bet(1000)
    assert advice_at(REASONS["deal-favours-dealer"]).best == m.Bet(1)


def test_a_verdict_names_the_best_move_and_the_cost_of_another():
    table = sight(staged(VEGAS, "3 6 8 T"))
    assert grade(*table, m.Double()).by["perfect"].verdict == Verdict(m.Double(), 0)
    assert grade(*table, m.Hit()).by["perfect"].verdict == Verdict(
        m.Double(), approx(0.6746693 - 0.3373347, abs=2e-6)
    )


def test_bets_get_no_verdict_and_an_empty_table_no_advice():
    between = staged(VEGAS, "T 6 T T", m.Stand())
    assert advice_at(between) is None
    assert not grade(*sight(between), m.Bet(5)).by
    assert not grade(*sight(REASONS["deal-favours-you"]), m.Bet(5)).by


@pytest.mark.parametrize(
    ("rules", "hand", "up", "seen", "refusal"),
    [
        (VEGAS, "A", "9", "", Refusal("hand-too-short", (2,))),
        (VEGAS, "T 9 5", "9", "", Refusal("hand-bust", (24,))),
        (BANKER, "2 2 2 3 3 3", "9", "", Refusal("hand-too-long", (5,))),
        (ONE_DECK, "A A", "A", "A A", Refusal("too-many-of-value", ("A", 4))),
        (ONE_DECK, "2 2", "A", "2 2 A A A " + "3 4 5 6 7 8 9 " * 4, Refusal("dealer-has-natural")),
        (ONE_DECK, "2 2", "A", "2 2 A A A " + "3 4 5 6 7 8 9 T J Q K " * 4, Refusal("no-hole-card")),
    ],
)
def test_an_impossible_position_is_refused(rules, hand, up, seen, refusal):
    assert appraised(rules, hand, up, seen) == refusal


def test_one_deck_has_one_of_each_card():
    assert appraise(ONE_DECK, ("As", "7d"), "As") == Refusal("too-many-copies", ("As", 1))


def test_a_typed_position_gets_the_advice_given_at_the_table():
    state = staged(ONE_DECK, "7 T 7 5", left="A 2 4 7 7 9 T T T")
    assert appraise(ONE_DECK, state.at(1).hands[0].cards, state.dealer[0], state.discards) == advice_at(state)


@pytest.mark.parametrize(
    "rules",
    [
        rules_of(decks=1, penetration=0.9, resplit_aces=True, chips=60, max_bet=20),
        rules_of("european", decks=1, penetration=0.9, split_hands=3, max_bet=20),
        rules_of("banker", max_bet=20),
    ],
)
def test_every_position_of_a_long_game_gets_sound_advice(rules):
    opening = GAME.start(rules, GAME.players, "long", ())
    advised = 0
    for state, _turn, _after in random_play(GAME, opening, Dice("long", "test"), 300):
        if advice := advice_at(state):
            legal, advised = sight(state)[1], advised + 1
            assert set(advice.ev) == {kind.verb for kind in kinds(legal)}
            assert allows(legal, advice.best) and allows(legal, advice.basic)
            assert advice.ev[advice.best.verb] == approx(max(advice.ev.values()))
    assert advised > 90


def test_the_risk_is_left_only_to_a_dealer_who_is_likely_to_bust():
    rules = rules_of(decks=1, surrender=False)
    assert appraised(rules, "T 6", "6").reason.code == "stand-dealer-may-bust"
    assert appraised(rules, "4 5 7", "T").reason.code == "stand-hit-too-risky"
