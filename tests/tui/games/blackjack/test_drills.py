import asyncio
import errno
import os
import re
import threading

import pytest

from rules.blackjack.counting import tag
from rules.blackjack.drill_scores import Record, Score
from rules.blackjack.drills import first_topics
from rules.blackjack.house_rules import PRESETS
from rules.blackjack.indices import indices
from rules.chance import Dice
from saves import notebook, paths
from tests.tui.driving import at, card_room, paizhuo
from tests.tui.games.blackjack.looking import felt_of, panel_of
from tui.games.blackjack.controls import KEYS
from tui.games.blackjack.hand_drill import next_drill
from tui.text.notation import card_text

VEGAS = "blackjack-drills-vegas"


@pytest.fixture(autouse=True)
def same_questions(monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "c" * 2 * size)


async def open_drills(you):
    await you.press("@blackjack-corner enter")


async def answer(you, *, right):
    question = you.screen.exercise.question.question
    await you.press(KEYS[type(next(move for move in question.moves if (move == question.answer) == right))])
    return question


async def test_a_right_answer_brings_the_next_hand_at_once():
    async with at(card_room()) as you:
        await open_drills(you)
        first = await answer(you, right=True)
        second = you.screen.exercise.question.question
        assert second != first and all(
            card_text(card) in felt_of(you) for card in (*second.hand.cards, second.up)
        )
        assert "Right 1/1" in you.sees and "Hands known 1/330 To go over 0 Right in a row 1" in panel_of(you)


async def test_a_miss_is_explained_marked_on_the_chart_and_remembered_by_the_next_run():
    async with at(card_room()) as you:
        await open_drills(you)
        await you.press("c")
        assert "[" not in you.sees
        await you.press("escape r")
        assert "✗ soft 15 against 2 You chose Surrender" in panel_of(you)
        assert "▶ Hit" in panel_of(you) and "one card cannot bust it" in panel_of(you)
        await you.press("h c")
        assert "[H]" in you.sees
    async with at(card_room()) as you:
        await open_drills(you)
        assert "To go over 1" in panel_of(you) and "All time 0/1" in panel_of(you)
        names = []
        for _ in range(8):
            names.append(you.screen.exercise.question.name)
            await answer(you, right=True)
        assert "soft 15 against 2" in names
        await you.press("o")
        assert "Downtown" in you.sees and "All time 0/0" in panel_of(you)


async def test_an_answer_is_reached_by_arrows_and_a_second_key_in_a_burst_is_no_answer():
    async with at(card_room()) as you:
        await open_drills(you)
        you.strike("h")
        you.strike("h")
        await you.settle()
        assert "Right 1/1" in you.sees
        await you.press("enter")
        assert "Right 1/1" in you.sees
        await you.press("right enter")
        assert notebook.load(VEGAS, Record).hits + notebook.load(VEGAS, Record).misses == 2


def test_no_hand_is_asked_whose_best_move_is_not_the_charts():
    """Against a 4 the chart stands on 12, but a ten and a two do better to hit."""
    record = Record({"hard-12-v-4": Score(misses=10**6, owed=3)})
    rules = PRESETS["vegas"]
    asked = [
        next_drill(rules, first_topics(rules), record, Dice("twelve", "drill", n)).question for n in range(20)
    ]
    assert {min(card[0] for card in question.hand.cards) for question in asked} == set("345")


@pytest.mark.parametrize("damage", ["scores = [", "[scroes]", "[scores.hard-16-v-10]\nhits = -1"])
async def test_a_damaged_record_is_named_and_replaced_only_on_request(damage):
    path = paths.data() / f"{VEGAS}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(damage)
    async with at(card_room(), (200, 24)) as you:
        await open_drills(you)
        assert path.name in you.sees
        await you.press("enter")
        await answer(you, right=True)
        assert "not being saved" in you.sees and path.read_text() == damage
        await you.press("escape")
        await open_drills(you)
        await you.press("x")
        await answer(you, right=True)
        assert notebook.load(VEGAS, Record).hits == 1


async def test_an_answer_that_cannot_be_saved_is_told_and_saved_with_the_next(monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "full")

    async with at(card_room()) as you:
        await open_drills(you)
        await answer(you, right=True)
        with monkeypatch.context() as disk:
            disk.setattr(os, "fsync", full)
            await answer(you, right=True)
        assert "not saved" in you.sees and "disk is full" in you.sees
        await answer(you, right=True)
        assert notebook.load(VEGAS, Record).hits == 3


