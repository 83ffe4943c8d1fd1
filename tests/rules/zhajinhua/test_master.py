"""The solved game for two, and when the master plays it. What it wins is measured in the benchmark."""

from functools import cache
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest
from msgspec.structs import replace

from rules.chance import Dice
from rules.game import Player
from rules.zhajinhua import solved_table, solver
from rules.zhajinhua.accounts import Account, dearest_hand
from rules.zhajinhua.expert import mix as experts_mix
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.master import is_like_solved, mix, table_mix
from rules.zhajinhua.moves import Fold
from rules.zhajinhua.packing import packed, unpacked
from rules.zhajinhua.simulate import finished_hands
from rules.zhajinhua.tree import START, bucket, locate, tree
from tests.rules.zhajinhua.table import Table

A, B, C = "8s 6h 3d", "Ks Kd 8c", "9d 6c 4h"
RULES = Rules()
DEEPEST = dearest_hand(RULES)


@cache
def shipped():
    return unpacked(solved_table.page)


def typed(choice, turn):
    return {"raise": f"raise {choice.raised_to}", "compare": f"compare {3 - turn}"}.get(
        choice.verb, choice.verb
    )


def test_the_tree_has_the_moves_and_the_payments_of_the_real_rules():
    dice = Dice("test", "walks")
    for _ in range(60):
        table, history = Table(A, B, chips=DEEPEST), []
        while table.state.turn:
            (stage, number), turn = locate(history), table.state.turn
            assert stage.player == turn - 1
            assert {typed(c, turn) for c in stage.choices} | {"fold"} == set(map(str, table.legal()))
            assert solver._paid()[stage][:, number, 0].tolist() == [p.paid for p in table.state.seats]
            history.append(dice.weighted(stage.choices, [1, 1, 20, 2, 2][: len(stage.choices)]))
            table.play(typed(history[-1], turn))
        assert stage.after(history[-1]) is None


def test_the_dearest_hand_takes_just_what_an_account_must_cover():
    table = Table(A, B).play("look, raise 5, call" + ", call, call" * 8 + ", compare 2")
    assert table.state.seats[0].paid == DEEPEST


def test_the_chances_of_the_deal_leave_out_the_cards_in_my_hand():
    win, tie, lose = solver.deals(exact=True)
    assert (win.shape, (win + tie + lose).sum()) == ((63, 741), pytest.approx(1))
    # Each suited A-K-Q ties with the other three. It loses to 43 trips: 4 of ten ranks, and 1 of three.
    best = np.argmax(win.sum(axis=0) / (win + tie + lose).sum(axis=0))
    pairs = [chances[:, best].sum() * 22_100 * 18_424 for chances in (tie, lose)]
    assert pairs == pytest.approx([4 * 3, 4 * 43])


def test_the_best_response_to_one_who_compares_at_once_is_what_counting_says():
    hasty = dict(shipped()) | {START: np.float32([[[c.verb == "compare"]] for c in START.choices])}
    # The challenger has paid 3 to my 1, and loses a tie.
    loses = solver.deals(exact=True).lose.sum()
    assert solver.best_response(hasty, 1, next_deal=0) == pytest.approx(3 * (1 - loses) - loses, abs=1e-5)


def test_no_way_of_playing_wins_more_than_a_trifle_from_the_shipped_table():
    first, dealer = (solver.best_response(shipped(), me) for me in (0, 1))
    assert max(first + solver.NEXT_DEAL / 2, dealer - solver.NEXT_DEAL / 2) < 0.03
    # No strategy can hold a best response below the value of the game, which is 0 over both seats.
    assert first + dealer > 0


def test_packing_the_table_again_keeps_its_play():
    again = unpacked(ZipFile(BytesIO(packed(shipped()))).read)
    assert all(
        np.allclose(again[stage], shipped()[stage], atol=0.05) for stage in tree().sizes if stage.turn < 4
    )


