"""A host's room runs in a process of its own, so that a stalled terminal here freezes no guest.

The host's screen comes in by the JSON door. The room ends when the pipe from the host does, for any cause.
"""

import asyncio
import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from saves import rooms
from saves.problem import Problem
from saves.saved_game import SavedGame
from tui.games.catalogue import GAMES
from tui.live.catalogue import Catalogue
from tui.live.handle import SeatHandle
from tui.net.client import CannotJoin, join
from tui.text import messages
from tui.text.language import _, language, set_language


class Plan(NamedTuple):
    """What the room is to open: a new table, or the save with this id."""

    table: SavedGame | str
    #: The fields of `Doors` that the host chose.
    asked: Mapping[str, Any]


class Order(msgspec.Struct):
    """The host's one line to its room."""

    save_id: str
    asked: dict[str, Any]
    language: str


class Started(msgspec.Struct):
    """The room's one line to its host: the way in, or why there is none."""

    url: str = ""
    failure: str = ""


async def host(games: Catalogue, plan: Plan, name: str = "") -> SeatHandle[Any]:
    """Opens a room and sits down in it. Closing the handle closes the room."""
    if isinstance(table := plan.table, SavedGame):
        try:
            await asyncio.to_thread(rooms.keep_unplayed, table)
        except Problem as problem:
            raise CannotJoin(messages.trouble(problem)) from problem
    room = RoomProcess(Order(table if isinstance(table, str) else table.id, dict(plan.asked), language()))
    try:
        if not (started := await room.start()).url:
            raise CannotJoin(started.failure)
    except BaseException:
        await room.stop()
        raise
    return await join(games, started.url, name, room.stop)


class RoomProcess:
    def __init__(self, order: Order) -> None:
        self._order = order
        self._process: asyncio.subprocess.Process | None = None
        self._minding: asyncio.Task[None] | None = None

    async def start(self) -> Started:
        started = await self._launch()
        if started.url:
            self._minding = asyncio.create_task(self._mind())
        return started

    async def stop(self) -> None:
        """Waits until the room has told its guests, and let go of the save."""
        if self._minding:
            self._minding.cancel()
        if self._process and self._process.stdin:
            self._process.stdin.close()
            await self._process.wait()

    async def _launch(self) -> Started:
        # -P keeps the current folder, which may hold any `tui`, off the path. This very code goes on it.
        found = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
        self._process = room = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", f"import {__name__} as room; room.main()"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(found)},
            # Ctrl+Z and Ctrl+C are for the host's screen alone. The second is Windows's way to say so.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert room.stdin and room.stdout
        room.stdin.write(msgspec.json.encode(self._order) + b"\n")
        line = await room.stdout.readline()
        return (
            msgspec.json.decode(line, type=Started)
            if line
            else Started(failure=_("The room's process ended before it had opened."))
        )

    async def _mind(self) -> None:
        """A room that dies is started again. It keeps its ports and codes, so everyone comes back."""
        self._order.asked = {}
        while self._process and await self._process.wait():
            await asyncio.sleep(0.5)
            await self._launch()


async def _run(order: Order) -> None:
    from tui.net.server import CannotOpen, open_room, until_told_to_stop

    def answer(started: Started) -> None:
        with suppress(OSError):
            os.write(1, msgspec.json.encode(started) + b"\n")

    try:
        with rooms.opened(order.save_id, GAMES.game) as saved:
            async with open_room(GAMES, saved, order.asked, hosted=True) as opened:
                await until_told_to_stop(
                    opened, lambda: answer(Started(opened.host_url)), lambda: os.read(0, 1)
                )
    except (CannotOpen, Problem) as error:
        answer(Started(failure=messages.trouble(error) if isinstance(error, Problem) else str(error)))
        sys.exit(1)


def main() -> None:
    """The room's process begins here."""
    given = msgspec.json.decode(sys.stdin.buffer.readline(), type=Order)
    set_language(given.language)
    asyncio.run(_run(given))
