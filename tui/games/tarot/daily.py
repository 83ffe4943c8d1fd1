"""The card of the day."""

import secrets

from msgspec import Struct
from textual.widget import Widget

from rules.tarot.daily import card_of_the_day
from rules.tarot.deck import Face
from saves import clock, notebook
from tui.games.tarot import _, card_names, narration
from tui.games.tarot.reading import columns, draw_large, draw_text
from tui.paint.canvas import Canvas
from tui.paint.look import Cloth
from tui.screens.page import Page
from tui.text.layout import Row, heading
from tui.widgets.felt import draw_rail
from tui.widgets.painted import Painted


class Personal(Struct, frozen=True):
    salt: str


def salt() -> str:
    """Made once. Raises a Problem if it cannot be kept, for then the card would not last the day."""
    personal = notebook.load("tarot", Personal) or notebook.update(
        "tarot", Personal, lambda kept: kept or Personal(secrets.token_hex(16))
    )
    return personal.salt


def today(salt: str) -> Face:
    return card_of_the_day(clock.now().date().isoformat(), salt)


class DailyCard(Page):
    def __init__(self, salt: str) -> None:
        super().__init__()
        self._face, self._date = today(salt), clock.now().date()

    def body(self) -> list[Widget]:
        return [Painted(self._paint, "felt")]

    def cloth(self) -> Cloth:
        return "violet"

    def headline(self) -> tuple[str, str, str]:
        return _("Card of the day"), "", self._date.isoformat()

    def prompt(self) -> Row:
        return Row(_("It is yours until midnight. Where might you meet it today?"))

    def _paint(self, canvas: Canvas) -> None:
        parts = columns(draw_rail(canvas), 0, plain=canvas.look.plain)
        draw_large(canvas, parts.card, self._face)
        meaning = narration.meaning(self._face, parts.text.width)
        draw_text(canvas, parts, [heading(card_names.face_name(self._face)), *meaning])
