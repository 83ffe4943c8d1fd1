"""The 78 cards, and the facts about each. A card is its own id: `fool`, `ten-of-cups`."""

from typing import Literal, get_args

from msgspec import Struct

Suit = Literal["wands", "cups", "swords", "pentacles"]
Card = str

SUITS: tuple[Suit, ...] = get_args(Suit)
PIPS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COURTS = ("page", "knight", "queen", "king")
RANKS = (*PIPS, *COURTS)

# In the Rider-Waite-Smith order, with Strength VIII and Justice XI.
MAJORS = (
    *("fool", "magician", "high-priestess", "empress", "emperor", "hierophant", "lovers", "chariot"),
    *("strength", "hermit", "wheel-of-fortune", "justice", "hanged-man", "death", "temperance", "devil"),
    *("tower", "star", "moon", "sun", "judgement", "world"),
)


class Facts(Struct, frozen=True):
    """A major is numbered 0 to 21, and has no suit or rank. A minor counts from ace 1 to king 14."""

    number: int
    suit: Suit | None = None
    rank: str | None = None

    @property
    def major(self) -> bool:
        return self.suit is None

    @property
    def court(self) -> bool:
        return self.rank in COURTS


FACTS: dict[Card, Facts] = {
    **{card: Facts(number) for number, card in enumerate(MAJORS)},
    **{f"{rank}-of-{suit}": Facts(n, suit, rank) for suit in SUITS for n, rank in enumerate(RANKS, 1)},
}
CARDS = tuple(FACTS)
DECKS = {"major": MAJORS, "full": CARDS}


class Face(Struct, frozen=True):
    """A card as it is read."""

    card: Card
    reversed: bool
