"""The one table and its rule keys."""

from typing import Literal

from rules import house_rules
from rules.tarot.deck import DECKS, Card
from rules.tarot.spreads import Position, SpreadName, spreads


class Rules(house_rules.Rules, frozen=True):
    deck: Literal["major", "full"] = "full"
    spread: SpreadName = "three"
    directions: Literal[4, 8, 12] = 4
    reversals: bool = True

    @property
    def cards(self) -> tuple[Card, ...]:
        return DECKS[self.deck]

    @property
    def positions(self) -> tuple[Position, ...]:
        return spreads()[self.spread]


PRESETS = {"standard": Rules()}
