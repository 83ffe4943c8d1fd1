"""Bets by a ramp, the counter who makes them, and a ramp's figures."""

from itertools import combinations_with_replacement
from random import Random

import pytest
from msgspec.structs import replace
from pytest import approx

from rules.blackjack import moves as m
from rules.blackjack.bots import basic, counter
from rules.blackjack.counting import whole_count
from rules.blackjack.game import GAME
from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.odds import house_edge, next_edge
from rules.blackjack.ramp import Ramp, bet_verdict, ramp_bet
from rules.blackjack.survey import COUNTS, Outlook, in_units, outlooks, proposed, staked
from rules.chance import Dice
from rules.game import Player
from rules.sums import Sums
from tests.rules.blackjack.staged import rules_of, sight, staged

DICE, RAMP = Dice("ramp", "test"), Ramp((1, 2, 4, 8), unit=10)


def after(seen, rules=None, chips=1000):
    """Between rounds, when these ranks have left the shoe."""
    state = GAME.new_game(rules or rules_of(decks=1), GAME.players, "ramp").with_chips(chips)
    shoe = list(state.shoe)
    gone = [shoe.pop(next(i for i, card in enumerate(shoe) if card[0] == rank)) for rank in seen]
    return sight(replace(state, shoe=tuple(shoe), discards=tuple(gone)))


@pytest.mark.parametrize(
    ("seen", "count", "chips"),
    [
        ("", 0, 10),
        ("T", -2, 10),
        ("2", 1, 10),
        ("23", 2, 20),
        ("2347777888899", 4, 80),
        ("2345623456", 12, 80),
    ],
)
def test_the_bet_follows_the_true_count_rounded_down(seen, count, chips):
    view, legal = after(seen)
    assert (whole_count(view), ramp_bet(RAMP, view, legal)) == (count, chips)


def test_the_bet_keeps_to_the_limits_and_the_chips_and_starts_again_at_the_cut_card():
    assert ramp_bet(RAMP, *after("", rules_of(decks=1, min_bet=25))) == 25
    assert ramp_bet(RAMP, *after("2345", rules_of(decks=1, max_bet=50))) == 50
    assert ramp_bet(RAMP, *after("2345", chips=33)) == 33
    assert ramp_bet(RAMP, *after("2345", rules_of(decks=1, penetration=0.05))) == 10


@pytest.mark.parametrize(
    ("chips", "stakes", "best"),
    [
        (1000, [80], [80]),
        (1000, [79], [80]),
        (1000, [90], [80]),
        (1000, [80, 10], [80, 80]),
        (100, [50, 50], [50, 50]),
    ],
)
def test_each_spot_is_held_to_the_ramp_as_far_as_the_chips_go(chips, stakes, best):
    assert bet_verdict(RAMP, *after("2345", chips=chips), m.Bet(*stakes)).best == m.Bet(*best)


def test_there_is_no_verdict_on_a_play_or_where_nothing_can_be_counted():
    assert bet_verdict(RAMP, *sight(staged(Rules(), "T 7 6 T")), m.Hit()) is None
    assert bet_verdict(RAMP, *after("", PRESETS["simple"]), m.Bet(3)) is None


def test_the_counter_leaves_the_chart_at_an_index_and_bets_in_table_minimums():
    rich, rules = "T T T T T T 9 8", rules_of(decks=1, surrender=False)
    stiff, ace_up = sight(staged(rules, "T T 6 9", left=rich)), sight(staged(rules, "9 A 9 5", left=rich))
    assert [bot(*stiff, DICE) for bot in (basic, counter)] == [m.Hit(), m.Stand()]
    assert [bot(*ace_up, DICE) for bot in (basic, counter)] == [m.Decline(), m.Insure()]
    assert counter(*ace_up, DICE, Ramp(indices="none")) == m.Decline()
    assert counter(*after("234", rules_of(decks=1, min_bet=5)), DICE) == m.Bet(20)


