"""A reader's own keywords and notes for each card. They are kept apart from every reading, a file a card."""

import re

from msgspec import Struct
from msgspec.structs import replace

from rules.tarot.deck import Card, Face
from rules.tarot.free_text import NoteText, Sentence
from saves import notebook
from saves.problem import Problem
from tui.games.tarot import _, card_names, correspondences, narration
from tui.games.tarot.lore import card_lore
from tui.text import messages
from tui.text.language import language
from tui.text.layout import Row, dotted, heading, one_line


class CardNote(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    #: The keywords for each way up.
    upright: tuple[Sentence, ...] = ()
    reversed: tuple[Sentence, ...] = ()
    note: NoteText = ""

    def keywords(self, face: Face) -> tuple[str, ...]:
        return self.reversed if face.reversed else self.upright


def load(card: Card) -> CardNote:
    """Raises a Problem if the file is damaged. So do the two that change it, rather than replace it."""
    return notebook.load(f"tarot-cards/{card}", CardNote) or CardNote()


def keep_note(card: Card, text: str) -> None:
    _change(card, note=text)


def keep_keywords(face: Face, typed: str) -> None:
    keywords = tuple(filter(None, map(one_line, re.split("[,，、;；·]", typed))))
    _change(face.card, **{"reversed" if face.reversed else "upright": keywords})


def _change(card: Card, **fields: object) -> None:
    notebook.update(f"tarot-cards/{card}", CardNote, lambda kept: replace(kept or CardNote(), **fields))


class OwnWords:
    """What has been written on each card, read when it is first wanted. After a change, make another."""

    def __init__(self) -> None:
        self._read: dict[Card, CardNote | Problem] = {}

    def __call__(self, face: Face) -> list[Row]:
        if isinstance(own := self._of(face.card), Problem):
            return [Row(messages.trouble(own), "bad")]
        rows = [Row(dotted(*own.keywords(face)), bold=True), Row(own.note.strip())]
        return [heading(_("In your own words")), *written] if (written := [r for r in rows if r.text]) else []

    def keywords(self, card: Card) -> tuple[str, ...]:
        own = self._of(card)
        return () if isinstance(own, Problem) else (*own.upright, *own.reversed)

    def _of(self, card: Card) -> CardNote | Problem:
        if card not in self._read:
            try:
                self._read[card] = load(card)
            except Problem as problem:
                self._read[card] = problem
        return self._read[card]


def card_text(face: Face, cells: int, own: list[Row]) -> list[Row]:
    """All that is said of a card on a page of its own. The reader's words come before the book's."""
    english = card_lore(face.card, "en").name
    return [
        heading(card_names.face_name(face)),
        *([] if language() == "en" else [Row(english, "dim")]),
        Row(correspondences.element(face.card), "dim", lead=_("Element")),
        Row(correspondences.astrology(face.card), "dim", lead=_("Astrology")),
        Row(),
        *([*own, Row()] if own else []),
        *narration.meaning(face, cells),
    ]
