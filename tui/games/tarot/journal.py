"""The journal: every finished reading, to read again, add to, search, export or delete."""

import asyncio
from functools import partial

from textual import work
from textual.binding import Binding
from textual.containers import Vertical
from textual.geometry import Region
from textual.widget import Widget

from rules.tarot.view import View
from saves.problem import Problem
from saves.store import Entry
from tui.games.tarot import _, card_names, daily, help, journal_index, narration, ngettext, writing
from tui.games.tarot.browser import Browser
from tui.games.tarot.cards import LARGE, draw_card
from tui.games.tarot.choices import Choices, run_chosen
from tui.games.tarot.daily_page import DailyCard
from tui.games.tarot.decks_page import DecksPage
from tui.games.tarot.exporting import ask_and_export
from tui.games.tarot.layout import draw_spread
from tui.games.tarot.list_entries import paint_entry
from tui.games.tarot.plugin import PLUGIN
from tui.games.tarot.reading import draw_excerpt
from tui.games.tarot.real_deck import RealDeckForm
from tui.live.keys import Action
from tui.live.table import LiveTable
from tui.paint.canvas import Canvas
from tui.screens.form import Form
from tui.screens.opening import resume
from tui.screens.save_list import SaveList
from tui.text.language import N_
from tui.text.layout import Row, dotted, fold, heading, one_line
from tui.widgets.bars import Foot
from tui.widgets.canvas_view import CanvasView
from tui.widgets.long_list import LongList

# The readings that are loaded before the first paint: a page at 80x24. The rest follow in the background.
FIRST_PAGE = 10
# The share of the window's width in which the chosen reading lies.
PREVIEW = 0.44


