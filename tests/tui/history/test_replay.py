import re

import pytest

from saves import folder
from saves.projections.replay import RoundReplay
from saves.projections.rounds import Rounds
from tests.rules.conformance import words_in
from tests.saves.playing import files
from tests.store import STORE
from tests.tui.driving import LARGE, SMALL, at, card_room, journey, paizhuo
from tests.tui.played import random_save
from tui.games.catalogue import GAMES
from tui.screens.replay import Replay

# Round 1: stand on 12 against a 9, and lose. Round 2: 20 against a 6, and win.
TWO_ROUNDS = 'blackjack --name Friday --deck "Ts 9c 2d Kh  Ks 6d Qd 9h 8c"'


def replays(entry):
    rounds = Rounds(entry.path, STORE.games)
    return [
        RoundReplay(GAMES.plugin(entry.game).game, rounds.get(number)) for number in range(rounds.last, 0, -1)
    ]


@pytest.mark.parametrize("game", GAMES)
def test_every_step_is_the_live_view_at_that_moment_across_chapters_and_backwards(game):
    entry, live = random_save(game)
    assert folder.newest(entry.path) > 1
    found = replays(entry)
    assert [replay.number for replay in found] == sorted(live, reverse=True)
    for replay in found:
        assert replay.beats == live[replay.number]
        for place in range(len(replay.beats), 0, -1):
            assert replay.view(place) == live[replay.number][place - 1].view


@pytest.mark.parametrize("game", GAMES)
async def test_the_screen_walks_a_whole_round_forward_and_back(game):
    entry, live = random_save(game, 12)
    async with at(card_room()) as you:
        you.app.push_screen(Replay(entry, 1))
        await you.settle()
        await you.press("home")
        views = [beat.view for beat in live[1]]
        for view in views:
            await you.press("right")
            assert you.screen.animator.frame.view == view
        for view in reversed(views[:-1]):
            await you.press("left")
            assert you.screen.animator.frame.view == view


async def test_a_round_in_play_keeps_its_hole_card_and_cannot_be_tried_again():
    async with at(card_room(TWO_ROUNDS)) as you:
        await you.press("enter y end enter")
        assert "K♥" not in you.sees and "Try from here" not in you.sees
        assert "Kh" not in words_in(you.screen.replay.beats)


def test_a_shared_table_is_replayed_as_everyone_saw_it_with_no_verdicts():
    entry, _ = random_save("zhajinhua", 60, players="human human bold")
    for replay in replays(entry):
        assert all(beat.view.seat is None for beat in replay.beats)
        assert replay.decisions and not any(decision.move for decision in replay.decisions)
        assert replay.grades() == {}


async def test_the_coach_judges_each_move_and_the_costliest_mistake_is_one_jump_away():
    async with at(card_room(TWO_ROUNDS)) as you:
        await you.press("enter s 5 0 enter s y")
        assert "✓ Stand" in you.sees
        await you.press("l right enter")
        assert (you.screen.replay.number, you.screen.animator.frame.view.hands[0].total) == (1, 12)
        assert re.search(r"✗ Stand gave away 2\.00 chips\. Best: Hit\.", you.sees)
        await you.press("l left enter")
        assert you.screen.replay.number == 2


async def test_it_plays_by_itself_until_a_key_stops_it(monkeypatch):
    monkeypatch.setattr("tui.screens.replay.REST_SECONDS", 0.01)
    async with at(card_room(TWO_ROUNDS)) as you:
        await you.press("enter s enter s y [ home space")
        while you.screen.playing:
            await you.pilot.pause(0.01)
        assert (you.screen.replay.number, you.screen.place) == (2, len(you.screen.replay.beats))
        monkeypatch.setattr("tui.screens.replay.REST_SECONDS", 60)
        await you.press("home space")
        assert "Pause" in you.sees
        await you.press("space")
        assert "Pause" not in you.sees


async def test_a_click_on_pause_stops_it_in_the_middle_of_a_step(time_passes):
    paizhuo(f"play {TWO_ROUNDS} --json", "bet 10", "stand")
    async with at(card_room(animation="slow")) as you:
        await you.press("@saves enter y home")
        you.strike("space")
        await time_passes(you, 0.01)
        assert you.screen.animator.busy
        await you.click("Pause")
        assert "Pause" not in you.sees and not you.screen.playing


async def test_trying_again_opens_a_practice_table_and_leaves_the_original_alone():
    async with at(card_room(TWO_ROUNDS)) as you:
        await you.press("enter s enter s")
        original = STORE.find("Friday")
        before = files(original.path)
        await you.press("y [ enter")
        assert you.screen.controls.view.hands[0].cards == ("Ts", "2d") and "practice" in you.sees
        assert len(STORE.entries()) == 1
        await you.press("s")
        assert you.screen.controls.view.dealer.cards == ("9c", "Kh")
    assert [entry.practice for entry in STORE.entries()] == [True, True]
    assert files(original.path) == before
    assert paizhuo("check").status == 0


def test_trying_again_gives_away_nothing_of_the_cards_to_come():
    entry, _ = random_save("blackjack", 20)
    replay = replays(entry)[-1]
    tries = [replay.try_from(replay.decisions[-1], entry.name).state for _ in range(20)]
    assert len({state.shoe[-20:] for state in (*tries, replay._round.after)}) == 21
    assert len({state.seed for state in (*tries, replay._round.after)}) == 21


@pytest.mark.parametrize("damage", ["cut", "gone", "no header"])
async def test_a_damaged_chapter_is_named_and_skipped_and_the_game_still_resumes(damage):
    entry, live = random_save("blackjack", 130)
    second = entry.path / "000002.toml"
    first_lost = int(re.search(r"first_round = (\d+)", second.read_text("utf-8"))[1])
    second.unlink() if damage == "gone" else second.write_bytes(
        second.read_bytes()[: 900 * (damage == "cut")]
    )
    async with at(card_room(), LARGE) as you:
        await you.press("enter")
        assert you.screen.controls.view.round == max(live)
        await you.press("y l n")
        await you.type(f"{first_lost - 1}\n")
        assert "000002.toml" in you.sees
        await you.press("enter ]")
        assert "000002.toml" in you.sees and "partial" in you.sees
        assert you.screen.replay.number > first_lost + 5
        assert you.screen.replay.beats == live[you.screen.replay.number]
        await you.press("[")
        assert you.screen.replay.number == first_lost - 1
        await you.press("escape t")
        assert "Partial: 1 chapter was skipped." in you.sees and "000002.toml: " in you.sees
        await you.press("right")
        assert f"{entry.name} · 000002.toml" in you.sees


@pytest.mark.parametrize(("language", "size", "keys"), [("en", SMALL, "y ["), ("zh-Hant", LARGE, "t")])
def test_looking_back(snap_compare, still_clock, language, size, keys):
    played = journey(f"enter s 5 0 enter s {keys}")
    assert snap_compare(card_room(f"{TWO_ROUNDS} --seed x", language), terminal_size=size, run_before=played)
