"""The duel's own cards: numbers, and the Reverse."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Final, Literal

from rules.refusal import Refusal

Card = Literal["1", "2", "3", "4", "5", "6", "R"]
Cards = tuple[Card, ...]

REVERSE: Final = "R"
HAND: Cards = ("1", "1", "2", "2", "3", "3", "4", "5", "6", "R", "R")
POINTS: dict[str, int] = {card: 0 if card == REVERSE else int(card) for card in HAND}

_REVERSE_BY_NAME = re.compile("REVERSE|[回迴][转轉]")
_CHINESE_NUMERALS = str.maketrans("一二三四五六", "123456")


def without(hand: Cards, cards: Iterable[Card]) -> Cards:
    """What is left of a hand. A card that it does not hold is a ValueError."""
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)


def spelled(text: str) -> str:
    """Typed cards in their one spelling.

    >>> spelled("３ 三 r Reverse 回转 迴轉")
    '3 3 R R R R'
    """
    folded = unicodedata.normalize("NFKC", text).upper().translate(_CHINESE_NUMERALS)
    return _REVERSE_BY_NAME.sub(REVERSE, folded)


def parse_cards(text: str) -> Cards | Refusal:
    """Cards as people type them. Each is one character, so they need nothing between them.

    >>> parse_cards("3, r 61")
    ('3', 'R', '6', '1')
    >>> parse_cards("3 10")
    Refusal(code='bad-duel-card', values=('10',))
    """
    cards: list[Card] = []
    for word in re.split(r"[\s,、;]+", unicodedata.normalize("NFKC", text)):
        if not set(spelled(word)) <= set(HAND):
            return Refusal("bad-duel-card", (word,))
        cards += [HAND[HAND.index(letter)] for letter in spelled(word)]
    return tuple(cards)
