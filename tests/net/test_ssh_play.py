"""Guests who come by real OpenSSH: playing, leaving and coming back, and what they can see and reach."""

import asyncio
import re
import string
import sys

import pytest

from saves import notebook, settings
from saves.store import SaveStore
from tests.net.served import guest, opened, served
from tests.net.ssh_guest import TWO, apps, needs_ssh, seated, ssh_guest
from tests.outside.window import ENTER, ESCAPE, QUIT, SUSPEND, UP
from tui.games.catalogue import GAMES
from tui.net.ssh_app import GuestApp

pytestmark = needs_ssh


def way_back(one):
    return re.search(r"ssh -p \d+ \w+@[\d.]+", one.screen)[0]


async def test_two_guests_play_a_hand_each_in_their_own_language():
    async with opened(TWO) as room, ssh_guest(room.ssh) as mei:
        await mei.shows("I am ready")
        # This terminal never says where its cursor is.
        async with ssh_guest(room.ssh, LANG="zh_CN.UTF-8", answers=False) as jun:
            await jun.shows("准备")
            mei.send(ENTER)
            jun.send(ENTER)
            await mei.shows("Your move.")
            mei.send("c")
            await jun.shows("f 弃牌")
            jun.send("f")
            await mei.shows("Player 2 fold")
            await jun.shows("玩家2弃牌")
            assert not re.search("[一-鿿]", mei.output.decode())
            assert b"Player" not in jun.output
            assert b"\a" in jun.output


async def test_each_guests_coach_speaks_their_language_and_it_can_be_changed():
    async with (
        opened(TWO, hosted=True) as room,
        guest(room.host_url) as host,
        ssh_guest(room.ssh, LANG="zh_TW.UTF-8", size=(140, 45)) as jun,
    ):
        await host.ask("switch", what="coach", on=True)
        await jun.shows("準備")
        jun.send(ENTER)
        await host.play("deal")
        await host.play("call")
        await jun.shows("f 棄牌")
        await jun.shows("勝率", after="g")
        await jun.shows("語言", after="y")
        await jun.shows("Language", after=UP + ENTER)
        await jun.shows("to be best", after="y")
        await jun.shows("You have left the table.", after=QUIT)


async def test_one_who_leaves_is_given_their_terminal_and_a_way_back_to_their_seat():
    async with opened(TWO) as room, seated(room) as (mei, jun):
        await mei.shows("Leave the table?", after=ESCAPE)
        await mei.shows("You have left the table.", after="q")
        assert (await mei.end(), mei.usable) == (0, True)
        await jun.until(lambda table: table["company"]["seats"][0] == "away")
        private = way_back(mei)
        assert private != room.ssh
        assert private.encode() in mei.output.partition(b"\x1b[?1049h")[0]
        async with ssh_guest(private) as back:
            await back.shows("Your move.")
            async with ssh_guest(private) as elsewhere:
                await back.shows("played from somewhere else")
                assert (await back.end(), back.usable, way_back(back)) == (1, True, private)
                await elsewhere.shows("Your move.")
                await elsewhere.shows("Player 1 fold", after="f")


async def test_one_who_comes_in_the_middle_of_a_game_is_shown_their_way_back():
    async with opened("duel --players human,human") as room, ssh_guest(room.ssh) as mei:
        await mei.shows("Your way back: ssh -p")
        assert way_back(mei) != room.ssh


async def test_guests_are_told_when_they_are_removed_and_when_the_room_closes():
    async with opened(TWO, hosted=True) as room, guest(room.host_url) as host:
        async with ssh_guest(room.ssh) as mei:
            await mei.shows("I am ready")
            await host.ask("for-seat", what="remove", seat=2)
            assert (await mei.end(), mei.usable) == (1, True)
            assert "The host has ended your visit" in mei.screen
            assert "ssh -p" not in mei.screen
        async with ssh_guest(room.watch_ssh) as watcher:
            await watcher.shows("Zha Jin Hua")
            await room.room.close()
            assert (await watcher.end(), watcher.usable) == (0, True)
            assert "The host has closed the room" in watcher.screen


async def test_names_and_chat_stay_text():
    async with opened(TWO) as room, seated(room, size=(140, 45)) as (mei, jun):
        await jun.ask("rename", name="[b]<i>\x1b[31m")
        await jun.ask("say", text="[@click=app.quit]x[/] \x1b]0;owned\a\x1b[2J\x9b2J")
        await mei.shows("[@click=app.quit]x[/]")
        assert "[b]<i>" in mei.screen
        await mei.shows("Type, and press Enter", after="t")
        await mei.paste("\x1b[200~[red]hi\x1b]0;owned\a\x1b[201~\r")
        table = await jun.until(lambda table: len(table["company"]["chat"]) == 2)
        assert "[red]hi" in table["company"]["chat"][1]["text"]
        assert table["company"]["chat"][1]["text"].isprintable()
        assert not re.search(r"\x1b\]0|\x1b\[2J|\x1b\[31m|\x9b", mei.output.decode())


