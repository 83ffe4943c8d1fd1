"""The table and its rule keys."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from msgspec import Meta, structs

from rules import house_rules
from rules.refusal import Refusal

MOST_CHIPS = 1_000_000
MOST_SEATS = 6
# The stakes that a hand can be played for, in antes.
RUNGS = (1, 2, 5)
BONUS_ANTES = {"trips": 10, "straight-flush": 5}


class Rules(house_rules.Rules, frozen=True):
    a23: Literal["low", "second", "none"] = "low"
    two_three_five: Literal["trips", "aces", "off"] = "trips"
    flush_beats_straight: bool = True
    blind_laps: Annotated[int, Meta(ge=0, le=3)] = 0
    laps: Annotated[int, Meta(ge=3, le=30)] = 10
    bonus: bool = False
    ante: Annotated[int, Meta(ge=1, le=MOST_CHIPS)] = 1
    chips: Annotated[int, Meta(ge=1, le=MOST_CHIPS)] = 200

    def changed(self, changes: Mapping[str, house_rules.Value]) -> Self | Refusal:
        rules = structs.replace(self, **changes)
        return Refusal("ante-over-chips", (rules.ante, rules.chips)) if rules.ante > rules.chips else rules


PRESETS = {"standard": Rules()}
