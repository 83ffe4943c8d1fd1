"""The page of the card of the day, with the days before and their notes."""

import asyncio
from datetime import date
from functools import partial

from textual import work

from rules.tarot.deck import Face
from saves import clock
from saves.problem import Problem
from tui.games.tarot import _, card_names, daily, ngettext
from tui.games.tarot.card_page import CardBesideList, CardPage
from tui.live.keys import Action
from tui.text import messages
from tui.text.common_help import page_help
from tui.text.layout import Row, heading, one_line


class DailyCard(CardBesideList):
    def __init__(self, salt: str) -> None:
        super().__init__()
        self._salt, self._days, self._today = salt, daily.history(), clock.now().date()
        self._read: dict[date, tuple[Face, str | Problem]] = {}

    @property
    def day(self) -> date:
        return self._days[self.list.cursor]

    def help(self) -> list[Row]:
        about = [
            _("Each day has one card, which is yours alone and the same all day."),
            _("The days on which you looked at it are listed, each with its note."),
        ]
        keys = {
            "n": _("Write a note on that day."),
            "↑ ↓": _("Choose"),
            "enter": _("The card's own page, with your keywords and its readings."),
            "pgup pgdn": _("Scroll the text."),
        }
        return page_help(about, keys)

    def headline(self) -> tuple[str, str, str]:
        count = len(self._days)
        return (
            _("Card of the day"),
            str(self.day),
            ngettext("{count:,} day", "{count:,} days", count).format(count=count),
        )

    def status(self) -> Row:
        if isinstance(note := self._of(self.day)[1], Problem):
            return Row(messages.trouble(note), "bad")
        return Row(
            _("It is yours until midnight. Where might you meet it today?") * (self.day == self._today)
        )

    def buttons(self) -> list[Action]:
        page = partial(CardPage, self._of(self.day)[0])
        return [
            Action("n", _("Notes"), self._write_note, "note"),
            Action("enter", _("This card's page"), lambda: self.app.push_screen(page())),
        ]

    def update(self) -> None:
        super().update()
        face, note = self._of(self.day)
        noted = [heading(_("Notes")), Row(note.strip())] if isinstance(note, str) and note.strip() else []
        own = self.own_words(face)
        self.show(face, [*noted, *([Row()] if noted and own else []), *own], len(self._days))

    def entry(self, at: int) -> tuple[str, str, str]:
        face, note = self._of(self._days[at])
        return (
            str(self._days[at]),
            "▼ " * face.reversed + card_names.card_name(face.card),  # A cut name keeps its mark.
            one_line(note) if isinstance(note, str) else "?",
        )

    def on_mount(self) -> None:
        self.list.cursor = self._days.index(self._today) if self._today in self._days else 0
        self._remember()

    def on_screen_resume(self) -> None:
        self._read.clear()

    @work
    async def _remember(self) -> None:
        await asyncio.to_thread(daily.remember_today, self._salt)

    def _of(self, day: date) -> tuple[Face, str | Problem]:
        """Only the days in sight are ever read."""
        if day not in self._read:
            try:
                note: str | Problem = kept.note if (kept := daily.load(day)) else ""
            except Problem as problem:
                note = problem
            self._read[day] = daily.card_of(day, self._salt), note
        return self._read[day]

    def _write_note(self) -> None:
        self._read.clear()  # Another window may have written since.
        if isinstance(note := self._of(self.day)[1], Problem):
            self.complain(_("The note cannot be read"), note)
        else:
            self.write(str(self.day), note, partial(daily.keep_note, self.day, self._salt))
