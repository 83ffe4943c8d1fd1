from collections import Counter

import pytest

from rules.blackjack import moves as m
from rules.blackjack.bots import BOTS
from rules.blackjack.game import GAME
from rules.blackjack.grading import bets_against, grade
from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.ramp import Ramp, bet_verdict
from rules.blackjack.standards import STANDARDS, is_decision, lesson
from rules.blackjack.stats import count, luck_range
from rules.chance import Dice
from rules.game import HUMAN, Player
from rules.stats import Moment
from tests.rules.blackjack.staged import QUICK, rules_of, sight, staged

# Between them they change every rule key, and the last two are short of chips.
TABLES = [
    *PRESETS.values(),
    rules_of(decks=1, soft17="hit", resplit_aces=True, split_hands=3, payout="6:5", penetration=0.9, chips=2),
    rules_of(decks=1, peek=False, double="10-11", double_after_split=False, min_bet=2, max_bet=9, chips=3),
]


def decisions_of(bot, rules, rounds, seats=1):
    """Those of people who play as a bot does, and start each round with the opening chips."""
    state = GAME.new_game(rules, (Player(HUMAN),) * seats, "graded")
    while state.number <= rounds:
        state = state.with_chips(rules.chips) if state.phase == "between" else state
        seat = GAME.to_move(state)[0]
        view, legal = GAME.view(state, seat), GAME.legal(state, seat)
        move = BOTS[bot](view, legal, Dice("graded", "bot"))
        if is_decision(legal):
            yield view, legal, move
        state, _events = GAME.step(state, seat, move)


@pytest.mark.parametrize("rules", TABLES)
def test_play_by_the_chart_is_never_marked_wrong(rules):
    taught = [(lesson(*position, "chart"), move) for *position, move in decisions_of("basic", rules, 40)]
    assert len(taught) > 25 and all(each.accepts(move) and not each.cost(move) for each, move in taught)


@pytest.mark.parametrize(("bot", "own"), [("basic", "chart"), ("counter", "classic"), ("perfect", "perfect")])
def test_at_a_full_table_each_player_is_right_by_its_own_standard_only(bot, own):
    grades = [grade(*decision).by for decision in decisions_of(bot, QUICK, 35, seats=4)]
    assert [standard for standard in STANDARDS if all(by[standard].right for by in grades)] == [own]
    for by in grades:
        # What a move gives away is divided differently by each standard, but is the same in all.
        assert [each.cost - each.gain - each.expected for each in by.values()] == pytest.approx(
            [by["perfect"].cost] * 4
        )
        # Nothing expects more than perfect play does, whatever was played.
        assert by["perfect"].expected == by["perfect"].gain == 0 >= by["chart"].expected


def test_the_chart_surrenders_an_eight_and_a_seven_though_a_hit_is_a_hair_better():
    position = sight(staged(Rules(), "8 T 7 9"))
    surrender, hit, stand = (grade(*position, move).by for move in (m.Surrender(), m.Hit(), m.Stand()))
    assert surrender["chart"].right and 0 < surrender["perfect"].cost < 0.05
    assert hit["perfect"].right and not hit["chart"].right and hit["chart"].cost == 0
    assert 0 < stand["chart"].cost < stand["perfect"].cost and stand["chart"].verdict.best == m.Surrender()


def test_an_index_play_beyond_the_classic_ones_is_no_mistake():
    position = sight(staged(QUICK, "5 6 3 T", left="T " * 20 + "2 3 4 5 6 7 8 9 A " * 3))
    double, hit = (grade(*position, move).by for move in (m.Double(), m.Hit()))
    assert [double[standard].right for standard in STANDARDS] == [False, True, True, True]
    assert [hit[standard].right for standard in STANDARDS] == [True, True, False, False]


def test_bets_are_judged_by_whichever_ramp_is_kept_later_and_within_the_limits():
    counts, rules = Counter(), rules_of(min_bet=5, max_bet=20)
    for bet in (m.Bet(5), m.Bet(10), m.Bet(20), m.Bet(10, 15)):
        counts.update(grade(*sight(GAME.new_game(rules, GAME.players, "bets")), bet).counts)
    assert bets_against(Ramp(unit=10), counts) == {"low": 1, "right": 2, "high": 2}
    assert bets_against(Ramp(unit=1), counts) == {"right": 1, "high": 4}
    assert bets_against(Ramp(unit=50), counts) == {"right": 1, "low": 4}


def test_lucks_usual_range_is_as_wide_as_the_results_of_three_spots_really_spread():
    state, counts, squares = GAME.new_game(rules_of(chips=10**6), GAME.players, "luck"), Counter(), 0.0
    while counts["rounds"] < 1500:
        view = GAME.view(state, 1)
        move = (
            m.Bet(10, 10, 10)
            if view.phase == "between"
            else GAME.bots["basic"](view, GAME.legal(state, 1), None)
        )
        state, events = GAME.step(state, 1, move)
        counted = count(Moment(view, events, GAME.view(state, 1), 1, GAME.players))
        counts.update(counted.counts)
        squares += counted.result.net**2 if counted.result else 0
    assert luck_range(counts) == pytest.approx(1.96 * squares**0.5, rel=0.05)


def test_what_an_index_play_gains_is_the_players_and_not_the_charts():
    position = sight(staged(QUICK, "T T 6 9", left="T " * 20 + "2 3 4 5 6 7 8 9 A " * 3))
    stand, hit = (grade(*position, move).by for move in (m.Stand(), m.Hit()))
    assert stand["chart"].expected == hit["chart"].expected < stand["classic"].expected == 0
    assert (stand["chart"].gain, stand["chart"].cost) == (-stand["chart"].expected, 0)
    assert (stand["classic"].gain, hit["classic"].cost) == (0, stand["chart"].gain)


@pytest.mark.parametrize(("seats", "verdict"), [(1, "right"), (2, "high")])
def test_where_the_ramp_sits_out_the_minimum_is_right_only_for_someone_alone(seats, verdict):
    view, legal = sight(GAME.new_game(Rules(), (Player(HUMAN),) * seats, "out"))
    ramp = Ramp((0, 2))
    assert bets_against(ramp, grade(view, legal, m.Bet(1)).counts) == {verdict: 1}
    assert bet_verdict(ramp, view, legal, m.Bet(1)).best == (m.Bet(1), m.SitOut())[seats - 1]
