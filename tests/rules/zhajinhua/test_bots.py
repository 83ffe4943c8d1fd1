from collections import Counter
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.chance import Dice
from rules.game import Player
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.simulate import finished_hands, play_out
from tests.rules.conformance import any_rules, words_in
from tests.rules.zhajinhua.table import Table

OTHER = "8s 6h 3d"


def moves(kind, table, tries=1):
    view, dice = table.view(table.state.turn), Dice("test", "bot")
    return Counter(str(GAME.bots[kind](view, table.legal(), dice)) for _ in range(tries))


@pytest.mark.parametrize(
    ("kind", "hand", "before", "move"),
    [
        ("caller", "As Ad Ac", "call, raise 5", "call"),
        ("raiser", "7h 4d 2c", "call, call", "raise 5"),
        ("raiser", "7h 4d 2c", "call, raise 5", "call"),
        ("tight", "As Kd Jc", "call, call", "look"),
        ("tight", "As Kd Jc", "look", "fold"),
        ("tight", "2s 2d 3c", "look, call, call", "call"),
        ("tight", "2s 2d 3c", "look, call, call, call, call", "compare 2"),
        ("tight", "As 2d 3c", "look", "raise 2"),
        ("tight", "As 2d 3c", "look, raise 2, call", "raise 5"),
        ("tight", "As 2d 3c", "look, raise 5, call, call, call", "call"),
        ("rock", "As Kd 4c", "look", "raise 5"),
        ("rock", "As Kd 2c", "look", "fold"),
        ("bluffer", "7h 4d 2c", "call, call", "look"),
        ("bluffer", "7h 4d 2c", "look", "raise 5"),
        ("limpet", "7h 4d 2c", "call, call", "look"),
        ("limpet", "7h 4d 2c", "look", "fold"),
        ("limpet", "Ks 7d 2c", "look, call, raise 5", "call"),
        ("limpet", "7s 7d 2c", "look, call, look, call", "fold"),
        ("limpet", "Js Jd 2c", "look, call, look, raise 5", "compare 2"),
        ("limpet", "Js Jd 2c", "call, look, raise 5, look", "fold"),
        ("limpet", "Ks 9s 2s", "call, look, raise 5, look", "call"),
        ("lurker", "7h 4d 2c", "call, call, call, call", "call"),
        ("lurker", "7h 4d 2c", "call, call, call, call, call, call", "look"),
        ("lurker", "7h 4d 2c", "call, look, call", "look"),
        ("lurker", "7h 4d 2c", "call, raise 5", "look"),
        ("lurker", "Ks 7d 2c", "call, look, call, look", "fold"),
        ("lurker", "As 7d 2c", "call, look, call, look", "compare 2"),
        ("lurker", "As Ks 2s", "call, look, call, look", "call"),
    ],
)
def test_a_yardstick_plays_as_described(kind, hand, before, move):
    assert moves(kind, Table(hand, OTHER).play(before)) == {move: 1}


def test_random_looks_half_the_time_and_picks_evenly_among_the_kinds_of_move():
    made = moves("random", Table("As Kd 2c", OTHER), 4000)
    shares = {"look": 8, "fold": 2, "call": 2, "compare 2": 2, "raise 2": 1, "raise 5": 1}
    assert made == pytest.approx({move: 250 * share for move, share in shares.items()}, rel=0.15)


def test_the_characters_can_be_told_apart():
    played = list(finished_hands(Rules(), tuple(map(Player, ("novice", "cautious", "bold"))), "test", 0, 300))

    def share(seat, verb):
        return fmean(any(act.move == verb for act in state.seats[seat].moves) for state in played)

    novice, cautious, bold = range(3)
    assert share(cautious, "fold") > share(novice, "fold") + 0.15
    assert share(bold, "raise") > 2 * max(share(novice, "raise"), share(cautious, "raise"))
    assert share(bold, "look") < share(novice, "look") - 0.2


def test_no_view_says_who_is_playing():
    table = Table("As Kd 2c", OTHER, kinds=("tight", "expert"))
    assert not words_in(table.view(1)) & {"tight", "expert"}


@settings(max_examples=60)
@given(
    any_rules(GAME),
    st.lists(st.sampled_from(sorted(GAME.bots)), min_size=1, max_size=5),
    st.sampled_from([1, 3, 12, 40, 400]),
)
def test_every_bot_makes_legal_moves_under_any_rules_and_stacks(rules, kinds, antes):
    rules = replace(rules, chips=min(rules.ante * antes, 1_000_000))
    state = GAME.new_game(rules, tuple(map(Player, ("expert", *kinds))), "test")
    dice = Dice("test", "bots")
    while GAME.to_move(state) and state.number < 6:
        (seat,) = GAME.to_move(state)
        move = GAME.bot_move(state, seat, dice)
        assert move in GAME.legal(state, seat)
        state, _events = GAME.step(state, seat, move)


def test_a_simulation_refills_the_stacks_and_passes_the_deal_round():
    rules, players = Rules(ante=5, chips=5), (Player("caller"),) * 3
    assert [state.dealer for state in finished_hands(rules, players, "test", 0, 6)] == [1, 2, 3, 1, 2, 3]
    assert {tuple(sorted(net)) for net in play_out(rules, players, "test", 0, 30)} == {(-1, -1, 2)}


def test_a_simulation_depends_on_its_seed_and_batch_alone():
    def run(seed, batch):
        return list(play_out(Rules(), (Player("expert"), Player("bold")), seed, batch, 20))

    assert run("a", 0) == run("a", 0) != run("a", 1) != run("b", 1)
