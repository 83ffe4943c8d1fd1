"""The edge of the next round: exact, estimated, and as statistics use it."""

from collections import Counter
from math import sqrt
from statistics import fmean

import pytest
from msgspec.structs import replace
from pytest import approx

from rules.blackjack import moves as m
from rules.blackjack import stats
from rules.blackjack.coach import edge_after, house_edge
from rules.blackjack.game import GAME
from rules.blackjack.hands import POINTS
from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.odds.estimate import round_value
from rules.blackjack.odds.position import cards_of, full_shoe, ranks_in, tally
from rules.chance import Dice
from rules.game import Player
from rules.refusal import Refusal
from rules.stats import Moment
from tests.rules.blackjack.brute_force import BruteForce
from tests.rules.blackjack.staged import rules_of, sight, staged

FIVES = cards_of([5] * 24)
HIGH_CARDS = cards_of([1] * 8 + [*range(2, 10)] * 4 + [10] * 32)


@pytest.mark.parametrize(("seen", "players_edge"), [(FIVES, 3.6790), (HIGH_CARDS, -2.4571)])
def test_the_edge_of_what_is_left_matches_the_sum_of_every_hands_value(seen, players_edge):
    assert edge_after(Rules(), seen) == approx(-players_edge, abs=0.005)


@pytest.mark.parametrize(
    ("changes", "left"),
    [({}, "7 8 9 T T T T T"), ({"payout": "6:5", "peek": False}, "A 9 T T T T T T"), ({}, "A 9 9 T T T T T")],
)
def test_the_edge_of_a_short_shoe_agrees_with_brute_force(changes, left):
    state = staged(rules_of(decks=1, split_hands=2, **changes), "T T T T", m.Stand(), left=left)
    state = replace(
        state, discards=state.discards + state.face_up, seats=state.with_chips(1000).seats, dealer=()
    )
    assert expected(state, 10) == approx(100 * BruteForce(state, whole_round=True).value(m.Bet(10)))


def test_cards_that_no_shoe_holds_or_that_leave_no_round_are_refused():
    assert edge_after(rules_of(decks=1), FIVES) == Refusal("too-many-of-value", ("5", 4))
    assert isinstance(edge_after(rules_of(decks=1), cards_of(ranks_in(full_shoe(1)))[3:]), Refusal)


@pytest.mark.parametrize(
    ("rules", "cards", "points"),
    [
        (Rules(), 250, 0.02),
        (PRESETS["european"], 80, 0.15),
        (rules_of("downtown", payout="6:5", resplit_aces=True, double="10-11"), 40, 0.2),
        (rules_of(decks=1, double_after_split=False, split_hands=2), 26, 0.3),
    ],
)
def test_the_estimate_is_near_the_exact_edge(rules, cards, points):
    shoe = tally(Dice("estimate", "test").shuffled(ranks_in(full_shoe(rules.decks)))[:cards])
    assert -100 * round_value(rules, shoe, may_insure=False) == approx(house_edge(rules, shoe), abs=points)


def test_the_estimate_of_a_short_shoe_with_no_pair_to_split_is_exact():
    rules, shoe = rules_of(decks=1), (1,) * 10
    assert -100 * round_value(rules, shoe, may_insure=False) == approx(house_edge(rules, shoe))


def expected(state, bet=100):
    """In percent of the bet."""
    return 100 * stats.grade(*sight(state), m.Bet(bet)).expected / bet


def without_fives():
    state = staged(Rules(), "T T T T", m.Stand())
    shoe = tuple(card for card in (*state.shoe, *state.face_up) if POINTS[card] != 5)
    return replace(
        state, rules=Rules(), shoe=shoe, discards=FIVES, seats=state.with_chips(1000).seats, dealer=()
    )


def test_a_bet_is_expected_to_win_what_the_shoe_gives_and_a_fresh_shoes_edge_at_the_cut_card():
    rich = without_fives()
    assert expected(rich) == approx(3.679, abs=0.03)
    assert expected(replace(rich, rules=Rules(penetration=0.05))) == approx(-house_edge(Rules()))


def test_a_bet_that_leaves_no_chips_to_double_or_split_is_expected_to_win_less():
    rich = without_fives()
    assert expected(rich, 1000) + 1.5 < expected(rich, 500) < expected(rich, 100)


@pytest.mark.parametrize("table", ["vegas", "european", "simple"])
def test_the_usual_range_of_luck_fits_the_spread_of_real_results(table):
    state = GAME.new_game(PRESETS[table], (Player("basic"),), "luck")
    counts, nets, dice = Counter(), [], Dice("luck", "bot")
    while len(nets) < 2000:
        before, (state, events) = state, GAME.step(state, 1, GAME.bot_move(state, 1, dice))
        counted = stats.count(Moment(sight(before)[0], events, sight(state)[0], 1, state.players))
        counts.update(counted.counts)
        nets += [counted.result.net] if counted.result else []
    spread = sqrt(len(nets) * fmean(net**2 for net in nets))
    assert stats.luck_range(counts) == approx(1.96 * spread, rel=0.04)
