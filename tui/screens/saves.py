"""The list of saves: open, filter, rename, delete and undo."""

import re
from functools import partial
from unicodedata import normalize

from textual.geometry import Region
from textual.widget import Widget

from rules.refusal import Refusal
from saves.names import bad_name, tidy
from saves.problem import Problem
from saves.shelf import TRASH_DAYS, Entry
from tui import catalogue, listing, messages
from tui.catalogue import SHELF
from tui.history.doors import history_keys
from tui.screens.dialogs import Ask, Dialog
from tui.screens.page import Page
from tui.text import Row, clip, pad, width
from tui.widgets.actions import Action
from tui.widgets.canvas import Canvas
from tui.widgets.menu import Scroll
from tui.widgets.painted import Painted
from tui.words import _, ngettext

FIRST_PAGE = 20
LEAST_FOR_NAMES = 14


class SavesPage(Page):
    def __init__(self) -> None:
        super().__init__()
        self.scroll = Scroll()
        self._all: list[Entry] = []
        self.entries: list[Entry] = []
        self._filter = ""
        # The widest name, and the widest standing.
        self._longest = 0, 0
        self._deleted: list[Entry] = []

    @property
    def current(self) -> Entry | None:
        return self.entries[min(self.scroll.cursor, len(self.entries) - 1)] if self.entries else None

    def body(self) -> list[Widget]:
        return [Painted(self._paint)]

    def headline(self) -> tuple[str, str, str]:
        count = len(self.entries)
        shown = _("matching “{text}”").format(text=self._filter) if self._filter else ""
        return _("Saves"), shown, ngettext("{count} save", "{count} saves", count).format(count=count)

    def prompt(self) -> Row:
        if not (entry := self.current):
            return Row()
        if entry.problem:
            return Row(listing.damage(entry.problem), "bad")
        return Row(f"{clip(entry.name, 40)} · {listing.standing(entry)}", "dim")

    def keys(self) -> list[Action]:
        actions = self.scroll.actions(len(self.entries))
        if entry := self.current:
            actions += [
                Action("enter", _("Open"), partial(self.room.resume, entry)),
                *history_keys(self, lambda: entry),
                Action("r f2", _("Rename"), partial(self._ask_name, entry)),
                Action("d delete", _("Delete"), partial(self._confirm_delete, entry)),
            ]
        if self._deleted:
            actions.append(Action("u", _("Undo"), self._undo))
        actions.append(Action("/ f", _("Filter"), self._ask_filter))
        if self._filter:
            return [*actions, Action("escape", _("Show all"), partial(self._set_filter, ""))]
        return [*actions, *super().keys()]

    def on_screen_resume(self) -> None:
        self._reload()

    def _reload(self) -> None:
        self._take(self._read(FIRST_PAGE))
        self.in_background("shelf", partial(self._read, None), self._take)

    def _read(self, most: int | None) -> list[Entry] | Problem:
        try:
            return SHELF.entries(most)
        except Problem as problem:
            return problem

    def _take(self, found: list[Entry] | Problem) -> None:
        if isinstance(found, Problem):
            self.tell(messages.trouble(found), bad=True)
        else:
            self._all = [entry for entry in found if not entry.facts.get("shelved")]
            self._longest = (
                max((width(entry.name) for entry in self._all), default=0),
                max((width(_stands(entry)) for entry in self._all), default=0),
            )
            self._set_filter(self._filter)

    def _ask_filter(self) -> None:
        about = _("Part of a name, a game, or the word “practice”.")
        self.app.push_screen(Ask(_("Filter"), about, self._filter, self._set_filter))

    def _set_filter(self, text: str) -> None:
        def matches(entry: Entry) -> bool:
            about = (
                entry.name,
                entry.game,
                catalogue.title(entry.game),
                listing.mark(entry.practice, entry.daily),
            )
            return all(word in _folded(" ".join(about)) for word in wanted)

        kept = self.current
        if tidy(text) != self._filter:
            self._filter, self.scroll.cursor = tidy(text), 0
        wanted = _folded(self._filter).split()
        self.entries = [entry for entry in self._all if matches(entry)] if wanted else self._all
        self._point_at(kept)

    def _point_at(self, wanted: Entry | None) -> None:
        ids = [entry.id for entry in self.entries]
        if wanted and wanted.id in ids:
            self.scroll.cursor = ids.index(wanted.id)

    def _ask_name(self, entry: Entry) -> None:
        def take(text: str) -> str | None:
            name = tidy(text)
            try:
                taken = name != entry.name and SHELF.taken(name)
                if refusal := bad_name(name) or (Refusal("name-taken", (name,)) if taken else None):
                    return messages.refused(refusal)
                SHELF.rename(entry, name)
            except Problem as problem:
                return messages.cause(problem)
            return None

        self.app.push_screen(Ask(_("Rename"), _("A new name for this save."), entry.name, take))

    def _confirm_delete(self, entry: Entry) -> None:
        title = _("Delete “{name}”?").format(name=clip(entry.name, 50))
        text = _("You can undo this until you leave the list. The files stay in the trash for {days} days.")
        answer = Action("y", _("Delete"), partial(self._delete, entry))
        self.app.push_screen(Dialog(title, text.format(days=TRASH_DAYS), [answer]))

    def _delete(self, entry: Entry) -> None:
        try:
            SHELF.delete(entry)
        except Problem as problem:
            self.room.complain(_("The save was not deleted"), problem)
        else:
            self._deleted.append(entry)
            self.tell(_("Deleted “{name}”. Press u to undo.").format(name=clip(entry.name, 40)))

    def _undo(self) -> None:
        try:
            SHELF.restore(self._deleted[-1])
        except Problem as problem:
            self.room.complain(_("The save could not be brought back"), problem)
        else:
            back = self._deleted.pop()
            self._reload()
            self._point_at(back)
            self.tell(_("“{name}” is back.").format(name=clip(back.name, 40)))

    def _paint(self, canvas: Canvas) -> None:
        tones = canvas.tones
        area = Region(2, 2, canvas.width - 4, canvas.height - 2)
        canvas.put(0, 0, "─" * canvas.width, tones.line)
        if not self.entries:
            empty = _("No save matches.") if self._filter else _("No saves yet. Your first move makes one.")
            canvas.centre(canvas.width // 2, canvas.height // 2, empty, tones.dim)
            return
        game = max(width(catalogue.title(name)) for name in catalogue.GAMES) + 2
        # Where a game stands gets its width first, as the line of news repeats the name.
        shared, (name, stand) = area.width - game - 14, self._longest
        names = min(
            max(name, width(_("Name"))) + 2,
            max(shared - max(stand, width(_("Where it stands"))) - 1, LEAST_FOR_NAMES),
        )
        widths = (2, game, names, shared - names, 12)

        def line(*cells: str) -> str:
            return "".join(pad(clip(cell, room - 1), room) for cell, room in zip(cells, widths, strict=True))

        canvas.put(
            area.x, 1, line("", _("Game"), _("Name"), _("Where it stands"), _("Last played")), tones.dim
        )
        for y, place in enumerate(self.scroll.window(len(self.entries), area.height), area.y):
            entry, picked = self.entries[place], place == self.scroll.cursor
            # A number is never cut short, since it would read as another.
            stands = re.sub(r"[\d,.]+…$", "…", clip(_stands(entry), widths[3] - 1))
            text = line(
                "▶" * picked, catalogue.title(entry.game), entry.name, stands, listing.last_played(entry)
            )
            if picked:
                canvas.lit(area.x, y, text)
            else:
                canvas.put(area.x, y, text, tones.bad if entry.damage else tones.ink)
            click = (
                partial(self.room.resume, entry) if picked else partial(setattr, self.scroll, "cursor", place)
            )
            canvas.on_click(Region(area.x, y, area.width, 1), click)
        self.scroll.draw_more(canvas, area, len(self.entries))


def _stands(entry: Entry) -> str:
    return " · ".join(filter(None, (listing.standing(entry), listing.mark(entry.practice, entry.daily))))


def _folded(text: str) -> str:
    """So that a filter typed in capitals, or on a Chinese keyboard, finds the same saves."""
    return normalize("NFKC", text).casefold()


SCREEN = SavesPage
