"""The quiet coach, who grades each move once it is made, and speaks only of errors."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.blackjack import coach
from rules.blackjack.moves import Split
from rules.blackjack.view import View
from rules.moves import Legal, Move
from tui.games.blackjack import _, ngettext
from tui.games.blackjack.advice import explanation, hand_text
from tui.games.blackjack.narration import move_name
from tui.text.layout import Row
from tui.text.notation import amount, loss_text


class Decision(NamedTuple):
    """A move, and all that the player knew when making it."""

    view: View
    legal: Legal
    move: Move


class Slip(NamedTuple):
    decision: Decision
    advice: coach.Advice

    @property
    def bets(self) -> float:
        return self.advice.cost(self.decision.move)

    @property
    def chips(self) -> float:
        view = self.decision.view
        return self.bets * view.hands[view.active].bet


def slips_in(decisions: Sequence[Decision]) -> list[Slip]:
    """This is the slow part, and may run on any thread."""
    advised = ((decision, coach.advise(decision.view, decision.legal)) for decision in decisions)
    return [Slip(decision, advice) for decision, advice in advised if advice and advice.cost(decision.move)]


class QuietCoach:
    def __init__(self) -> None:
        #: Moves wait here until they are graded, so that quick play loses no verdict.
        self.ungraded: list[Decision] = []
        self._slips: list[Slip] = []
        self._moves = self._errors = 0
        self._bets = self._chips = 0.0

    def graded(self, count: int, slips: list[Slip]) -> None:
        """Takes the verdicts on the first `count` of the ungraded moves."""
        del self.ungraded[:count]
        self._slips += slips
        self._moves += count
        self._errors += len(slips)
        self._bets += sum(slip.bets for slip in slips)
        self._chips += sum(slip.chips for slip in slips)

    def new_round(self) -> None:
        self._slips = []

    def rows(self, view: View) -> list[Row]:
        if not self._slips:
            return [Row(_("I will speak up only if you err."), "dim"), *self._tally()]
        *earlier, last = self._slips
        rows = [*_told(last, view), Row(), *explanation(last.advice)]
        if earlier:
            text = ngettext(
                "Before that, {count} error cost {bets} bets, or {chips} chips.",
                "Before that, {count} errors cost {bets} bets, or {chips} chips.",
                len(earlier),
            )
            cost = _cost(sum(slip.bets for slip in earlier), sum(slip.chips for slip in earlier))
            rows.append(Row(text.format(count=len(earlier), **cost), "dim"))
        return rows

    def _tally(self) -> list[Row]:
        if not self._moves:
            return []
        rows = [
            Row(),
            Row(_("Best moves"), right=f"{amount(self._moves - self._errors)}/{amount(self._moves)}"),
        ]
        if self._errors:
            rows.append(Row(_("Cost in bets"), right=loss_text(self._bets)))
            rows.append(Row(_("Cost in chips"), right=loss_text(self._chips, 2)))
        return rows


def _told(slip: Slip, now: View) -> list[Row]:
    """An error names its own hand, and its round if that is over, for the felt shows other cards by now."""
    view, legal, move = slip.decision
    hand = hand_text(view.hands[view.active], view.dealer.cards[0], may_split=Split() in legal)
    if view.round != now.round:
        hand = _("Round {number}: {hand}").format(number=amount(view.round), hand=hand)
    return [
        Row(hand, "bad", "✗", bold=True),
        Row(_("You chose"), "dim", right=move_name(type(move))),
        Row(_("Best was"), "accent", right=move_name(type(slip.advice.best)), bold=True),
        Row(_("That cost {bets} bets, or {chips} chips.").format(**_cost(slip.bets, slip.chips))),
    ]


def _cost(bets: float, chips: float) -> dict[str, str]:
    return {"bets": loss_text(bets), "chips": loss_text(chips, 2)}
