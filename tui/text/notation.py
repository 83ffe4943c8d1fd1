"""Cards and numbers as people write them."""

from decimal import Decimal
from math import floor, log10

from rules.cards import Card, Cards

SUIT_SIGNS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}


def rank_text(card: Card) -> str:
    return "10" if card[0] == "T" else card[0]


def card_text(card: Card) -> str:
    return rank_text(card) + SUIT_SIGNS[card[1]]


def cards_text(cards: Cards) -> str:
    return " ".join(map(card_text, cards))


def amount(chips: int | Decimal, *, signed: bool = False) -> str:
    """Chips as people write them: `1,000`, `7.5`, `+20`."""
    sign = "+" if signed and chips > 0 else ""
    return f"{sign}{int(chips):,}" if chips == int(chips) else f"{sign}{chips:,.1f}"


def value_text(value: float, places: int = 3) -> str:
    """What a move is worth: `+0.142`, `-0.098`, and `0.000` with no sign."""
    return f"{value:+.{places}f}" if round(value, places) else f"{0:.{places}f}"


def loss_text(loss: float, places: int = 3) -> str:
    """A loss, with the places that it takes not to read as nothing: `0.250`, `0.00004`."""
    return f"{loss:,.{max(places, -floor(log10(loss))) if loss else places}f}"


def chance_text(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    chance = round(chance, 9)
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
