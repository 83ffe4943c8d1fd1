"""A seat at a table on another machine. The handle is like any other, and mends its own connection."""

import asyncio
import hashlib
import re
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from typing import Any, NamedTuple

import aiohttp
import msgspec
from msgspec.structs import replace

from rules.game import Seat
from rules.moves import Move
from rules.refusal import Refusal
from saves import rooms
from saves.problem import Problem
from tui.live.catalogue import Catalogue
from tui.live.company import AnyRequest, Ending
from tui.live.handle import SeatHandle, Update
from tui.net import wire
from tui.text import messages
from tui.text.layout import fold

RETRY_SECONDS, PATIENCE_SECONDS, HEARTBEAT_SECONDS = 0.5, 10, 10
_PLACE = r"((?:\[[0-9a-f:]+\]|[\w.-]+)(?::[0-9]+)?)(/[\w./~-]*)?(?:\?[\w=&%.+-]*)?"
_CODE = r"(?:#|%23)([a-z0-9]+)"
# Best first: a whole link, one typed without its http://, and one that has lost its code.
_LINKS = (rf"(https?)://{_PLACE}{_CODE}", rf"()(?<![\w/@:.-]){_PLACE}{_CODE}", rf"(https?)://{_PLACE}()")
_LOST = (aiohttp.ClientError, OSError, ValueError)


class Link(NamedTuple):
    socket_url: str
    code: str

    @classmethod
    def of(cls, text: str) -> "Link | Refusal":
        """From a link as it is pasted, with whatever a chat has put around it.

        >>> Link.of("Come! <http://10.0.0.5:4000/#ABC234>.")
        Link(socket_url='ws://10.0.0.5:4000/table', code='abc234')
        """
        matches = (re.search(link, fold(text[:2000]), re.ASCII) for link in _LINKS)
        if not (found := next(filter(None, matches), None)):
            return Refusal("bad-link")
        scheme, host, path, code = found.groups("")
        url = f"{'wss' if scheme == 'https' else 'ws'}://{host}{path.rstrip('/')}/table"
        return cls(url, code) if code else Refusal("no-code")


class CannotJoin(Exception):
    """Why there is no seat to be had, in the guest's words."""


async def join(
    games: Catalogue,
    text: str,
    name: str = "",
    after: Callable[[], Awaitable[None]] | None = None,
    *,
    patient: bool = False,
) -> SeatHandle[Any]:
    """Sits down, or watches. `after` is awaited on leaving, or on failing to get in. If the room closes, a
    `patient` guest waits for it to open again."""
    if isinstance(link := Link.of(text), Refusal):
        raise CannotJoin(messages.refused(link))
    async with AsyncExitStack() as undo:
        table = RemoteTable(games, link, name, after, patient=patient)
        undo.push_async_callback(table.release, None)
        if refusal := await table.arrive():
            raise CannotJoin(messages.refused(refusal))
        undo.pop_all()
    return table.handle


