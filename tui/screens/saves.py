"""The list of saves: open, search, rename, delete and undo."""

import re
from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from rules.refusal import Refusal
from saves.names import bad_name, tidy
from saves.problem import Problem
from saves.store import Entry
from tui import catalogue, listing
from tui.catalogue import STORE
from tui.history.doors import history_keys
from tui.paint.canvas import Canvas
from tui.screens.dialogs import Ask
from tui.screens.shelf_page import ShelfPage
from tui.text import messages
from tui.text.language import _, ngettext
from tui.text.layout import Row, clip, dotted, fold, pad, width
from tui.widgets.actions import Action
from tui.widgets.painted import Painted

FIRST_PAGE = 20
LEAST_FOR_NAMES = 14


class SavesPage(ShelfPage):
    def __init__(self) -> None:
        super().__init__()
        # The widest name, and the widest standing.
        self._longest = 0, 0

    def body(self) -> list[Widget]:
        return [Painted(self._paint)]

    def headline(self) -> tuple[str, str, str]:
        count = len(self.entries)
        return (
            _("Saves"),
            self.sought_words,
            ngettext("{count} save", "{count} saves", count).format(count=count),
        )

    def prompt(self) -> Row:
        if not (entry := self.current):
            return Row()
        if entry.problem:
            return Row(listing.damage(entry.problem), "bad")
        return Row(f"{clip(entry.name, 40)} · {listing.standing(entry)}", "dim")

    def keys(self) -> list[Action]:
        actions = []
        if entry := self.current:
            actions += [
                Action("enter", _("Open"), partial(self.room.resume, entry)),
                *history_keys(self, lambda: entry),
                Action("r f2", _("Rename"), partial(self._ask_name, entry)),
                self.delete_key(entry),
            ]
        search = self.search_key(_("Search"), _("Part of a name, a game, or the word “practice”."))
        return [*actions, *self.undo_keys(), search, *super().keys()]

    def on_screen_resume(self) -> None:
        self.read_now(partial(STORE.entries, FIRST_PAGE))

    def sift(self, shelf: list[Entry]) -> list[Entry]:
        return [entry for entry in shelf if not entry.concluded]

    def was_read(self, shelf: list[Entry]) -> None:
        self._longest = (
            max((width(entry.name) for entry in self.listed), default=0),
            max((width(_stands(entry)) for entry in self.listed), default=0),
        )

    def matching(self, entries: list[Entry], sought: str) -> list[Entry]:
        def matches(entry: Entry) -> bool:
            mark = listing.mark(entry.practice, entry.daily)
            about = fold(f"{entry.name} {entry.game} {catalogue.title(entry.game)} {mark}")
            return all(word in about for word in wanted)

        wanted = fold(sought).split()
        return list(filter(matches, entries))

    def _ask_name(self, entry: Entry) -> None:
        def take(text: str) -> str | None:
            name = tidy(text)
            try:
                taken = name != entry.name and STORE.taken(name)
                if refusal := bad_name(name) or (Refusal("name-taken", (name,)) if taken else None):
                    return messages.refused(refusal)
                STORE.rename(entry, name)
            except Problem as problem:
                return messages.cause(problem)
            return None

        self.app.push_screen(Ask(_("Rename"), _("A new name for this save."), entry.name, take))

    def _paint(self, canvas: Canvas) -> None:
        tones = canvas.tones
        area = Region(2, 2, canvas.width - 4, canvas.height - 2)
        canvas.rule(0)
        if not self.entries:
            empty = _("No save matches.") if self.sought else _("No saves yet. Your first move makes one.")
            canvas.notice(empty)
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
            canvas.on_click(Region(area.x, y, area.width, 1), partial(self.touch, entry))
        self.scroll.draw_more(canvas, area, len(self.entries))


def _stands(entry: Entry) -> str:
    return dotted(listing.standing(entry), listing.mark(entry.practice, entry.daily))


SCREEN = SavesPage
