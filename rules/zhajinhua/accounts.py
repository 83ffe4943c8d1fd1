"""When the master may leave the solved game for the expert's play. It rests on public results alone.

An equilibrium cannot be beaten, but wins little from a weak player. The expert wins far more from most, and
can be beaten. So the master risks only what it has won, after Ganzfried and Sandholm's safe exploitation.
No state knows who is a master, so every seat has the account that a master would have there.
"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.seats import Place
from rules.zhajinhua.tree import DEEPEST, RULES

# The share of the table's winnings that may go on finding out whether the expert's play wins more.
TRIAL = 0.2


class Account(Struct, frozen=True, array_like=True):
    """A seat's hands in the solved game and the chips that they won: those for the table, and the others."""

    safe_hands: Annotated[int, Meta(ge=0)] = 0
    safe_net: int = 0
    bold_hands: Annotated[int, Meta(ge=0)] = 0
    bold_net: int = 0

    @property
    def net(self) -> int:
        return self.safe_net + self.bold_net

    def may_exploit(self, ante: int) -> bool:
        """Whether the winnings cover the most that a hand can lose, and the expert keeps the table's pace."""
        table_would_have_won = self.bold_hands * self.safe_net / max(1, self.safe_hands)
        return self.net >= DEEPEST * ante and self.bold_net + TRIAL * self.safe_net >= table_would_have_won

    def after(self, net: int, ante: int) -> "Account":
        if self.may_exploit(ante):
            return replace(self, bold_hands=self.bold_hands + 1, bold_net=self.bold_net + net)
        return replace(self, safe_hands=self.safe_hands + 1, safe_net=self.safe_net + net)


def is_solved(rules: Rules, seats: Sequence[Place]) -> bool:
    """Whether a hand is the solved game: two players, the standard rules, and stacks that cannot run out."""
    stacks = [place.chips - place.net for place in seats if place.held]
    deep = len(stacks) == 2 and min(stacks) >= DEEPEST * rules.ante
    return deep and replace(rules, ante=RULES.ante, chips=RULES.chips, rebuys=True, hands=0) == RULES