class RemoteTable:
    """The far end of a handle."""

    handle: SeatHandle[Any]

    def __init__(
        self,
        games: Catalogue,
        link: Link,
        name: str,
        after: Callable[[], Awaitable[None]] | None,
        *,
        patient: bool,
    ) -> None:
        self._games, self._link, self._name, self._after = games, link, name, after
        self._patient = patient
        self._session = aiohttp.ClientSession()
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        # The room answers in the order in which it was asked.
        self._asked: deque[asyncio.Future[Refusal | None]] = deque()
        self._listening: asyncio.Task[None] | None = None

    async def arrive(self) -> Refusal | None:
        """Someone who has had a seat in this room, under this name, gets it back by the old link or a new.
        The room is told of this user's other seats too, for it knows their names and which are waiting."""
        name, room = self._name, self._link.socket_url
        by_link, by_name, by_room = (
            hashlib.sha256(repr(visit).encode()).hexdigest()
            for visit in ((self._link, name), (room, name), (room, ""))
        )
        known, shared = rooms.remembered(by_link), tuple(rooms.remembered(by_room)[:16])
        own = tuple(rooms.remembered(by_name)[:16]) if name else ()
        first = await self._enter(wire.Hello(self._link.code, name, own, shared, frames=True))
        if known and first == Refusal("wrong-code"):  # The invitation was renewed, but a seat outlasts that.
            first = await self._enter(wire.Hello(known[0], self._name, frames=True))
        if isinstance(first, Refusal):
            return first
        self.handle = SeatHandle(self, *first)
        if (company := first[1].company) and company.rejoin:
            self._link = self._link._replace(code=company.rejoin.code)
            with suppress(Problem):  # The seat is still theirs, and its code is on the room's page.
                for visit in (by_link, by_name, by_room):
                    await asyncio.to_thread(rooms.remember, visit, self._link.code)
        self._listening = asyncio.create_task(self._listen())
        return None

    async def play(self, seat: Seat, move: Move, version: int) -> Refusal | None:
        return await self._send(wire.Play(str(move), version))

    async def ask(self, request: AnyRequest) -> Refusal | None:
        return await self._send(request)

    def wake_bots(self) -> None:
        """In a room the bots wait for nobody."""

    async def release(self, handle: SeatHandle[Any] | None) -> None:
        if self._listening:
            self._listening.cancel()
        self._give_up_waiting()
        await self._session.close()
        if self._after:
            await self._after()

    async def _send(self, message: wire.Play | AnyRequest) -> Refusal | None:
        if len(data := wire.encode(message)) > wire.MOST_BYTES:
            return Refusal("too-long", (wire.MOST_BYTES,))
        if not self._socket or self._socket.closed:
            return Refusal("no-connection")
        self._asked.append(answer := asyncio.Future[Refusal | None]())
        with suppress(*_LOST):  # Then the listener hears of it too, and answers for the room.
            await self._socket.send_frame(data, aiohttp.WSMsgType.TEXT)
        return await asyncio.shield(answer)

    async def _enter(self, hello: wire.Hello) -> tuple[Seat | None, Update[Any]] | Refusal:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS), AsyncExitStack() as undo:
                socket = await self._session.ws_connect(self._link.socket_url, heartbeat=HEARTBEAT_SECONDS)
                undo.push_async_callback(socket.close)
                await socket.send_frame(wire.encode(hello), aiohttp.WSMsgType.TEXT)
                if isinstance(first := wire.read_reply(await socket.receive_str()), wire.Answer):
                    return first.refusal or Refusal("no-room")
                if first.protocol != wire.PROTOCOL or first.game not in self._games:
                    return Refusal("other-version")
                update = wire.update_of(first, self._games.plugin(first.game))
                undo.pop_all()
                self._socket = socket
                return first.seat, update
        except (msgspec.DecodeError, LookupError):
            return Refusal("other-version")
        except (*_LOST, TypeError):
            return Refusal("no-room")

    async def _listen(self) -> None:
        while self._socket:
            with suppress(*_LOST, msgspec.DecodeError, LookupError):
                async for message in self._socket:
                    if message.type == aiohttp.WSMsgType.TEXT:
                        self._hear(wire.read_reply(message.data))
            await self._socket.close()
            self._socket = None
            self._give_up_waiting()
            company = self.handle.latest.company
            if not (company and company.ended):
                self._tell_own_state()
            elif not company.awaits_reopening:
                return
            await self._come_back()

    def _hear(self, reply: wire.Table[msgspec.Raw] | wire.Answer) -> None:
        if isinstance(reply, wire.Table):
            update = wire.update_of(reply, self._games.plugin(reply.game))
            if self._patient and update.company and update.company.ended == "closed":
                update = update._replace(company=replace(update.company, connected=False))
            self._tell(update)
        elif self._asked:
            self._asked.popleft().set_result(reply.refusal)

    async def _come_back(self) -> None:
        """Tries for as long as the guest stays, for the host's computer may be starting again."""
        hello = wire.Hello(
            self._link.code,
            "" if self.handle.seat else self._name,
            since=self.handle.latest.version,
            frames=True,
        )
        while isinstance(again := await self._enter(hello), Refusal):
            if again.code in ("wrong-code", "too-many-codes"):
                self._tell_own_state("removed")
                return
            await asyncio.sleep(RETRY_SECONDS)
        self._tell(again[1])

    def _tell_own_state(self, ended: Ending = "") -> None:
        last = self.handle.latest
        company = last.company and replace(last.company, connected=False, clock=None, ended=ended)
        self._tell(last._replace(beats=[], legal=(), company=company))

    def _tell(self, update: Update[Any]) -> None:
        self.handle.latest = update
        self.handle.notify(update)

    def _give_up_waiting(self) -> None:
        """A guest who gives up their seat is sent away before the answer comes."""
        while self._asked:
            company = self.handle.latest.company
            left = company and company.ended == "cashed-out"
            self._asked.popleft().set_result(None if left else Refusal("no-answer"))
