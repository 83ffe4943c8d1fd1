"""What cards count."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from rules.cards import DECK, Card, Cards

# An ace is 1 here; `count` lifts one to 11 where that helps.
POINTS: dict[Card, int] = {card: min("A23456789TJQK".index(card[0]) + 1, 10) for card in DECK}

Outcome = Literal["natural", "win", "push", "lose", "bust", "surrender"]


def count(cards: Cards) -> tuple[int, bool]:
    """The best total, and whether it is soft: whether an ace in it counts 11.

    >>> count(("As", "7d"))
    (18, True)
    >>> count(("5s", "Ah", "Ad", "5c"))
    (12, False)
    """
    points = [POINTS[card] for card in cards]
    hard = sum(points)
    return (hard + 10, True) if hard <= 11 and 1 in points else (hard, False)


def total(cards: Cards) -> int:
    return count(cards)[0]


def is_natural(cards: Cards) -> bool:
    return len(cards) == 2 and total(cards) == 21


class Hand(Struct, frozen=True):
    """A player's hand. All of it lies open, so views hold it as it is."""

    cards: Cards = ()
    total: int = 0
    soft: bool = False
    bet: int = 0
    doubled: bool = False
    split: bool = False
    stood: bool = False
    outcome: Outcome | None = None
    net: Decimal = Decimal(0)
    # Which of its seat's bets it was dealt to or split from, and whether that bet is insured.
    spot: int = 0
    insured: bool = False

    @property
    def pair(self) -> bool:
        return len(self.cards) == 2 and POINTS[self.cards[0]] == POINTS[self.cards[1]]

    @property
    def split_ace(self) -> bool:
        return self.split and POINTS[self.cards[0]] == 1
