"""The master at any table. How well it plays there is measured in the benchmarks."""

from functools import cache
from statistics import fmean

import pytest

from rules.chance import Dice
from rules.game import Player
from rules.zhajinhua import general_table, summary
from rules.zhajinhua.coach import advise, verdict
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.master import exploiting_mix, mix, open_moves, retraced, table_mix
from rules.zhajinhua.moves import Compare, Fold
from rules.zhajinhua.simulate import finished_hands
from tests.rules.zhajinhua.table import Table

ACES, KINGS, JUNK, MORE_JUNK = "As Ad Ac", "Ks Kd 8c", "7h 4d 2c", "8s 6h 3d"
HOUSES = [
    Rules(),
    Rules(chips=12),
    Rules(ante=7, chips=300, blind_laps=2, compare_from=4),
    Rules(stakes="2-4-10-20", chips=500, compare_blind=False),
    Rules(stakes="1", laps=3, compare_from=1),
]


@cache
def turns(rules):
    """Each view and its moves, in real games where players go broke and others take their seats."""
    found = []
    for kinds in (("master", "bold"), ("master", "random", "expert", "caller"), ("master", "random") * 3):
        state, dice = GAME.new_game(rules, tuple(map(Player, kinds)), "test"), Dice("test", "bots")
        while state.number < 12 and GAME.to_move(state):
            if state.turn:
                found.append((GAME.view(state, state.turn), GAME.legal(state, state.turn)))
            state = GAME.after_bot(state, GAME.to_move(state)[0], dice)
    return found


@pytest.mark.parametrize("rules", HOUSES)
def test_the_trainers_hand_keeps_step_with_the_real_rules(rules):
    for view, legal in turns(rules):
        hand, places = retraced(view)
        assert [place.seat for place, live in zip(places, hand.live, strict=True) if live] == list(view.live)
        assert (hand.rung, hand.looked) == (view.rung, [place.looked for place in places])
        assert hand.chips == [place.chips // rules.ante for place in places]
        assert abs(hand.pot - view.pot / rules.ante) < (1 if rules.ante == 1 else len(places))
        moves = set(open_moves(hand, places, legal).values())
        assert moves <= set(legal)
        assert {move.verb for move in legal} - {move.verb for move in moves} <= {"fold", "look"}


@pytest.mark.parametrize("rules", [Rules(), Rules(ante=7, chips=3000, a23="none")])
def test_a_table_answers_most_turns_with_open_moves(rules):
    mixes = [(table_mix(view, legal), legal) for view, legal in turns(rules)]
    assert all(set(moves) <= set(legal) for moves, legal in mixes)
    assert fmean(sum(moves.values()) for moves, _legal in mixes) > 0.97


@pytest.mark.parametrize("rules", HOUSES[1:])
def test_short_stacks_and_other_betting_rules_are_left_to_the_expert(rules):
    assert all(mix(view, legal) == exploiting_mix(view, legal) for view, legal in turns(rules)[::20])


@pytest.mark.parametrize("rules", HOUSES)
def test_the_coach_advises_an_open_move_and_prices_any_other(rules):
    for view, legal in turns(rules)[::40]:
        assert advise(view, legal).best in legal
        assert all(verdict(view, legal, move).cost >= 0 for move in legal)


def test_the_finest_summary_tells_apart_histories_that_the_coarsest_does_not():
    def keys(moves):
        hand, found = retraced(Table(JUNK, KINGS, ACES).play(moves).view(1))[0], [0] * summary.LEVELS
        summary.summarise(hand, summary.open_choices(hand), found)
        return found

    first, second = keys("call, fold, raise 2"), keys("call, look, fold, raise 2")
    assert first[:-1] == second[:-1]
    assert first[-1] != second[-1]


@pytest.mark.parametrize("keys", [{}, {"chips": 60}, {"flush_beats_straight": False}])
def test_after_a_raise_and_a_call_it_folds_junk_and_never_three_aces(keys):
    def folds(hand):
        table = Table(KINGS, MORE_JUNK, hand, "9c 6d 4h", **keys).play("look, raise 5, look, call, look")
        return table_mix(table.view(3), table.legal()).get(Fold(), 0)

    assert folds(JUNK) > 0.9
    assert folds(ACES) == 0


def test_it_never_folds_when_staying_is_free():
    table = Table(JUNK, KINGS, ACES, stacks=(1, 100, 100)).play("look")
    assert list(map(str, mix(table.view(1), table.legal()))) == ["all-in"]


def test_a_compare_names_the_seat_at_a_table_with_a_gap():
    table = Table(JUNK, KINGS, ACES, stacks=(200, 0, 200, 200)).play("call, call, look, raise 5, look")
    moves = open_moves(*retraced(table.view(1)), table.legal())
    assert (moves[summary.COMPARE_STRONGEST], moves[summary.COMPARE_WEAKEST]) == (Compare(4), Compare(3))


def test_each_bucket_has_some_hands():
    assert min(general_table.widths()) > 0


@pytest.mark.parametrize("kind", ["master", "expert"])
@pytest.mark.parametrize("rules", [Rules(stakes="2-4-10-20", chips=500), Rules(compare_blind=False)])
def test_the_strong_bots_win_under_house_rules(kind, rules):
    played = finished_hands(rules, tuple(map(Player, (kind, "random", "random"))), "test", 0, 200)
    assert fmean(state.seats[0].net for state in played) > 1
