"""Which card a person means by a name, whether it is typed, searched for, or the name of a file.

A name is cut into terms, such as a suit and a number, with the words in `spellings.toml`. So each word is
listed once, and any order or mixture of languages can be read.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate
from typing import Any, Literal, NamedTuple

import tomli

from rules.tarot.deck import FACTS, MAJORS, PIPS, RANKS, Card
from tui.text.layout import fold

Kind = Literal["major", "title", "suit", "rank", "number", "arcana", "back", "filler", "unknown"]


class Term(NamedTuple):
    """A word and its meaning: a card, a suit, a rank, a number's digits, or `major` or `minor`."""

    kind: Kind
    value: str
    word: str


LONGEST_NAME = 200
_WORDS = re.compile(r"[0-9]+|[a-z]+|[^\W_a-z0-9]")
CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
# Letters are too common in file names to be ranks, except beside a suit.
INITIALS = {
    "a": "ace",
    "ac": "ace",
    "p": "page",
    "pa": "page",
    "pg": "page",
    "j": "page",
    "n": "knight",
    "kn": "knight",
    "kt": "knight",
    "q": "queen",
    "qu": "queen",
    "k": "king",
    "ki": "king",
}
_UNITS = ("", "i", "ii", "iii", "iv iiii", "v", "vi", "vii", "viii", "ix viiii")
# Decks differ on where these stand.
_OTHER_NUMBERS = {"fool": (22,), "strength": (11,), "justice": (8,)}

_REVERSED = r"reversed?|rev|rx|inverted|upside[ -]down|(?:ren|in)vers[ée]e?|rovesciat[oa]|invertid[oa]"
_CHINESE_DOWN = "逆位|逆向|反位|倒位|倒立|倒置|逆|反(?!面)|倒(?![吊弔悬懸挂掛])"
_DOWN = rf"{_CHINESE_DOWN}|[▼↓℞]|(?<![a-z])(?:{_REVERSED})(?![a-z])"
_UP = r"正位|正向|正立|[顺順]位|正(?![义義])|[▲↑]|(?<![a-z])upright(?![a-z])"
_GAP = r"[\s,、:·()\[\]【】/_.-]*"
_WAY_AFTER = re.compile(
    rf"(?P<name>.*?){_GAP}(?:(?P<down>{_DOWN}|(?<=[^a-z])r)|(?<!公)(?:{_UP}))(?:牌|{_GAP})"
)
_WAY_BEFORE = re.compile(rf"{_GAP}(?:(?P<down>{_DOWN})|{_UP})的?{_GAP}(?P<name>.*)")


def split_way_up(text: str) -> tuple[str, bool | None]:
    """A name, and whether what stands before or after it says that the card is reversed.

    >>> split_way_up("The Star (Rx)"), split_way_up("正位圣杯三"), split_way_up("正义")
    (('the star', True), ('圣杯三', False), ('正义', None))
    """
    text = fold(text)
    said = len(text) < LONGEST_NAME and (_WAY_AFTER.fullmatch(text) or _WAY_BEFORE.fullmatch(text))
    return (said["name"], bool(said["down"])) if said else (text, None)


def card_named(text: str) -> Card | None:
    """The card with just this name. A number alone is no name, nor is a title such as Love.

    >>> card_named("III of Cups"), card_named("聖盃3"), card_named("Le Mat"), card_named("cups")
    ('three-of-cups', 'three-of-cups', 'fool', None)
    """
    name = terms(text)
    return _card_of(name) if values(name, "major") or values(name, "suit") else None


def card_meant(text: str) -> Card | None:
    """Where only a card can be meant, a major's number will do too, and so will a title from the Thoth deck.

    >>> card_meant("XVII"), card_meant("17号牌"), card_meant("Sorrow")
    ('star', 'star', 'three-of-swords')
    """
    match [term for term in terms(text) if term.kind != "filler" and term[:2] != ("arcana", "major")]:
        case [Term("number", digits)] if int(digits) < len(MAJORS):
            return MAJORS[int(digits)]
    return _card_of(terms(text))


def card_like(text: str) -> Card | None:
    """The card whose name this may be a slip for. Only words are mended, and never a number."""
    whole = _closest("".join(term.word for term in terms(text) if term.kind != "filler"), 0.7)
    card = _card_of(mended(terms(text), 0.7)) or card_named(whole if whole in _major_words() else "")
    likely = {*map(card_named, _one_character_off(text))} - {None}
    return card or (likely.pop() if len(likely) == 1 else None)


