"""The players. All but the counter bet the table's minimum, so that what they win is their edge.

The chart and the coach are imported when a bot first moves, since a person's table opens without them.
"""

from rules.blackjack.counting import whole_count
from rules.blackjack.hands import POINTS
from rules.blackjack.moves import Bet, Decline, Insure
from rules.blackjack.ramp import Ramp, ramp_bet
from rules.blackjack.view import View
from rules.chance import Dice
from rules.game import Bot
from rules.moves import Choice, Legal, Move


def basic(view: View, legal: Legal, dice: Dice) -> Move:
    """Follows the chart, and never insures."""
    from rules.blackjack.chart import basic_move

    if view.phase == "playing":
        return basic_move(view.rules, view.hands[view.active], POINTS[view.dealer.cards[0]], legal)
    return Decline() if view.phase == "insurance" else _play_on(legal)


def perfect(view: View, legal: Legal, dice: Dice) -> Move:
    """Makes the best move for the cards not yet seen."""
    from rules.blackjack.coach import best_move

    return best_move(view, legal) if view.phase in ("playing", "insurance") else _play_on(legal)


def counter(view: View, legal: Legal, dice: Dice, ramp: Ramp | None = None) -> Move:
    """Counts Hi-Lo, bets by a ramp, and makes index plays. Its usual unit is the table's minimum."""
    from rules.blackjack.indices import indexed_move, indices, insures

    ramp = ramp or Ramp(unit=view.rules.min_bet)
    if view.phase not in ("playing", "insurance"):
        if not isinstance(legal[0], Choice):
            return legal[0]
        return Bet(ramp_bet(ramp, view, legal) or view.rules.min_bet)
    plays, count = () if ramp.indices == "none" else indices(view.rules, ramp.indices), whole_count(view)
    if view.phase == "insurance":
        return Insure() if insures(plays, count) else Decline()
    return indexed_move(
        view.rules, plays, view.hands[view.active], POINTS[view.dealer.cards[0]], legal, count
    )


def _play_on(legal: Legal) -> Move:
    """Outside a hand the first open move is to bet, to deal or to restart."""
    return Bet(legal[0].ranges[0][0]) if isinstance(legal[0], Choice) else legal[0]


BOTS: dict[str, Bot[View]] = {"basic": basic, "counter": counter, "perfect": perfect}
