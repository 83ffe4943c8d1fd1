"""The one table and its rule keys."""

from collections.abc import Mapping
from typing import Literal, Self

from msgspec.structs import replace

from rules import house_rules
from rules.refusal import Refusal
from rules.tarot.deck import DECKS, Card
from rules.tarot.spreads import Position, Spread, SpreadName, positions_of


class Rules(house_rules.Rules, frozen=True):
    deck: Literal["major", "full"] = "full"
    spread: SpreadName | Spread = "three"
    directions: Literal[4, 8, 12] = 4
    reversals: bool = True

    @property
    def cards(self) -> tuple[Card, ...]:
        return DECKS[self.deck]

    @property
    def positions(self) -> tuple[Position, ...]:
        return positions_of(self.spread)

    def changed(self, changes: Mapping[str, house_rules.Value | Spread]) -> Self | Refusal:
        rules = replace(self, **changes)
        if len(rules.positions) > len(rules.cards):
            return Refusal("spread-too-big", (len(rules.positions), len(rules.cards)))
        return rules


PRESETS = {"standard": Rules()}
