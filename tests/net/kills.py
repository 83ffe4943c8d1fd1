"""Killing a room in mid-play, over and over. For a test, and at full length for a benchmark."""

import asyncio
import json
from contextlib import AsyncExitStack, suppress

from saves import folder
from tests.net.served import PATIENCE, guest, served
from tests.store import STORE
from tui.net import wire

TABLE = "zhajinhua --players human,human,bold,human --rule chips=100000 --name evening"


async def play_on(one, dice, moving):
    """Any open move, as fast as it can, until the connection drops."""
    with suppress(TypeError, ConnectionError):
        while True:
            table = await one.until(lambda table: table["legal"])
            await one.ask("play", move=dice.choice(table["legal"]), version=table["version"])
            moving.set()


async def kill_in_play(kills, dice, restarted=None):
    """Two guests play and one watches. `restarted` is awaited with the room each time that it listens.

    Gives the number of moves that were seen, and of kills that came between saving a move and showing it.
    """
    seen, urls, unseen = {}, None, 0
    for left in range(kills, -1, -1):
        async with served("--resume evening" if urls else TABLE) as room, AsyncExitStack() as stack:
            if restarted:
                await restarted(room)
            guests = [
                await stack.enter_async_context(guest(url))
                for url in urls or (room.url, room.url, room.watch_url)
            ]
            urls = [*(one.company["rejoin"]["url"] for one in guests[:2]), room.watch_url]
            assert [one.table["seat"] for one in guests] == [1, 2, None]
            if left:
                moving = asyncio.Event()
                playing = asyncio.gather(*(play_on(one, dice, moving) for one in guests))
                await asyncio.wait_for(moving.wait(), PATIENCE)
                await asyncio.sleep(dice.uniform(0, 0.3))
                room.process.kill()
                await asyncio.gather(playing, room.process.wait())
        for table in (each for one in guests for each in one.heard if each["type"] == "table"):
            assert seen.setdefault((table["version"], table["seat"]), table["view"]) == table["view"]
        saved = _saved_views()
        assert all(saved(*key) == view for key, view in seen.items() if key[0]), (
            "a move that was seen is lost"
        )
        unseen += bool(saved(max(version for version, _seat in seen) + 1, None))
    return max(version for version, _seat in seen), unseen


def _saved_views():
    """Gives a function for a seat's view at a version, according to the disk."""
    game, entry, states = STORE.games("zhajinhua"), STORE.find("evening"), {}
    for part in folder.read_all(entry.path, STORE.games) if entry else ():
        states |= dict(enumerate((state for _record, state in part.states(game)), part.header.first_move))
    return lambda version, seat: (
        version in states and json.loads(wire.encode(game.view(states[version], seat)))
    )
