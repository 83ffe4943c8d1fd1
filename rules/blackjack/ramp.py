"""A bet ramp: how much a counter bets at each true count."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.blackjack.counting import whole_count
from rules.blackjack.house_rules import MOST_CHIPS, Rules
from rules.blackjack.moves import Bet
from rules.blackjack.view import View
from rules.game import Verdict
from rules.moves import Legal, Move, choice

MOST_STEPS, MOST_UNITS, MOST_BANKROLL = 20, 1000, 1_000_000_000
Indices = Literal["none", "classic", "all"]
Units = Annotated[int, Meta(ge=1, le=MOST_UNITS)]


class Ramp(Struct, frozen=True):
    # In units. The first is for a true count of +1 or less, the next for +2, and the last for all higher.
    bets: Annotated[tuple[Units, ...], Meta(min_length=1, max_length=MOST_STEPS)] = (1, 2, 4, 8, 12)
    # Both in chips.
    unit: Annotated[int, Meta(ge=1, le=MOST_CHIPS)] = 10
    bankroll: Annotated[int, Meta(ge=1, le=MOST_BANKROLL)] = 10_000
    # The index plays that go with it.
    indices: Indices = "classic"
    # Whether the coach holds a person's bets to it.
    graded: bool = True

    def units_at(self, count: int) -> int:
        return self.bets[min(max(count, 1), len(self.bets)) - 1]

    def chips_at(self, count: int) -> int:
        """
        >>> [Ramp((1, 2, 4), unit=5).chips_at(count) for count in (-3, 1, 2, 3, 9)]
        [5, 5, 10, 20, 20]
        """
        return self.unit * self.units_at(count)

    def within_limits(self, rules: Rules, count: int) -> int:
        return min(max(self.chips_at(count), rules.min_bet), rules.max_bet)

    def with_bet(self, count: int, units: int, steps: int) -> Self:
        """Lower counts then bet no more than that, and higher counts up to `steps` no less.

        >>> Ramp((1, 2, 4)).with_bet(2, 6, 8).bets, Ramp((1, 2, 4)).with_bet(5, 3, 8).bets
        ((1, 6), (1, 2, 3, 3, 3, 4))
        """
        lower = (min(self.units_at(other), units) for other in range(1, count))
        higher = (max(self.units_at(other), units) for other in range(count + 1, steps + 1))
        return self.with_bets([*lower, units, *higher])

    def with_bets(self, bets: Sequence[int]) -> Self:
        """The last bet is for all higher counts, so it need not be repeated."""
        steps = next(steps for steps in range(1, len(bets) + 1) if len(set(bets[steps - 1 :])) == 1)
        return replace(self, bets=tuple(bets[:steps]))


def betting_count(view: View) -> int:
    """At `banker` the bet follows the deal, from a deck just shuffled: there has been nothing to count."""
    return 0 if view.rules.banker else whole_count(view)


def ramp_bet(ramp: Ramp, view: View, legal: Legal) -> int:
    """The chips for one spot, or as near as the table and the player's chips allow. A bet must be open."""
    bets = choice(legal, Bet)
    assert bets
    return min(ramp.within_limits(view.rules, betting_count(view)), bets.ranges[0][-1])


def bet_verdict(ramp: Ramp, view: View, legal: Legal, move: Move) -> Verdict | None:
    """Each spot should hold the ramp's bet, or its share of the chips if they do not go round.

    There is no cost: a larger bet at a good count wins more, and what is wrong with it is the risk. A table
    that shuffles for every round has no count to bet by, and so no verdict.
    """
    if not isinstance(move, Bet) or not view.rules.penetration:
        return None
    spots = len(move.stakes)
    wanted = ramp_bet(ramp, view, legal)
    least = min(wanted, int(view.chips) // spots)
    right = all(least <= stake <= wanted for stake in move.stakes)
    return Verdict(move if right else Bet(*[least] * spots), None)
