"""The quiet coach, who grades each move once it is made, and speaks only of errors. The coach who always
speaks takes a line from here."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from rules.blackjack.moves import Bet, Insure, Split
from rules.blackjack.ramp import Ramp, bet_verdict
from rules.blackjack.standards import Lesson, Standard, lesson
from rules.blackjack.view import View
from rules.game import Seat
from rules.moves import Legal, Move
from tui.games.blackjack import _, ngettext
from tui.games.blackjack.advice import cell_text, hand_text, teaching
from tui.games.blackjack.kept_ramp import bet_rows
from tui.games.blackjack.narration import verb_name
from tui.text.layout import Row, clip
from tui.text.notation import amount, loss_text
from tui.text.seating import Seating


class Decision(NamedTuple):
    """A move, and all that the player knew when making it."""

    view: View
    legal: Legal
    move: Move


class Slip(NamedTuple):
    decision: Decision
    lesson: Lesson

    @property
    def bets(self) -> float:
        return self.lesson.cost(self.decision.move)

    @property
    def chips(self) -> float:
        view = self.decision.view
        return self.bets * view.hands[view.active].bet


@dataclass
class Tally:
    moves: int = 0
    right: int = 0
    cost_in_bets: float = 0.0
    cost_in_chips: float = 0.0


class QuietCoach:
    def __init__(self) -> None:
        #: Moves wait here until they are graded, so that quick play loses no verdict.
        self.ungraded: list[Decision] = []
        self.slips: list[Slip] = []
        self._tallies: dict[Seat, Tally] = {}
        self._wrong_bet: tuple[Ramp, Decision] | None = None
        self._bets, self._right_bets = Counter[Seat](), Counter[Seat]()

    def catch_up(self, standard: Standard, ramp: Ramp | None) -> None:
        """This is the slow part, and runs on the coach's thread."""
        while self.ungraded:
            view, legal, move = decision = self.ungraded.pop(0)
            if isinstance(move, Bet):
                if ramp and (verdict := bet_verdict(ramp, view, legal, move)):
                    self._bets[view.seat] += 1
                    self._right_bets[view.seat] += verdict.best == move
                    self._wrong_bet = self._wrong_bet if verdict.best == move else (ramp, decision)
            elif taught := lesson(view, legal, standard):
                slip, tally = Slip(decision, taught), self._tallies.setdefault(view.seat, Tally())
                tally.moves, tally.right = tally.moves + 1, tally.right + taught.accepts(move)
                tally.cost_in_bets += slip.bets
                tally.cost_in_chips += slip.chips
                if not taught.accepts(move):
                    self.slips.append(slip)

    def new_round(self, seat: Seat) -> None:
        """Each person's errors stay on show until that person bets again."""
        self.slips = [slip for slip in self.slips if slip.decision.view.seat != seat]
        if self._wrong_bet and self._wrong_bet[1].view.seat == seat:
            self._wrong_bet = None

    def rows(self, view: View, seating: Seating, *, counted: bool = True) -> list[Row]:
        bet: list[Row] = []
        if wrong := self._wrong_bet:
            bet = [*_whose(wrong[1], seating), *bet_rows(wrong[0], *wrong[1])]
        if not self.slips:
            return [*(bet or [Row(_("I will speak up only if you err."), "dim")]), *self._tally(seating)]
        *earlier, last = self.slips
        rows = [
            *_whose(last.decision, seating),
            *_told(last, view),
            Row(),
            *teaching(last.lesson, counted=counted),
        ]
        if len(seating.here) > 1:
            rows += (_in_brief(slip, view, seating)._replace(tone="dim") for slip in reversed(earlier))
        elif earlier:
            text = ngettext(
                "Before that, {count} error cost {bets} bets, or {chips} chips.",
                "Before that, {count} errors cost {bets} bets, or {chips} chips.",
                len(earlier),
            )
            cost = _cost(sum(slip.bets for slip in earlier), sum(slip.chips for slip in earlier))
            rows.append(Row(text.format(count=len(earlier), **cost), "dim"))
        return [*rows, Row(), *bet] if bet else rows

    def last_in_brief(self, view: View, seating: Seating) -> Row:
        return _in_brief(self.slips[-1], view, seating)

    def _tally(self, seating: Seating) -> list[Row]:
        rows = []
        for seat in sorted({*self._tallies, *self._bets}):
            rows += [Row(), Row(seating.brief().name(seat), bold=True)][: 1 + (len(seating.here) > 1)]
            if tally := self._tallies.get(seat):
                rows.append(Row(_("Right moves"), right=f"{amount(tally.right)}/{amount(tally.moves)}"))
                if tally.cost_in_bets:
                    rows.append(Row(_("Cost in bets"), right=loss_text(tally.cost_in_bets)))
                    rows.append(Row(_("Cost in chips"), right=loss_text(tally.cost_in_chips, 2)))
            if bets := self._bets[seat]:
                rows.append(
                    Row(_("Bets by your ramp"), right=f"{amount(self._right_bets[seat])}/{amount(bets)}")
                )
        return rows


def position_text(view: View, legal: Legal) -> str:
    if Insure() in legal:
        return cell_text(None, 1)
    return hand_text(view.hands[view.active], view.dealer.cards[0], may_split=Split() in legal)


def _whose(decision: Decision, seating: Seating) -> list[Row]:
    return [Row(seating.brief().name(decision.view.seat), bold=True)] if len(seating.here) > 1 else []


def _hand(slip: Slip, now: View) -> str:
    """An error names its own hand, and its round if that is over, for the felt shows other cards by now."""
    view, legal, _move = slip.decision
    hand = position_text(view, legal)
    if view.round == now.round:
        return hand
    return _("Round {number}: {hand}").format(number=amount(view.round), hand=hand)


def _in_brief(slip: Slip, now: View, seating: Seating) -> Row:
    text = _("{name}, {hand}: {move} was right.") if len(seating.here) > 1 else _("{hand}: {move} was right.")
    name = clip(seating.name(slip.decision.view.seat), 12)
    text = text.format(name=name, hand=_hand(slip, now), move=verb_name(slip.lesson.move.verb))
    return Row(text, "bad", "✗") if slip.bets else Row(text, "accent", "○")


def _told(slip: Slip, now: View) -> list[Row]:
    hand, move = _hand(slip, now), slip.decision.move
    cost = _("That cost {bets} bets, or {chips} chips.").format(**_cost(slip.bets, slip.chips))
    return [
        Row(hand, "bad", "✗", bold=True) if slip.bets else Row(hand, "accent", "○", bold=True),
        Row(_("You chose"), "dim", right=verb_name(move.verb)),
        Row(_("The rule is"), "accent", right=verb_name(slip.lesson.move.verb), bold=True),
        Row(cost if slip.bets else _("This time it cost nothing.")),
    ]


def _cost(bets: float, chips: float) -> dict[str, str]:
    return {"bets": loss_text(bets), "chips": loss_text(chips, 2)}
