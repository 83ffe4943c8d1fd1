"""Who sees which cards. Each player holds a flush in their own suit, so any suit shown is a hand shown."""

import asyncio
import errno
import os
import threading
import time
from functools import partial

import pytest

from tests.tui.driving import LARGE, SMALL, at, card_room, paizhuo
from tests.tui.games.zhajinhua.staged import suits, table, text_of
from tui.live import sitting
from tui.paint.animation import Animator, Frame
from tui.paint.canvas import Canvas
from tui.widgets.canvas_view import CanvasView
from tui.widgets.felt_view import FeltView

SPADES, HEARTS, DIAMONDS, CLUBS = "As 9s 4s", "Kh 8h 3h", "Qd 7d 2d", "Jc 6c 2c"
SHARED = table("human:Mei,caller,human:Jun,caller", SPADES, DIAMONDS, HEARTS, CLUBS, rules="laps=3")


@pytest.fixture(autouse=True)
def quick_hands(monkeypatch):
    """Here the keyboard changes hands faster than one person can tap twice."""
    monkeypatch.setattr(sitting, "DOUBLE_TAP", 0)


@pytest.fixture
def filmed(monkeypatch):
    """The suits in all that a table or a replay paints, and in every event at several moments."""
    film, add, paint, felts = set(), Animator.add, CanvasView._painted, []

    def painting(view):
        canvas = paint(view)
        if isinstance(view, FeltView):
            film.update(suits(text_of(canvas)))
            felts.append(view)
        return canvas

    def filming(animator, beats, seconds):
        view, before = felts[-1], animator.frame.view
        look, felt = view.canvas.look, view.picture[1][0]
        for beat in beats:
            for progress in (0.1, 0.5, 0.95):
                canvas = Canvas(*view.size, look, look.felt)
                frame = Frame(beat.view, animator.frame.seating, beat.event, before, progress)
                felt.paint(canvas, frame)
                film.update(suits(text_of(canvas)))
            before = beat.view
        add(animator, beats, seconds)

    monkeypatch.setattr(CanvasView, "_painted", painting)
    monkeypatch.setattr(Animator, "add", filming)
    return film


def full(*_):
    raise OSError(errno.ENOSPC, "full")


async def shown(you, filmed, keys):
    """Every suit that these keys bring to the screen, however briefly."""
    filmed.clear()
    for key in keys.split():
        await you.press(key)
        filmed.update(suits(you.sees))
    return set(filmed)


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_each_person_sees_only_their_own_cards_and_only_on_their_turn(filmed, size):
    async with at(card_room(SHARED), size) as you:
        assert await shown(you, filmed, "space g") == set()
        assert "Pass the keyboard to Mei" in you.sees
        assert await shown(you, filmed, "i l") == {"♠"}
        assert await shown(you, filmed, "c") == set()
        assert "Pass the keyboard to Jun" in you.sees and "flush" not in you.sees
        assert await shown(you, filmed, "i l") == {"♥"}
        assert await shown(you, filmed, "c") == set()
        assert await shown(you, filmed, "i v") == {"♠"}
        # Mei puts Jun out. Though she is now the only person in, Jun is still watching.
        assert await shown(you, filmed, "3") == set()
        assert "Pass the keyboard to Mei" in you.sees
        await you.press("i")
        # Mei folds, so only the two bots show. The hands of the compare are for Mei and Jun, one at a time.
        assert await shown(you, filmed, "f") == {"♦", "♣"}
        assert await shown(you, filmed, "3") == {"♦", "♣"}
        assert await shown(you, filmed, "i") == {"♠", "♥", "♦", "♣"}
        assert await shown(you, filmed, "enter") == {"♦", "♣"}


async def test_a_third_person_never_sees_the_hands_of_a_compare(filmed):
    play = table("human,human,human", SPADES, HEARTS, CLUBS)
    async with at(card_room(play + " --name three")) as you:
        blind = "space i c i c i c i v 2 i f"
        assert await shown(you, filmed, blind) == set()
        assert await shown(you, filmed, "3 i enter") == {"♣"}
        assert await shown(you, filmed, "2 i enter") == {"♠", "♥"}
        assert await shown(you, filmed, "1 escape") == set()
    assert suits(paizhuo("export three").out) == set()


async def test_the_cover_is_down_on_resume_and_no_move_is_made_behind_it():
    async with at(card_room(SHARED)) as you:
        await you.press("space i l")
    async with at(card_room()) as you:
        await you.press("enter g c f right")
        assert "Pass the keyboard to Mei" in you.sees and not suits(you.sees)
        await you.press("i")
        assert suits(you.sees) == {"♠"} and "▶" not in you.lines[-2]


@pytest.mark.parametrize("disk_seconds", [0, 0.1])
async def test_keys_typed_ahead_neither_lift_a_cover_nor_move_behind_one(monkeypatch, disk_seconds):
    async with at(card_room(table("human,human", SPADES, HEARTS))) as you:
        await you.press("space i c i l")
        monkeypatch.setattr(os, "fsync", lambda _: time.sleep(disk_seconds))
        for keys, covered in ((("c", "i"), True), (("i", "f"), False)):
            for key in keys:
                you.strike(key)
            await you.settle()
            assert ("Pass the keyboard to Player 1" in you.sees) == covered
            assert you.screen.controls.view.turn == 1


