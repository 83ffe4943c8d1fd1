"""The app that an SSH guest sees: one table, and no lobby behind it. It runs inside the room."""

import asyncio
from collections import deque
from collections.abc import Mapping
from contextvars import Context
from functools import partial
from typing import Any, NamedTuple

from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tui.app import TableApp
from tui.internals import SharingApp
from tui.live.handle import SeatHandle, Update
from tui.live.profile import Profile
from tui.net.crowd import RECAP
from tui.net.ssh_terminal import GuestTerminal
from tui.paint.look import Cloth, Look, look_for
from tui.screens.dialogs import Band
from tui.screens.page import Page
from tui.text.language import _, language_of
from tui.text.layout import Row


class Taste(NamedTuple):
    """All that makes one watcher's screen differ from another's, but for its size."""

    language: str
    no_colour: bool
    still: bool

    @classmethod
    def of(cls, environment: Mapping[str, str]) -> "Taste":
        """
        >>> Taste.of({"LANG": "en_GB.UTF-8", "LC_ALL": "zh_TW.UTF-8", "NO_COLOR": ""})
        Taste(language='zh-Hant', no_colour=False, still=False)
        """
        named = next(filter(None, map(environment.get, ("LC_ALL", "LC_MESSAGES", "LANG", "LC_CTYPE"))), "")
        wishes = [*environment.get("LANGUAGE", "").split(":"), named]
        return cls(
            next(filter(None, map(language_of, wishes)), "en"),
            bool(environment.get("NO_COLOR")),
            environment.get("TEXTUAL_ANIMATIONS", "").lower() == "none",
        )


class Place:
    """A handle that waits for its app, as a watcher's does while they see a shared screen."""

    def __init__(self, handle: SeatHandle[Any]) -> None:
        self.handle, self._recent = handle, deque(handle.latest.beats, maxlen=RECAP)
        handle.subscribe(lambda news: self._recent.extend(news.beats if isinstance(news, Update) else ()))

    def take(self) -> SeatHandle[Any]:
        """As if it had only now been given: with the recent past, to start a log with."""
        self.handle.latest = self.handle.latest._replace(beats=list(self._recent))
        return self.handle


class GuestApp(TableApp, SharingApp):
    FRAME_RATE = 15

    def __init__(self, profile: Profile, place: Place, taste: Taste, greeting: str = "") -> None:
        self._place, self._taste, self._greeting = place, taste, greeting
        super().__init__(profile)
        self.no_color = taste.no_colour
        if taste.still:
            self.animation_level = "none"
        #: A player's one terminal, or those of all the watchers who share this screen.
        self.terminals: list[GuestTerminal] = []

    def start(self, size: Size) -> asyncio.Task[None]:
        """In a context of its own, which holds its language and nobody else's."""
        return asyncio.create_task(self.run_among_others(size), context=Context())

    def show_on(self, terminal: GuestTerminal) -> None:
        self.terminals.append(terminal)
        terminal.needs_repaint = partial(self.call_later, self._repaint)
        if self.is_running:
            terminal.needs_repaint(terminal)

    def _repaint(self, terminal: GuestTerminal) -> None:
        if terminal in self.terminals:
            terminal.repaint(self.whole_screen())

    def look(self, cloth: Cloth = "green") -> Look:
        return look_for(self.profile.settings, cloth, self._taste.no_colour)

    def get_driver_class(self) -> type[Driver]:
        return _SshDriver

    def on_mount(self) -> None:
        self._table = table = self.table_for([self._place.take()])
        if self._place.handle.seat:
            table.sitting.round_trip = self._round_trip
        self.push_screen(table, lambda _result: self.exit())
        table.call_later(self._greet)
        self.on_resize()

    def _greet(self) -> None:
        """If the room's page has opened, that shows the way back."""
        if self._greeting and self._table.on_top:
            self._table.sitting.tell(self._greeting)
            self._table.redraw()

    async def _round_trip(self) -> float:
        if not self.terminals:  # The guest has just gone.
            return float("inf")
        return await self.terminals[0].round_trip(self._paint_news)

    def _paint_news(self) -> None:
        try:
            for screen in self.screen_stack:
                if isinstance(screen, Page) and screen.is_mounted:
                    screen.catch_up()
            self.paint_now()
        except Exception as error:  # Raised in one of the app's own tasks, it ends the app like any other.
            self.call_later(_raise, error)

    def on_flooded(self, _message: Message) -> None:
        text = _("That was too much at once, so it was ignored.")
        if isinstance(self.screen, Band):
            self.screen.tell(Row(text, "bad"))
        elif self.screen is self._table:
            self._table.sitting.tell(text, bad=True)
            self._table.redraw()
        elif isinstance(self.screen, Page):
            self.screen.tell(text, bad=True)


def _raise(error: Exception) -> None:
    raise error


class _SshDriver(Driver):
    """It only paints. A terminal outlasts the apps that it shows, so it sees to its own modes and keys.

    It cannot suspend, so Ctrl+Z does nothing.
    """

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        assert isinstance(app, GuestApp)
        self._guest_app = app

    def write(self, data: str) -> None:
        for terminal in self._guest_app.terminals:
            terminal.write(data)

    def send_message(self, message: Message) -> None:
        """Textual's own goes the long way round, as from another thread."""
        self._guest_app.post_message(message)

    def start_application_mode(self) -> None:
        pass

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass
