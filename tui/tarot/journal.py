"""The journal: every finished reading, to read again, add to, search, export or delete."""

from collections.abc import Callable
from functools import partial

from textual.containers import Horizontal
from textual.geometry import Region
from textual.widget import Widget

from rules.tarot import moves as m
from saves.problem import Problem
from saves.shelf import TRASH_DAYS, Entry
from tui import messages
from tui.catalogue import SHELF, Cloth
from tui.screens.dialogs import Ask, Dialog
from tui.screens.form import Form
from tui.screens.page import Page
from tui.screens.reader import Reader
from tui.table import Table
from tui.tarot import _, daily, help, keeping, names, narration, ngettext
from tui.tarot.browser import Browser
from tui.tarot.cards import LARGE, draw_card
from tui.tarot.exporting import ask_and_export
from tui.tarot.layout import draw_spread
from tui.tarot.reading import draw_excerpt
from tui.tarot.screen import TarotScreen
from tui.tarot.writing import Writing
from tui.text import Row, clip, heading, pad, width
from tui.widgets.actions import Action
from tui.widgets.canvas import Canvas
from tui.widgets.menu import Item, Scroll
from tui.widgets.painted import Painted
from tui.words import _ as shared_words

# The readings that are loaded before the first paint: a page at 80x24. The rest follow in the background.
FIRST_PAGE = 10


class RealDeckForm(Form):
    """The usual form, after which the table asks for the first card at once."""

    def __init__(self) -> None:
        super().__init__("tarot")

    def headline(self) -> tuple[str, str, str]:
        return super().headline()[0], _("laid with a real deck"), ""

    def items(self) -> list[Item]:
        """Without what matters only when the program shuffles."""
        needless = (help.rule_words("directions")[0], shared_words("Seed"))
        start, *rest = (item for item in super().items() if item.label not in needless)
        return [start._replace(about=_("Lay your cards first. Then name each in turn.")), *rest]

    def seated(self) -> None:
        if isinstance(table := self.app.screen, TarotScreen):
            table.call_later(table.enter_card)


