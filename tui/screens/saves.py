"""The list of saves: open, search, rename, delete and undo."""

import asyncio
import re
from functools import partial

from rich.text import Text
from textual import work
from textual.binding import Binding
from textual.coordinate import Coordinate
from textual.widget import Widget
from textual.widgets import DataTable

from rules.names import bad_name, tidy
from rules.refusal import Refusal
from saves.problem import Problem
from saves.store import Entry
from tui.live.keys import Action
from tui.screens.dialogs import Ask
from tui.screens.opening import open_history, resume
from tui.screens.save_list import SaveList
from tui.text import listing, messages
from tui.text.common_help import page_help
from tui.text.language import _, ngettext
from tui.text.layout import Row, clip, dotted, fold, safe, width
from tui.widgets.bars import Foot

FIRST_PAGE = 20
# A thousand rows would hold the screen up for a fifth of a second, so they go in this many at a time.
ROWS_AT_ONCE = 80
LEAST_FOR_NAMES = 14


class SaveTable(DataTable[Text]):
    BINDINGS = [
        Binding("k", "cursor_up", show=False),
        Binding("j", "cursor_down", show=False),
        Binding("home", "scroll_top", show=False),
        Binding("end", "scroll_bottom", show=False),
    ]

    def watch_cursor_coordinate(self, old: Coordinate, new: Coordinate) -> None:
        super().watch_cursor_coordinate(old, new)
        self.point(old.row, "")
        self.point(new.row, "▶")

    def point(self, row: int, sign: str) -> None:
        if self.is_valid_row_index(row):
            self.update_cell_at(Coordinate(row, 0), Text(sign))


class SavesPage(SaveList):
    def __init__(self) -> None:
        super().__init__(Foot(), "ruled")
        self.table = SaveTable(cursor_type="row", cell_padding=0)
        self._filled: tuple[list[Entry], int] = [], 0

    def body(self) -> list[Widget]:
        return [self.table]

    def headline(self) -> tuple[str, str, str]:
        count = len(self.entries)
        return (
            _("Saves"),
            self.sought_words,
            ngettext("{count} save", "{count} saves", count).format(count=count),
        )

    def status(self) -> Row:
        if not (entry := self.current):
            return Row(
                _("No save matches.") if self.sought else _("No saves yet. Your first move makes one.")
            )
        if entry.problem:
            return Row(
                listing.damage(entry.problem),
                "bad",
                right=_("Enter: repair") if self.profile.store.repairable(entry) else "",
            )
        return Row(f"{clip(entry.name, 40)} · {self.profile.games.standing(entry)}", "dim")

    def keys(self) -> list[Action]:
        shared = self.list_keys(_("Part of a name, a game, or the word “practice”."))
        if not (entry := self.current):
            return shared
        return [
            Action("enter", _("Open"), partial(resume, self, entry)),
            Action("y", _("Replay"), partial(open_history, self, entry, replay=True), "replay"),
            Action("t", _("Stats"), partial(open_history, self, entry, replay=False), "statistics"),
            Action("r f2", _("Rename"), partial(self._ask_name, entry), "rename"),
            *shared,
        ]

    def help(self) -> list[Row]:
        about = _("Every game that you have going. Finished readings are in the tarot journal.")
        keys = {
            "enter y t": _("Open the save, its replay, or its statistics."),
            "/": _("Part of a name, a game, or the word “practice”."),
            "r": _("A new name for this save."),
            "d u": _("Delete, and undo that."),
        }
        return page_help([about], keys)

    def first_page(self) -> list[Entry]:
        return self.profile.store.entries(FIRST_PAGE)

    def sift(self, saves: list[Entry]) -> list[Entry]:
        return [entry for entry in saves if not entry.concluded]

    def matching(self, entries: list[Entry], sought: str) -> list[Entry]:
        def matches(entry: Entry) -> bool:
            mark = listing.mark(entry.practice, entry.daily)
            about = fold(f"{entry.name} {entry.game} {self.profile.games.title(entry.game)} {mark}")
            return all(word in about for word in wanted)

        wanted = fold(sought).split()
        return list(filter(matches, entries))

    def on_resize(self) -> None:
        self.fill(self.cursor)

    def on_data_table_row_highlighted(self) -> None:
        self.redraw()

    def on_data_table_row_selected(self) -> None:
        if self.on_top:
            self.press("enter")

    def _ask_name(self, entry: Entry) -> None:
        store = self.profile.store

        def rename(text: str) -> str | None:
            name = tidy(text)
            try:
                taken = name != entry.name and store.taken(name)
                if refusal := bad_name(name) or (Refusal("name-taken", (name,)) if taken else None):
                    return messages.refused(refusal)
                store.rename(entry, name)
            except Problem as problem:
                return messages.cause(problem)
            return None

        self.app.push_screen(
            Ask(_("Rename"), _("A new name for this save."), entry.name, rename, writes=True)
        )

    # The table

    @property
    def cursor(self) -> int:
        return self.table.cursor_row

    def fill(self, cursor: int) -> None:
        if self._filled != (self.entries, self.app.size.width):
            self._filled, widths = (self.entries, self.app.size.width), self._widths()
            self.table.clear(columns=True)
            for title, cells in zip(
                ("", _("Game"), _("Name"), _("Where it stands"), _("Last played")), widths, strict=True
            ):
                self.table.add_column(Text(title), width=cells)
            self._add_rows(cursor + ROWS_AT_ONCE, widths)
            self._add_the_rest(widths)
        self.table.move_cursor(row=cursor)
        self.table.point(self.cursor, "▶")

    @work(exclusive=True, group="rows")
    async def _add_the_rest(self, widths: tuple[int, ...]) -> None:
        while self.table.row_count < len(self.entries):
            await asyncio.sleep(0.01)
            self._add_rows(ROWS_AT_ONCE, widths)

    def _add_rows(self, count: int, widths: tuple[int, ...]) -> None:
        """As Rich's Text, a name is never read as markup."""
        for entry in self.entries[self.table.row_count :][:count]:
            cells = (
                "",
                self.profile.games.title(entry.game),
                safe(entry.name),
                self._stands(entry),
                listing.last_played(entry),
            )
            texts = [clip(cell, room - 1) for cell, room in zip(cells, widths, strict=True)]
            texts[3] = re.sub(r"[\d,.]+…$", "…", texts[3])  # A number cut short would read as another.
            self.table.add_row(
                *(Text(text, self.room.look().room.bad if entry.damage else "") for text in texts)
            )

    def _widths(self) -> tuple[int, ...]:
        """Where a game stands gets its width first, as the status line repeats the name."""
        game = max(width(self.profile.games.title(name)) for name in self.profile.games) + 2
        shared = max(self.app.size.width, 80) - 4 - game - 14
        name = max(map(width, (_("Name"), *(entry.name for entry in self.listed))))
        stand = max(map(width, (_("Where it stands"), *map(self._stands, self.listed))))
        names = min(name + 2, max(shared - stand - 1, LEAST_FOR_NAMES))
        return 2, game, names, shared - names, 12

    def _stands(self, entry: Entry) -> str:
        return dotted(self.profile.games.standing(entry), listing.mark(entry.practice, entry.daily))
