"""A finished reading as the journal knows it: by the few facts that the list keeps of each save."""

import os
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import islice

import msgspec

from rules.tarot.deck import Face
from rules.tarot.house_rules import Rules
from rules.tarot.view import Drawn, View
from saves import chapter, paths
from saves.problem import Problem
from saves.store import Entry, Facts, SaveStore
from tui.games.tarot import card_names
from tui.text.layout import fold

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# Within the years that a datetime has.
_LAST_SECOND = 250e9
# How many saves are looked through for a first page, before it is left to the full listing.
_FARTHEST = 300


def facts(view: View) -> Facts:
    return {
        "finished": view.finished,
        "spread": view.rules.spread,
        "question": view.question,
        "note": view.note,
        "cards": " ".join(face.card + "!" * face.reversed for face in view.faces),
    }


def faces(entry: Entry) -> list[Face]:
    return [Face(word.rstrip("!"), word.endswith("!")) for word in str(entry.facts["cards"]).split()]


def outline(entry: Entry) -> View:
    """Enough of a view to lay the spread out."""
    rules = msgspec.convert({"spread": entry.facts["spread"]}, Rules)
    drawn = tuple(
        Drawn(p.key, f.card, f.reversed) for p, f in zip(rules.positions, faces(entry), strict=True)
    )
    question, note = str(entry.facts["question"]), str(entry.facts["note"])
    return View(
        rules, "laid", question, note, swirls=0, way=None, piles=(), fan=0, drawn=drawn, finished=True
    )


def begun(entry: Entry) -> datetime:
    """When a reading was begun, by the clock of the place where it was. A later note does not change it."""
    if entry.begun:
        return datetime.fromisoformat(entry.begun)
    return _EPOCH + timedelta(seconds=min(max(entry.played, 0), _LAST_SECOND))  # It is too damaged to say.


def readings(entries: list[Entry]) -> list[Entry]:
    """The finished readings among these saves, newest first."""
    finished = (entry for entry in entries if entry.game == "tarot" and entry.concluded)
    return sorted(finished, key=lambda entry: (begun(entry), entry.id), reverse=True)


def latest(shelf: SaveStore, count: int) -> list[Entry]:
    """The finished readings that were begun last. Ids say which, so this hardly slows as the shelf grows."""
    try:
        ids = os.listdir(paths.saves())  # noqa: PTH208 (a Path each costs ten times more)
    except OSError:
        return []  # The full listing follows, and says what is wrong.
    newest = islice((id for id in sorted(ids, reverse=True) if id[0].isdigit()), _FARTHEST)
    entries = map(shelf.entry, filter(_is_tarot, newest))
    return list(islice((entry for entry in entries if entry and entry.concluded), count))


def _is_tarot(id: str) -> bool:
    """By its header alone, which is far quicker than loading another game."""
    with suppress(Problem):
        return chapter.peek(chapter.path_of(paths.saves() / id, 1)).get("game") == "tarot"
    return False


def search(entries: list[Entry], text: str) -> list[Entry]:
    """A card's name finds that card, or that name in one's own words. Other words may stand anywhere."""
    name, reversed = card_names.split_way_up(text)
    phrase, card = fold(text), card_names.card_named(name)
    # The Star is not in “start”.
    whole_words = re.compile(rf"(?<![a-z]){re.escape(phrase)}(?![a-z])")

    def matches(entry: Entry) -> bool:
        own = fold(f"{entry.facts['question']} {entry.facts['note']} {entry.name}")
        if card:
            drawn = any(face.card == card and reversed in (None, face.reversed) for face in faces(entry))
            return drawn or bool(whole_words.search(own))
        cards = (f"{face.card} {card_names.face_name(face)}" for face in faces(entry))
        spread = card_names.spread(str(entry.facts["spread"])).name
        about = fold(" ".join((f"{begun(entry):%Y-%m-%d}", spread, *cards)))
        return all(word in own or word in about for word in phrase.split())

    return list(filter(matches, entries)) if phrase else entries
