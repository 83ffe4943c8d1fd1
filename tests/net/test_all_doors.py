"""One table, with a guest at each of its doors."""

import asyncio
import json
import sys

from tests.net.browser import chromium, needs_browser, tab_at
from tests.net.served import PATIENCE, ROOT, guest, served
from tests.net.ssh_guest import needs_ssh, ssh_guest

HANDS = 2


@needs_browser
@needs_ssh
async def test_a_browser_ssh_join_and_a_bot_finish_hands_together():
    async with (
        served("zhajinhua --players human,human,human,novice --seed doors") as room,
        chromium() as browser,
        guest(room.watch_url) as watcher,
    ):
        tab = await tab_at(browser, room.url)
        async with ssh_guest(room.ssh) as terminal:
            await terminal.shows("I am ready")
            joined = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tui", "join", room.url, "--as", "Robin", "--json"),
                cwd=ROOT,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
            )

            async def line():
                return json.loads(await asyncio.wait_for(joined.stdout.readline(), PATIENCE))

            async def in_the_browser(move, _version):
                await tab.choose({"deal": "Ready"}.get(move, move.title()))

            async def over_ssh(move, _version):
                await terminal.shows({"deal": "eady"}.get(move, "Your move"))
                terminal.send({"deal": "\r", "call": "c", "fold": "f"}[move])

            async def by_join(move, version):
                nonlocal told
                while told["version"] < version:
                    told = await line()
                joined.stdin.write(f"{move}\n".encode())

            try:
                told = await line()
                assert told["seat"] == 3
                doors, made = (in_the_browser, over_ssh, by_join), set()
                for hand in range(1, HANDS + 1):
                    for door in doors:
                        await door("deal", watcher.table["version"])
                    table = await watcher.until(lambda table, hand=hand: table["view"]["hand"] == hand)
                    # Each calls once, and folds when it comes round again.
                    while seat := table["view"]["turn"]:
                        if seat <= len(doors):
                            move = "fold" if (hand, seat) in made else "call"
                            await doors[seat - 1](move, table["version"])
                            made.add((hand, seat))
                        table = await watcher.until(lambda now, was=table: now["version"] > was["version"])
                    assert table["view"]["winners"]
                    assert sum(seat["chips"] for seat in table["view"]["seats"]) == 4 * 200
                assert len(made) == HANDS * len(doors)
                await tab.sees(f"Hand {HANDS}", "#score")
                await terminal.shows("Robin")
                assert tab.errors == []
            finally:
                joined.kill()
                await joined.wait()
