"""One card with all that the reader has of it: their own words, and the readings in which it came."""

from collections.abc import Callable
from datetime import date
from functools import partial

from textual import work
from textual.binding import Binding
from textual.geometry import Region
from textual.widget import Widget

from rules.tarot.deck import CARDS, Card, Face
from rules.tarot.free_text import LONGEST_SENTENCE, objection
from saves.problem import Problem
from saves.store import Entry
from tui.games.tarot import (
    _,
    card_names,
    card_notes,
    daily,
    journal_index,
    narration,
    ngettext,
    refusals,
    writing,
)
from tui.games.tarot.card_notes import OwnWords
from tui.games.tarot.list_entries import paint_entry
from tui.games.tarot.reading import Columns, columns, draw_excerpt, draw_large, draw_text
from tui.live.keys import Action, pair
from tui.paint.canvas import Canvas
from tui.screens.dialogs import Ask
from tui.screens.opening import resume
from tui.screens.page import Page
from tui.text import messages
from tui.text.common_help import page_help
from tui.text.layout import Row, dotted, heading, one_line
from tui.widgets.bars import Foot
from tui.widgets.canvas_view import place
from tui.widgets.felt_view import FeltView
from tui.widgets.long_list import LongList
from tui.widgets.typing_ahead import OpensFields

_LIST_WIDTH = 38
_MOST_DAYS = 6


