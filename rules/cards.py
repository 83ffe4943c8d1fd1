"""Playing cards. A card is its own short text, a rank and a suit: `As`, `Td`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta

from rules.chance import Dice
from rules.refusal import Refusal

RANKS = "23456789TJQKA"
SUITS = "shdc"

Card = Annotated[str, Meta(pattern=r"\A[2-9TJQKA][shdc]\Z")]
Cards = tuple[Card, ...]
# Many cards in one string, "As Td 7h", which keeps a stored shoe on one line.
Pile = Annotated[str, Meta(pattern=r"\A(?:[2-9TJQKA][shdc] ?)*\Z")]

DECK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)

# A suit copied from a chat often trails a variation selector.
_AS_TYPED = str.maketrans("♠♤♥♡♦♢♣♧,、;", "sshhddcc   ", "\ufe0e\ufe0f")
# The rank and the suit come in either order.
_CARD = re.compile(r"[2-9tjqka][shdc]|[shdc][2-9tjqka]")


def parse_cards(text: str, *, suits_matter: bool = True) -> Cards | Refusal:
    """Cards as people type them. Where suits do not matter, bare ranks such as `A7` are taken as spades.

    >>> parse_cards("10d, AS ♥q")
    ('Td', 'As', 'Qh')
    >>> parse_cards("As 1x")
    Refusal(code='bad-card', values=('1x',))
    """
    cards: list[Card] = []
    for word in unicodedata.normalize("NFKC", text).translate(_AS_TYPED).split():
        plain = word.lower().replace("10", "t")
        if not suits_matter and set(plain.upper()) <= set(RANKS):
            plain = "".join(rank + "s" for rank in plain)
        if _CARD.sub("", plain):
            return Refusal("bad-card", (word,))
        for letters in _CARD.findall(plain):
            rank, suit = reversed(letters) if letters[0] in SUITS else letters
            cards.append(rank.upper() + suit)
    return tuple(cards)


def pile(cards: Iterable[Card]) -> Pile:
    return " ".join(cards)


def unpile(text: Pile) -> Cards:
    return tuple(text.split())


def surplus(cards: Iterable[Card], decks: int) -> Refusal | None:
    """Refuses cards that this many decks could not hold."""
    for card, count in Counter(cards).items():
        if count > decks:
            return Refusal("too-many-copies", (card, decks))
    return None


def stacked(cards: Sequence[Card], first: Sequence[Card], dice: Dice) -> Cards:
    """`cards` shuffled, but for those of `first`, which come on top in order for as long as they are there.

    >>> stacked(DECK, ["Kh", "2c"], Dice("any", "deck"))[:2]
    ('Kh', '2c')
    """
    top, rest = [], list(cards)
    for card in first:
        if card not in rest:
            break
        rest.remove(card)
        top.append(card)
    return (*top, *dice.shuffled(rest))


def still_to_come(first: Cards, dealt: Card | None) -> Cards:
    """What is left of a practice table's `first` cards when one more card has been dealt."""
    return first[1:] if first[:1] == (dealt,) else first