async def test_a_slow_disk_holds_up_no_hand_and_loses_no_answer(monkeypatch):
    written = threading.Event()
    async with at(card_room()) as you:
        await open_drills(you)
        monkeypatch.setattr(os, "fsync", lambda descriptor: written.wait(30))
        for count in 1, 2, 3:
            drill = you.screen.exercise.question
            you.strike(KEYS[type(drill.question.answer)])
            async with asyncio.timeout(20):
                while you.screen.exercise.question is drill:
                    await you.pilot.pause(0.002)
            await you.pilot.pause(0)
            assert f"All time {count}/{count}" in panel_of(you)
        assert "esc Lobby" in you.sees
        await you.press("escape")
        written.set()
        await you.app.profile.write(lambda: None)
    assert notebook.load(VEGAS, Record).hits == 3


async def test_a_record_from_the_first_release_still_counts():
    paths.data().mkdir(parents=True, exist_ok=True)
    (paths.data() / f"{VEGAS}.toml").write_text(
        'last = "pair-8-v-1"\n\n[scores.hard-16-v-10]\nhits = 5\nmisses = 1\n\n'
        "[scores.pair-8-v-1]\nmisses = 2\nowed = 3\n"
    )
    async with at(card_room()) as you:
        await open_drills(you)
        assert "Hands known 1/330 To go over 1 Right in a row 0 All time 5/8" in panel_of(you)
        await you.press("tab")
        await answer(you, right=True)
        await you.press("t")
        assert re.search(r"Mixed +6/9 +66%.*\n.*▶ Hard +6/7 +85% +\d.\d s.*\n.*\n.*Pairs +0/2 ", you.sees)
        assert "100% ██" in you.sees


async def test_the_rules_of_my_games_and_any_others_are_drilled_each_with_its_own_record(monkeypatch):
    # The form's edges take seconds, and play no part here.
    monkeypatch.setattr("rules.blackjack.coach.house_edge", lambda rules: 0.0)
    paizhuo("play blackjack --rule surrender=false --rule payout=6:5 --json", "bet 1")
    async with at(card_room()) as you:
        await open_drills(you)
        await you.press("o")
        assert "Surrender: no" in felt_of(you) and "r Surrender" not in you.sees
        await answer(you, right=True)
        await you.press("e @rule-decks left s")
        assert "5 decks" in you.sees and "All time 0/0" in panel_of(you)
        await you.press("tab tab")
        await answer(you, right=False)
    assert notebook.load(f"{VEGAS}+surrender=false", Record).hits == 1
    async with at(card_room()) as you:
        await open_drills(you)
        assert "5 decks" in you.sees and "soft" in felt_of(you) and "All time 0/1" in panel_of(you)


async def test_an_index_play_is_asked_at_a_true_count_and_a_miss_gives_its_index(monkeypatch):
    # The chart would work out all the others too.
    monkeypatch.setattr("tui.games.blackjack.chart.index_plays", indices)
    async with at(card_room()) as you:
        await open_drills(you)
        await you.click("Indices")
        assert "True count" in felt_of(you) and "index" not in panel_of(you)
        question = await answer(you, right=False)
        assert re.search(
            rf"true count \+?{question.count}, (below )?index \+?{question.play.index} ", panel_of(you)
        )
        await you.press("c")
        assert "Classic index plays" in you.lines[0]


async def test_the_true_count_is_read_from_a_tray_that_says_nothing_of_its_depth():
    async with at(card_room(ascii=True)) as you:
        await open_drills(you)
        await you.press("shift+tab shift+tab")
        tray = you.screen.exercise.question
        assert felt_of(you).count("═" * 14) == 2 * tray.discarded and "Decks not seen" not in you.sees
        await you.type(f"\n{tray.answer}\n")
        assert "Right 1/1" in you.sees
        tray = you.screen.exercise.question
        await you.type(f"{tray.answer + 1}\n")
        assert f"Decks not seen {float(tray.decks_left):g} " in panel_of(you) and "Right 1/2" in you.sees


@pytest.mark.parametrize(("least", "kept"), [(0, True), (3600, False)])
async def test_a_deck_is_counted_down_against_the_clock(monkeypatch, least, kept):
    monkeypatch.setattr("tui.games.blackjack.count_drills.LEAST_SECONDS", least)
    async with at(card_room()) as you:
        await open_drills(you)
        await you.press("shift+tab n n")
        count = 0
        for _turn in range(13):
            await you.press("space")
            shown = set(re.findall(r"(?:10|[2-9JQKA])[♠♥♦♣]", felt_of(you)))
            cards = you.screen.exercise.question[4 * _turn :][:4]
            assert shown == set(map(card_text, cards))
            count += sum(map(tag, cards))
        await you.press("space space space")
        await you.type(f"{count}\n")
        assert "✓ Running count" in panel_of(you)
        assert ("Best time" in you.sees, "not kept" in panel_of(you)) == (kept, not kept)
    assert bool(notebook.load("blackjack-drills-countdown", Record)) == kept
