"""Rooms for tests, on loopback: in a process of their own or in this one; and a guest that speaks JSON."""

import asyncio
import json
import shlex
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path
from types import SimpleNamespace

import aiohttp

from tests.store import STORE
from tui.cli import arguments
from tui.cli.tables import new_table
from tui.games.catalogue import GAMES
from tui.live.profile import Profile
from tui.net.client import Link
from tui.net.server import open_room

ROOT = Path(__file__).parents[2]
# Seconds after which something that should have happened is taken never to. It is no measure of speed.
PATIENCE = 60


@asynccontextmanager
async def served(command):
    """`paizhuo serve {command} --json`. Gives what it printed, as attributes, and its `process`."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tui", "serve", *shlex.split(command), "--json"),
        cwd=ROOT,
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        line = await asyncio.wait_for(process.stdout.readline(), PATIENCE)
        yield SimpleNamespace(process=process, **json.loads(line))
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


@asynccontextmanager
async def opened(command, *, hosted=False, **doors):
    """A room in this process, which starts much sooner. Gives the same attributes, `room` and `host_url`."""
    with closing(new_table(arguments.read(["play", *shlex.split(command)]), Profile(GAMES))) as saved:
        async with _as_room(saved, doors, hosted) as room:
            yield room


@asynccontextmanager
async def reopened(name, *, hosted=False, **doors):
    """The same for a save."""
    with closing(STORE.open(STORE.find(name))) as saved:
        async with _as_room(saved, doors, hosted) as room:
            yield room


@asynccontextmanager
async def _as_room(saved, doors, hosted):
    async with open_room(GAMES, saved, doors, hosted=hosted) as (room, invitation, host_url):
        yield SimpleNamespace(
            room=room,
            host_url=host_url,
            name=saved.chapter.header.name,
            url=invitation.play.url,
            ssh=invitation.play.ssh,
            watch_url=invitation.watch.url,
            watch_ssh=invitation.watch.ssh,
            fingerprint=invitation.fingerprint,
        )
        assert not room.turns.failure.done(), room.turns.failure.exception()


async def eventually(wanted):
    async with asyncio.timeout(PATIENCE):
        while not (found := wanted()):
            await asyncio.sleep(0.003)
    return found


class Guest:
    """It knows only what docs/protocol.md says. `table` is the last that it was sent, and `heard` is all."""

    def __init__(self, socket):
        self.socket, self.heard, self.texts, self.table = socket, [], [], None

    @property
    def company(self):
        return self.table["company"]

    @property
    def events(self):
        return [event for message in self.heard for event in message.get("events", ())]

    async def reach(self, version):
        return await self.until(lambda table: table["version"] >= version)

    async def sees(self, *presence):
        await self.until(lambda table: tuple(table["company"]["seats"]) == presence)

    async def ending(self):
        return (await self.until(lambda table: table["company"]["ended"]))["company"]["ended"]

    async def read(self):
        async with asyncio.timeout(PATIENCE):  # The socket's own timeout would start again at each ping.
            self.texts.append(await self.socket.receive_str())
        self.heard.append(message := json.loads(self.texts[-1]))
        if message["type"] == "table":
            self.table = message
        return message

    async def until(self, wanted):
        async with asyncio.timeout(PATIENCE):
            while not wanted(self.table):
                await self.read()
        return self.table

    async def ask(self, kind, **fields):
        """Sends a message, and gives the code of its refusal, or None."""
        await self.socket.send_json({"type": kind, **fields})
        return (await self.answer())["refused"]

    async def answer(self):
        async with asyncio.timeout(PATIENCE):
            while (message := await self.read())["type"] != "answer":
                pass
        return message

    async def play(self, move):
        """Waits until that verb is open to this seat."""
        await self.until(lambda table: move.split()[0] in (each.split()[0] for each in table["legal"]))
        return await self.ask("play", move=move, version=self.table["version"])


@asynccontextmanager
async def guest(url, name="", **hello):
    """If it is turned away, its `table` is None and the refusal is in `heard`."""
    link = Link.of(url)
    async with aiohttp.ClientSession() as session, session.ws_connect(link.socket_url) as socket:
        await socket.send_json({"type": "hello", "code": link.code, "name": name, **hello})
        await (one := Guest(socket)).read()
        yield one


async def turned_away(url, name="", **hello):
    """The code of the refusal, which must be all that is sent."""
    async with guest(url, name, **hello) as one:
        assert one.table is None
        assert (await asyncio.wait_for(one.socket.receive(), PATIENCE)).type == aiohttp.WSMsgType.CLOSE
        return one.heard[0]["refused"]


async def deal(*guests):
    """All get ready, and each has heard that the hand has begun."""
    for one in guests:
        assert await one.play("deal") is None
    for one in guests:
        await one.reach(guests[-1].table["version"])
