"""Terminals that are far away: plain, slow, flooding, resized or not reading."""

import asyncio
import re
import time
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

import pytest

from tests.net.served import opened
from tests.net.ssh_guest import TWO, apps, needs_ssh, seated, ssh_guest, until
from tests.outside.window import ESCAPE
from tui.net import ssh_terminal

pytestmark = needs_ssh


@asynccontextmanager
async def lagging(command, seconds):
    """The same command, by way of a proxy that delays what the guest sends, once `lag.on` is set."""
    port, passing = int(command.split()[2]), set()

    async def pass_on(reader, writer, delayed):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                if delayed and lag.on:
                    await asyncio.sleep(seconds)
                writer.write(data)
        writer.close()

    async def connect(from_guest, to_guest):
        from_room, to_room = await asyncio.open_connection("127.0.0.1", port)
        passing.add(asyncio.gather(pass_on(from_guest, to_room, True), pass_on(from_room, to_guest, False)))

    async with await asyncio.start_server(connect, "127.0.0.1", 0) as proxy:
        own = proxy.sockets[0].getsockname()[1]
        lag = SimpleNamespace(ssh=command.replace(f"-p {port}", f"-p {own}"), on=False)
        yield lag


@pytest.mark.parametrize("answers", [True, False])
async def test_a_fold_pressed_before_the_news_arrived_is_refused(answers):
    async with (
        opened(TWO) as room,
        lagging(room.ssh, 0.3) as lag,
        seated(room, lag.ssh, answers=answers) as (mei, jun),
    ):
        await mei.shows("Waiting for Player 2", after="c")
        lag.on = True
        mei.send("f")
        await jun.play("raise 2")
        await mei.shows("Your move.")
        mei.send("c")
        table = await jun.until(lambda table: table["version"] == 4)
        assert "call" in table["legal"]


async def test_a_terminal_that_stops_answering_can_still_play(monkeypatch):
    monkeypatch.setattr(ssh_terminal, "_ANSWER_SECONDS", 0.1)
    async with opened(TWO) as room, seated(room) as (mei, jun):
        mei.answers = False
        await mei.shows("Waiting for Player 2", after="c")
        await jun.play("call")
        await mei.shows("Your move.")
        await until(lambda: apps()[0].screen.sitting._news_at < time.monotonic())
        await mei.shows("Player 1 fold", after="f")


async def test_watchers_share_one_screen_in_their_own_colours_until_they_press_a_key():
    async with (
        opened(TWO) as room,
        seated(room, NO_COLOR="1") as (plain, jun),
        ssh_guest(room.watch_ssh, COLORTERM="truecolor") as rich,
        ssh_guest(room.watch_ssh) as usual,
        ssh_guest(room.watch_ssh, TERM="linux") as poor,
    ):
        watchers = rich, usual, poor
        plain.send("c")
        for one in watchers:
            await one.shows("Player 1 call")
        assert rich.screen == usual.screen == poor.screen
        assert len(apps()) == 2
        kinds = {"true": rb"[\[;][34]8;2;", "256": rb"[\[;][34]8;5;", "16": rb"\[[349][0-7];[0-9]+m"}
        found = [[kind for kind in kinds if re.search(kinds[kind], one.output)] for one in (*watchers, plain)]
        assert found == [["true"], ["256"], ["16"], []]

        await jun.play("call")
        await usual.shows("Player 2 call")
        await usual.shows("Your name", after="y")
        assert len(apps()) == 3
        await usual.shows("Player 1 call", after=ESCAPE)
        assert usual.screen == rich.screen


@pytest.mark.parametrize("paste", ["f" * 20_000, "fc" * 1000, f"\x1b[200~{'f' * 20_000}\x1b[201~"], ids=len)
async def test_a_long_paste_is_ignored_and_the_guest_is_told(paste):
    async with opened(TWO) as room, seated(room) as (mei, jun):
        await mei.paste(paste)
        await mei.shows("too much at once")
        (terminal,) = apps()[0].terminals
        await until(lambda: terminal.keys._deaf_until < time.monotonic())
        mei.send("r")
        await jun.until(lambda table: table["version"] == 2)
        await mei.shows("Player 1 raise")


async def test_only_the_size_that_ssh_gives_counts_and_it_is_kept_in_bounds():
    async with opened(TWO) as room, seated(room) as (mei, _jun):
        (app,) = apps()
        mei.send(b"\xff\x1b[99999999999999999999u")
        await asyncio.sleep(0.05)
        await mei.shows(
            "Leave the table?", after="\x1b[48;500;1000;0;0t\x1b[<0;70;24M\x1b[<0;70;24m" + ESCAPE
        )
        assert app.size == (80, 24)
        mei.resize(60, 20)
        await mei.shows("It is 60x20 now.")
        for step in range(40):
            mei.resize(220 + 20 * step, 50 + 10 * step)
            await asyncio.sleep(0.002)
        await until(lambda: app.size == (250, 70))
        await mei.shows("Leave the table?")


async def test_a_guest_who_stops_reading_is_sent_no_more_and_is_repainted_later():
    """ssh and the system hold two megabytes between them, so this has the room say more than it would."""
    async with opened(TWO) as room, seated(room) as (mei, jun):
        (terminal,) = apps()[0].terminals
        mei.send("c")
        await mei.shows("Waiting for Player 2")
        mei.stop_reading()
        for _ in range(400):
            terminal.write("\x1b]" + "x" * 10_000 + "\a")
        assert 0 < terminal._line.unsent < 80_000
        await jun.play("raise 5")
        await until(lambda: apps()[0].screen.sitting.legal)
        mei.send("f")
        mei.read_on()
        await mei.shows("The table changed before your move arrived")
        assert "Player 2 raise" in mei.screen
        await mei.shows("Player 1 call", after="c")
        assert "call" in (await jun.until(lambda table: table["version"] == 4))["legal"]
