"""The journal: every finished reading, to read again, add to, search, export or delete."""

from functools import partial

from textual.containers import Horizontal
from textual.geometry import Region
from textual.widget import Widget

from rules.tarot import moves as m
from saves.problem import Problem
from saves.store import Entry
from tui.catalogue import STORE
from tui.games.tarot import _, card_names, daily, help, journal_index, narration, ngettext
from tui.games.tarot.browser import Browser
from tui.games.tarot.cards import LARGE, draw_card
from tui.games.tarot.exporting import ask_and_export
from tui.games.tarot.layout import draw_spread
from tui.games.tarot.reading import draw_excerpt
from tui.games.tarot.real_deck import RealDeckForm
from tui.games.tarot.writing import Writing
from tui.paint.canvas import Canvas
from tui.paint.look import Cloth
from tui.screens.form import Form
from tui.screens.reader import help_key
from tui.screens.shelf_page import ShelfPage
from tui.table import Table
from tui.text.layout import Row, clip, heading, one_line, pad, width
from tui.widgets.actions import Action
from tui.widgets.painted import Painted

# The readings that are loaded before the first paint: a page at 80x24. The rest follow in the background.
FIRST_PAGE = 10


class Journal(ShelfPage):
    FOOT = 3
    DEFAULT_CSS = "Journal #preview { width: 44%; }"

    def __init__(self) -> None:
        super().__init__()
        self._damaged = 0
        self._salt: str | Problem
        try:
            self._salt = daily.salt()
        except Problem as problem:
            self._salt = problem

    def body(self) -> list[Widget]:
        return [Horizontal(Painted(self._paint_list), Painted(self._paint_preview, "felt", id="preview"))]

    def cloth(self) -> Cloth:
        return "violet"

    def headline(self) -> tuple[str, str, str]:
        count = len(self.entries)
        total = ngettext("{count:,} reading", "{count:,} readings", count).format(count=count)
        return _("Tarot journal"), self.sought_words, total if self.whole else "…"

    def prompt(self) -> Row:
        if self._damaged:
            return Row(_("A damaged reading is left out here. It is listed under Saves."), "bad")
        return Row(one_line(str(self.current.facts["note"])), "dim") if self.current else Row()

    def buttons(self) -> list[Action]:
        actions = []
        if entry := self.current:
            actions += [
                Action("enter", _("Read"), partial(self.room.resume, entry)),
                Action("n", _("Notes"), partial(self._write_notes, entry)),
                Action("x", _("Export"), partial(ask_and_export, self, entry)),
                self.delete_key(entry),
            ]
        if self.listed or not self.whole:
            about = _("Words of a question or a note, the name of a card, or a date such as 2027-01.")
            actions.append(self.search_key(_("Search"), about))
        return [*actions, *self.undo_keys()]

    def keys(self) -> list[Action]:
        push = self.app.push_screen
        return [
            Action("o", _("New reading"), lambda: push(Form("tarot"))),
            Action("l", _("Real deck"), lambda: push(RealDeckForm())),
            Action("c", _("Today's card"), self._show_daily),
            Action("b", _("All cards"), lambda: push(Browser(_("The deck")))),
            help_key(self, _("Tarot journal"), help.journal_help),
            *super().keys(),
        ]

    # Reading the shelf

    def on_mount(self) -> None:
        self.read_now(partial(journal_index.latest, STORE, FIRST_PAGE))

    def sift(self, shelf: list[Entry]) -> list[Entry]:
        return journal_index.readings(shelf)

    def was_read(self, shelf: list[Entry]) -> None:
        self._damaged = sum(entry.game == "tarot" for entry in shelf if entry.damage)

    def matching(self, entries: list[Entry], sought: str) -> list[Entry]:
        return journal_index.search(entries, sought)

    def name_of(self, entry: Entry) -> str:
        return f"{journal_index.begun(entry):%Y-%m-%d} {_title(entry)}"

    # What can be done

    def _show_daily(self) -> None:
        if isinstance(self._salt, Problem):
            self.room.complain(_("The card of the day cannot be drawn"), self._salt)
        else:
            self.app.push_screen(daily.DailyCard(self._salt))

    def _write_notes(self, entry: Entry) -> None:
        try:
            table = Table.resume(entry)
        except Problem as problem:
            self.room.complain(_("The reading cannot be opened"), problem)
        else:
            self.app.push_screen(Writing(table, m.Note, table.close))

    # Painting

    def _paint_list(self, canvas: Canvas) -> None:
        tones, area = canvas.tones, Region(1, 2, canvas.width - 3, (canvas.height - 2) // 2 * 2)
        canvas.rule(1)
        if isinstance(self._salt, str):
            x = canvas.put(2, 0, _("{label}: {text}").format(label=_("Today"), text=""), tones.dim)
            canvas.put(x, 0, card_names.face_name(daily.today(self._salt)), tones.accent)
            canvas.on_click(Region(0, 0, canvas.width, 1), self._show_daily)
        if not self.entries and self.whole:
            empty = _("No reading matches.") if self.sought else _("Finished readings are kept here.")
            canvas.notice(empty)
        for row, at in enumerate(self.scroll.window(len(self.entries), area.height // 2)):
            entry, y, picked = self.entries[at], area.y + 2 * row, at == self.scroll.cursor
            date = f"{'▶' if picked else ' '}{journal_index.begun(entry):%Y-%m-%d} "
            title = pad(clip(_title(entry), area.width - width(date)), area.width - width(date))
            if picked:
                canvas.lit(area.x, y, date + title)
            else:
                canvas.put(canvas.put(area.x, y, date, tones.accent), y, title)
            cards = narration.pause().join(
                card_names.card_name(face.card) for face in journal_index.faces(entry)
            )
            canvas.put(area.x + 3, y + 1, clip(cards, area.width - 3), tones.dim)
            canvas.on_click(Region(area.x, y, area.width, 2), partial(self.touch, entry))
        # A reading takes two rows, so half of the area's rows hold no further one.
        self.scroll.draw_more(canvas, area, len(self.entries) + area.height // 2)

    def _paint_preview(self, canvas: Canvas) -> None:
        area = canvas.area.shrink((0, 2, 0, 2))
        if not (entry := self.current):
            x, y = (canvas.width - LARGE.width) // 2, (canvas.height - LARGE.height) // 2
            draw_card(canvas, Region(x, y, *LARGE), None)
            return
        view = journal_index.outline(entry)
        if area.height >= 30:
            area, words = area.shrink((1, 0, 1, 0)).split_horizontal(max(area.height * 3 // 5, 21))
            rows = [
                heading(card_names.spread(view.rules.spread).name),
                Row(view.question),
                Row(),
                Row(view.note, "dim"),
            ]
            draw_excerpt(canvas, words.shrink((1, 0, 0, 0)), rows)
        draw_spread(canvas, area, view, None, None)


def _title(entry: Entry) -> str:
    return one_line(str(entry.facts["question"])) or card_names.spread(str(entry.facts["spread"])).name


SCREEN = Journal
