"""Blackjack's statistics. Chips are counted in tenths, which keeps every sum exact."""

from collections import Counter

from rules.blackjack import events as e
from rules.blackjack.moves import Bet
from rules.blackjack.view import View
from rules.moves import Legal, Move
from rules.stats import Counted, Grade, Moment, Result


def count(moment: Moment[View]) -> Counted:
    view, last = moment.after, moment.events[-1]
    if isinstance(last, e.Restarted):
        return Counted({"restarts": 1})
    if not isinstance(last, e.RoundEnded):
        return Counted()
    counts = Counter(f"hands:{hand.outcome}" for hand in view.hands)
    counts.update(
        rounds=1,
        net_tenths=int(last.net * 10),
        bets=view.last_bet,
        doubles=sum(hand.doubled for hand in view.hands),
        splits=len(view.hands) - 1,
        insured=bool(view.insurance),
    )
    staked = sum(hand.bet for hand in view.hands) + view.insurance
    return Counted(counts, Result(float(last.net), float(staked), float(view.chips)))


def grade(view: View, legal: Legal, move: Move) -> Grade | None:
    from rules.blackjack import coach  # Counting has no need of it.

    if isinstance(move, Bet):
        # At `banker` the cards are already out, so betting more on a good deal is skill and not luck.
        deal = coach.advise(view, legal) if view.rules.banker else None
        worth = deal.ev[Bet.verb] if deal else -coach.house_edge(view.rules) / 100
        return Grade(None, expected=worth * move.chips)
    verdict = coach.verdict(view, legal, move)
    return None if verdict is None else Grade(verdict, (verdict.cost or 0) * view.last_bet)