def _one_character_off(text: str) -> Iterator[str]:
    """A Chinese word is too short to be like another. Its slip is one wrong character of the same sound."""
    name = terms(text)
    if len(unknown := values(name, "unknown")) > 3:
        return
    typed = "".join(term.word for term in name)
    for word, term in _vocabulary().items():
        if len(word) > 1 and not word.isascii() and term.kind in ("major", "suit", "rank"):
            for at in range(len(typed) - len(word) + 1):
                wrong = [a for a, b in zip(typed[at:], word, strict=False) if a != b]
                if len(wrong) == 1 and wrong[0] in unknown:
                    yield typed[:at] + word + typed[at + len(word) :]


def is_rank(text: str) -> bool:
    """Whether this would be a rank beside a suit, though alone it may name a major."""
    return "".join(words(text)) in _rank_words()


def describes(text: str, card: Card) -> bool:
    """Whether all of a text is true of a card. `皇后` is of the Empress and of each queen."""
    facts, name = FACTS[card], [term for term in terms(text) if term.kind != "filler"]

    def true(term: Term) -> bool:
        rank = _rank_words().get(term.word, term.value if term.kind == "rank" else "")
        if term.kind == "number":
            return not facts.court and int(term.value) in numbers_of(card)
        return term.kind != "unknown" and (
            term.value in (card, facts.suit, "major" if facts.major else "minor")
            or rank.replace("prince", "knight") == facts.rank
        )

    return bool(name) and all(map(true, name))


def begins_a_name(text: str, card: Card) -> bool:
    """Whether a text that is still being typed may become one of the card's names."""
    *said, last = [term.word for term in terms(text)] or [""]
    endings = _words_beginning(last) if len(last) > 2 or not last.isascii() else ()
    return any(describes(" ".join((*said, word)), card) for word in endings)


def mended(name: Sequence[Term], likeness: float) -> list[Term]:
    """With each unknown word read as the known one that it is most like, if any is as like as that."""
    return [
        new
        for term in name
        for new in (terms(_closest(term.word, likeness)) if term.kind == "unknown" else [term])
    ]


def plain(text: str) -> str:
    """Text with no case, width, accents or Traditional characters."""
    letters = unicodedata.normalize("NFKD", fold(text))
    return "".join(char for char in letters if not unicodedata.combining(char)).translate(_simplified())


def words(text: str) -> list[str]:
    """Runs of digits, runs of Latin letters, and each other letter alone."""
    return _WORDS.findall(plain(text))


@lru_cache(maxsize=4096)
def terms(text: str) -> tuple[Term, ...]:
    """
    >>> [term.value for term in terms("RWS_08_aceofcups")]
    ['rws', '8', 'ace', 'of', 'cups']
    """
    if len(text) > LONGEST_NAME:
        return (Term("unknown", "", ""),)
    # Capitals may part words, as in `RWSTheFool`, unless they are only a slip of the shift key.
    found = min(_cut(words(CAMEL.sub(" ", text))), _cut(words(text)), key=_cost)
    if not any(term.kind == "suit" for term in found):
        return found
    ranks = INITIALS | _rank_words()
    return tuple(Term("rank", ranks[t.word], t.word) if t.word in ranks else t for t in found)


def values(name: Sequence[Term], kind: Kind) -> list[str]:
    return list(dict.fromkeys(term.value for term in name if term.kind == kind))


def numbers_of(card: Card) -> tuple[int, ...]:
    """The numbers that decks print on this card."""
    return FACTS[card].number, *_OTHER_NUMBERS.get(card, ())


def _card_of(name: Sequence[Term]) -> Card | None:
    """The one card that every term agrees with."""
    if values(name, "unknown") or values(name, "back"):
        return None
    suits, ranks = values(name, "suit"), [r.replace("prince", "knight") for r in values(name, "rank")]
    numbers, cards = [*map(int, values(name, "number"))], values(name, "major") + values(name, "title")
    if suits:
        ranks += [RANKS[number - 1] if 0 < number <= len(RANKS) else "" for number in numbers]
        # The Thoth deck's Nine of Wands is called Strength.
        cards = ["nine-of-wands" if card == "strength" and ranks else card for card in cards]
        cards += [f"{rank}-of-{suit}" for rank in ranks for suit in suits]
    elif ranks:
        return None
    if len(set(cards)) != 1 or cards[0] not in FACTS or set(suits) - {FACTS[cards[0]].suit}:
        return None
    return cards[0] if set(numbers) <= set(numbers_of(cards[0])) else None


