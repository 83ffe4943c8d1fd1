"""A list of saves to move through, search, delete from and undo: the saves themselves, or the journal."""

from collections.abc import Callable
from functools import partial

from saves.names import tidy
from saves.problem import Problem
from saves.store import TRASH_DAYS, Entry
from tui.catalogue import STORE
from tui.listing import or_problem
from tui.screens.dialogs import Ask, Dialog
from tui.screens.page import Page
from tui.text import messages
from tui.text.language import _
from tui.text.layout import clip
from tui.widgets.actions import Action
from tui.widgets.menu import Scroll

Read = Callable[[], list[Entry]]


class ShelfPage(Page):
    """A page shows what it can read quickly, with `read_now`. The whole shelf follows in the background."""

    def __init__(self) -> None:
        super().__init__()
        self.scroll = Scroll()
        #: The saves that belong here, and those of them that match what is sought.
        self.listed: list[Entry] = []
        self.entries: list[Entry] = []
        self.sought = ""
        #: Whether the whole shelf has been read.
        self.whole = False
        # Each with the place that it had in `listed`.
        self._deleted: list[tuple[int, Entry]] = []

    # What a page fills in

    def sift(self, shelf: list[Entry]) -> list[Entry]:
        """The saves that belong here, in order. It may run off the screen's thread."""
        raise NotImplementedError

    def matching(self, entries: list[Entry], sought: str) -> list[Entry]:
        raise NotImplementedError

    def name_of(self, entry: Entry) -> str:
        return entry.name

    def was_read(self, shelf: list[Entry]) -> None:
        """Called with all the saves that were read, once `listed` holds those that belong here."""

    # What a page may use

    @property
    def current(self) -> Entry | None:
        return self.entries[min(self.scroll.cursor, len(self.entries) - 1)] if self.entries else None

    @property
    def sought_words(self) -> str:
        return _("matching “{text}”").format(text=self.sought) if self.sought else ""

    def read_now(self, read: Read) -> None:
        self._take(self._read(read), whole=False)

    def search_key(self, label: str, about: str) -> Action:
        return Action("/ f", label, lambda: self.app.push_screen(Ask(label, about, self.sought, self._seek)))

    def delete_key(self, entry: Entry) -> Action:
        return Action("d delete", _("Delete"), partial(self._confirm_delete, entry))

    def undo_keys(self) -> list[Action]:
        return [Action("u", _("Undo"), self._undo)] if self._deleted else []

    def touch(self, entry: Entry) -> None:
        """One click picks a save, and another opens it."""
        if entry == self.current:
            self.room.resume(entry)
        else:
            self._point_at(entry)

    def keys(self) -> list[Action]:
        back = [Action("escape", _("Show all"), partial(self._seek, ""))] if self.sought else super().keys()
        return [*self.scroll.actions(len(self.entries)), *back]

    # Reading and searching

    def on_screen_resume(self) -> None:
        # After the paint, which would otherwise have to share the processor with it.
        self.call_after_refresh(self._read_all)

    def _read_all(self) -> None:
        self.in_background("shelf", partial(self._read, STORE.entries), partial(self._take, whole=True))

    def _read(self, read: Read) -> tuple[list[Entry], list[Entry]] | Problem:
        shelf = or_problem(read)
        return shelf if isinstance(shelf, Problem) else (shelf, self.sift(shelf))

    def _take(self, found: tuple[list[Entry], list[Entry]] | Problem, *, whole: bool) -> None:
        self.whole = whole
        if isinstance(found, Problem):
            self.tell(messages.trouble(found), bad=True)
        else:
            shelf, self.listed = found
            self.was_read(shelf)
            self._seek(self.sought)

    def _seek(self, text: str) -> None:
        kept = self.current
        if tidy(text) != self.sought:
            self.sought, self.scroll.cursor = tidy(text), 0
        self.entries = self.matching(self.listed, self.sought) if self.sought else self.listed
        if kept:
            self._point_at(kept)

    def _point_at(self, entry: Entry) -> None:
        self.scroll.cursor = _place(entry, self.entries, self.scroll.cursor)

    # Deleting

    def _confirm_delete(self, entry: Entry) -> None:
        title = _("Delete “{name}”?").format(name=clip(self.name_of(entry), 60))
        text = _("You can undo this until you leave the list. The files stay in the trash for {days} days.")
        answer = Action("y", _("Delete"), partial(self._delete, entry))
        self.app.push_screen(Dialog(title, text.format(days=TRASH_DAYS), [answer]))

    def _delete(self, entry: Entry) -> None:
        try:
            STORE.delete(entry)
        except Problem as problem:
            self.room.complain(_("The save was not deleted"), problem)
            return
        self.drop_job("shelf")  # A listing that is under way may still have it.
        self._deleted.append((_place(entry, self.listed, 0), entry))
        self.listed = [other for other in self.listed if other.id != entry.id]
        self._seek(self.sought)
        self.tell(_("Deleted “{name}”. Press u to undo.").format(name=clip(self.name_of(entry), 40)))

    def _undo(self) -> None:
        place, entry = self._deleted[-1]
        try:
            STORE.restore(entry)
        except Problem as problem:
            self.room.complain(_("The save could not be brought back"), problem)
            return
        self._deleted.pop()
        self.listed = [*self.listed[:place], entry, *self.listed[place:]]
        self._seek(self.sought)
        self._point_at(entry)
        self._read_all()
        self.tell(_("“{name}” is back.").format(name=clip(self.name_of(entry), 40)))


def _place(wanted: Entry, entries: list[Entry], otherwise: int) -> int:
    return next((place for place, entry in enumerate(entries) if entry.id == wanted.id), otherwise)
