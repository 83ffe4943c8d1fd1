"""A finished reading as the journal knows it: by the few facts that the list keeps of each save."""

import os
import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from itertools import islice

import msgspec
from msgspec.structs import replace

from rules.tarot.deck import CARDS, Card, Face
from rules.tarot.extras import Extra
from rules.tarot.house_rules import Rules
from rules.tarot.spreads import Spread
from rules.tarot.view import Drawn, View
from saves import chapter, clock, paths
from saves.problem import Problem
from saves.store import Entry, Facts, SaveStore
from tui.games.tarot import _, card_names, dates, naming
from tui.text.layout import dotted, fold, one_line

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# Within the years that a datetime has.
_LAST_SECOND = 250e9
# How many saves are looked through for a first page, before it is left to the full listing.
_FARTHEST = 300


def facts(view: View) -> Facts:
    """Those that most readings lack are left out. What is no plain value is kept as JSON."""
    own = not isinstance(view.rules.spread, str)
    seldom = {
        "client": view.client,
        "date": str(view.date or ""),
        "own_spread": msgspec.json.encode(view.rules.spread).decode() if own else "",
        "extras": msgspec.json.encode(view.extras).decode() if view.extras else "",
    }
    return {
        "finished": view.finished,
        "spread": view.rules.spread if isinstance(view.rules.spread, str) else view.rules.spread.name,
        "question": view.question,
        "note": view.note,
        "cards": " ".join(face.card + "!" * face.reversed for face in view.faces),
        **{key: value for key, value in seldom.items() if value},
    }


def spread(facts: Facts) -> str | Spread:
    own = facts.get("own_spread")
    return msgspec.json.decode(str(own), type=Spread) if own else str(facts["spread"])


def client(entry: Entry) -> str:
    return str(entry.facts.get("client", ""))


def title(entry: Entry) -> str:
    asked = one_line(str(entry.facts["question"])) or card_names.spread(spread(entry.facts)).name
    return dotted(client(entry), asked)


def marked(face: Face) -> str:
    """A card's name for a list, in which there is little room to say that it is reversed."""
    name = card_names.card_name(face.card)
    return _("{card} ▼").format(card=name) if face.reversed else name


def faces(entry: Entry) -> list[Face]:
    """The spread's cards, and then the extra ones."""
    return [*_spread_faces(entry), *(extra.face for extra in _extras(entry) if extra.face)]


def _spread_faces(entry: Entry) -> list[Face]:
    return [Face(word.rstrip("!"), word.endswith("!")) for word in str(entry.facts["cards"]).split()]


def _extras(entry: Entry) -> tuple[Extra, ...]:
    extras = entry.facts.get("extras")
    return msgspec.json.decode(str(extras), type=tuple[Extra, ...]) if extras else ()


def outline(entry: Entry) -> View:
    """Enough of a view to lay the spread out."""
    rules = replace(Rules(), spread=spread(entry.facts))
    drawn = (
        Drawn(p.key, f.card, f.reversed) for p, f in zip(rules.positions, _spread_faces(entry), strict=True)
    )
    return replace(
        blank(rules),
        stage="laid",
        question=entry.facts["question"],
        note=entry.facts["note"],
        client=client(entry),
        drawn=tuple(drawn),
        extras=_extras(entry),
        finished=True,
    )


def blank(rules: Rules) -> View:
    """A spread with no card in it."""
    return View(rules, "fresh", "", "", swirls=0, way=None, piles=(), fan=0, drawn=(), finished=False)


def day(entry: Entry) -> date:
    """The date that the reader gave it, or else the day when it was begun."""
    given = entry.facts.get("date")
    return date.fromisoformat(str(given)) if given else begun(entry).date()


def begun(entry: Entry) -> datetime:
    """When a reading was begun, by the clock of the place where it was. A later note does not change it."""
    if entry.begun:
        return datetime.fromisoformat(entry.begun)
    return _EPOCH + timedelta(seconds=min(max(entry.played, 0), _LAST_SECOND))  # It is too damaged to say.


def readings(entries: list[Entry]) -> list[Entry]:
    """The finished readings among these saves, newest first."""
    finished = (entry for entry in entries if entry.game == "tarot" and entry.concluded)
    return sorted(finished, key=lambda entry: (day(entry), begun(entry), entry.id), reverse=True)


def latest(store: SaveStore, count: int) -> list[Entry]:
    """The finished readings that were begun last. Ids say which, so more saves hardly slow this."""
    try:
        ids = os.listdir(paths.saves())  # noqa: PTH208 (a Path each costs ten times more)
    except OSError:
        return []  # The full listing follows, and says what is wrong.
    newest = islice((id for id in sorted(ids, reverse=True) if id[0].isdigit()), _FARTHEST)
    entries = map(store.entry, filter(_is_tarot, newest))
    return list(islice((entry for entry in entries if entry and entry.concluded), count))


def _is_tarot(id: str) -> bool:
    """By its header alone, which is far quicker than loading another game."""
    with suppress(Problem):
        return chapter.peek(chapter.path_of(paths.saves() / id, 1)).get("game") == "tarot"
    return False


def holding(entries: list[Entry], card: Card) -> list[Entry]:
    return [entry for entry in entries if any(face.card == card for face in faces(entry))]


def clients(entries: list[Entry]) -> dict[str, int]:
    """Each client with the number of their readings, in the order of the entries. `mei` and `Mei` are one."""
    spellings: dict[str, str] = {}
    return Counter(spellings.setdefault(fold(name), name) for name in map(client, entries) if name)


def search(entries: list[Entry], text: str) -> list[Entry]:
    """A card's name or a date finds that card or that day, or those words among one's own. Any other words
    may stand anywhere, and each of them may be a date."""
    name, reversed = naming.split_way_up(text)
    phrase, card, today = fold(text), naming.card_named(name), clock.now().date()
    when = {words: dates.meanings(words, today) for words in (phrase, *phrase.split())}
    # The Star is not in “start”, nor is 2月 in 12月.
    whole_words = re.compile(rf"(?<![a-z0-9]){re.escape(phrase)}(?![a-z0-9])")

    def own_words(entry: Entry) -> str:
        return fold(f"{entry.facts['question']} {entry.facts['note']} {entry.name} {client(entry)}")

    def cards_called(words: str) -> set[Card]:
        """As in the picker. But `mother` or `money` is no queen or suit to one who has written it."""
        if whole := naming.card_named(words):
            return {whole, *(each for each in CARDS if naming.describes(words, each))}
        if words.isalpha() and any(words in own_words(entry) for entry in entries):
            return set()
        return {each for each in CARDS if naming.describes(words, each)}

    called = {words: cards_called(words) for words in (name, *phrase.split())}

    def drawn(entry: Entry, words: str) -> bool:
        wanted = called[words]
        return bool(wanted) and any(f.card in wanted and reversed in (None, f.reversed) for f in faces(entry))

    def dated(entry: Entry, words: str) -> bool:
        return any(said.holds(day(entry)) for said in when[words])

    def matches(entry: Entry) -> bool:
        own = own_words(entry)
        if drawn(entry, name):
            return True
        if card:
            return bool(whole_words.search(own))
        if when[phrase] and not phrase.isalpha():
            return dated(entry, phrase) or bool(whole_words.search(own))
        cards = (f"{face.card} {card_names.face_name(face)}" for face in faces(entry))
        about = fold(" ".join((card_names.spread(spread(entry.facts)).name, *cards)))
        return all(
            word in own
            or word in about
            or (not called[name] and drawn(entry, word))
            or (dated(entry, word) if when[word] else word in str(day(entry)))
            for word in phrase.split()
        )

    return list(filter(matches, entries)) if phrase else entries
