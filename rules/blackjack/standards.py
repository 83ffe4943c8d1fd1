"""What a move is graded against: the chart, the chart with index plays, or perfect play.

Nobody can learn perfect play, which differs from the chart in one decision out of twenty. So a standard
chooses the move, and the coach's exact values say only what straying from it cost.
"""

from typing import Literal

from msgspec import Struct

from rules.blackjack import coach
from rules.blackjack.counting import whole_count
from rules.blackjack.hands import POINTS
from rules.blackjack.indices import Index, indexed_play, insures, plays_for
from rules.blackjack.moves import Decline, Insure, Stand
from rules.blackjack.odds.position import TIE
from rules.blackjack.view import View
from rules.moves import Legal, Move

# `classic` and `all` are the chart with those index plays.
Standard = Literal["chart", "classic", "all", "perfect"]
STANDARDS: tuple[Standard, ...] = ("chart", "classic", "all", "perfect")


class Lesson(Struct, frozen=True):
    """What a standard asks for in one position, beside the exact values."""

    standard: Standard
    advice: coach.Advice
    move: Move
    # The index play behind the move, and the true count that it was read at.
    play: Index | None = None
    count: int = 0
    # The move by all the index plays. Knowing more than the classic ones is no mistake.
    also: Move | None = None

    def accepts(self, move: Move) -> bool:
        return move == self.also or abs(self._lead(move)) <= TIE

    def cost(self, move: Move) -> float:
        """In first bets. A move that strays costs nothing if the cards happen to favour it."""
        return 0.0 if self.accepts(move) else max(-self._lead(move), 0.0)

    def gain(self, move: Move) -> float:
        """What a move that strays is worth above the standard's, if the cards favour it."""
        return 0.0 if self.accepts(move) else max(self._lead(move), 0.0)

    def _lead(self, move: Move) -> float:
        return self.advice.ev[move.verb] - self.advice.ev[self.move.verb]


def is_decision(legal: Legal) -> bool:
    """Whether there is a choice about a hand or its insurance. A bet is for the ramp to judge."""
    return Insure() in legal or (Stand() in legal and len(legal) > 1)


def lesson(view: View, legal: Legal, standard: Standard, advice: coach.Advice | None = None) -> Lesson | None:
    """None when there are no cards to judge. `advice` saves working that out again."""
    advice = advice or coach.advise(view, legal)
    if advice is None:
        return None
    if standard == "perfect" or not is_decision(legal):
        return Lesson(standard, advice, advice.best)
    if standard == "chart":
        return Lesson(standard, advice, advice.basic)
    move, play = by_indices(view, legal, classic=standard == "classic")
    return Lesson(standard, advice, move, play, whole_count(view), by_indices(view, legal, classic=False)[0])


def by_indices(view: View, legal: Legal, *, classic: bool) -> tuple[Move, Index | None]:
    """The move at this true count, and the index play that had most to do with it."""
    hand, up, count = view.hands[view.active], POINTS[view.dealer.cards[0]], whole_count(view)
    plays = [play for play in plays_for(view.rules, hand, up) if play.classic or not classic]
    if Insure() in legal:
        return Insure() if insures(plays, count) else Decline(), next((p for p in plays if not p.row), None)
    return indexed_play(view.rules, plays, hand, up, legal, count)
