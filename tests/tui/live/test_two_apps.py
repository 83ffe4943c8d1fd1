"""Two apps in one process, at one table."""

import asyncio
import contextlib
import os
import threading
import time

import pytest

from saves import paths
from saves.problem import Problem
from saves.settings import Settings
from tests.store import STORE
from tests.tui.driving import at
from tests.tui.live.tables import live
from tui.app import CardRoom
from tui.games.catalogue import GAMES
from tui.live.profile import Profile

FRIENDS = 'zhajinhua --players human:Mei,human:Jun --deck "As 2h Ks 5h Qs 9h"'


@contextlib.asynccontextmanager
async def two_at(table):
    english = CardRoom(Profile(GAMES, Settings("en", "dark", animation="none")))
    chinese = CardRoom(Profile(GAMES, Settings("zh-Hans", "light", animation="none")))
    async with at(english) as mei, at(chinese) as jun:
        for seat, person in enumerate((mei, jun), 1):
            person.app.call_later(person.app.join, [table.handle(seat)])
            await person.settle()
        yield mei, jun


def ground(person):
    return person.screen.felt.canvas.tones.ground


async def test_each_has_their_own_language_theme_cards_and_coach():
    async with two_at(live(FRIENDS)) as (mei, jun):
        await mei.press("space l g")
        await jun.press("g c")
        assert "Your move" in mei.sees and "♠" in mei.sees and "to be best" in mei.sees
        assert "等Mei" in jun.sees and "♠" not in jun.sees
        assert ground(mei) != ground(jun)
        await mei.press("c")
        await jun.press("l")
        await mei.settle()
        assert "♥" in jun.sees and "教练" in jun.sees and "to be best" not in jun.sees
        assert "Jun looked." in mei.sees and "♥" not in mei.sees


async def test_one_changes_their_language_and_leaves_and_the_other_plays_on():
    async with two_at(live(FRIENDS)) as (mei, jun):
        await mei.press("space c escape @settings enter left left")
        assert "語言" in mei.sees
        await jun.press("f")
        assert "Jun弃牌" in jun.sees
        (entry,) = STORE.entries()
        with pytest.raises(Problem, match="locked"):
            STORE.open(entry)
        await jun.press("escape")
        STORE.open(entry).close()
    assert not paths.settings().exists()


async def test_in_a_duel_neither_waits_for_the_other_nor_sees_their_card():
    async with two_at(live("duel --players human:Mei,human:Jun")) as (mei, jun):
        await jun.press("6")
        await mei.settle()
        assert "Jun's card is down" in mei.sees and "等待Mei" in jun.sees
        await mei.press("2")
        assert "Mei: 2, Jun: 6" in mei.sees


async def test_both_answer_keys_while_the_disk_is_busy_and_no_move_shows_before_it_is_synced(monkeypatch):
    async with two_at(live(FRIENDS)) as (mei, jun):
        await mei.press("space")
        began, go_on = threading.Event(), threading.Event()
        monkeypatch.setattr(os, "fsync", lambda _file: (began.set(), go_on.wait(30), time.sleep(0.1)))
        mei.strike("l")
        await asyncio.to_thread(began.wait, 30)
        await jun.press("?")
        assert "帮助" in jun.sees
        await jun.press("escape")
        mei.strike("g")
        async with asyncio.timeout(30):
            while "to be best" not in mei.sees:
                await asyncio.sleep(0.01)
        assert "♠" not in mei.sees and "看牌" not in jun.sees
        go_on.set()
        await mei.settle()
        await jun.settle()
        assert "♠" in mei.sees and "看牌" in jun.sees
