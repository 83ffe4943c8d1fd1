"""Covers everything while the window is too small."""

from textual.app import ComposeResult
from textual.screen import ModalScreen
from textual.widgets import Label

from tui.text.language import _
from tui.widgets.room_app import SMALLEST, room_of


class TooSmall(ModalScreen[None], inherit_bindings=False):
    def compose(self) -> ComposeResult:
        yield Label(markup=False)

    def on_resize(self) -> None:
        text = _("Make the window at least {needed}. It is {size} now.")
        self.query_one(Label).update(
            text.format(needed="{}x{}".format(*SMALLEST), size="{}x{}".format(*self.app.size))
        )
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        if room_of(self).roomy and self.app.screen is self:
            self.dismiss()