class Journal(SaveList):
    BINDINGS = [
        Binding("o", "begin(False)", N_("New reading"), id="new"),
        Binding("l", "begin(True)", N_("Real deck"), id="lay"),
        Binding("c", "today", N_("Daily"), id="today"),
        Binding("b", "browse", N_("Browse"), id="cards"),
        Binding("p", "decks", N_("Decks"), id="decks"),
    ]
    TRANSLATE = _

    def __init__(self) -> None:
        super().__init__(Foot(buttons=True), "sideways")
        self._today, self._preview = CanvasView(id="today"), CanvasView("violet", id="preview")
        self._preview.styles.width = f"{PREVIEW:.0%}"
        self.list = LongList(self._paint_entry, rows=2)
        #: The one client whose readings are shown, if any.
        self.client = ""
        self._salt: str | Problem
        try:
            self._salt = daily.salt()
        except Problem as problem:
            self._salt = problem

    def body(self) -> list[Widget]:
        return [Vertical(self._today, self.list), self._preview]

    def help(self) -> list[Row]:
        return help.journal_help()

    def update(self) -> None:
        super().update()
        empty = (
            _("No reading matches.") if self.sought or self.client else _("Finished readings are kept here.")
        )
        self._today.show(self._paint_today, empty if self.whole and not self.entries else "")
        self._today.styles.height = None if self.entries else "1fr"
        self.list.styles.height = "1fr" if self.entries else 0
        self._preview.show(_paint_preview, self.current)

    def headline(self) -> tuple[str, str, str]:
        count = len(self.entries)
        total = ngettext("{count:,} reading", "{count:,} readings", count).format(count=count)
        return _("Tarot journal"), dotted(self.client, self.sought_words), total if self.whole else "…"

    def status(self) -> Row:
        if any(entry.game == "tarot" for entry in self.damaged):
            return Row(_("A damaged reading is left out here. It is listed under Saves."), "bad")
        return Row(one_line(str(self.current.facts["note"])), "dim") if self.current else Row()

    def buttons(self) -> list[Action]:
        about = _("Words of a question or a note, a client, a card, or a date such as 2026/12.")
        if not (entry := self.current):
            return self.list_keys(about)
        return [
            Action("enter", _("Read"), partial(resume, self, entry)),
            Action("n", _("Notes"), partial(self._write_notes, entry), "note"),
            Action("x", _("Export"), partial(ask_and_export, self, entry), "export"),
            Action("i", _("Client"), self._choose_client, "client"),
            *self.list_keys(about),
        ]

    def label(self, binding: Binding) -> str | None:
        return _("Show all") if binding.id == "back" and self.client else super().label(binding)

    def action_back(self) -> None:
        self._show_client("") if self.client and not self.sought else super().action_back()

    # The readings

    def first_page(self) -> list[Entry]:
        return journal_index.latest(self.profile.store, FIRST_PAGE)

    def sift(self, saves: list[Entry]) -> list[Entry]:
        return journal_index.readings(saves)

    def matching(self, entries: list[Entry], sought: str) -> list[Entry]:
        return journal_index.search(entries, sought)

    def narrowed(self, entries: list[Entry]) -> list[Entry]:
        client = fold(self.client)
        return (
            [entry for entry in entries if fold(journal_index.client(entry)) == client] if client else entries
        )

    def name_of(self, entry: Entry) -> str:
        return f"{journal_index.day(entry)} {journal_index.title(entry)}"

    def on_screen_resume(self) -> None:
        """A reading that has just been made is chosen at once, before any key can act on another."""
        known = {entry.id for entry in self.listed}
        for new in journal_index.latest(self.profile.store, 1):
            if new.id not in known:
                self.listed = journal_index.readings([new, *self.listed])
                self.client = self.client if self.narrowed([new]) else ""
                self.seek(None if self.matching([new], self.sought) else "", new)
        self._remember_today()

    @work(group="today")
    async def _remember_today(self) -> None:
        if isinstance(self._salt, str):
            await asyncio.to_thread(daily.remember_today, self._salt)

    @property
    def cursor(self) -> int:
        return self.list.cursor

    def fill(self, cursor: int) -> None:
        self.list.length, self.list.cursor = len(self.entries), cursor
        self.list.refresh()

    # What can be done

    def on_long_list_chosen(self) -> None:
        self.press("enter")

    def _choose_client(self) -> None:
        counts = journal_index.clients(self.listed)
        if not counts:
            self.tell(_("No reading has a client yet. Open one, and name its client under More."))
            return
        lines = [(Action("", _("Everyone"), partial(self._show_client, "")), str(len(self.listed)))]
        lines += [(Action("", name, partial(self._show_client, name)), str(n)) for name, n in counts.items()]
        mine = fold(journal_index.client(self.current) if self.current else "")
        first = next((at for at, name in enumerate(counts, 1) if fold(name) == mine), 0)
        self.app.push_screen(
            Choices(_("Client"), _("Whose readings shall be shown?"), lines, first), run_chosen
        )

    def _show_client(self, name: str) -> None:
        self.client = name
        self.seek(None)

    def action_begin(self, real_deck: bool) -> None:
        self.app.push_screen(RealDeckForm() if real_deck else Form("tarot"))

    def action_browse(self) -> None:
        self.app.push_screen(Browser(_("The deck")))

    def action_decks(self) -> None:
        self.app.push_screen(DecksPage())

    def action_today(self) -> None:
        if isinstance(self._salt, Problem):
            self.complain(_("The card of the day cannot be drawn"), self._salt)
        else:
            self.app.push_screen(DailyCard(self._salt))

    def _write_notes(self, entry: Entry) -> None:
        try:
            table = LiveTable[View](self.profile.store.open(entry), PLUGIN.is_news)
        except Problem as problem:
            self.complain(_("The reading cannot be opened"), problem)
        else:
            sheet = writing.notes(handle := table.handle(1), self._over_the_list)
            sheet.afterwards = handle.close
            self.app.push_screen(sheet)

    def _over_the_list(self) -> Region:
        size = self.app.size
        return Region(0, 1, size.width - int(size.width * PREVIEW), size.height - 4)

    # Painting

    def _paint_today(self, canvas: Canvas, empty: str) -> None:
        canvas.rule(1)
        if isinstance(self._salt, str):
            x = canvas.put(2, 0, narration.labelled(_("Today"), ""), canvas.tones.dim)
            end = canvas.put(x, 0, card_names.face_name(daily.today(self._salt)), canvas.tones.accent)
            canvas.on_click(Region(2, 0, end - 2, 1), self.action_today)
        canvas.notice(empty)

    def _paint_entry(self, canvas: Canvas, at: int, picked: bool) -> None:
        entry = self.entries[at]
        day, title = str(journal_index.day(entry)), journal_index.title(entry)
        cards = narration.pause().join(map(journal_index.marked, journal_index.faces(entry)))
        paint_entry(canvas, day, title, canvas.tones.accent, picked=picked, under=cards)


def _paint_preview(canvas: Canvas, entry: Entry | None) -> None:
    area = canvas.area.shrink((0, 2, 0, 2))
    if entry is None:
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
