"""Blackjack's buttons and its status line."""

from functools import partial

from rules.blackjack import moves as m
from rules.blackjack.house_rules import Rules
from rules.blackjack.view import View
from rules.moves import Legal, Move, choice
from tui.games.blackjack import _, help, narration
from tui.games.blackjack.felt import BlackjackFelt
from tui.games.blackjack.stake import Stake
from tui.games.blackjack.training import Training
from tui.live.keys import Action, pair
from tui.live.sitting import Sitting
from tui.text.layout import Row, dotted
from tui.text.notation import amount

KEYS: dict[type[Move], str] = {
    m.Hit: "h",
    m.Stand: "s",
    m.Double: "d",
    m.Split: "p",
    m.Surrender: "r",
    m.Insure: "i",
    m.Decline: "n",
    m.Deal: "space d",
    m.Restart: "a",
    m.SitOut: "o",
}
HAND_MOVES = (m.Hit(), m.Stand(), m.Double(), m.Split(), m.Surrender())
SIMPLE_KEYS = KEYS | {m.Hit: "h 1", m.Stand: "s 0"}


def key_of(rules: Rules, move: Move) -> str:
    return (SIMPLE_KEYS if rules.table == "simple" else KEYS)[type(move)]


class BlackjackControls(Training):
    def __init__(self, sitting: Sitting[View]) -> None:
        super().__init__(sitting)
        self.stake: Stake | None = None
        self._down_card_hidden = True

    def felt(self) -> BlackjackFelt:
        return BlackjackFelt(
            self._down_card_hidden,
            ("v", self._turn_down_card) if self.sitting.seating.here else None,
            self.stake.chips if self.stake else 0,
            self.counting,
        )

    def play(self, move: Move) -> bool:
        sent = super().play(move)
        if sent:
            self._down_card_hidden |= move == m.Deal()
        return sent

    def settled(self) -> None:
        bets = choice(self.sitting.legal, m.Bet)
        self.stake = Stake(bets.ranges[0], self.view.last_bet) if bets else None

    def types(self, key: str) -> bool:
        """Also while the round's end is still being shown, for a bet may be typed ahead of that."""
        return key in "0123456789+-=" and bool(choice(self.sitting.update().legal, m.Bet))

    def scoreboard(self) -> tuple[str, str]:
        return help.in_brief(self.view.rules), _("Chips {chips}").format(chips=amount(self.view.chips))

    def status(self) -> Row:
        if self.sitting.waiting:
            return Row()
        if self.question:
            return self.quiz_status()
        if not self.stake:
            return Row(narration.awaited(self.view))
        text = "{low}–{high}" if self.on_page else _("Type {low} to {high}")
        limits = text.format(low=self.stake.limits[0], high=amount(self.stake.limits[-1]))
        return Row(narration.awaited(self.view), right=dotted(self.outlook(), limits))

    def moves(self, legal: Legal) -> list[Action]:
        if self.stake:
            return self._bets(self.stake)
        rules = self.view.rules
        shown = [move for move in legal if isinstance(move, Move)]
        # A closed move has no button, but its key is answered with the rule that closes it.
        closed = [move for move in HAND_MOVES if move not in legal] if self.view.phase != "between" else []
        return [
            *(self.move(key_of(rules, move), narration.move_name(type(move)), move) for move in shown),
            *(self.move(key_of(rules, move), None, move) for move in closed),
        ]

    def _bets(self, stake: Stake) -> list[Action]:
        typed = (amount(stake.chips) if stake.chips else "") + ("_" if stake.typing else "")
        # The amount has room to grow, so that the steps beside it stay under the pointer.
        label = _("Bet {chips}").format(chips=typed.ljust(len(amount(stake.limits[-1]))))
        actions = [Action("enter b", label, partial(self._place, stake), "bet")]
        if last := self.view.last_bet:
            again = self.move("space", _("Same bet") if last in stake.limits else None, m.Bet(last))
            actions.append(again._replace(name="same-bet"))
        for less, more, step in (("left", "right", 1), ("down", "up", 10), ("-", "+ =", 100)):
            actions += pair(less, more, str(step), stake.step, step)
        actions += [Action(str(digit), None, partial(self._type, stake, digit)) for digit in range(10)]
        # Enter always places the bet, so Tab must not pick another button.
        return [
            *actions,
            Action("backspace delete", None, stake.erase),
            Action("tab shift+tab", None, lambda: None),
        ]

    def _type(self, stake: Stake, digit: int) -> None:
        """At `simple`, a 1 or 0 that was pressed before the round was seen to end was a hit or a stand."""
        if not (self.view.rules.table == "simple" and digit < 2 and not self.sitting.in_time):
            stake.type(digit)

    def _place(self, stake: Stake) -> None:
        stake.typing = False  # If this amount is refused, the next digit starts a new one.
        self.play(m.Bet(stake.chips))

    def keys(self) -> list[Action]:
        keys = super().keys()
        if self.view.rules.banker and self.view.dealer.hole:
            keys.append(Action("v", _("Turn"), self._turn_down_card, "turn"))
        return keys

    def key_help(self) -> list[Row]:
        rules = self.view.rules
        rows = [
            Row(_("Type a bet, and place it."), lead="0-9 enter"),
            Row(_("Change the bet by 1, by 10 and by 100."), lead="←→ ↓↑ - +"),
            Row(_("Repeat the last bet."), lead=_("space")),
            Row(_("Hit, stand."), lead="h s  1 0" if rules.table == "simple" else "h s"),
        ]
        if rules.casino:
            rows += [Row(_("Double, split."), lead="d p"), Row(_("Insure, or not."), lead="i n")]
        if rules.surrender:
            rows.append(Row(_("Surrender."), lead="r"))
        if rules.banker:
            rows.insert(0, Row(_("Deal."), lead="d " + _("space")))
            rows.append(Row(_("Turn your down card over, and back."), lead="v"))
        return [*rows, *self.training_help()]

    def _turn_down_card(self) -> None:
        self._down_card_hidden = not self._down_card_hidden