@pytest.mark.parametrize(
    ("before", "then"),
    [
        ("space i", "c"),
        ("space i v", "escape c"),
        ("space i f", "space"),
        ("space i f 1 i", "enter space"),
    ],
)
async def test_a_click_on_what_was_there_a_moment_ago_shows_nothing(before, then):
    async with at(card_room(table("human,human", SPADES, HEARTS))) as you:
        await you.press(before)
        screen = you.screen
        actions = [*screen.buttons(), *screen.keys()]
        late = [action.run for action in actions if action.label is not None and action.name != "scores"]
        late += [partial(screen.controls.felt().on_seat, seat) for seat in (1, 2)]
        await you.press(then)
        waited_for = screen.controls.cover
        for run in late:
            screen.act(run, time.monotonic())
        await you.settle()
        assert screen.controls.cover == waited_for == screen.controls.view.turn
        assert "Pass the keyboard" in you.sees and not suits(you.sees)


async def test_a_move_that_is_saved_at_the_second_try_shows_nothing(filmed, monkeypatch):
    async with at(card_room(SHARED)) as you:
        await you.press("space i l")
        with monkeypatch.context() as disk:
            disk.setattr(os, "fsync", full)
            await you.press("c")
        assert await shown(you, filmed, "enter") == set()
        assert "Pass the keyboard to Jun" in you.sees


@pytest.mark.parametrize(("key", "then"), [("f", "Press your number"), ("c", "Player 2, your move.")])
async def test_nor_does_one_in_a_forced_blind_lap(filmed, monkeypatch, key, then):
    async with at(card_room(table("human,human", SPADES, HEARTS, rules="blind_laps=1"))) as you:
        await you.press("space")
        with monkeypatch.context() as disk:
            disk.setattr(os, "fsync", full)
            await you.press(key)
        assert await shown(you, filmed, "enter") == set()
        assert then in you.sees and "Pass the keyboard" not in you.sees


async def test_only_i_lifts_a_cover_and_enter_then_makes_no_move(filmed):
    async with at(card_room(table("human:Mei,human:Jun", SPADES, HEARTS))) as you:
        await you.press("space i l c i l c")
        assert await shown(you, filmed, "enter space 1 2 right enter tab enter") == set()
        await you.click("I am Mei")
        await you.click("Pass the keyboard to Mei")
        assert not filmed
        assert await shown(you, filmed, "i enter enter space") == {"♠"}
        assert "Mei, your move." in you.sees


async def test_forced_blind_laps_have_no_cover_and_a_double_tap_moves_for_one_person(filmed, monkeypatch):
    async with at(card_room(table("human:Mei,human:Jun", SPADES, HEARTS, rules="blind_laps=1"))) as you:
        await you.press("space")
        assert "Mei, your move." in you.sees
        monkeypatch.setattr(sitting, "DOUBLE_TAP", 60)  # However busy the machine is.
        await you.press("c c")
        assert "Jun, your move." in you.sees
        monkeypatch.setattr(sitting, "DOUBLE_TAP", 0)
        await you.press("c")
        assert "Pass the keyboard to Mei" in you.sees and not filmed


async def test_cards_are_put_away_before_the_disk_answers(monkeypatch):
    answer = threading.Event()
    async with at(card_room(SHARED), LARGE) as you:
        await you.press("space i l g")
        assert "flush" in you.sees
        monkeypatch.setattr(os, "fsync", lambda _: answer.wait(30))
        you.strike("c")
        async with asyncio.timeout(10):
            while "Mei, your move." in (meanwhile := you.sees):
                await asyncio.sleep(0.01)
        answer.set()
        assert not suits(meanwhile) and "flush" not in meanwhile and "to be best" not in meanwhile


async def test_replay_and_statistics_show_nobodys_cards(filmed):
    async with at(card_room(SHARED), LARGE) as you:
        await you.press("space i l c i l c")
        assert await shown(you, filmed, "y home right right right right end escape t escape") == set()
        assert "Pass the keyboard to Mei" in you.sees


async def test_a_blind_players_cards_are_nowhere_until_the_hand_ends(filmed):
    play = table("human,caller,caller", SPADES, HEARTS, CLUBS, rules="laps=3")
    async with at(card_room(play), LARGE) as you:
        assert await shown(you, filmed, "space g c v enter") == set()
        assert await shown(you, filmed, "c") == {"♠", "♥", "♣"}


async def test_the_screen_and_the_coach_are_the_same_whatever_a_blind_player_holds():
    screens = []
    for hand, coach in (("As Ah Ad", "g"), ("2s 4d 7h", "")):  # The coach stays on.
        async with at(card_room(table("human,caller,raiser", hand, HEARTS, CLUBS)), LARGE) as you:
            await you.press(f"space {coach} c")
            screens.append(you.sees)
    assert screens[0] == screens[1] and "to be best" in screens[0]
