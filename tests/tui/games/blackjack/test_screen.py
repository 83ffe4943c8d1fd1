import errno
import os
import re
import time

import pytest
from textual.events import Paste

from tests.tui.driving import LANGUAGES, at, card_room, paizhuo
from tests.tui.games.blackjack.looking import felt_of, panel_of, view_of
from tui.screens.lobby import Lobby

SOFT_18 = 'blackjack --deck "As 9c 7d Kh 2s 5d"'


async def test_a_newcomer_presses_enter_plays_and_comes_back_to_the_same_hand(monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "c" * 2 * size)
    async with at(card_room()) as you:
        await you.press("enter 2 5 enter")
        assert "h Hit" in you.sees
        before = you.sees
    async with at(card_room()) as you:
        assert "Continue" in you.sees
        await you.press("enter")
        assert you.sees == before


async def test_a_table_where_nothing_was_played_leaves_no_save():
    async with at(card_room()) as you:
        await you.press("enter 5 up escape")
        assert isinstance(you.screen, Lobby)
    assert paizhuo("saves --json").json == []


@pytest.mark.parametrize(
    ("keys", "bet"),
    [
        ("", 10),
        ("1 2 5", 125),
        ("１ ２", 12),
        ("1 2 5 backspace", 12),
        ("right right left", 11),
        ("up up", 30),
        ("= + -", 110),
        ("down down up", 10),
        ("7 up", 17),
        ("+ " * 12, 1000),
    ],
)
async def test_a_bet_is_typed_or_stepped(keys, bet):
    async with at(card_room(SOFT_18)) as you:
        await you.press(f"{keys} enter")
        assert view_of(you).hands[0].bet == bet


async def test_a_bet_past_the_limit_is_answered_and_one_key_repeats_the_last():
    async with at(card_room(SOFT_18 + " --seed x")) as you:
        await you.press("5 0 0 0 enter")
        assert "from 1 to 1,000" in you.sees
        await you.press("3 5 enter s 9 space")
        assert (view_of(you).round, view_of(you).last_bet) == (2, 35)


@pytest.mark.parametrize("keys", ["h", "H", "ｈ", "right enter", "enter enter", "left right enter"])
async def test_a_move_has_a_letter_and_is_reached_by_arrows(keys):
    async with at(card_room(SOFT_18)) as you:
        await you.press(f"enter {keys}")
        assert view_of(you).hands[0].cards == ("As", "7d", "2s")


async def test_a_move_can_be_clicked_and_only_legal_ones_show():
    async with at(card_room(SOFT_18)) as you:
        await you.click("Bet 10")
        assert "Double" in you.sees and "Split" not in you.sees
        await you.click("Hit")
        assert "soft 20" in you.sees and "Double" not in you.sees


async def test_one_enter_too_many_plays_no_card():
    async with at(card_room(SOFT_18)) as you:
        await you.press("enter enter")
        assert len(view_of(you).hands[0].cards) == 2


@pytest.mark.parametrize("animation", ["slow", "none"])
async def test_keys_pressed_before_the_cards_are_seen_make_no_move(animation):
    async with at(card_room(SOFT_18, animation=animation)) as you:
        for key in ("enter", "h", "h", "s"):
            you.strike(key)
        await you.settle()
        assert (view_of(you).phase, view_of(you).hands[0].cards) == ("playing", ("As", "7d"))


async def test_a_key_during_the_deal_finishes_it(time_passes):
    async with at(card_room(SOFT_18, animation="slow")) as you:
        you.strike("enter")
        while not you.screen.sitting.animating:
            await time_passes(you, 0.01)
        await you.press("h")
        assert view_of(you).hands[0].cards == ("As", "7d")
        assert "K♥" not in you.sees


async def test_a_failed_write_changes_nothing_says_why_and_can_be_retried(monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "full")

    async with at(card_room(SOFT_18)) as you:
        await you.press("enter")
        before = you.sees
        with monkeypatch.context() as disk:
            disk.setattr(os, "fsync", full)
            await you.press("h")
            assert "could not be saved" in you.sees and "full" in you.sees
            await you.press("escape")
            assert you.sees == before
            await you.press("h enter")
            assert "could not be saved" in you.sees
        await you.press("enter")
        assert "soft 20" in you.sees
    assert paizhuo("resume --json").json["view"]["hands"][0]["cards"] == ["As", "7d", "2s"]


