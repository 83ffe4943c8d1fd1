"""The first door: views and redacted events as JSON, for `paizhuo join`, the host's own screen, and bots."""

import asyncio
from contextlib import suppress
from typing import Any

from aiohttp import web

from rules.moves import parse_move
from rules.refusal import Refusal
from tui.live.company import AnyRequest, NewGame
from tui.live.handle import SeatHandle, Stalled, Update
from tui.net import wire
from tui.net.room import Room
from tui.net.sockets import GuestSocket

# A guest this many messages behind has stopped reading. Dropped, they come back with only the latest.
MOST_BEHIND = 300


async def serve(room: Room[Any], request: web.Request) -> web.StreamResponse:
    guest = GuestSocket(room, request)
    async with guest.opened() as socket:
        hello = await guest.hello(wire.read_hello)
        handle = (
            hello
            if isinstance(hello, Refusal)
            else await room.admit(hello.code, hello.name, hello.remembered, hello.since, hello.shared)
        )
        if isinstance(handle, Refusal):
            await guest.send(wire.encode(wire.Answer.of(handle)))
        else:
            await _Stay(room, guest, handle, frames=hello.frames).run()
    return socket


class _Stay:
    def __init__(self, room: Room[Any], guest: GuestSocket, handle: SeatHandle[Any], *, frames: bool) -> None:
        self._room, self._guest, self._handle, self._frames = room, guest, handle, frames
        self._outbox = asyncio.Queue[Update[Any] | wire.Answer | Stalled]()

    async def run(self) -> None:
        self._post(self._handle.latest)
        self._handle.subscribe(self._post)
        writing = asyncio.create_task(self._write())
        try:
            async for message in self._guest.messages(wire.read_request):
                self._post(wire.Answer.of(await self._answer(message)))
        finally:
            await self._handle.close()
            writing.cancel()

    async def _answer(self, message: wire.Play | AnyRequest | Refusal) -> Refusal | None:
        if isinstance(message, Refusal):
            return message
        if not isinstance(message, wire.Play):
            return await self._handle.ask(message)
        move = parse_move(message.move, (*self._room.plugin.game.moves, NewGame))
        if isinstance(move, Refusal):
            return move
        # A version that is yet to come was never seen, and must not pass for having seen everything.
        before = self._handle.latest.version
        refusal = (
            await self._handle.play(move, message.version) if message.version <= before else Refusal("stale")
        )
        if not refusal and self._handle.latest.version > before:
            self._guest.budget.spend(-1)
        return refusal

    def _post(self, message: Update[Any] | wire.Answer | Stalled) -> None:
        if self._outbox.qsize() < MOST_BEHIND:
            self._outbox.put_nowait(message)
        else:
            self._guest.drop()

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while True:
                message = await self._outbox.get()
                if not isinstance(message, Update):
                    await self._guest.send(wire.encode(message))
                    continue
                await self._guest.send(wire.encode(wire.table_of(self._handle, message, frames=self._frames)))
                if message.company and message.company.ended:
                    await self._guest.close()
                    return
