"""Blackjack's statistics. Chips are counted in tenths, which keeps every sum exact."""

from collections import Counter
from collections.abc import Mapping
from math import sqrt

from rules.blackjack import events as e
from rules.blackjack.view import View
from rules.moves import Legal, Move
from rules.stats import Counted, Grade, Moment, Result

# A round's variance for each squared chip on its hands, doubles and splits included. It is below 1 because of
# pushes, and much the same at every table.
VARIANCE = 0.9
# Two spots play against one dealer's hand, so they tend to win and lose together, by about this much.
CORRELATION = 0.42


def count(moment: Moment[View]) -> Counted:
    view, last = moment.after, moment.events[-1]
    view = view.of(moment.seat)
    if isinstance(last, e.Restarted) and last.seat == moment.seat:
        return Counted({"restarts": 1})
    if not isinstance(last, e.RoundEnded) or not view.hands:
        return Counted()
    staked = sum(hand.bet for hand in view.hands)
    spots = (sum(hand.bet for hand in view.hands if hand.spot == spot) for spot in range(len(view.last_bets)))
    apart = sum(stake**2 for stake in spots)
    counts = Counter(f"hands:{hand.outcome}" for hand in view.hands)
    counts.update(
        rounds=1,
        net_tenths=int(view.net * 10),
        bets=sum(view.last_bets),
        doubles=sum(hand.doubled for hand in view.hands),
        splits=len(view.hands) - len(view.last_bets),
        insured=bool(view.insurance),
    )
    result = Result(float(view.net), float(staked + view.insurance), float(view.chips))
    return Counted({**counts, "stakes_squared": apart + CORRELATION * (staked**2 - apart)}, result)


def luck_range(counts: Mapping[str, float]) -> float:
    """Luck stays within this many chips, either way, 19 times in 20."""
    return 1.96 * sqrt(VARIANCE * counts["stakes_squared"])


def grade(view: View, legal: Legal, move: Move) -> Grade | None:
    from rules.blackjack import grading  # Counting has no need of the coach.

    return grading.grade(view, legal, move)