async def test_only_hidden_cards_differ_so_a_player_and_a_watcher_are_sent_the_same():
    """Which frames are painted between two moves is a matter of timing. Of those, the cards are compared."""

    async def sent(cards):
        async with (
            opened(f"{TWO} --deck '{cards}' --name same") as room,
            seated(room, size=(140, 45)) as (mei, jun),
            ssh_guest(room.watch_ssh, size=(140, 45)) as watcher,
        ):
            await watcher.shows("Hand 1")
            screens = [mei.screen, watcher.screen]

            for seat, move in ((1, "look"), (1, "call"), (2, "look"), (2, "fold")):
                mei.send(move[0]) if seat == 1 else await jun.play(move)
                for one in (mei, watcher):
                    await one.shows(f"Player {seat} {move}")
                    screens.append(one.screen)
            named = [set(re.findall(r"\w*[♠♥♦♣]", one.output.decode())) for one in (mei, watcher)]
            in_colour = {app.whole_screen() for app in apps()}
        for entry in (store := SaveStore(GAMES.game, GAMES.facts)).entries():
            store.delete(entry)
        return screens, in_colour, named

    first = await sent("As 2h Ks 5h Qs 9h")
    assert ("A♠" in first[2][0], first[2][1] & {"A♠", "9♥"}) == (True, set())
    assert await sent("As 7c Ks 7d Qs Jd") == first
    assert await sent("3c 2h Ks 5h Qs 9h") != first


@pytest.mark.parametrize(
    ("table", "pages"),
    [
        ("blackjack", {"BlackjackScreen", "ChartPage"}),
        ("zhajinhua --players human,bold", {"ZhaJinHuaScreen"}),
        ("duel", {"DuelScreen"}),
        ("tarot", {"TarotScreen", "Writing", "Ask", "Choices"}),
    ],
)
async def test_no_key_reaches_anything_of_the_hosts(table, pages, home, monkeypatch):
    opened_pages, reached, push_screen = set(), [], GuestApp.push_screen

    def note_and_skip(app, screen, *more):
        """Every key is pressed at the table itself."""
        opened_pages.add(type(screen).__name__)
        if len(app.screen_stack) == 1:
            push_screen(app, screen, *more)

    async with opened(table) as room:
        monkeypatch.setattr(GuestApp, "push_screen", note_and_skip)
        for owner, names in (
            (settings, "load store"),
            (notebook, "load store"),
            (SaveStore, "entry entries"),
        ):
            for name in names.split():
                monkeypatch.setattr(owner, name, lambda *_, name=name: reached.append(name))
        async with ssh_guest(room.ssh) as mei:
            await mei.shows("Help")
            for key in [ENTER, SUSPEND, *string.ascii_lowercase, *"123?/[]. \t\x10\x13", ENTER]:
                mei.send(key)
                await asyncio.sleep(0.02)
            await mei.shows("You have left the table.", after=QUIT)
    assert opened_pages == {*pages, "Help", "Chat", "CompanyPage"}
    assert {path.name for path in home.iterdir()} <= {"saves", "rooms", "locks", "cache"}
    assert not reached


async def test_a_screen_that_fails_ends_only_that_guest_and_tells_them_nothing_of_the_host(caplog):
    streams = sys.stdout, sys.stderr
    async with opened(TWO) as room, seated(room) as (mei, jun), ssh_guest(room.watch_ssh) as watcher:
        await watcher.shows("Hand 1")
        (app,) = (app for app in apps() if app.screen.sitting.seating.here)
        app.call_later(lambda: 1 / 0)
        assert (await mei.end(), mei.usable) == (1, True)
        assert "Something went wrong" in mei.screen
        assert not re.search(rb"Traceback|ZeroDivision|\.py", mei.output)
        assert "ZeroDivisionError" in caplog.text
        assert (sys.stdout, sys.stderr) == streams
        await jun.ask("say", text="Still here")
        await watcher.shows("Still here")
        async with ssh_guest(way_back(mei)) as back:
            await back.shows("f Fold")


async def test_a_room_that_is_told_to_stop_gives_each_terminal_back_first():
    async with served(TWO) as room, seated(room) as (mei, _jun):
        room.process.terminate()
        assert (await mei.end(), mei.usable) == (0, True)
        assert "The host has closed the room" in mei.screen
        assert way_back(mei) != room.ssh
        assert await room.process.wait() == 0
