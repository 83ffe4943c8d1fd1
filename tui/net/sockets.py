"""A guest's websocket, for the JSON door and the page alike: its limits, and letting the guest in."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from rules.refusal import Refusal
from tui.net import wire
from tui.net.codes import Budget
from tui.net.room import Room

HELLO_SECONDS = 5
# A guest who answers no ping for half of this is taken to have gone.
HEARTBEAT_SECONDS = 20
# A message over the limit is refused. One so far over that it is not worth reading ends the connection.
_WORTH_READING = 8 * wire.MOST_BYTES
_CLOSING_SECONDS = 2


class GuestSocket:
    def __init__(self, room: Room[Any], request: web.Request) -> None:
        self._room, self._request = room, request
        self._socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT_SECONDS, max_msg_size=_WORTH_READING, compress=False
        )
        #: A door gives back what a message cost if it turns out to be a move that was made.
        self.budget = Budget(60, 20)
        self._patience = Budget(200, 20)

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[web.WebSocketResponse]:
        """Whatever happens inside, the connection is closed after it. A guest's vanishing is no error."""
        await self._socket.prepare(self._request)
        try:
            with suppress(ConnectionError):
                yield self._socket
        finally:
            await self.close()

    async def hello(self, read: Callable[[str | bytes], Any]) -> Any:
        """The first message, or a Refusal."""
        self._room.hallway.enter(self.drop)
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                return await anext(self.messages(read), Refusal("no-code"))
        except TimeoutError:
            return Refusal("no-code")
        finally:
            self._room.hallway.leave(self.drop)

    async def messages(self, read: Callable[[str | bytes], Any]) -> AsyncIterator[Any]:
        """Each message as `read` gives it, or a Refusal. A flood that goes on ends the connection."""
        async for message in self._socket:
            if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                return
            data = message.data.encode() if message.type == WSMsgType.TEXT else message.data
            if self.budget.spend():
                yield read(data) if len(data) <= wire.MOST_BYTES else Refusal("too-long", (wire.MOST_BYTES,))
            elif self._patience.spend():
                yield Refusal("too-fast")
            else:
                await self.close(WSCloseCode.POLICY_VIOLATION)
            await asyncio.sleep(0)  # Messages that came all at once must not keep the others waiting.

    async def send(self, data: bytes) -> None:
        """Waits for as long as the guest does not read, so only that guest's own task may call this."""
        await self._socket.send_frame(data, WSMsgType.TEXT)

    async def close(self, code: int = WSCloseCode.OK) -> None:
        try:
            async with asyncio.timeout(_CLOSING_SECONDS):
                await self._socket.close(code=code)
        except TimeoutError:
            self.drop()

    def drop(self) -> None:
        if transport := self._request.transport:
            transport.abort()