def test_the_master_reads_the_row_that_the_solver_wrote():
    dice, laps = Dice("test", "walks"), set()
    for _ in range(150):
        table, history = Table("As Ks 9s", "Ah Kh Th"), []
        while turn := table.state.turn:
            view, (stage, number) = table.view(turn), locate(history)
            row = shipped()[stage][:, number, bucket(view.cards) if view.cards else 0]
            written = {
                typed(c, turn): pytest.approx(p) for c, p in zip(stage.choices, row, strict=True) if p > 1e-9
            }
            assert {str(move): chance for move, chance in mix(view, table.legal()).items()} == written
            history.append(dice.weighted(stage.choices, row > 1e-9))
            table.play(typed(history[-1], turn))
            laps.add(view.lap)
    assert max(laps) > 5


@pytest.mark.parametrize(
    ("hands", "keys", "solved"),
    [
        ((A, B), {}, True),
        ((A, B), {"ante": 10, "chips": 1110}, True),
        ((A, B), {"stacks": (300, 0, 300)}, True),
        ((A, B), {"stacks": (350, 50)}, True),
        ((A, B), {"a23": "second", "compare_from": 5, "hands": 20}, True),
        ((A, B), {"stacks": (351, 49)}, False),
        ((A, B), {"ante": 5}, False),
        ((A, B), {"laps": 9}, False),
        ((A, B), {"stakes": "1-2-4"}, False),
        ((A, B), {"blind_laps": 1}, False),
        ((A, B), {"compare_blind": False}, False),
        ((A, B, C), {}, False),
    ],
)
def test_where_the_solved_game_serves(hands, keys, solved):
    table = Table(*hands, **keys)
    assert is_like_solved(table.view()) == is_like_solved(table.play("call, call").view()) == solved


@pytest.mark.parametrize("hands", [(A, B), (A, B, C)])
def test_it_plays_as_the_expert_only_with_winnings_that_cover_the_dearest_hand(hands):
    table = Table(*hands).play("call")
    view, legal = table.view(2), table.legal()

    def having_won(won):
        return mix(replace(view, accounts=(Account(), Account(50, won), Account())), legal)

    assert having_won(DEEPEST) == experts_mix(view, legal) != table_mix(view, legal)
    assert having_won(DEEPEST - 1) == having_won(-500) == table_mix(view, legal)


def bold_hands(account, net):
    """How many hands the expert's play lasts, if each wins this much."""
    while account.may_exploit(RULES) and account.bold_hands < 5000:
        account = account.after(net, RULES)
    return account.bold_hands


def test_it_goes_back_to_the_table_when_the_experts_play_wins_less():
    assert bold_hands(Account(900, 2000), 2) == 5000
    assert bold_hands(Account(900, 2000), 1) == 3 * DEEPEST


def test_one_who_loses_on_purpose_wins_back_only_about_a_fifth():
    account = Account(1000, DEEPEST)
    for _ in range(1000):
        account = account.after(20, RULES)
    assert 10 * (bold_hands(account, -10) - 1000) <= 20 * 1000 / 5 + 3 * DEEPEST


def test_the_experts_play_never_takes_it_into_the_red():
    account, dice = Account(), Dice("test", "results")
    for _ in range(2000):
        bold = account.may_exploit(RULES)
        account = account.after(dice.pick([-DEEPEST, 30] if bold else [-3, 6]), RULES)
        assert account.net >= 0 or not bold
    assert account.bold_hands > 2


def test_cards_that_the_solved_game_would_never_have_played_so_are_still_folded():
    table = Table(A, B).play("look, raise 5, look, call")
    assert table_mix(table.view(1), table.legal())[Fold()] > 0.5


def test_winnings_are_counted_at_any_table_and_survive_a_resume():
    played = list(finished_hands(Rules(), tuple(map(Player, ("master", "bold", "novice"))), "test", 0, 30))
    accounts = GAME.restore(GAME.snapshot(played[-1])).accounts
    assert accounts == played[-1].accounts
    assert [each.net for each in accounts] == [sum(s.seats[i].net for s in played) for i in range(3)]
    assert {each.safe_hands + each.bold_hands for each in accounts} == {30}