@pytest.mark.parametrize("plain", [False, True])
async def test_a_hand_of_eleven_cards_fits(plain):
    deck = "As 9c Ah Kh Ad Ac As Ah 6c Ad Ac As 2c"
    async with at(card_room(f'blackjack --deck "{deck}"', ascii=plain)) as you:
        await you.press("enter" + " h" * 9)
        indexes = max((re.findall("[A26][♠♥♦♣]", line) for line in felt_of(you).splitlines()), key=len)
        assert " ".join(indexes) == "A♠ A♥ A♦ A♣ A♠ A♥ 6♣ A♦ A♣ A♠ 2♣"


@pytest.mark.parametrize("language", LANGUAGES)
async def test_four_split_hands_fit_each_with_its_own_result(language):
    deck = "8s 6c 8d Kh 8c 8h 2d 3c 4h Td As 2c 2s 3h Ac 3d 2h"
    async with at(card_room(f'blackjack --deck "{deck}"', language)) as you:
        await you.press("enter p p p h h s s h h h h s")
        felt = felt_of(you)
        assert re.search("17 +18 +21 +17", felt)
        assert re.search(r"-10 .+ \+10 .+ -10", felt)
        assert re.search(r"8\D*2\D*3\D*4\D*8\D*10\D*8\D*A\D*2\D*8\D*2\D*3\D*A\D*3", felt)


async def test_at_banker_the_first_card_is_dealt_down_and_a_key_or_a_click_turns_it():
    async with at(card_room('blackjack --table banker --deck "Qs 9c 7d 8h Js Ks 9d 5c 8d"')) as you:
        await you.press("space")
        assert "Q♠" not in you.sees and "You  17" in felt_of(you) and "v Turn" in felt_of(you)
        await you.press("v")
        assert "Q♠" in felt_of(you)
        await you.pilot.click(you.screen.felt, offset=(21, 15))
        await you.press("5 0 enter")
        assert "Q♠" not in you.sees and view_of(you).hands[0].bet == 50
        await you.press("s")
        assert "Q♠" in felt_of(you) and "You turn Q♠." in you.sees
        await you.press("v space")
        assert view_of(you).hands[0].cards[0] == "Ks" and "K♠" not in you.sees


async def test_at_simple_one_hits_and_zero_stands():
    async with at(card_room('blackjack --table simple --deck "5s 9c 7d 8h 7c"')) as you:
        await you.press("enter 1 0")
        assert "You win 10" in you.sees


async def test_a_broke_player_is_told_and_may_start_again():
    async with at(card_room(SOFT_18 + " --rule chips=10")) as you:
        await you.press("enter s")
        assert "out of chips" in you.sees
        await you.press("enter")
        assert "Chips 10" in you.sees


async def test_help_states_this_tables_rules():
    async with at(card_room("blackjack --table european --rule payout=6:5"), (100, 50)) as you:
        await you.press("？")
        assert all(words in you.sees for words in ("6:5", "9-11", "second card comes last"))
        assert "half the bet back" not in you.sees


@pytest.mark.parametrize(
    ("deck", "keys", "chips"),
    [
        ("Ts 9c Td 9h", "2 5", 25),
        ("Ts 9c Td 9h", "2 5 enter s", 50),
        ("Ts 9c 9d Th", "2 5 enter s", 25),
        ("Ts 9c 8d Th", "2 5 enter s", 0),
    ],
)
async def test_the_chips_on_the_felt_follow_the_bet_and_what_becomes_of_it(deck, keys, chips, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        "tui.games.blackjack.felt.draw_chips", lambda canvas, x, y, chips, most: drawn.append(chips)
    )
    async with at(card_room(f'blackjack --deck "{deck}"')) as you:
        await you.press(keys)
        assert felt_of(you) and drawn[-1] == chips


@pytest.mark.parametrize(
    ("options", "keys", "answer"),
    [
        ("", "enter p", "Only two cards of equal value"),
        ("--rule chips=15", "enter d", "takes 10 more chips"),
        ("--rule double=9-11", "enter d", "a double only on 9-11"),
        ("--rule chips=15", "enter s space", "from 1 to 5."),
    ],
)
async def test_the_key_of_a_closed_move_says_why_it_is_closed(options, keys, answer):
    async with at(card_room(f"{SOFT_18} {options}")) as you:
        await you.press(keys)
        assert answer in you.sees


