"""When the master may leave its tables for the expert's play. It rests on public results alone.

An equilibrium is hard to beat, but wins little from a weak player. The expert wins far more from most, and
can be beaten. So the master risks only what it has won, after Ganzfried and Sandholm's safe exploitation.
No state knows who is a master, so every seat has the account that a master would have there.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.zhajinhua.house_rules import Rules

# The percentage of the tables' winnings that may go on finding out whether the expert's play wins more.
TRIAL = 20
# The credit's limits, in dearest hands. The upper grows to the trial's share of what the expert's play has
# won, so one who loses on purpose wins back little more than that share.
LEAST_CREDIT, MOST_CREDIT = -3, 4
# The tables' pace is taken as if they had begun with this many even hands, lest a lucky start set it.
EVEN_HANDS = 100


def dearest_hand(rules: Rules) -> int:
    """The most chips that a hand for two can take: the ante, a seen call at the top stake in every lap but
    the last, and then a compare.

    >>> dearest_hand(Rules())
    111
    """
    return rules.ante * (1 + 2 * rules.rungs[-1] * (rules.laps + 1))


class Account(Struct, frozen=True, array_like=True):
    """A seat's hands and the chips that they won: those for the tables, and those for the expert's play."""

    safe_hands: Annotated[int, Meta(ge=0)] = 0
    safe_net: int = 0
    bold_hands: Annotated[int, Meta(ge=0)] = 0
    bold_net: int = 0
    #: In hundredths of a chip: what the expert's play has won beyond the tables' pace, and the trial's share.
    credit: int = 0

    @property
    def net(self) -> int:
        return self.safe_net + self.bold_net

    def may_exploit(self, rules: Rules) -> bool:
        """Whether the winnings cover the dearest hand, and the expert's play is not far off the pace."""
        cover = dearest_hand(rules)
        return self.net >= cover and self.credit > 100 * LEAST_CREDIT * cover

    def after(self, net: int, rules: Rules) -> "Account":
        if not self.may_exploit(rules):
            credit = self.credit + TRIAL * net
            return replace(self, safe_hands=self.safe_hands + 1, safe_net=self.safe_net + net, credit=credit)
        pace = 100 * max(0, self.safe_net) // (self.safe_hands + EVEN_HANDS)
        most = max(100 * MOST_CREDIT * dearest_hand(rules), TRIAL * self.bold_net)
        credit = min(self.credit + 100 * net - pace, most)
        return replace(self, bold_hands=self.bold_hands + 1, bold_net=self.bold_net + net, credit=credit)
