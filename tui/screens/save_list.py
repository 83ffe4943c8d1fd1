"""A list of saves to move through, search, delete from and undo: the saves themselves, or the journal."""

import asyncio
from collections.abc import Callable
from functools import partial

from textual import work
from textual.binding import Binding

from rules.names import tidy
from saves.problem import Problem
from saves.store import TRASH_DAYS, Entry
from tui.live.keys import Action
from tui.screens.dialogs import Ask, Dialog
from tui.screens.page import Page
from tui.text import messages
from tui.text.language import _
from tui.text.layout import clip
from tui.widgets.bars import Foot
from tui.widgets.typing_ahead import OpensFields


class SaveList(Page, OpensFields):
    """It shows a first page at once. All the others are read behind it."""

    def __init__(self, foot: Foot, classes: str) -> None:
        super().__init__(foot, classes)
        #: The saves that belong here, those of them that match what is sought, and any that are damaged.
        self.listed: list[Entry] = []
        self.entries: list[Entry] = []
        self.damaged: list[Entry] = []
        self.sought = ""
        #: Whether every save has been read.
        self.whole = False
        # Each with the place that it had in `listed`.
        self._deleted: list[tuple[int, Entry]] = []

    # What a page fills in

    def first_page(self) -> list[Entry]:
        raise NotImplementedError

    def sift(self, saves: list[Entry]) -> list[Entry]:
        """The saves that belong here, in order. It may run on a thread."""
        raise NotImplementedError

    def matching(self, entries: list[Entry], sought: str) -> list[Entry]:
        raise NotImplementedError

    @property
    def cursor(self) -> int:
        raise NotImplementedError

    def fill(self, cursor: int) -> None:
        """Puts `entries` into the page's own list."""
        raise NotImplementedError

    def name_of(self, entry: Entry) -> str:
        return entry.name

    def narrowed(self, entries: list[Entry]) -> list[Entry]:
        """Those that pass a filter of the page's own."""
        return entries

    # What a page may use

    @property
    def current(self) -> Entry | None:
        return self.entries[min(self.cursor, len(self.entries) - 1)] if self.entries else None

    @property
    def sought_words(self) -> str:
        return _("matching “{text}”").format(text=self.sought) if self.sought else ""

    def list_keys(self, about_search: str) -> list[Action]:
        def search() -> None:
            self.app.push_screen(Ask(_("Search"), about_search, self.sought), self.seek)

        entry = self.current
        keys = (
            [Action("d delete", _("Delete"), partial(self._confirm_delete, entry), "delete")] if entry else []
        )
        if self._deleted:
            keys.append(Action("u", _("Undo"), partial(self.call_next, self._undo), "undo"))
        if self.listed or not self.whole:
            # During a search, the longer label of Escape needs the room.
            keys.append(Action("/ f", None if self.sought else _("Search"), search, "search"))
        return keys

    def label(self, binding: Binding) -> str | None:
        return _("Show all") if binding.id == "back" and self.sought else super().label(binding)

    def action_back(self) -> None:
        self.seek("") if self.sought else super().action_back()

    # Reading and searching

    def on_mount(self) -> None:
        self._take(self._read(self.first_page), whole=False)

    def on_screen_resume(self) -> None:
        # After the paint, which would otherwise have to share the processor with it.
        self.call_after_refresh(self.read_all)

    @work(exclusive=True, group="listing")
    async def read_all(self) -> None:
        self._take(
            await self.off_screen("listing", partial(self._read, self.profile.store.entries)), whole=True
        )

    def _read(self, read: Callable[[], list[Entry]]) -> tuple[list[Entry], list[Entry]] | Problem:
        try:
            saves = read()
        except Problem as problem:
            return problem
        return self.sift(saves), [entry for entry in saves if entry.damage]

    def _take(self, found: tuple[list[Entry], list[Entry]] | Problem, *, whole: bool) -> None:
        self.whole = whole
        if isinstance(found, Problem):
            self.tell(messages.trouble(found), bad=True)
        else:
            self.listed, self.damaged = found
            self.seek(None)

    def seek(self, text: str | None, goal: Entry | None = None) -> None:
        """Lists what matches this text, or the last one. The cursor stays with its save."""
        goal, cursor = goal or self.current, self.cursor
        if text is not None and tidy(text) != self.sought:
            self.sought, cursor = tidy(text), 0
        entries = self.narrowed(self.listed)
        self.entries = self.matching(entries, self.sought) if self.sought else entries
        self.fill(_place(goal, self.entries, cursor) if goal else cursor)
        self.redraw()

    # Deleting

    def _confirm_delete(self, entry: Entry) -> None:
        def answered(yes: str | None) -> None:
            if yes:
                self.call_next(self._delete, entry)

        title = _("Delete “{name}”?").format(name=clip(self.name_of(entry), 60))
        text = _("You can undo this until you leave the list. The files stay in the trash for {days} days.")
        self.app.push_screen(Dialog(title, text.format(days=TRASH_DAYS), {"y": _("Delete")}), answered)

    async def _delete(self, entry: Entry) -> None:
        try:
            await asyncio.to_thread(self.profile.store.delete, entry)
        except Problem as problem:
            self.complain(_("The save was not deleted"), problem)
            return
        self._deleted.append((_place(entry, self.listed, 0), entry))
        self.listed = [other for other in self.listed if other.id != entry.id]
        self.seek(None)
        self.read_all()  # A listing that is under way may still have it.
        self.tell(_("Deleted “{name}”. Press u to undo.").format(name=clip(self.name_of(entry), 40)))

    async def _undo(self) -> None:
        place, entry = self._deleted[-1]
        try:
            await asyncio.to_thread(self.profile.store.restore, entry)
        except Problem as problem:
            self.complain(_("The save could not be brought back"), problem)
            return
        self._deleted.pop()
        self.listed = [*self.listed[:place], entry, *self.listed[place:]]
        self.seek(None, entry)
        self.read_all()
        self.tell(_("“{name}” is back.").format(name=clip(self.name_of(entry), 40)))


def _place(wanted: Entry, entries: list[Entry], otherwise: int) -> int:
    return next((place for place, entry in enumerate(entries) if entry.id == wanted.id), otherwise)
