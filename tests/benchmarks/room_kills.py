"""Kills a room at random moments of play, and times how soon a browser is back. It needs Chromium.

    python -m tests.benchmarks.room_kills [KILLS]

A lost move stops the run with an AssertionError. The browser watches, and is never reloaded. Its time runs
from when the restarted room says that it listens until the page has had its first message from it.
"""

import asyncio
import os
import random
import statistics
import sys
import tempfile
import time

from tests.net.browser import chromium, tab_at
from tests.net.kills import kill_in_play
from tests.net.served import PATIENCE

MOST_SECONDS = 3


async def main(kills):
    tabs, seconds, back = [], [], asyncio.Event()

    async def restarted(room):
        if not tabs:
            tabs.append(await tab_at(browser, room.watch_url))
            tabs[0].page.on("websocket", lambda socket: socket.once("framereceived", lambda _: back.set()))
            return
        began = time.monotonic()
        await asyncio.wait_for(back.wait(), PATIENCE)
        seconds.append(time.monotonic() - began)
        back.clear()
        tabs[0].heard.clear()

    async with chromium() as browser:
        moves, unseen = await kill_in_play(kills, random.Random(1), restarted)
    print(
        f"{kills} kills lost none of {moves:,} moves seen; {unseen} came between saving a move and showing it"
    )
    print(
        f"A browser was back after a median of {statistics.median(seconds):.2f} s, and at most "
        f"{max(seconds):.2f} s (the target is {MOST_SECONDS} s)"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["PAIZHUO_HOME"] = home
        asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 100))
