"""The table and its rule keys."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Literal, Self

from msgspec import Meta, structs

from rules import house_rules
from rules.refusal import Refusal

MOST_CHIPS = 1_000_000
MOST_SEATS = 6
# The usual ladder of stakes, in antes; and the limits of any other.
RUNGS = (1, 2, 5)
MOST_RUNGS, HIGHEST_RUNG = 6, 100
BONUS_ANTES = {"trips": 10, "straight-flush": 5}
# The bots that a table can invite.
CHARACTERS = ("novice", "cautious", "bold", "expert", "master")


class Rules(house_rules.Rules, frozen=True):
    a23: Literal["low", "second", "none"] = "low"
    two_three_five: Literal["trips", "aces", "off"] = "trips"
    flush_beats_straight: bool = True
    blind_laps: Annotated[int, Meta(ge=0, le=3)] = 0
    laps: Annotated[int, Meta(ge=3, le=30)] = 10
    bonus: bool = False
    ante: Annotated[int, Meta(ge=1, le=MOST_CHIPS)] = 1
    chips: Annotated[int, Meta(ge=1, le=MOST_CHIPS)] = 200
    stakes: Annotated[
        str, Meta(examples=["1-2", "1-2-4", "1-2-5", "1-2-3-4-5", "1-2-5-10", "1-2-5-10-20"])
    ] = "1-2-5"
    compare_from: Annotated[int, Meta(ge=1, le=30)] = 2
    compare_blind: bool = True
    rebuys: bool = True
    hands: Annotated[int, Meta(ge=0, le=100_000)] = 0

    def __post_init__(self) -> None:
        if not ladder(self.stakes):
            raise ValueError("stakes")

    @property
    def rungs(self) -> tuple[int, ...]:
        """The stakes that a hand can be played for, in antes. It starts at the first."""
        return ladder(self.stakes)

    def changed(self, changes: Mapping[str, house_rules.Value]) -> Self | Refusal:
        if not (rungs := ladder(str(changes.get("stakes", self.stakes)))):
            return Refusal("bad-stakes", (MOST_RUNGS, HIGHEST_RUNG))
        rules = structs.replace(self, **{**changes, "stakes": "-".join(map(str, rungs))})
        return Refusal("ante-over-chips", (rules.ante, rules.chips)) if rules.ante > rules.chips else rules


@lru_cache(maxsize=16)
def ladder(text: str) -> tuple[int, ...]:
    """Rising numbers, with any usual sign between them. Anything else is no ladder.

    >>> ladder("1, 2, 5"), ladder("2–4/10"), ladder("1-5-2"), ladder("1-2.5")
    ((1, 2, 5), (2, 4, 10), (), ())
    """
    words = re.split(r"[-–—,、/ ]+", text.strip())
    rungs = tuple(int(word) if re.fullmatch("[0-9]{1,3}", word) else 0 for word in words)
    rising = all(low < high for low, high in pairwise((0, *rungs, HIGHEST_RUNG + 1)))
    return rungs if rising and len(rungs) <= MOST_RUNGS else ()


PRESETS = {"standard": Rules()}
