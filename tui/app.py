"""The full-screen app: its settings, and the way to a table."""

import os

# Under the Kitty key protocol, five or more Chinese characters from an input method arrive as garbage.
# Textual reads this when it is imported.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")

import asyncio
import gc
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from textual.binding import Binding
from textual.filter import LineFilter
from textual.theme import Theme

from saves import settings
from saves.problem import Problem
from saves.store import Entry
from tui import catalogue, terminal
from tui.internals import GuardedApp
from tui.jobs import Jobs
from tui.paint.look import look_for
from tui.screens.lobby import Lobby
from tui.screens.page import Page
from tui.table import Table
from tui.text import messages
from tui.text.language import _, set_language
from tui.widgets.filters import filters_for

PACES = {"slow": 1.7, "normal": 1.0, "fast": 0.45, "none": 0.0}


class CardRoom(GuardedApp, inherit_bindings=False):
    TITLE = "Paizhuo"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [
        Binding("ctrl+q,ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(self, table: Table[Any] | None = None) -> None:
        self.settings, self.settings_faults = settings.load()
        super().__init__()
        self.jobs = Jobs(lambda error: self.call_later(self._raise, error))
        #: By game: see `TableScreen.habits`.
        self.habits: dict[str, dict[str, bool]] = {}
        self._first_table = table
        self._dress()

    @property
    def pace(self) -> float:
        """An animation's length as a share of normal. Timers do not heed TEXTUAL_ANIMATIONS themselves."""
        return 0.0 if self.animation_level == "none" else PACES[self.settings.animation]

    def get_default_screen(self) -> Page:
        return Lobby()

    def on_mount(self) -> None:
        if self._first_table:
            self.sit_down(self._first_table)

    def sit_down(self, table: Table[Any]) -> None:
        self.push_screen(catalogue.part(table.host.game.name, "screen", "SCREEN")(table))

    def resume(self, entry: Entry) -> None:
        try:
            self.sit_down(Table.resume(entry))
        except Problem as problem:
            self.complain(_("“{name}” cannot be opened").format(name=entry.name), problem)

    def complain(self, title: str, problem: Problem) -> None:
        from tui.screens.dialogs import Dialog

        self.push_screen(Dialog(title, messages.trouble(problem)))

    def change_setting(self, key: str, value: str | bool) -> None:
        """Applies a setting at once. It holds for this run even if it cannot be stored."""
        self.settings = replace(self.settings, **{key: value})
        if key == "language":
            set_language(self.settings.language)
        self._dress()
        try:
            settings.store(key, value)
            self.settings_faults = settings.load()[1]
        except Problem as problem:
            self.complain(_("The setting could not be saved"), problem)

    def get_line_filters(self) -> Sequence[LineFilter]:
        usual = () if self.no_color else super().get_line_filters()
        return [*usual, *filters_for(look_for(self.settings, "green", self.no_color))]

    def _dress(self) -> None:
        """Gives the few stock widgets, the text fields, the colours of the painted ones."""
        look = look_for(self.settings, "green", self.no_color)
        name, tones = f"paizhuo-{self.settings.theme}", look.room
        theme = Theme(
            name,
            primary=look.lit,
            foreground=tones.ink,
            background=tones.ground,
            surface=look.button,
            dark=self.settings.theme != "light",
        )
        self.register_theme(theme)
        self.theme = name

    def _raise(self, error: Exception) -> None:
        raise error


def run(table: Table[Any] | None) -> int:
    app = CardRoom(table)
    gc.freeze()  # All that was imported is here to stay. Searching it for garbage would hold up a frame.
    asyncio.run(terminal.run(app))
    return app.return_code or 0
