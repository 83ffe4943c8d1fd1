"""The pages that a reader's table leads to: writing, the real deck, export, and the next reading."""

import asyncio

from textual.binding import Binding

from rules.tarot import moves as m
from rules.tarot.deck import Face
from rules.tarot.view import View
from tui.games.tarot import _, narration
from tui.games.tarot.browser import Browser
from tui.games.tarot.controls import TarotControls
from tui.games.tarot.exporting import ask_and_export
from tui.games.tarot.writing import Writing, caught_up, press_before_typing
from tui.live.sitting import Sitting
from tui.screens.form import Form
from tui.screens.table import TableScreen


class TarotScreen(TableScreen[View]):
    BINDINGS = [
        Binding("up", "scroll_text(-1)", show=False),
        Binding("down", "scroll_text(1)", show=False),
        *(Binding(key, f"open_field('{key}')", show=False, priority=True) for key in "qnl"),
    ]
    controls: TarotControls

    def __init__(self, sitting: Sitting[View]) -> None:
        super().__init__(sitting)
        self.controls.desk = self if sitting.seating.here else None

    def update(self) -> None:
        super().update()
        self.panel.display = False  # However wide the window, the cloth has all of it.

    def action_scroll_text(self, lines: int) -> None:
        self.felt.prose.scroll_relative(y=lines, animate=False, immediate=True)

    def action_scroll_log(self, pages: int) -> None:
        self.action_scroll_text(10 * pages)

    async def action_open_field(self, key: str) -> None:
        """The steps that were asked for before it come first."""
        await caught_up(self)
        while self.is_running and self.sitting.sending:  # A screen that has closed hears no answer.
            await asyncio.shield(self.sitting.sending)
            await caught_up(self)
        await press_before_typing(self, key)

    def write(self, kind: type[m.Ask | m.Note]) -> None:
        self.app.push_screen(Writing(self.sitting.handle(1), kind))

    def enter_card(self) -> None:
        def lay(face: Face) -> None:
            self.controls.play_and_follow(m.Lay(face.card, "reversed" if face.reversed else None))

        view = self.controls.view
        left = tuple(card for card in view.rules.cards if all(card != face.card for face in view.faces))
        title = _("Which card did you lay for “{place}”?").format(
            place=narration.place(view, len(view.drawn)).name
        )
        self.app.push_screen(Browser(title, left, reversals=view.rules.reversals, take=lay))

    def export(self) -> None:
        if entry := self.sitting.save and self.profile.store.entry(self.sitting.save):
            ask_and_export(self, entry)
        else:
            self.tell(_("The reading cannot be exported"), bad=True)

    def begin_another(self) -> None:
        form, app = Form("tarot", self.controls.view.rules), self.app
        self.leave_for(lambda: app.push_screen(form))
