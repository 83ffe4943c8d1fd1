"""What the cards and the spreads mean, read from the TOML files under ``meanings/``.

Each language has a file for the majors, one for each suit and one for the spreads. A file is parsed
when it is first needed, so a reading of one card does not pay for all 78.
"""

from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
import tomli

from rules.tarot.deck import FACTS
from rules.tarot.spreads import Spread


class Sense(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a card says when it lies one way up."""

    keywords: tuple[str, ...]
    text: str


class CardLore(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A card's name and its two readings."""

    name: str
    upright: Sense
    reversed: Sense

    def sense(self, reversed: bool) -> Sense:
        """The reading for the way the card lies."""
        return self.reversed if reversed else self.upright


class PositionLore(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A place in a spread: a label for its card, and the question that it puts."""

    name: str
    asks: str


class SpreadLore(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A spread's name, when to use it, and its places in the order they are dealt."""

    name: str
    about: str
    positions: tuple[PositionLore, ...]


def card_lore(card: str, language: str) -> CardLore:
    """The words for a card, by its id, in ``en``, ``zh-Hans`` or ``zh-Hant``.

    >>> card_lore("two-of-cups", "zh-Hant").name
    '聖杯二'
    """
    return _cards(FACTS[card].suit or "majors", language)[card]


def spread_lore(spread: str | Spread, language: str) -> SpreadLore:
    """The words for a spread, by its key, in ``en``, ``zh-Hans`` or ``zh-Hant``. A reader's own has its own.

    >>> [position.name for position in spread_lore("three", "en").positions]
    ['Past', 'Present', 'Future']
    """
    if isinstance(spread, str):
        return _spreads(language)[spread]
    return SpreadLore(
        spread.name, spread.about, tuple(PositionLore(p.name, p.asks) for p in spread.positions)
    )


@cache
def _cards(group: str, language: str) -> dict[str, CardLore]:
    return msgspec.convert(_read(group, language), dict[str, CardLore])


@cache
def _spreads(language: str) -> dict[str, SpreadLore]:
    return msgspec.convert(_read("spreads", language), dict[str, SpreadLore])


def _read(name: str, language: str) -> dict[str, Any]:
    with (files("tui.games.tarot") / "meanings" / language / f"{name}.toml").open("rb") as file:
        return tomli.load(file)
