"""An SSH guest's stay, from the start of their shell to the last word that it prints."""

import asyncio
import logging
from typing import Any, Literal, NamedTuple

from textual.geometry import Size
from textual.message import Message

from rules.refusal import Refusal
from saves.settings import Settings
from tui.live import company_words
from tui.live.catalogue import Catalogue
from tui.live.company import Ending
from tui.live.handle import SeatHandle, Stalled, Update
from tui.live.profile import Profile
from tui.net.codes import same_code
from tui.net.room import Room
from tui.net.ssh_app import GuestApp, Place, Taste
from tui.net.ssh_line import Line
from tui.net.ssh_terminal import GuestTerminal
from tui.text.language import _

#: With this many apps running, a watcher's new one acts nothing out, so that the players' stay quick.
MOST_ANIMATED = 10


class Running(NamedTuple):
    app: GuestApp
    task: asyncio.Task[None]


class Stays:
    """A room's SSH guests, and the apps that they see."""

    def __init__(self, room: Room[Any], games: Catalogue) -> None:
        self.room, self._games = room, games
        self.running: set[asyncio.Task[None]] = set()
        self._shared: dict[tuple[Size, Taste], tuple[Running, SeatHandle[Any]]] = {}

    async def run(self, code: str, line: Line) -> None:
        taste = Taste.of(line.environment)
        profile = self._profile(taste)
        profile.speaker.enter()
        if not line.has_terminal:
            line.end(_("The table needs a terminal. Run ssh in one, with no command, or add -tt."), 1)
        elif isinstance(handle := await self.room.admit(code), Refusal):
            line.end(self.room.plugin.refused(handle), 1)
        else:
            try:
                await _Stay(self, line, handle, profile, taste).run(code)
            finally:
                await handle.close()

    def start(self, profile: Profile, place: Place, taste: Taste, size: Size, greeting: str = "") -> Running:
        crowded = place.handle.seat is None and len(self.running) >= MOST_ANIMATED
        app = GuestApp(profile, place, taste._replace(still=taste.still or crowded), greeting)
        self.running.add(task := app.start(size))
        task.add_done_callback(self.running.discard)
        return Running(app, task)

    async def watch(self, terminal: GuestTerminal, taste: Taste) -> Message | None:
        """Shows a screen that is painted once for all watchers alike, until this one presses a key or changes
        their window. Returns that event, or None if the shared screen has failed."""
        if (key := (terminal.size, taste)) not in self._shared:
            handle = self.room.screen()
            self._shared[key] = self.start(self._profile(taste), Place(handle), taste, terminal.size), handle
        (app, task), handle = self._shared[key]
        app.show_on(terminal)
        first = asyncio.create_task(terminal.keys.next())
        try:
            await asyncio.wait([first, task], return_when=asyncio.FIRST_COMPLETED)
            return first.result() if first.done() else None
        finally:
            first.cancel()
            app.terminals.remove(terminal)
            if not app.terminals:
                del self._shared[key]
                app.exit()
                await handle.close()

    def _profile(self, taste: Taste) -> Profile:
        profile = Profile(self._games, Settings(language="en"))
        profile.choose("language", taste.language)
        return profile


class _Stay:
    def __init__(
        self, stays: Stays, line: Line, handle: SeatHandle[Any], profile: Profile, taste: Taste
    ) -> None:
        self._stays, self._line, self._handle = stays, line, handle
        self._profile, self._taste, self._terminal = profile, taste, GuestTerminal(line)
        # The last update of a visit has no way back in it.
        self._way_back = handle.latest.company.rejoin if handle.latest.company else None
        self._place = Place(handle)
        self._ended: asyncio.Future[Ending] = asyncio.get_running_loop().create_future()
        handle.subscribe(self._hear)

    async def run(self, code: str) -> None:
        is_new = self._way_back and not same_code(code, self._way_back.code)
        greeting = self._coming_back() if is_new else ""
        self._terminal.take_over(greeting)
        showing = asyncio.create_task(self._show(greeting))
        endings: list[asyncio.Future[Any]] = [showing, self._ended, self._line.gone]
        try:
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            showing.cancel()
        await asyncio.wait([showing])
        why = (
            self._ended.result()
            if self._ended.done()
            else "left"
            if showing.cancelled()
            else showing.result()
        )
        words = {
            "left": _("You have left the table."),
            "failed": _("Something went wrong with your screen. The table plays on."),
        }
        said = words[why] if why in ("left", "failed") else company_words.ending(why)
        self._terminal.give_back()
        self._line.end(
            f"{said}\n{self._coming_back()}".strip(), 0 if why in ("left", "closed", "cashed-out") else 1
        )

    def _coming_back(self) -> str:
        way_back = self._way_back
        if way_back and self._stays.room.guests.knows(way_back.code):
            return _("Your way back: {command}").format(command=way_back.ssh)
        return ""

    def _hear(self, news: Update[Any] | Stalled) -> None:
        if isinstance(news, Update) and news.company and news.company.ended and not self._ended.done():
            self._ended.set_result(news.company.ended)

    async def _show(self, greeting: str) -> Literal["left", "failed"]:
        try:
            first = None if self._handle.seat else await self._stays.watch(self._terminal, self._taste)
            return "left" if await self._show_own(first, greeting) else "failed"
        except Exception:
            logging.getLogger(__name__).exception("A guest's screen failed")
            return "failed"

    async def _show_own(self, first: Message | None, greeting: str) -> bool:
        """Whether the app ended well."""
        terminal = self._terminal
        app, task = self._stays.start(self._profile, self._place, self._taste, terminal.size, greeting)
        app.show_on(terminal)

        async def pass_keys() -> None:
            event = first or await terminal.keys.next()
            while True:
                app.feed(event)
                event = await terminal.keys.next()

        passing = asyncio.create_task(pass_keys())
        try:
            await asyncio.shield(task)
            return not app.return_code
        finally:
            passing.cancel()
            app.terminals.clear()
            app.exit()
