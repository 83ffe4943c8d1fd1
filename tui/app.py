"""The full-screen app: the lobby, and the way from there to a table."""

import gc
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from saves.saved_game import SavedGame
from tui.live.handle import SeatHandle
from tui.live.profile import Profile
from tui.screens.lobby import Lobby
from tui.screens.page import Page
from tui.text import messages
from tui.text.language import _
from tui.widgets.room_app import RoomApp

if TYPE_CHECKING:
    from tui.screens.table import TableScreen


class TableApp(RoomApp):
    """As much of the app as it takes to show a table. A guest who comes by SSH gets no more."""

    CSS_PATH = Path(__file__).with_name("app.tcss")

    def on_resize(self) -> None:
        self.call_later(self._cover_if_too_small)  # By then the app knows its new size.

    def _cover_if_too_small(self) -> None:
        if not self.roomy and self.is_running:
            from tui.screens.too_small import TooSmall

            if not isinstance(self.screen, TooSmall):
                self.push_screen(TooSmall())

    def join(self, handles: Sequence[SeatHandle[Any]]) -> None:
        self.push_screen(self.table_for(handles))

    def table_for(
        self,
        handles: Sequence[SeatHandle[Any]],
        keyboard: Callable[[], Sequence[SeatHandle[Any]]] | None = None,
    ) -> "TableScreen[Any]":
        from tui.live.sitting import Sitting
        from tui.screens.table import TableScreen

        plugin = self.profile.games.plugin(handles[0].latest.info.game)
        table = (plugin.screen or TableScreen)(Sitting(plugin, handles, self.profile, keyboard))
        assert isinstance(table, TableScreen)
        return table


class CardRoom(TableApp):
    def __init__(
        self,
        profile: Profile,
        first: SavedGame | SeatHandle[Any] | None = None,
        friends: Callable[[str | None], Page] | None = None,
    ) -> None:
        super().__init__(profile)
        self._first, self.friends = first, friends

    def get_default_screen(self) -> Lobby:
        return Lobby()

    def on_mount(self) -> None:
        if isinstance(self._first, SeatHandle):
            self.join([self._first])
        elif self._first:
            self.sit_down(self._first)
        self.on_resize()

    def on_ready(self) -> None:
        if not gc.isenabled():
            gc.freeze()  # All that was imported is here to stay. Searching it would hold up a frame.
            gc.enable()

    def sit_down(self, saved: SavedGame) -> None:
        from tui.live.table import LiveTable

        keyboard = LiveTable[Any](saved, self.profile.games.plugin(saved.game.name).is_news).one_keyboard
        self.push_screen(self.table_for(keyboard(), keyboard))
        if saved.warnings:
            from tui.screens.dialogs import Dialog

            lines = [*map(messages.trouble, saved.warnings[:3])]
            if saved.warnings[0].cause == "conflict":
                lines.append(
                    _(
                        "To keep those moves too, put that file in its chapter's place in a copy of the "
                        "folder."
                    )
                )
            self.push_screen(Dialog(_("This save may lack moves that were made elsewhere"), "\n".join(lines)))