class Journal(Page):
    FOOT = 3
    DEFAULT_CSS = "Journal #preview { width: 44%; }"

    def __init__(self) -> None:
        super().__init__()
        self.scroll = Scroll()
        self._all: list[Entry] = []
        self.entries: list[Entry] = []
        self._sought = ""
        self._whole = False
        self._damaged = 0
        self._deleted: list[Entry] = []
        self._salt: str | Problem
        try:
            self._salt = daily.salt()
        except Problem as problem:
            self._salt = problem

    @property
    def current(self) -> Entry | None:
        return self.entries[min(self.scroll.cursor, len(self.entries) - 1)] if self.entries else None

    def body(self) -> list[Widget]:
        return [Horizontal(Painted(self._paint_list), Painted(self._paint_preview, "felt", id="preview"))]

    def cloth(self) -> Cloth:
        return "violet"

    def headline(self) -> tuple[str, str, str]:
        count = len(self.entries)
        sought = _("matching “{text}”").format(text=self._sought) if self._sought else ""
        total = ngettext("{count:,} reading", "{count:,} readings", count).format(count=count)
        return _("Tarot journal"), sought, total if self._whole else "…"

    def prompt(self) -> Row:
        if self._damaged:
            return Row(_("A damaged reading is left out here. It is listed under Saves."), "bad")
        return Row(_one_line(str(self.current.facts["note"])), "dim") if self.current else Row()

    def buttons(self) -> list[Action]:
        actions = []
        if entry := self.current:
            actions += [
                Action("enter", _("Read"), partial(self.room.resume, entry)),
                Action("n", _("Notes"), partial(self._write_notes, entry)),
                Action("x", _("Export"), partial(ask_and_export, self, entry)),
                Action("d delete", _("Delete"), partial(self._confirm_delete, entry)),
            ]
        if self._all or not self._whole:
            actions.append(Action("/ f", _("Search"), self._ask_what))
        return [*actions, Action("u", _("Undo"), self._undo)] if self._deleted else actions

    def keys(self) -> list[Action]:
        push = self.app.push_screen
        return [
            *self.scroll.actions(len(self.entries)),
            Action("r", _("New reading"), lambda: push(Form("tarot"))),
            Action("l", _("Real deck"), lambda: push(RealDeckForm())),
            Action("c", _("Today's card"), self._show_daily),
            Action("b", _("All cards"), lambda: push(Browser(_("The deck")))),
            Action("? f1", shared_words("Help"), self._help),
            *(
                [Action("escape", _("Show all"), partial(self._search, ""))]
                if self._sought
                else super().keys()
            ),
        ]

    # Reading the shelf

    def on_mount(self) -> None:
        self._take(_listed(partial(keeping.latest, SHELF, FIRST_PAGE)), whole=False)

    def on_screen_resume(self) -> None:
        # After the paint, which would otherwise have to share the processor with it.
        self.call_after_refresh(self._reload)

    def _reload(self) -> None:
        self.in_background("journal", partial(_listed, SHELF.entries), partial(self._take, whole=True))

    def _take(self, found: tuple[list[Entry], int] | Problem, *, whole: bool) -> None:
        self._whole = whole
        if isinstance(found, Problem):
            self.tell(messages.trouble(found), bad=True)
        else:
            self._all, self._damaged = found
            self._search(self._sought)

    def _ask_what(self) -> None:
        about = _("Words of a question or a note, the name of a card, or a date such as 2027-01.")
        self.app.push_screen(Ask(_("Search"), about, self._sought, self._search))

    def _search(self, text: str) -> None:
        kept, self._sought = self.current, text.strip()
        self.entries = keeping.search(self._all, text)
        self._point_at(kept)

    def _point_at(self, wanted: Entry | None) -> None:
        ids = [entry.id for entry in self.entries]
        self.scroll.cursor = ids.index(wanted.id) if wanted and wanted.id in ids else 0

    # What can be done

    def _help(self) -> None:
        self.app.push_screen(Reader(_("Tarot journal"), shared_words("Help"), help.journal_help))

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

    def _confirm_delete(self, entry: Entry) -> None:
        title = _("Delete the reading of {date}?").format(date=f"{keeping.begun(entry):%Y-%m-%d}")
        text = _(
            "You can undo this until you leave the journal. The files stay in the trash for {days} days."
        )
        about = f"{clip(_title(entry), 72)}\n{text.format(days=TRASH_DAYS)}"
        self.app.push_screen(Dialog(title, about, [Action("y", _("Delete"), partial(self._delete, entry))]))

    def _delete(self, entry: Entry) -> None:
        try:
            SHELF.delete(entry)
        except Problem as problem:
            self.room.complain(_("The reading was not deleted"), problem)
            return
        self.drop_job("journal")  # A listing that is under way may still have it.
        self._deleted.append(entry)
        self._all = [other for other in self._all if other.id != entry.id]
        self.entries = [other for other in self.entries if other.id != entry.id]
        self.tell(_("Deleted. Press u to undo."))

    def _undo(self) -> None:
        try:
            SHELF.restore(self._deleted[-1])
        except Problem as problem:
            self.room.complain(_("The reading could not be brought back"), problem)
            return
        entry = self._deleted.pop()
        self._all = keeping.readings([*self._all, entry])
        self._search(self._sought)
        self._point_at(entry)
        self._reload()
        self.tell(_("The reading is back."))

    # Painting

    def _paint_list(self, canvas: Canvas) -> None:
        tones, area = canvas.tones, Region(1, 2, canvas.width - 3, (canvas.height - 2) // 2 * 2)
        canvas.put(0, 1, "─" * canvas.width, tones.line)
        if isinstance(self._salt, str):
            x = canvas.put(2, 0, _("{label}: {text}").format(label=_("Today"), text=""), tones.dim)
            canvas.put(x, 0, names.face_name(daily.today(self._salt)), tones.accent)
            canvas.on_click(Region(0, 0, canvas.width, 1), self._show_daily)
        if not self.entries and self._whole:
            empty = _("No reading matches.") if self._sought else _("Finished readings are kept here.")
            canvas.centre(canvas.width // 2, canvas.height // 2, empty, tones.dim)
        for row, at in enumerate(self.scroll.window(len(self.entries), area.height // 2)):
            entry, y, picked = self.entries[at], area.y + 2 * row, at == self.scroll.cursor
            date = f"{'▶' if picked else ' '}{keeping.begun(entry):%Y-%m-%d} "
            title = pad(clip(_title(entry), area.width - width(date)), area.width - width(date))
            if picked:
                canvas.lit(area.x, y, date + title)
            else:
                canvas.put(canvas.put(area.x, y, date, tones.accent), y, title)
            cards = narration.pause().join(names.card_name(face.card) for face in keeping.faces(entry))
            canvas.put(area.x + 3, y + 1, clip(cards, area.width - 3), tones.dim)
            click = partial(self.room.resume, entry) if picked else partial(self._point_at, entry)
            canvas.on_click(Region(area.x, y, area.width, 2), click)
        # A reading takes two rows, so half of the area's rows hold no further one.
        self.scroll.draw_more(canvas, area, len(self.entries) + area.height // 2)

    def _paint_preview(self, canvas: Canvas) -> None:
        area = canvas.area.shrink((0, 2, 0, 2))
        if not (entry := self.current):
            x, y = (canvas.width - LARGE.width) // 2, (canvas.height - LARGE.height) // 2
            draw_card(canvas, Region(x, y, *LARGE), None)
            return
        view = keeping.outline(entry)
        if area.height >= 30:
            area, words = area.shrink((1, 0, 1, 0)).split_horizontal(max(area.height * 3 // 5, 21))
            rows = [
                heading(names.spread(view.rules.spread).name),
                Row(view.question),
                Row(),
                Row(view.note, "dim"),
            ]
            draw_excerpt(canvas, words.shrink((1, 0, 0, 0)), rows)
        draw_spread(canvas, area, view, None, None)


def _listed(read: Callable[[], list[Entry]]) -> tuple[list[Entry], int] | Problem:
    """The finished readings, and how many tarot saves are damaged."""
    try:
        entries = read()
    except Problem as problem:
        return problem
    return keeping.readings(entries), sum(entry.game == "tarot" for entry in entries if entry.damage)


def _title(entry: Entry) -> str:
    return _one_line(str(entry.facts["question"])) or names.spread(str(entry.facts["spread"])).name


def _one_line(text: str) -> str:
    return " ".join(text.split())


SCREEN = Journal