def test_a_counter_with_few_chips_plays_on_among_others():
    rules = rules_of(decks=1, surrender=False, chips=12, min_bet=5)
    state = GAME.new_game(rules, (Player("counter"), Player("basic"), Player("counter")), "poor")
    while state.number < 150:
        state = GAME.after_bot(state, GAME.to_move(state)[0], DICE)
    assert GAME.check(state) is None and state.at(1).bought > 12


def test_the_next_rounds_edge_is_that_of_the_cards_about_to_be_dealt():
    assert next_edge(after("5" * 24, Rules())[0]) == approx(3.6790, abs=0.005)
    assert next_edge(after("5" * 24, Rules(penetration=0.05))[0]) == approx(-house_edge(Rules()))


def at(count):
    """A game whose edge is half a point a count, less half a point."""
    rounds = round(1e7 * 0.6 ** abs(count))
    return Sums(rounds, rounds * 0.005 * (count - 1) * (1 + (count > 0)), rounds * 1.3, rounds)


SURVEY = tuple(map(at, COUNTS))


def test_a_ramps_sums_are_those_of_its_bets_one_by_one():
    rounds = [(0, -1), (0, 1.5), (2, 2), (2, -0.5), (9, 1)]
    survey = tuple(
        Sums(len(nets), sum(nets), sum(net**2 for net in nets))
        for nets in ([net for at, net in rounds if at == count] for count in COUNTS)
    )
    won = [-1, 1.5, 4, -1, 5]
    assert in_units(survey, RAMP, Rules(max_bet=50)) == (5, sum(won), sum(each**2 for each in won), 11)


def test_the_risk_of_ruin_is_how_often_a_bankroll_is_lost():
    random = Random(1).random

    def ruined():
        chips = 10
        while 0 < chips < 50:
            chips += 1 if random() < 0.55 else -1
        return not chips

    assert sum(ruined() for _ in range(3000)) / 3000 == approx(Outlook(0.1, 0.99**0.5).ruin(10), abs=0.015)
    assert (Outlook(-0.01, 1).n0, Outlook(-0.01, 1).score, Outlook(-0.01, 1).ruin(1e6)) == (None, 0, 1)


def test_a_proposal_has_the_best_score_of_any_ramp_with_its_spread():
    def score(bets):
        return outlooks(staked(SURVEY, Ramp(bets, unit=1).chips_at))[0].score

    best = max(score((1, *bets)) for bets in combinations_with_replacement(range(1, 9), 4))
    assert score(proposed(SURVEY, Rules(), RAMP, 8, steps=5).bets) == approx(best, rel=0.002)


def test_a_proposal_has_the_largest_unit_that_the_bankroll_and_the_table_allow():
    def ruin(ramp):
        return outlooks(in_units(SURVEY, ramp, Rules()))[1].ruin(ramp.bankroll / ramp.unit)

    ramp = proposed(SURVEY, Rules(), Ramp(bankroll=50_000), 12, 8)
    assert ruin(ramp) <= 0.05 < ruin(replace(ramp, unit=ramp.unit + 1))
    cramped = proposed(SURVEY, Rules(min_bet=5, max_bet=50), Ramp(bankroll=10**8), 12, 8)
    assert (cramped.unit, cramped.bets[-1]) == (5, 10)
    assert proposed(SURVEY, Rules(), RAMP, 1, 8) is None


def test_a_proposal_from_fewer_rounds_has_a_smaller_unit():
    young = tuple(Sums(sums.rounds // 10, sums.total / 10, sums.squares / 10) for sums in SURVEY)
    early, late = (proposed(each, Rules(), Ramp(bankroll=50_000), 12, 8) for each in (young, SURVEY))
    assert early.bets == late.bets and early.unit < late.unit


def test_a_proposal_raises_at_plus_one_where_that_has_an_edge():
    assert proposed((*SURVEY[1:], SURVEY[-1]), Rules(), RAMP, 12, 8).units_at(1) > 1