async def test_the_steps_stay_in_place_as_the_bet_grows():
    async with at(card_room(SOFT_18)) as you:
        places = set()
        for keys in ("left", "right", "+", "+ " * 9):
            await you.press(keys)
            places.add(you.sees.splitlines()[-2].index("↓↑"))
        assert len(places) == 1


async def test_at_simple_a_hit_too_many_does_not_become_the_bet():
    async with at(card_room('blackjack --table simple --deck "Ts 9c 6d 8h Kc"')) as you:
        await you.press("enter")
        you.strike("1")
        you.strike("1")
        await you.settle()
        assert (view_of(you).phase, you.screen.controls.stake.bets) == ("between", [10])
        await you.press("1")
        assert you.screen.controls.stake.bets == [1]


async def test_the_result_stays_inside_the_rail():
    async with at(card_room(SOFT_18), (140, 45)) as you:
        await you.press("enter")
        before = [(row[:2], row[-2:]) for row in you.screen.felt.canvas.cells]
        await you.press("s")
        assert "You lose" in felt_of(you)
        assert [(row[:2], row[-2:]) for row in you.screen.felt.canvas.cells] == before


async def test_help_lists_only_this_tables_keys():
    async with at(card_room("blackjack --table downtown"), (100, 60)) as you:
        await you.press("?")
        assert "Double, split." in you.sees and "urrender" not in you.sees


async def test_the_coach_and_the_count_are_as_they_were_left():
    async with at(card_room(SOFT_18)) as you:
        await you.press("enter g g k up")
        before = you.sees
        await you.press("escape enter")
        assert "Coach ─" in before and you.sees == before


async def test_the_next_run_has_the_quiet_coach_and_the_quiz_too():
    async with at(card_room(SOFT_18)) as you:
        await you.press("g g k k")
    async with at(card_room(SOFT_18)) as you:
        assert "quiz" in felt_of(you)
        await you.press("enter s")
        assert "You chose Stand The rule is Hit" in panel_of(you)


async def test_the_page_keys_scroll_the_log_and_leave_the_bet_alone():
    async with at(card_room(f'blackjack --deck "{"Ts 9c Td 9h " * 4}"')) as you:
        await you.press("enter s " * 4)
        before = you.sees
        assert "Round 1" not in panel_of(you)
        await you.press("pageup")
        assert "Round 1" in panel_of(you) and "Bet 10 " in you.sees
        await you.press("pagedown")
        assert you.sees == before


@pytest.mark.parametrize(("pasted", "bet"), [("1,000\n", 1000), ("２５", 25), ("5 h", 10), ("", 10)])
async def test_a_bet_can_be_pasted(pasted, bet):
    async with at(card_room(SOFT_18)) as you:
        you.app.post_message(Paste(pasted))
        await you.settle()
        await you.press("enter")
        assert view_of(you).hands[0].bet == bet


async def test_a_pasted_number_is_no_hit_or_stand():
    async with at(card_room('blackjack --table simple --deck "5s 9c 7d 8h 2c"')) as you:
        await you.press("enter")
        before = you.sees
        you.app.post_message(Paste("10"))
        await you.settle()
        assert you.sees == before


@pytest.mark.parametrize("animation", ["none", "fast"])
@pytest.mark.parametrize(
    ("keys", "seen"),
    [
        ("h h s", "soft 20"),
        ("h c", "With soft 20 against 9"),
        ("s 2 5", "Bet 25_"),
        ("s enter space", "Place your bet"),
    ],
)
async def test_keys_that_come_while_a_move_is_written_are_for_the_position_after_it(
    keys, seen, animation, monkeypatch
):
    async with at(card_room(SOFT_18, animation=animation)) as you:
        await you.press("enter")
        monkeypatch.setattr(os, "fsync", lambda descriptor: time.sleep(0.03))
        for key in keys.split():
            you.strike(key)
        await you.settle()
        assert seen in you.sees
    view = paizhuo("resume --json").json["view"]
    assert (view["round"], view["phase"]) == (1, "playing" if keys[0] == "h" else "between")


async def test_a_table_that_shuffles_every_round_promises_no_quiz():
    async with at(card_room("blackjack --table simple")) as you:
        await you.press("k k")
        assert "no count to ask for" in you.sees
