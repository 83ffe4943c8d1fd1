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
from tui.paint.rail import draw_rail
from tui.screens.page import Page
from tui.text.common_help import page_help
from tui.text.layout import Row, heading
from tui.widgets.felt_view import FeltView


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
        self._cloth = FeltView("violet")

    def body(self) -> list[Widget]:
        return [self._cloth]

    def help(self) -> list[Row]:
        return page_help([_("Each day has one card, which is yours alone and the same all day.")], {})

    def update(self) -> None:
        super().update()
        self._cloth.show(self._paint)

    def headline(self) -> tuple[str, str, str]:
        return _("Card of the day"), "", self._date.isoformat()

    def status(self) -> Row:
        return Row(_("It is yours until midnight. Where might you meet it today?"))

    def _paint(self, canvas: Canvas) -> None:
        parts = columns(draw_rail(canvas), 0, plain=canvas.look.plain)
        draw_large(canvas, parts.card, self._face)
        meaning = narration.meaning(self._face, parts.text.width)
        draw_text(canvas, parts, [heading(card_names.face_name(self._face)), *meaning])
