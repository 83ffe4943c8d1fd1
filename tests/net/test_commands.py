"""`serve`, `join` and hosting, as real processes."""

import asyncio
import json
import random
import re
import socket
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager

import pytest

from saves import rooms
from saves.problem import Problem
from tests.net.kills import kill_in_play
from tests.net.lag import lagging
from tests.net.served import PATIENCE, ROOT, eventually, guest, opened, served
from tests.store import STORE
from tests.tui.driving import paizhuo
from tui.games.catalogue import GAMES
from tui.live.order import Order
from tui.live.profile import Profile
from tui.net import hosting
from tui.net.client import CannotJoin

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these send signals")
TWO = "zhajinhua --players human,human --name evening --deck As"


@asynccontextmanager
async def python(*words):
    process = await asyncio.create_subprocess_exec(
        sys.executable, *words, cwd=ROOT, stdin=PIPE, stdout=PIPE, stderr=PIPE
    )
    try:
        async with asyncio.timeout(PATIENCE):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def line_where(process, wanted):
    while not wanted(line := json.loads(await process.stdout.readline())):
        pass
    return line


async def test_a_room_reopens_with_its_ports_and_codes_even_before_the_first_move_and_its_guest_comes_back():
    async with served(TWO) as first, python("-m", "tui", "join", first.url, "--json", "--as", "Mei") as mei:
        assert vars(first).keys() == {
            "process",
            "name",
            "url",
            "ssh",
            "watch_url",
            "watch_ssh",
            "fingerprint",
        }
        assert re.fullmatch(r"ssh -p \d+ [a-z2-7]{16}@127\.0\.0\.1", first.ssh) and first.name == "evening"
        assert (await line_where(mei, bool))["seat"] == 1
        with pytest.raises(Problem, match="locked"), rooms.opened(rooms.find_unplayed("evening"), GAMES.game):
            pass
        first.process.kill()
        await line_where(mei, lambda line: not line["connected"])
        assert STORE.entries() == []
        async with served("--resume evening --port 0") as again, guest(first.url) as jun:
            assert {**vars(again), "process": None} == {**vars(first), "process": None}
            await line_where(mei, lambda line: line["legal"])
            await jun.play("deal")
            mei.stdin.write(b"deal\nlook\n")
            assert (await line_where(mei, lambda line: line["version"] == 2))["view"]["seats"][0]["cards"][
                0
            ] == "As"
            again.process.terminate()  # Not SIGINT, which a shell's background jobs ignore.
            assert await jun.ending() == "closed"
            assert await again.process.wait() == await mei.wait() == 0
            assert b"has closed the room" in await mei.stderr.read()
    assert rooms.find_unplayed("evening") is None and paizhuo("check evening").status == 0


async def test_with_lag_a_line_written_before_the_news_is_refused():
    async with (
        opened(TWO) as room,
        guest(room.url) as jun,
        lagging(room.url) as lag,
        python("-m", "tui", "join", lag.url, "--json") as mei,
    ):
        await jun.sees("present", "present")
        await jun.play("deal")
        mei.stdin.write(b"deal\n")
        await line_where(mei, lambda line: line["version"] == 1)
        lag.seconds = 0.3
        lag.open.clear()
        await jun.play("raise 5")
        # The second line is sent only after the first one's answer, and so after the news has come.
        mei.stdin.write(b"say hm\ncall\n")
        mei.stdin.close()
        await jun.until(lambda table: table["company"]["chat"])
        lag.open.set()
        answers = [line async for text in mei.stdout if (line := json.loads(text))["answer"]]
        assert [(line["refused"], line["version"]) for line in answers] == [(None, 2), ("stale", 2)]
        assert await mei.wait() == 0


async def test_a_guest_who_cannot_come_in_gets_status_1_and_the_cause():
    async def cause(url):
        ran = await asyncio.to_thread(paizhuo, ["join", url, "--json"])
        assert (ran.status, ran.out, len(ran.err.splitlines())) == (1, "", 1)
        return ran.err

    async with opened("blackjack") as room, guest(room.url):
        assert "The table is full" in await cause(room.url)
        assert "That code is wrong" in await cause(room.url + "a")
        assert "No code was given" in await cause(room.url[:-17])
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert "No room answers" in await cause(f"http://127.0.0.1:{unused.getsockname()[1]}/#code")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("join", "not a link"),
        ("join nonsense --plain", "not a link"),
        ("serve", "Name a game"),
        ("serve duel --port 70000", "0 to 65535"),
        ("serve duel --clock soon", "--clock"),
        ("serve duel --listen nowhere", "--listen"),
        ("serve duel --public-url http://cards.example", "https://"),
        ("serve duel --players tricky,tricky", "must be human"),
        ("serve duel --resume evening", "only its name"),
        ("serve --resume evening", "no saves"),
        ("host duel", "needs a terminal"),
    ],
)
def test_a_mistake_gets_status_2_and_one_line(command, words):
    ran = paizhuo(command)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1) and words in ran.err


