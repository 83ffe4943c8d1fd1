"""Blackjack's keys."""

import re
import unicodedata
from functools import partial

from textual import events

from rules.blackjack import moves as m
from rules.blackjack.view import View
from rules.moves import Legal, Move, choice
from tui.blackjack import _, help, narration
from tui.blackjack.felt import BlackjackFelt
from tui.blackjack.stake import MOST_DIGITS, Stake
from tui.screens.table import TableScreen
from tui.table import Table
from tui.text import Row
from tui.widgets.actions import Action
from tui.words import amount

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
}
SIMPLE_KEYS = KEYS | {m.Hit: "h 1", m.Stand: "s 0"}


class BlackjackScreen(TableScreen[View]):
    felt: BlackjackFelt

    def __init__(self, table: Table[View]) -> None:
        super().__init__(table)
        self.stake: Stake | None = None
        self.settled()

    def settled(self) -> None:
        bets = choice(self.legal(), m.Bet)
        self.stake = Stake(bets.ranges[0], self.view.last_bet) if bets else None

    def scoreboard(self) -> tuple[str, str]:
        return help.in_brief(self.view.rules), _("Chips {chips}").format(chips=amount(self.view.chips))

    def status(self) -> Row:
        if self.waiting:
            return Row()
        if not self.stake:
            return Row(narration.awaited(self.view))
        limits = _("Type {low} to {high}").format(
            low=self.stake.limits[0], high=amount(self.stake.limits[-1])
        )
        return Row(narration.awaited(self.view), right=limits)

    def moves(self, legal: Legal) -> list[Action]:
        if self.stake:
            return self._bets(self.stake)
        keys = SIMPLE_KEYS if self.view.rules.table == "simple" else KEYS
        return [
            self.move(keys[type(move)], narration.move_name(type(move)), move)
            for move in legal
            if isinstance(move, Move)
        ]

    def _bets(self, stake: Stake) -> list[Action]:
        typed = (amount(stake.chips) if stake.chips else "") + ("_" if stake.typing else "")
        actions = [Action("enter b", _("Bet {chips}").format(chips=typed), partial(self._place, stake))]
        if (last := self.view.last_bet) in stake.limits:
            actions.append(self.move("space", _("Same bet"), m.Bet(last)))
        for less, more, step in (("left", "right", 1), ("down", "up", 10), ("pagedown -", "pageup + =", 100)):
            actions += [
                Action(less, "", partial(stake.step, -step)),
                Action(more, str(step), partial(stake.step, step)),
            ]
        actions += [Action(str(digit), None, partial(stake.type, digit)) for digit in range(10)]
        # Enter always places the bet, so Tab must not pick another button.
        return [
            *actions,
            Action("backspace delete", None, stake.erase),
            Action("tab shift+tab", None, lambda: None),
        ]

    def _place(self, stake: Stake) -> None:
        stake.typing = False  # If this amount is refused, the next digit starts a new one.
        self.play(m.Bet(stake.chips))

    def more_keys(self) -> list[Action]:
        if not self.view.rules.banker:
            return []
        return [Action("v", _("Turn my card"), self._turn_down_card)]

    def key_help(self) -> list[Row]:
        rules = self.view.rules
        rows = [
            Row(_("Type a bet, and place it."), lead="0-9 enter"),
            Row(_("Change the bet by 1, by 10 and by 100."), lead="←→ ↑↓ + -"),
            Row(_("Repeat the last bet."), lead=_("space")),
            Row(_("Hit, stand."), lead="h s  1 0" if rules.table == "simple" else "h s"),
        ]
        if rules.casino:
            rows += [Row(_("Double, split, surrender."), lead="d p r"), Row(_("Insure, or not."), lead="i n")]
        if rules.banker:
            rows.append(Row(_("Turn your down card over, and back."), lead="v"))
        return rows

    def on_paste(self, event: events.Paste) -> None:
        digits = unicodedata.normalize("NFKC", event.text[:50]).strip().replace(",", "")
        if self.stake and re.fullmatch(rf"[0-9]{{1,{MOST_DIGITS}}}", digits):
            for digit in digits:
                self.act(partial(self.press, digit), event.time)

    def _turn_down_card(self) -> None:
        self.felt.down_card_hidden = not self.felt.down_card_hidden


SCREEN = BlackjackScreen
