"""The card of the day, with a note for each day and the days before."""

import asyncio
import secrets
from contextlib import suppress
from datetime import date
from functools import partial

from msgspec import Struct
from textual import work

from rules.tarot.daily import card_of_the_day
from rules.tarot.deck import FACTS, Face
from rules.tarot.free_text import NoteText
from saves import clock, notebook
from saves.problem import Problem
from tui.games.tarot import _, journal_index, ngettext
from tui.games.tarot.card_page import CardBesideList, CardPage
from tui.live.keys import Action
from tui.text import messages
from tui.text.common_help import page_help
from tui.text.layout import Row, heading, one_line

_DAYS = "tarot-days"


class Personal(Struct, frozen=True):
    salt: str


class Day(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """It holds its card, so that a note stays with that card even if the salt is lost."""

    card: str
    reversed: bool = False
    note: NoteText = ""

    def __post_init__(self) -> None:
        if self.card not in FACTS:
            raise ValueError("card")


def salt() -> str:
    """Made once. Raises a Problem if it cannot be kept, for then the card would not last the day."""
    personal = notebook.load("tarot", Personal) or notebook.update(
        "tarot", Personal, lambda kept: kept or Personal(secrets.token_hex(16))
    )
    return personal.salt


def today(salt: str) -> Face:
    return _card_of(clock.now().date(), salt)


def remember_today(salt: str) -> None:
    """The history is of the days on which the card was seen. One that cannot be written is only left out."""
    with suppress(Problem):
        if not _load(day := clock.now().date()):
            keep_note(day, salt, None)


def keep_note(day: date, salt: str, text: str | None) -> None:
    def changed(kept: Day | None) -> Day:
        face = kept or card_of_the_day(str(day), salt)
        return Day(face.card, face.reversed, (kept.note if kept else "") if text is None else text)

    notebook.update(f"{_DAYS}/{day}", Day, changed)


def history() -> list[date]:
    """Today and the days that were kept, newest first."""
    days = {clock.now().date()}
    for name in notebook.names(_DAYS):
        with suppress(ValueError):
            days.add(date.fromisoformat(name))
    return sorted(days, reverse=True)


def _load(day: date) -> Day | None:
    return notebook.load(f"{_DAYS}/{day}", Day)


def _card_of(day: date, salt: str) -> Face:
    with suppress(Problem):
        if kept := _load(day):
            return Face(kept.card, kept.reversed)
    return card_of_the_day(str(day), salt)


class DailyCard(CardBesideList):
    def __init__(self, salt: str) -> None:
        super().__init__()
        self._salt, self._days, self._today = salt, history(), clock.now().date()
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
            journal_index.marked(face),
            one_line(note) if isinstance(note, str) else "?",
        )

    def on_mount(self) -> None:
        self.list.cursor = self._days.index(self._today) if self._today in self._days else 0
        self._remember()

    def on_screen_resume(self) -> None:
        self._read.clear()

    @work
    async def _remember(self) -> None:
        await asyncio.to_thread(remember_today, self._salt)

    def _of(self, day: date) -> tuple[Face, str | Problem]:
        """Only the days in sight are ever read."""
        if day not in self._read:
            try:
                note: str | Problem = kept.note if (kept := _load(day)) else ""
            except Problem as problem:
                note = problem
            self._read[day] = _card_of(day, self._salt), note
        return self._read[day]

    def _write_note(self) -> None:
        self._read.clear()  # Another window may have written since.
        if isinstance(note := self._of(self.day)[1], Problem):
            self.complain(_("The note cannot be read"), note)
        else:
            self.write(str(self.day), note, partial(keep_note, self.day, self._salt))
