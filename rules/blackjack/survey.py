"""How rounds end at each true count, and what a bet ramp makes of that.

What a chip wins does not depend on how many are bet. So one simulation serves every ramp.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import accumulate
from math import exp, floor, log, sqrt
from typing import NamedTuple

from msgspec.structs import replace

from rules.blackjack.house_rules import Rules
from rules.blackjack.ramp import MOST_STEPS, Ramp
from rules.sums import Sums

# The first and the last stand for all beyond them too.
COUNTS = range(-MOST_STEPS, MOST_STEPS + 1)
# For each of `COUNTS`, the rounds that began at it, with one chip bet on each.
Survey = tuple[Sums, ...]
NO_ROUNDS: Survey = (Sums(),) * len(COUNTS)
# A proposed ramp runs no more than this risk of ruin, if the table's minimum allows.
PROPOSED_RUIN = 0.05


def merged(one: Survey, other: Survey) -> Survey:
    return tuple(map(Sums.plus, one, other))


def rounds_in(survey: Survey) -> int:
    return sum(sums.rounds for sums in survey)


def at_counts(survey: Survey, counts: Iterable[int]) -> Sums:
    return reduce(Sums.plus, (survey[COUNTS.index(count)] for count in counts), Sums())


def staked(survey: Survey, bet_at: Callable[[int], float]) -> Sums:
    """The same rounds, with these bets on them."""
    parts = (
        Sums(rounds, bet * total, bet**2 * squares, bet * rounds)
        for bet, (rounds, total, squares, _) in zip(map(bet_at, COUNTS), survey, strict=True)
    )
    return reduce(Sums.plus, parts)


def in_units(survey: Survey, ramp: Ramp, rules: Rules) -> Sums:
    return staked(survey, lambda count: ramp.within_limits(rules, count) / ramp.unit)


class Outlook(NamedTuple):
    """The figures by which counters compare games, from a round's mean and standard deviation.

    >>> game = Outlook(mean=0.015, sd=3.0)
    >>> round(game.n0), round(game.score), round(game.ruin(1000), 3)
    (40000, 25, 0.036)
    """

    mean: float
    sd: float

    @property
    def n0(self) -> float | None:
        """After so many rounds the expected win is one standard deviation. A losing game never gets there."""
        return (self.sd / self.mean) ** 2 if self.mean > 0 else None

    @property
    def score(self) -> float:
        """What 100 rounds win with a bankroll of 10,000 and the best unit. For a losing game that is none."""
        return 1_000_000 / self.n0 if self.n0 else 0.0

    def ruin(self, bankroll: float) -> float:
        """The chance of ever losing it all, if the bets are never resized."""
        return exp(-2 * self.mean * bankroll / self.sd**2) if self.mean > 0 else 1.0


def outlooks(sums: Sums) -> tuple[Outlook, Outlook, Outlook] | None:
    """As measured, and at the low and the high end of the mean's 95% interval. The standard deviation is
    known far better than the mean. None if no two results differed."""
    sd, doubt = sums.sd, sums.ci95
    if not (sd and doubt):
        return None
    return Outlook(sums.mean, sd), Outlook(sums.mean - doubt, sd), Outlook(sums.mean + doubt, sd)


def proposed(survey: Survey, rules: Rules, ramp: Ramp, spread: int, steps: int) -> Ramp | None:
    """The bets from 1 to `spread` units with the best SCORE, and the largest unit that `ramp`'s bankroll and
    the table allow. The unit goes by the low end of the win's interval, so that it holds as more rounds come.
    None if no such bets win.

    By Kelly's criterion each bet is in proportion to its count's edge over its mean square, so only the
    proportion has to be sought.
    """
    spread = min(spread, rules.max_bet // rules.min_bet)
    groups = [at_counts(survey, [count]) for count in range(1, steps)]
    groups.append(at_counts(survey, range(steps, COUNTS.stop)))
    # The edge rises with the count, so a dip in it is noise.
    kelly = [*accumulate((each.total / each.squares if each.squares else 0.0 for each in groups), max)]

    def bets(scale: float) -> Ramp:
        return Ramp((1, *(min(max(round(scale * share), 1), spread) for share in kelly)), unit=1, start=0)

    def outlook(ramp: Ramp) -> Outlook:
        sums = staked(survey, ramp.chips_at)
        return Outlook(sums.mean, sqrt(sums.squares / sums.rounds))

    best = max(
        dict.fromkeys(bets(10 * 1.03**step) for step in range(400)), key=lambda each: outlook(each).score
    )
    found = outlooks(staked(survey, best.chips_at))
    if not found or found[0].mean <= 0:
        return None
    mean, sd = found[1]
    safe_unit = 2 * mean * ramp.bankroll / (-log(PROPOSED_RUIN) * sd**2)
    unit = min(floor(safe_unit), rules.max_bet // best.bets[-1])
    return replace(ramp.with_bets(best.bets, best.start), unit=max(unit, rules.min_bet))
