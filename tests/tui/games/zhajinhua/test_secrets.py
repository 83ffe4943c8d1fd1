"""Who sees which cards. Each player holds a flush in their own suit, so any suit shown is a hand shown."""

import errno
import os
import time
from functools import partial

import pytest
from tui.widgets.director import Director

from tests.tui.driving import LARGE, SMALL, at, card_room, paizhuo
from tests.tui.games.zhajinhua.staged import suits, table, text_of
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas

SPADES, HEARTS, DIAMONDS, CLUBS = "As 9s 4s", "Kh 8h 3h", "Qd 7d 2d", "Jc 6c 2c"
SHARED = table("human:Mei,caller,human:Jun,caller", SPADES, DIAMONDS, HEARTS, CLUBS, rules="laps=3")


@pytest.fixture
def filmed(monkeypatch):
    """The suits in every frame of every event, painted at several moments whatever the animation's speed."""
    film, act = set(), Director.act

    def filming(director, beats, pace):
        felt = director._felt
        before, seating, look = felt.frame.view, felt.frame.seating, felt.page.look
        for beat in beats:
            for progress in (0.1, 0.5, 0.95):
                canvas = Canvas(*felt.size, look, look.felt)
                felt.paint(canvas, Frame(beat.view, seating, beat.event, before, progress))
                film.update(suits(text_of(canvas)))
            before = beat.view
        act(director, beats, pace)

    monkeypatch.setattr(Director, "act", filming)
    return film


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
        assert await shown(you, filmed, "enter l") == {"♠"}
        assert await shown(you, filmed, "c") == set()
        assert "Pass the keyboard to Jun" in you.sees and "flush" not in you.sees
        assert await shown(you, filmed, "enter l") == {"♥"}
        assert await shown(you, filmed, "c") == set()
        assert await shown(you, filmed, "enter v") == {"♠"}
        # Mei puts Jun out. Though she is now the only person in, Jun is still watching.
        assert await shown(you, filmed, "3") == set()
        assert "Pass the keyboard to Mei" in you.sees
        await you.press("enter")
        # Mei folds, so only the two bots show. The hands of the compare are for Mei and Jun, one at a time.
        assert await shown(you, filmed, "f") == {"♦", "♣"}
        assert await shown(you, filmed, "3") == {"♦", "♣"}
        assert await shown(you, filmed, "enter") == {"♠", "♥", "♦", "♣"}
        assert await shown(you, filmed, "enter") == {"♦", "♣"}


async def test_a_third_person_never_sees_the_hands_of_a_compare(filmed):
    play = table("human,human,human", SPADES, HEARTS, CLUBS)
    async with at(card_room(play + " --name three")) as you:
        blind = "space enter c enter c enter c enter v 2 enter f"
        assert await shown(you, filmed, blind) == set()
        assert await shown(you, filmed, "3 enter enter") == {"♣"}
        assert await shown(you, filmed, "2 enter enter") == {"♠", "♥"}
        assert await shown(you, filmed, "1 escape") == set()
    assert suits(paizhuo("export three").out) == set()


async def test_the_cover_is_down_on_resume_and_no_move_is_made_behind_it():
    async with at(card_room(SHARED)) as you:
        await you.press("space enter l")
    async with at(card_room()) as you:
        await you.press("enter g c f right")
        assert "Pass the keyboard to Mei" in you.sees and not suits(you.sees)
        await you.press("enter")
        assert suits(you.sees) == {"♠"} and you.screen.picked() is None


async def test_keys_typed_ahead_neither_lift_a_cover_nor_move_behind_one():
    async with at(card_room(table("human,human", SPADES, HEARTS))) as you:
        await you.press("space enter c enter l")
        for keys, covered in ((("c", "enter"), True), (("enter", "f"), False)):
            for key in keys:
                you.strike(key)
            await you.settle()
            assert ("Pass the keyboard to Player 1" in you.sees) == covered
            assert you.screen.view.turn == 1


@pytest.mark.parametrize(
    ("before", "then"),
    [
        ("space enter", "c"),
        ("space enter v", "escape c"),
        ("space enter f", "space"),
        ("space enter f 1 enter", "enter space"),
    ],
)
async def test_a_click_on_what_was_there_a_moment_ago_shows_nothing(before, then):
    async with at(card_room(table("human,human", SPADES, HEARTS))) as you:
        await you.press(before)
        screen = you.screen
        actions = [action for action in (*screen.buttons(), *screen.keys()) if action.sign not in "y t ? esc"]
        late = [action.run for action in actions if action.label is not None]
        late += [partial(screen.felt.on_seat, seat) for seat in (1, 2)]
        await you.press(then)
        waited_for = screen.felt.cover
        for run in late:
            screen.act(run, time.monotonic())
        await you.settle()
        assert screen.felt.cover == waited_for == screen.view.turn
        assert "Pass the keyboard" in you.sees and not suits(you.sees)


async def test_a_move_that_is_saved_at_the_second_try_shows_nothing(filmed, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "full")

    async with at(card_room(SHARED)) as you:
        await you.press("space enter l")
        with monkeypatch.context() as disk:
            disk.setattr(os, "fsync", full)
            await you.press("c")
        assert await shown(you, filmed, "enter") == set()
        assert "Pass the keyboard to Jun" in you.sees


async def test_a_blind_players_cards_are_nowhere_until_the_hand_ends(filmed):
    play = table("human,caller,caller", SPADES, HEARTS, CLUBS, rules="laps=3")
    async with at(card_room(play), LARGE) as you:
        assert await shown(you, filmed, "space g c v enter") == set()
        assert await shown(you, filmed, "c") == {"♠", "♥", "♣"}


async def test_the_screen_and_the_coach_are_the_same_whatever_a_blind_player_holds():
    screens = []
    for hand in ("As Ah Ad", "2s 4d 7h"):
        async with at(card_room(table("human,caller,raiser", hand, HEARTS, CLUBS)), LARGE) as you:
            await you.press("space g c")
            screens.append(you.sees)
    assert screens[0] == screens[1] and "Pot odds" in screens[0]
