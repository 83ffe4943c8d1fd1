"""The card of the day, and what is kept of each day: its card and a note."""

import secrets
from collections import defaultdict
from contextlib import suppress
from datetime import date

from msgspec import Struct

from rules.tarot.daily import card_of_the_day
from rules.tarot.deck import FACTS, Card, Face
from rules.tarot.free_text import NoteText
from saves import clock, notebook
from saves.problem import Problem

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
    return card_of(clock.now().date(), salt)


def remember_today(salt: str) -> None:
    """The history is of the days on which the card was seen. One that cannot be written is only left out."""
    with suppress(Problem):
        if not load(day := clock.now().date()):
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


def by_card() -> dict[Card, list[date]]:
    """The days of that history on which each card came."""
    found = defaultdict(list)
    for day in history():
        with suppress(Problem):
            if kept := load(day):
                found[kept.card].append(day)
    return dict(found)


def load(day: date) -> Day | None:
    return notebook.load(f"{_DAYS}/{day}", Day)


def card_of(day: date, salt: str) -> Face:
    with suppress(Problem):
        if kept := load(day):
            return Face(kept.card, kept.reversed)
    return card_of_the_day(str(day), salt)