def _cut(parts: list[str]) -> tuple[Term, ...]:
    """The reading that leaves the fewest letters unknown, and then has the fewest terms.

    A term may span words (`high priestess`) and a word may hold terms (`aceofcups`), but a word is known
    only if all of it is: there is no Art in `heart`.
    """
    text, vocabulary = "".join(parts), _vocabulary()
    whole = dict(zip(accumulate(map(len, parts), initial=0), parts, strict=False))
    edges = {*whole, len(text)}
    best: dict[int, tuple[Term, ...]] = {len(text): ()}

    def starting(at: int) -> Iterator[Term]:
        if word := whole.get(at):
            yield Term("number", str(int(word)), word) if word.isdecimal() else Term("unknown", word, word)
        for end in range(at + 1, min(at + 24, len(text)) + 1):
            if term := vocabulary.get(text[at:end]):
                spans = any(at < edge < end for edge in edges)
                # `X of Cups` and `V I` are not the numeral XI, and `mix` holds none.
                if term.word in _numerals() and (spans or not (at in edges or end in edges)):
                    continue
                if term.word in ("d", "l") and end in edges and at not in edges:  # `sold` is no Sol d'.
                    continue
                if not spans or (at in edges and end in edges):
                    yield term

    for at in reversed(range(len(text))):
        ways = [(term, *best[end]) for term in starting(at) if (end := at + len(term.word)) in best]
        if ways:
            best[at] = min(ways, key=_cost)
    return best[0]


def _cost(name: tuple[Term, ...]) -> tuple[int, int]:
    return sum(len(term.word) for term in name if term.kind == "unknown"), len(name)


@lru_cache(maxsize=4096)
def _closest(word: str, likeness: float) -> str:
    glued = [card.replace("-", "") for card in FACTS] if "of" in word else []
    close = get_close_matches(word, _long_words() + glued, cutoff=likeness) or [word]
    # Letters in the wrong order are the likeliest slip: `emporer` is no empress.
    return next((each for each in close if sorted(each) == sorted(word)), close[0])


@lru_cache(maxsize=8)
def _words_beginning(start: str) -> list[str]:
    return [word for word in _vocabulary() if word.startswith(start) and word not in _numerals()]


@cache
def _spellings() -> dict[str, Any]:
    return tomli.loads(files("tui.games.tarot").joinpath("spellings.toml").read_text(encoding="utf-8"))


@cache
def _simplified() -> dict[int, str]:
    return {ord(pair[0]): pair[1] for pair in _spellings()["traditional"].split()}


def _listed(names: str) -> list[str]:
    return ["".join(words(name)) for name in names.split(",") if name]


@cache
def _numerals() -> dict[str, int]:
    return {"x" * (n // 10) + unit: n for n in range(1, 23) for unit in _UNITS[n % 10].split() or [""]}


@cache
def _rank_words() -> dict[str, str]:
    return {word: rank for rank, names in _spellings()["ranks"].items() for word in _listed(names)}


@cache
def _major_words() -> dict[str, Card]:
    return {word: card for card, names in _spellings()["majors"].items() for word in _listed(names)}


@cache
def _long_words() -> list[str]:
    known = [word for word, term in _vocabulary().items() if term.kind != "filler" and len(word) > 2]
    return [word for word in known if word not in _numerals()]


@cache
def _vocabulary() -> dict[str, Term]:
    known = _spellings()
    lists: list[tuple[Kind, str, str]] = [
        ("back", "back", known["back"]),
        ("arcana", "major", known["major"]),
        ("arcana", "minor", known["minor"]),
    ]
    lists += [("filler", word, word) for word in _listed(known["fillers"])]
    lists += [("number", str(number), names) for number, names in enumerate(known["numbers"])]
    lists += [("number", str(number), numeral) for numeral, number in _numerals().items()]
    lists += [("suit", suit, names) for suit, names in known["suits"].items()]
    lists += [("rank", rank, names) for rank, names in known["ranks"].items()]
    lists += [("major", card, names) for card, names in known["majors"].items()]
    for suit, titles in known["titles"].items():
        lists += [("title", f"{pip}-of-{suit}", names) for pip, names in zip(PIPS[1:], titles, strict=True)]
    return {word: Term(kind, value, word) for kind, value, names in lists for word in _listed(names)}
