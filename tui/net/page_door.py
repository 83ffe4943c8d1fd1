"""The third door: a page for a browser. The room paints and words everything, and the page only shows it."""

import asyncio
from contextlib import suppress
from html import escape
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import quote

from aiohttp import web

from rules.refusal import Refusal
from tui.live import company_words
from tui.live.catalogue import Catalogue
from tui.live.company import Rename, Say
from tui.live.handle import SeatHandle
from tui.net import page_wire, page_words, wire
from tui.net.page_pictures import GALLERY
from tui.net.page_stage import Stage
from tui.net.page_wire import Hello, Pulse, Showing, Skip, Window
from tui.net.room import Room
from tui.net.sockets import GuestSocket
from tui.text.language import _, language, set_language
from tui.text.layout import Row

FOLDER = Path(__file__).parent / "page"
# Not left to `mimetypes`, which on Windows takes them from a registry that is often wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def add_routes(app: web.Application, room: Room[Any], games: Catalogue) -> None:
    door = PageDoor(room, games)
    app.router.add_get("/", door.index)
    app.router.add_get("/{code:#.+}", _mend_link)
    app.router.add_get("/page/socket", door.serve)
    app.router.add_get("/page/picture/{token}", GALLERY.serve)
    app.router.add_get("/page/{name}", door.file)


async def _mend_link(request: web.Request) -> web.Response:
    """Some chats turn a link's `#` into `%23`."""
    raise web.HTTPFound(f"/#{quote(request.match_info['code'][1:])}")


class PageDoor:
    def __init__(self, room: Room[Any], games: Catalogue) -> None:
        self.room, self.games = room, games
        self._index = Template((FOLDER / "index.html").read_text("utf-8"))
        self._files = {
            path.name: path.read_text("utf-8") for path in FOLDER.iterdir() if path.suffix in _TYPES
        }
        #: Watchers with one kind of window share a stage, until they touch something.
        self.shared: dict[Window, Stage[Any]] = {}

    async def index(self, request: web.Request) -> web.Response:
        """It has only the words that are needed before there is a connection."""
        set_language(
            Window(tuple(request.headers.get("Accept-Language", "").replace(" ", "").split(","))).language
        )
        words = {
            "language": language(),
            "paizhuo": _("Paizhuo"),
            "connecting": _("Finding the table…"),
            "no_script": _("This page needs JavaScript."),
        }
        page = self._index.substitute({name: escape(text) for name, text in words.items()})
        return web.Response(text=page, content_type="text/html")

    async def file(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in self._files:
            raise web.HTTPNotFound
        return web.Response(text=self._files[name], content_type=_TYPES[Path(name).suffix])

    async def serve(self, request: web.Request) -> web.StreamResponse:
        guest = GuestSocket(self.room, request)
        async with guest.opened() as socket:
            hello = await guest.hello(page_wire.read_hello)
            set_language("en" if isinstance(hello, Refusal) else hello.window.language)
            handle = hello if isinstance(hello, Refusal) else await self._admit(hello)
            if isinstance(handle, Refusal):
                closed = handle.code == "over"
                words = company_words.ending("closed") if closed else self.room.plugin.refused(handle)
                await guest.send(_farewell("closed" if closed else handle.code, words))
                return socket
            try:
                await _Stay(self, guest, handle, hello.window.granted()).run()
            finally:
                await handle.close()
        return socket

    async def _admit(self, hello: Hello) -> SeatHandle[Any] | Refusal:
        """A remembered name is for a new seat, and not for a second person at the same browser."""
        if not hello.code:
            return Refusal("no-code")
        handle = await self.room.admit(hello.code, "", hello.remembered)
        if not isinstance(handle, Refusal) and hello.name:
            returning = _way_back(handle) in (hello.code, *hello.remembered)
            in_use = hello.name in (player.name for player in handle.latest.info.players)
            if not (handle.seat and (returning or in_use)):
                await handle.ask(Rename(hello.name))
        return handle


class _Stay:
    def __init__(self, door: PageDoor, guest: GuestSocket, handle: SeatHandle[Any], window: Window) -> None:
        self._door, self._guest, self._handle = door, guest, handle
        self._stage = Stage(door.games, handle, window) if handle.seat else self._shared(window)
        self._stage.audience.append(self._wake)
        self._notice: Row | None = None
        self._stirred = asyncio.Event()

    async def run(self) -> None:
        if not self._handle.seat:  # A stage that is not this watcher's own will not say when the visit ends.
            self._handle.subscribe(lambda _news: self._wake(None))
        self._wake(None)
        writing = asyncio.create_task(self._write())
        try:
            async for message in self._guest.messages(page_wire.read_request):
                if refusal := await self._answer(message):
                    set_language(self._stage.window.language)
                    self._wake(Row(self._door.room.plugin.refused(refusal), "bad"))
        finally:
            writing.cancel()
            await self._step_down(self._stage)

    async def _answer(self, message: page_wire.Request | Refusal) -> Refusal | None:
        door, sharing = self._door, self._stage in self._door.shared.values()
        match message:
            case Refusal():
                return message
            case Say() | Rename():
                return await self._handle.ask(message)
            case Window():
                # It costs a whole painting, so far fewer of them are taken than of other messages.
                while not self._guest.budget.spend(4):
                    await asyncio.sleep(0.2)
                if sharing:
                    await self._move_to(self._shared(message.granted()))
                else:
                    self._stage.fit(message.granted())
            case Pulse():
                pass
            case Skip() if sharing:
                pass
            case _:
                if sharing:
                    await self._move_to(Stage(door.games, door.room.screen(), self._stage.window))
                if await self._stage.act(message):
                    self._guest.budget.spend(-1)
        return None

    def _shared(self, window: Window) -> Stage[Any]:
        door = self._door
        if window not in door.shared:
            door.shared[window] = Stage(door.games, door.room.screen(), window)
        return door.shared[window]

    async def _move_to(self, stage: Stage[Any]) -> None:
        old, self._stage = self._stage, stage
        stage.audience.append(self._wake)
        self._wake(None)
        await self._step_down(old)

    async def _step_down(self, stage: Stage[Any]) -> None:
        stage.audience.remove(self._wake)
        if not stage.audience:
            if self._door.shared.get(stage.window) is stage:
                del self._door.shared[stage.window]
            await stage.close()

    def _wake(self, notice: Row | None) -> None:
        self._notice = notice or self._notice
        self._stirred.set()

    async def _write(self) -> None:
        """Nothing is queued. A guest who is slow to read gets the latest picture, and none between."""
        sent, first = Showing(), {"rejoin": _way_back(self._handle)}
        with suppress(ConnectionError):
            while await self._stirred.wait():
                self._stirred.clear()
                if (company := self._handle.latest.company) and company.ended:
                    set_language(self._stage.window.language)
                    await self._guest.send(_farewell(company.ended, company_words.ending(company.ended)))
                    await self._guest.close()
                    return
                news = self._stage.showing.since(sent) | first
                if self._notice:
                    news["notice"] = page_wire.line(self._notice)
                sent, first, self._notice = self._stage.showing, {}, None
                if news:
                    await self._guest.send(wire.encode(news))


def _way_back(handle: SeatHandle[Any]) -> str | None:
    """A seat's private code."""
    company = handle.latest.company
    return company.rejoin.code if company and company.rejoin else None


def _farewell(why: str, words: str) -> bytes:
    return wire.encode({"labels": page_words.labels(), "farewell": {"why": why, "text": words}})
