"""The tables and their rule keys."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Literal, Self

from msgspec import Meta, structs

from rules import house_rules
from rules.refusal import Refusal

MOST_CHIPS = 1_000_000
NATURAL_PAYS = {"3:2": Decimal("1.5"), "6:5": Decimal("1.2"), "1:1": Decimal(1)}
DOUBLE_ON = {"any": range(2, 21), "9-11": range(9, 12), "10-11": range(10, 12)}
BANKER_MOST_CARDS = 5
MOST_SEATS = 5
MOST_SPOTS = 3


class Rules(house_rules.Rules, frozen=True):
    table: Literal["vegas", "downtown", "european", "simple", "banker"] = "vegas"
    decks: Annotated[int, Meta(ge=1, le=8)] = 6
    soft17: Literal["stand", "hit"] = "stand"
    payout: Literal["3:2", "6:5", "1:1"] = "3:2"
    double: Literal["any", "9-11", "10-11"] = "any"
    double_after_split: bool = True
    split_hands: Annotated[int, Meta(ge=2, le=4)] = 4
    resplit_aces: bool = False
    surrender: bool = True
    peek: bool = True
    penetration: Annotated[float, Meta(ge=0, le=0.9)] = 0.75
    chips: Annotated[int, Meta(ge=1, le=MOST_CHIPS)] = 1000
    min_bet: Annotated[int, Meta(ge=1, le=MOST_CHIPS)] = 1
    max_bet: Annotated[int, Meta(ge=1, le=MOST_CHIPS)] = 10_000

    @property
    def casino(self) -> bool:
        """Whether there are naturals, doubles, splits and insurance. The home tables only hit and stand."""
        return self.table not in ("simple", "banker")

    @property
    def banker(self) -> bool:
        return self.table == "banker"

    def open_keys(self) -> tuple[str, ...]:
        return self.__struct_fields__[1:] if self.casino else ("chips", "min_bet", "max_bet")

    def spots(self, seats: int) -> int:
        """How many each seat may play. One deck cannot serve three to four seats or more."""
        return 1 if self.banker else MOST_SPOTS - (self.decks == 1 and seats > 3)

    def clash(self) -> Refusal | None:
        """Why no bet could be placed under these limits."""
        if self.min_bet > self.max_bet:
            return Refusal("minimum-above-maximum", (self.min_bet, self.max_bet))
        return (
            Refusal("minimum-above-chips", (self.min_bet, self.chips)) if self.min_bet > self.chips else None
        )

    def changed(self, changes: Mapping[str, house_rules.Value]) -> Self | Refusal:
        rules = structs.replace(self, **changes)
        if clash := rules.clash():
            return clash
        if rules.peek:
            return rules
        # Late surrender comes after the peek, so a table's own surrender goes when its peek does.
        if changes.get("surrender"):
            return Refusal("surrender-needs-peek")
        return structs.replace(rules, surrender=False)


PRESETS = {
    "vegas": Rules(),
    "downtown": Rules("downtown", decks=2, soft17="hit", surrender=False, penetration=0.65),
    "european": Rules("european", double="9-11", split_hands=2, surrender=False, peek=False),
    "simple": Rules("simple", decks=1, payout="1:1", surrender=False, penetration=0.0, chips=100),
    "banker": Rules("banker", decks=1, payout="1:1", surrender=False, penetration=0.0),
}
