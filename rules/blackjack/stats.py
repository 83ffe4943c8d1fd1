"""Blackjack's statistics. Chips are counted in tenths, which keeps every sum exact."""

from collections import Counter
from collections.abc import Mapping
from math import sqrt

from rules.blackjack import events as e
from rules.blackjack.moves import Bet
from rules.blackjack.view import View
from rules.moves import Legal, Move
from rules.stats import Counted, Grade, Moment, Result

# A round's variance for each squared chip on its hands, doubles and splits included. It is below 1 because of
# pushes, and much the same at every table.
VARIANCE = 0.9


def count(moment: Moment[View]) -> Counted:
    view, last = moment.after, moment.events[-1]
    view = view.of(moment.seat)
    if isinstance(last, e.Restarted) and last.seat == moment.seat:
        return Counted({"restarts": 1})
    if not isinstance(last, e.RoundEnded) or not view.hands:
        return Counted()
    staked = sum(hand.bet for hand in view.hands)
    counts = Counter(f"hands:{hand.outcome}" for hand in view.hands)
    counts.update(
        rounds=1,
        net_tenths=int(view.net * 10),
        bets=sum(view.last_bets),
        doubles=sum(hand.doubled for hand in view.hands),
        splits=len(view.hands) - len(view.last_bets),
        insured=bool(view.insurance),
        stakes_squared=staked**2,
    )
    return Counted(counts, Result(float(view.net), float(staked + view.insurance), float(view.chips)))


def luck_range(counts: Mapping[str, float]) -> float:
    """Luck stays within this many chips, either way, 19 times in 20."""
    return 1.96 * sqrt(VARIANCE * counts["stakes_squared"])


def grade(view: View, legal: Legal, move: Move) -> Grade | None:
    from rules.blackjack import coach  # Counting has no need of it.

    if isinstance(move, Bet):
        # At `banker` the cards are already out, so betting more on a good deal is skill and not luck.
        deal = coach.advise(view, legal) if view.rules.banker else None
        worth = deal.ev[Bet.verb] if deal else _next_round(view, move.chips)
        return Grade(None, expected=worth * sum(move.stakes))
    verdict = coach.verdict(view, legal, move)
    return None if verdict is None else Grade(verdict, (verdict.cost or 0) * view.hands[view.active].bet)


def _next_round(view: View, bet: int) -> float:
    """What best play makes of each chip, with this shoe and the chips that the bet leaves."""
    from rules.blackjack.odds.estimate import round_value
    from rules.blackjack.odds.position import AMPLE, essentials, next_shoe

    left = view.chips - bet
    spare = min(int(left // bet), AMPLE)
    return round_value(essentials(view.rules), next_shoe(view), spare, may_insure=2 * left >= bet)
