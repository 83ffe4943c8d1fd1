"""A bet ramp: how much a counter bets at each true count."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.blackjack.counting import whole_count
from rules.blackjack.house_rules import MOST_CHIPS, Rules
from rules.blackjack.moves import Bet, SitOut
from rules.blackjack.view import View
from rules.game import Verdict
from rules.moves import Legal, Move, choice

MOST_STEPS, MOST_UNITS, MOST_BANKROLL = 20, 1000, 1_000_000_000
# How far from 0 the count of a ramp's first bet may be.
FURTHEST_START = 10
Indices = Literal["none", "classic", "all"]
Units = Annotated[int, Meta(ge=0, le=MOST_UNITS)]


class Ramp(Struct, frozen=True):
    # In units, one for each true count from `start` on. The first is for all lower counts too, and the last
    # for all higher. At 0 the player sits out.
    bets: tuple[Units, ...] = (1, 2, 4, 8, 12)
    # Both in chips.
    unit: Annotated[int, Meta(ge=1, le=MOST_CHIPS)] = 10
    bankroll: Annotated[int, Meta(ge=1, le=MOST_BANKROLL)] = 10_000
    # The index plays that go with it.
    indices: Indices = "classic"
    # Whether the coach holds a person's bets to it.
    graded: bool = True
    start: Annotated[int, Meta(ge=-FURTHEST_START, le=FURTHEST_START)] = 1

    @property
    def counts(self) -> range:
        """Those that have a bet of their own."""
        return range(self.start, self.start + len(self.bets))

    @property
    def is_sound(self) -> bool:
        """Whether it ever bets, and at no count beyond those that are told apart."""
        return any(self.bets) and self.counts[-1] <= MOST_STEPS

    @property
    def least(self) -> int:
        """The smallest bet that it places, in units."""
        return min(filter(None, self.bets))

    def units_at(self, count: int) -> int:
        return self.bets[min(max(count - self.start, 0), len(self.bets) - 1)]

    def chips_at(self, count: int) -> int:
        """
        >>> [Ramp((1, 2, 4), unit=5).chips_at(count) for count in (-3, 1, 2, 3, 9)]
        [5, 5, 10, 20, 20]
        """
        return self.unit * self.units_at(count)

    def within_limits(self, rules: Rules, count: int) -> int:
        chips = self.chips_at(count)
        return chips and min(max(chips, rules.min_bet), rules.max_bet)

    def with_bet(self, count: int, units: int, counts: range) -> Self:
        """The lower of `counts` then bet no more than that, and the higher no less.

        >>> ramp, counts = Ramp((1, 2, 4)), range(-2, 9)
        >>> ramp.with_bet(2, 6, counts).bets, ramp.with_bet(5, 3, counts).bets
        ((1, 6), (1, 2, 3, 3, 3, 4))
        >>> ramp.with_bet(-1, 0, counts).bets, ramp.with_bet(-1, 0, counts).start
        ((0, 1, 1, 2, 4), -1)
        """
        lower = (min(self.units_at(other), units) for other in range(counts.start, count))
        higher = (max(self.units_at(other), units) for other in range(count + 1, counts.stop))
        return self.with_bets([*lower, units, *higher], counts.start)

    def with_bets(self, bets: Sequence[int], start: int) -> Self:
        """Repeats are left out at the top, and at the bottom as far as the usual start."""
        while start < 1 and len(bets) > 1 and bets[0] == bets[1]:
            bets, start = bets[1:], start + 1
        steps = next(steps for steps in range(1, len(bets) + 1) if len(set(bets[steps - 1 :])) == 1)
        return replace(self, bets=tuple(bets[:steps]), start=start)


def betting_count(view: View) -> int:
    """At `banker` the bet follows the deal, from a deck just shuffled: there has been nothing to count."""
    return 0 if view.rules.banker else whole_count(view)


def ramp_bet(ramp: Ramp, view: View, legal: Legal) -> int:
    """The chips for one spot, or as near as the table and the player's chips allow. A bet must be open.

    It is 0 for sitting out. Alone at a table, the nearest to that is the minimum.
    """
    bets = choice(legal, Bet)
    assert bets
    chips = min(ramp.within_limits(view.rules, betting_count(view)), bets.ranges[0][-1])
    return chips if SitOut() in legal else max(chips, view.rules.min_bet)


def bet_verdict(ramp: Ramp, view: View, legal: Legal, move: Move) -> Verdict | None:
    """Each spot should hold the ramp's bet, or its share of the chips if they do not go round.

    There is no cost: a larger bet at a good count wins more, and what is wrong with it is the risk. A table
    that shuffles for every round has no count to bet by, and so no verdict.
    """
    if not isinstance(move, Bet) or not view.rules.penetration:
        return None
    spots = len(move.stakes)
    wanted = ramp_bet(ramp, view, legal)
    if not wanted:
        return Verdict(SitOut(), None)
    least = min(wanted, int(view.chips) // spots)
    right = all(least <= stake <= wanted for stake in move.stakes)
    return Verdict(move if right else Bet(*[least] * spots), None)
