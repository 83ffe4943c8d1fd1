"""What the reader may ask for."""

import datetime
import re
from typing import Literal

from rules.moves import Move, Words
from rules.tarot.deck import CARDS, DECKS, PIPS, Card
from rules.tarot.ritual import Way

_WAYS: dict[str, Way] = {
    **dict.fromkeys(("clockwise", "cw"), "clockwise"),
    **dict.fromkeys(("counterclockwise", "anticlockwise", "ccw"), "counterclockwise"),
}
# Other decks and books have their own words for the same suits and ranks.
_SPELLINGS = {
    **{str(number): pip for number, pip in enumerate(PIPS, 1)},
    **dict.fromkeys(("wand", "rods", "staves", "batons"), "wands"),
    **dict.fromkeys(("cup", "chalices"), "cups"),
    **dict.fromkeys(("pentacle", "coin", "coins", "disks", "discs"), "pentacles"),
    "sword": "swords",
    "a": "ace",
    "one": "ace",
    "knave": "page",
    "judgment": "judgement",
}


def _bare(words: list[str]) -> str:
    return "".join(_SPELLINGS.get(word, word) for word in words if word not in ("the", "of"))


# The suit may be typed first: `cups 3`.
_CARDS = {_bare(card.split("-")[::-1]): card for card in CARDS}
_CARDS |= {_bare(card.split("-")): card for card in CARDS}
_CARDS |= {"priestess": "high-priestess", "wheel": "wheel-of-fortune", "hangman": "hanged-man"}


class Ask(Move, frozen=True):
    """Sets the question, or replaces it."""

    text: Words


class Note(Move, frozen=True):
    """Replaces the whole note."""

    text: Words


class Add(Move, frozen=True):
    """Adds a line to the note."""

    text: Words


class Revise(Move, frozen=True):
    """After the note's first `at` characters, takes out `removed` of them and puts `text` in."""

    at: int
    removed: int
    text: Words = ""


class Client(Move, frozen=True):
    """Says whom the reading is for. With no name, it is for nobody else."""

    text: Words


class Date(Move, frozen=True):
    """Dates a reading that was not made on the day when it was entered."""

    day: datetime.date


class Shuffle(Move, frozen=True): ...


class Swirl(Move, frozen=True):
    """With no way given, the way of the first swirl, or clockwise."""

    way: Way | None = None

    @staticmethod
    def tidy(arguments: str) -> str:
        return _WAYS.get(re.sub(r"[-_\s]", "", arguments), arguments)


class Gather(Move, frozen=True): ...


class Cut(Move, frozen=True):
    """The sizes of piles 1 and 2. With neither, chance picks them."""

    first: int | None = None
    second: int | None = None

    @staticmethod
    def tidy(arguments: str) -> str:
        """Pile 3 may be given too, if the three make up a deck."""
        three = re.fullmatch(r"(\d\d?)[ ,]+(\d\d?)[ ,]+(\d\d?)", arguments)
        if three and sum(map(int, three.groups())) in map(len, DECKS.values()):
            return f"{three[1]} {three[2]}"
        return arguments


class Stack(Move, frozen=True): ...


class Turn(Move, frozen=True): ...


class Draw(Move, frozen=True):
    """Takes the top card, or this one, counted from the top of those left."""

    number: int | None = None


class Reveal(Move, frozen=True): ...


class Auto(Move, frozen=True):
    """Does all that is left, up to the last reveal."""


class Lay(Move, frozen=True):
    """Enters the next card of a reading that was laid with a real deck."""

    card: Card
    reversed: Literal["reversed"] | None = None

    @staticmethod
    def tidy(arguments: str) -> str:
        """
        >>> Lay.tidy("the 3 of cups (reversed)")
        'three-of-cups reversed'
        """
        words = re.findall(r"[^-_,()\s]+", arguments)
        way_up = words.pop() if len(words) > 1 and words[-1] in ("upright", "reversed") else ""
        card = _CARDS.get(_bare(words), "-".join(words))
        return f"{card} reversed" if way_up == "reversed" else card


class Unlay(Move, frozen=True):
    """Takes back the card that was laid last."""


class Clarify(Move, frozen=True):
    """One more card for this position, from the top of the fan. With a real deck, `Lay` then names it."""

    position: int


class CutCard(Move, frozen=True):
    """Shows the card at which the deck was first parted: the lowest of pile 2 that is still in the fan."""


class BottomCard(Move, frozen=True):
    """Shows the card at the bottom of the deck."""


# `cut-card` is looked for before `cut`, with which it starts.
MOVES = (
    *(Ask, Shuffle, Swirl, Gather, CutCard, Cut, Stack, Turn, Draw, Reveal, Auto, Lay, Unlay),
    *(Clarify, BottomCard, Note, Add, Revise, Client, Date),
)