def test_a_port_that_is_taken_gets_status_1():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = paizhuo(f"serve duel --port {taken.getsockname()[1]}")
    assert (ran.status, ran.out) == (1, "") and "cannot listen on 127.0.0.1" in ran.err


async def test_kills_lose_no_move_that_a_guest_saw():
    moves, _unseen = await kill_in_play(2, random.Random(1))
    assert moves and paizhuo("check evening").status == 0


async def test_a_room_that_dies_under_its_host_comes_back_and_ends_when_the_host_leaves(monkeypatch):
    started, launch = [], hosting.RoomProcess._launch

    async def launch_and_note(room):
        answer = await launch(room)
        started.append(room._process)
        return answer

    monkeypatch.setattr(hosting.RoomProcess, "_launch", launch_and_note)
    order = Order.usual(GAMES.game("blackjack"))
    host = await hosting.host(GAMES, hosting.Plan(order.set_table(Profile(GAMES)), {}), "Mei")
    try:
        invitation = host.latest.company.invitation
        started[0].kill()
        await eventually(lambda: started[1:] and host.latest.company.connected)
        assert (host.seat, host.latest.company.invitation) == (1, invitation)
        async with guest(invitation.watch.url) as watcher:
            await host.close()
            assert (await watcher.ending(), started[1].returncode) == ("closed", 0)
    finally:
        await host.close()


async def test_a_host_is_told_why_the_room_did_not_open():
    with pytest.raises(CannotJoin, match="gone"):
        await hosting.host(GAMES, hosting.Plan("no-such-save", {}))


HOST = """
import asyncio
from tui.games.catalogue import GAMES
from tui.live.order import Order
from tui.live.profile import Profile
from tui.net.hosting import Plan, host

async def main():
    handle = await host(GAMES, Plan(Order.usual(GAMES.game("tarot")).set_table(Profile(GAMES)), {}))
    print(handle.latest.company.invitation.watch.url, flush=True)
    await asyncio.Event().wait()

asyncio.run(main())
"""


async def test_a_room_whose_host_is_killed_ends_and_tells_its_guests():
    async with python("-c", HOST) as host, guest((await host.stdout.readline()).decode()) as watcher:
        host.kill()
        assert await watcher.ending() == "closed"


async def test_the_example_bot_of_the_manual_plays():
    (bot,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/protocol.md").read_text("utf-8"), re.DOTALL)
    async with (
        opened("zhajinhua --players human,bold --seed 1") as room,
        python("-c", bot, room.url) as caller,
    ):
        out, err = await caller.communicate()
        view = room.room.crowd.now.view
        assert (view.hand, out.decode(), err) == (3, f"Chips: {view.seats[0].chips}\n", b"")


ALONE = """
import asyncio, sys
sys.addaudithook(lambda event, args: event == "socket.bind" and print("bound", args, file=sys.stderr))
from tests.tui.driving import at, card_room, paizhuo

async def main():
    async with at(card_room()) as you:
        await you.press("enter")

asyncio.run(main())
assert paizhuo("play duel --json", "play 1").status == 0
print([name for name in ("aiohttp", "asyncssh", "segno", "ifaddr", "tui.net") if name in sys.modules])
"""


async def test_serve_names_the_option_that_lets_phones_in():
    async with python("-m", "tui", "serve", "duel", "--listen", "127.0.0.1") as room:
        assert b"--lan" in await room.stderr.readline()


async def test_playing_alone_listens_on_no_port_and_imports_nothing_of_a_room():
    async with python("-c", ALONE) as alone:
        assert await alone.communicate() == (b"[]\n", b"")


@pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's terminals")
@pytest.mark.parametrize(("ending", "status"), [("quit\n", 0), ("\x04", 0), ("\x03", 130), (None, 0)])
async def test_at_a_terminal_plain_mode_ends_cleanly_however_it_ends(ending, status):
    from tests.tui.processes import Process

    async with served(TWO) as room:
        with Process(f"join {room.url} --plain --lang zh-Hans") as mei:
            mei.shows("2 号座位空着")
            mei.shows("“你好”", after="说 你好\n")
            mei.send(ending) if ending else room.process.terminate()
            assert mei.end() == status and mei.left_the_terminal_usable


@pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's terminals")
def test_host_seats_you_first_and_quitting_closes_the_room():
    from tests.tui.processes import Process

    async def as_a_guest(host):
        record = rooms.load(rooms.find_unplayed("evening"))
        async with guest(f"http://127.0.0.1:{record.doors.port}/#{record.invitation}") as jun:
            assert (jun.table["seat"], jun.table["players"][0]["name"]) == (2, "Mei")
            host.send("\x11")
            assert await asyncio.gather(asyncio.to_thread(host.end), jun.ending()) == [0, "closed"]

    with Process(f"host {TWO} --as Mei") as mei:
        mei.shows("ssh -p")
        asyncio.run(as_a_guest(mei))
        assert mei.left_the_terminal_usable and STORE.entries() == []