class CardBesideList(Page, OpensFields):
    """A list of dated entries, two rows each, and a large card with its text."""

    BINDINGS = [
        Binding("pageup", "scroll_text(-10)", show=False),
        Binding("pagedown", "scroll_text(10)", show=False),
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(Foot(buttons=True))
        self.cloth, self.list = FeltView("violet"), LongList(self._paint_entry, rows=2, cloth="violet")
        self.list.can_focus = False
        self.own_words = OwnWords()

    def entry(self, at: int) -> tuple[str, str, str]:
        """A date, what follows it, and the row under them."""
        raise NotImplementedError

    def show(self, face: Face, own: list[Row], entries: int, empty: str = "") -> None:
        parts = self._parts()
        self.cloth.show(_paint, face, parts, own, "" if entries else empty)
        place(self.list, parts.left.shrink((1, 1, 1, 0)), self.room.look("violet").felt.ground)
        self.list.length, self.list.display = entries, bool(entries)
        self.list.refresh()

    def write(self, title: str, text: str, keep: Callable[[str], object]) -> None:
        """In the list's place, so that the card and its meaning stay in sight."""

        def beside() -> Region:
            return Region(0, 1, self._parts().card.x - 1, self.app.size.height - 4)

        self.app.push_screen(writing.in_a_file(title, text, keep, beside))

    def body(self) -> list[Widget]:
        self.cloth.compose_add_child(self.list)
        return [self.cloth]

    def repeats(self, key: str) -> bool:
        return key in ("j", "k")

    def on_screen_resume(self) -> None:
        self.own_words = OwnWords()

    def on_long_list_chosen(self) -> None:
        self.press("enter")

    def action_move(self, by: int) -> None:
        self.list.cursor += by

    def action_scroll_text(self, lines: int) -> None:
        self.cloth.prose.scroll_relative(y=lines, animate=False, immediate=True)

    def _parts(self) -> Columns:
        area = Region(0, 0, self.app.size.width, self.app.size.height - 4)
        return columns(area, _LIST_WIDTH, plain=self.room.look("violet").plain)

    def _paint_entry(self, canvas: Canvas, at: int, picked: bool) -> None:
        day, title, under = self.entry(at)
        paint_entry(canvas, day, title, canvas.tones.accent, picked=picked, under=under)


def _paint(canvas: Canvas, face: Face, parts: Columns, own: list[Row], empty: str) -> None:
    if empty:
        draw_excerpt(canvas, parts.left.shrink((parts.card.y, 2, 1, 1)), [Row(empty, "dim")])
    draw_large(canvas, parts.card, face)
    draw_text(canvas, parts, card_notes.card_text(face, parts.text.width, own))


class CardPage(CardBesideList):
    def __init__(self, face: Face, *, at_a_table: bool = False) -> None:
        """From a table, the readings are only listed: one is open already."""
        super().__init__()
        self.face, self._at_a_table = face, at_a_table
        self._journal: list[Entry] | None = None
        self._readings: list[Entry] = []
        self._days: dict[Card, list[date]] = {}

    def headline(self) -> tuple[str, str, str]:
        count = len(self._readings)
        total = ngettext("{count:,} reading", "{count:,} readings", count).format(count=count)
        return card_names.card_name(self.face.card), "", "…" if self._journal is None else total

    def help(self) -> list[Row]:
        about = _(
            "What you write here is shown to you whenever this card comes up. "
            "It is in no export, and no guest sees it."
        )
        keys = {
            "w": _("Write your keywords for this way up."),
            "n": _("Write your notes on the card."),
            "tab": _("Other way up"),
            "← →": _("Card"),
            "↑ ↓ enter": _("Choose one of the readings in which it came, and open it."),
            "pgup pgdn": _("Scroll the text."),
        }
        return page_help([about], keys)

    def status(self) -> Row:
        return Row(
            one_line(str(self._readings[self.list.cursor].facts["note"])) if self._readings else "", "dim"
        )

    def buttons(self) -> list[Action]:
        opening = self._readings and not self._at_a_table
        return [
            *([Action("enter", _("Read"), self._open)] if opening else []),
            Action("w", _("Your keywords"), self._write_keywords, "keywords"),
            Action("n", _("Your notes"), self._write_note, "note"),
        ]

    def keys(self) -> list[Action]:
        turned = Face(self.face.card, not self.face.reversed)
        return [
            Action("tab shift+tab", _("Other way up"), partial(setattr, self, "face", turned)),
            *pair("left", "right", _("Card"), self._step),
        ]

    def update(self) -> None:
        self.list.length = len(self._readings)
        super().update()
        empty = (
            "" if self._journal is None else _("The readings in which this card comes will be listed here.")
        )
        own, days = self.own_words(self.face), self._days.get(self.face.card, [])
        if days:
            listed = narration.pause().join([*map(str, days[:_MOST_DAYS]), *"…" * (len(days) > _MOST_DAYS)])
            own = [*own, *[Row()] * bool(own), heading(_("Card of the day")), Row(listed)]
        self.show(self.face, own, len(self._readings), empty)

    def entry(self, at: int) -> tuple[str, str, str]:
        if at >= len(self._readings):  # Another card has just been chosen, and the list has yet to hear.
            return "", "", ""
        view = journal_index.outline(entry := self._readings[at])
        faces = enumerate(map(view.face_at, range(view.size)))
        where, face = next((where, face) for where, face in faces if face and face.card == self.face.card)
        under = dotted(narration.place(view, where).name, card_names.way_up(face))
        return str(journal_index.day(entry)), journal_index.title(entry), under

    def on_screen_resume(self) -> None:
        self._read_journal()

    @work(exclusive=True)
    async def _read_journal(self) -> None:
        try:
            self._journal = journal_index.readings(
                await self.off_screen("listing", self.profile.store.entries)
            )
        except Problem as problem:
            self.tell(messages.trouble(problem), bad=True)
        self._step(0)
        self._days = await self.off_screen("days", daily.by_card)

    def _step(self, by: int) -> None:
        self.face = Face(CARDS[(CARDS.index(self.face.card) + by) % len(CARDS)], self.face.reversed)
        self._readings = journal_index.holding(self._journal or [], self.face.card)
        self.list.cursor *= not by

    def _open(self) -> None:
        resume(self, self._readings[self.list.cursor])

    def _written(self) -> card_notes.CardNote | None:
        try:
            return card_notes.load(self.face.card)
        except Problem as problem:
            self.complain(_("Your notes on this card cannot be read"), problem)
            return None

    def _write_note(self) -> None:
        if written := self._written():
            self.write(_("Your notes"), written.note, partial(card_notes.keep_note, self.face.card))

    def _write_keywords(self) -> None:
        def keep(typed: str) -> str | None:
            if refusal := objection(typed, LONGEST_SENTENCE):
                return messages.refused(refusal, refusals.words)
            try:
                card_notes.keep_keywords(self.face, typed)
            except Problem as problem:
                return _("Not saved: {cause}").format(cause=messages.cause(problem))
            return None

        if written := self._written():
            title = narration.labelled(_("Your keywords"), card_names.face_name(self.face))
            kept = narration.pause().join(written.keywords(self.face))
            self.app.push_screen(
                Ask(title, _("Put commas between them."), kept, keep, keep=True, writes=True)
            )
