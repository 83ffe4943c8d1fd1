"""Blackjack's keys, and its coach."""

import re
import unicodedata
from functools import partial

from textual import events

from rules.blackjack import moves as m
from rules.blackjack.house_rules import Rules
from rules.blackjack.view import View
from rules.game import Seat
from rules.moves import Legal, Move, choice
from tui.games.blackjack import _, help, narration
from tui.games.blackjack.chart import ChartPage, Spot
from tui.games.blackjack.felt import BlackjackFelt
from tui.games.blackjack.quiet_coach import Decision, QuietCoach, slips_in
from tui.games.blackjack.quiz import Quiz
from tui.games.blackjack.stake import MOST_DIGITS, Stake
from tui.screens.table import TableScreen
from tui.table import Table
from tui.text.layout import Row
from tui.text.notation import amount
from tui.widgets.actions import Action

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
HAND_MOVES = (m.Hit(), m.Stand(), m.Double(), m.Split(), m.Surrender())
SIMPLE_KEYS = KEYS | {m.Hit: "h 1", m.Stand: "s 0"}


def key_of(rules: Rules, move: Move) -> str:
    return (SIMPLE_KEYS if rules.table == "simple" else KEYS)[type(move)]


class BlackjackScreen(TableScreen[View]):
    felt: BlackjackFelt

    def __init__(self, table: Table[View]) -> None:
        super().__init__(table)
        self.stake: Stake | None = None
        #: The coach in its quiet mode.
        self.critic: QuietCoach | None = None
        self._tried: Decision | None = None
        if self.view.rules.banker:
            self.felt.down_card_hidden = True
            self.felt.turn = Action("v", _("Turn"), self._turn_down_card)
        self.settled()

    def play(self, move: Move, seat: Seat | None = None) -> bool:
        self._tried = Decision(self.view, self.legal(), move)
        if move == m.Deal():
            self.felt.down_card_hidden = True
        return super().play(move, seat)

    def settled(self) -> None:
        # A move may be refused, or be saved only at a second try. It was made if the table has changed.
        tried, self._tried = self._tried, None
        if self.critic and tried and tried.view != self.view:
            self._grade(self.critic, tried)
        bets = choice(self.legal(), m.Bet)
        self.stake = self.felt.stake = Stake(bets.ranges[0], self.view.last_bet) if bets else None

    def scoreboard(self) -> tuple[str, str]:
        return help.in_brief(self.view.rules), _("Chips {chips}").format(chips=amount(self.view.chips))

    def status(self) -> Row:
        if self.waiting:
            return Row()
        if self._question:
            return Row(_("What is the running count?"), "accent", right=_("2-6 count +1; tens and aces -1"))
        if not self.stake:
            return Row(narration.awaited(self.view))
        limits = _("Type {low} to {high}").format(
            low=self.stake.limits[0], high=amount(self.stake.limits[-1])
        )
        return Row(narration.awaited(self.view), right=limits)

    def moves(self, legal: Legal) -> list[Action]:
        if quiz := self._question:
            return self._answers(quiz)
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
        actions = [Action("enter b", label, partial(self._place, stake))]
        if last := self.view.last_bet:
            actions.append(self.move("space", _("Same bet") if last in stake.limits else None, m.Bet(last)))
        for less, more, step in (("left", "right", 1), ("down", "up", 10), ("- pagedown", "+ = pageup", 100)):
            actions += [
                Action(less, "", partial(stake.step, -step)),
                Action(more, str(step), partial(stake.step, step)),
            ]
        actions += [Action(str(digit), None, partial(self._type, stake, digit)) for digit in range(10)]
        # Enter always places the bet, so Tab must not pick another button.
        return [
            *actions,
            Action("backspace delete", None, stake.erase),
            Action("tab shift+tab", None, lambda: None),
        ]

    def _type(self, stake: Stake, digit: int) -> None:
        """At `simple`, a 1 or 0 that was pressed before the round was seen to end was a hit or a stand."""
        if not (self.view.rules.table == "simple" and digit < 2 and not self.in_time):
            stake.type(digit)

    def _place(self, stake: Stake) -> None:
        stake.typing = False  # If this amount is refused, the next digit starts a new one.
        self.play(m.Bet(stake.chips))

    def more_keys(self) -> list[Action]:
        keys = [Action("c", _("Chart"), self._show_chart), Action("k", _("Count"), self._step_counting)]
        return [*keys, self.felt.turn] if self.felt.turn and self.view.dealer.hole else keys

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
        return [
            *rows,
            Row(_("The basic strategy chart for this table, with your hand marked."), lead="c"),
            Row(_("The Hi-Lo count: shown, then hidden and asked for now and then, then off."), lead="k"),
            Row(_("The coach: on every move, then only when you err, then off."), lead="g"),
        ]

    def on_paste(self, event: events.Paste) -> None:
        digits = unicodedata.normalize("NFKC", event.text[:50]).strip().replace(",", "")
        if self.stake and not self._question and re.fullmatch(rf"[0-9]{{1,{MOST_DIGITS}}}", digits):
            for digit in digits:
                self.act(partial(self.press, digit), event.time)

    def _turn_down_card(self) -> None:
        self.felt.down_card_hidden = not self.felt.down_card_hidden

    def _show_chart(self) -> None:
        self.app.push_screen(ChartPage(self.view.rules, Spot.in_play(self.view, self.legal())))

    # The coach

    def habits(self) -> dict[str, bool]:
        count = self.felt.counting
        return super().habits() | {
            "quiet": bool(self.critic),
            "count": bool(count),
            "quiz": isinstance(count, Quiz),
        }

    def take_up(self, habits: dict[str, bool]) -> None:
        super().take_up(habits)
        self.critic = QuietCoach() if habits["quiet"] else None
        self.felt.counting = Quiz(self.view) if habits["quiz"] else habits["count"]

    def toggle_coach(self) -> None:
        """Off, always, quiet, and off again."""
        if self.coaching and not self.critic:
            self.critic = QuietCoach()
            self.tell(_("The coach keeps quiet until you err. Press g again to send it away."))
            return
        self.critic = None
        self.drop_job("grade")
        super().toggle_coach()
        if self.coaching:
            self.tell(_("The coach weighs every move. Press g again to hear only of errors."))

    def coach_panel(self) -> list[Row] | None:
        return self.critic.rows(self.view) if self.critic else super().coach_panel()

    def _grade(self, critic: QuietCoach, decision: Decision) -> None:
        if decision.view.round != self.view.round:
            critic.new_round()
        # How much to bet is a matter of nerve, so only a choice among several moves is graded.
        if len(decision.legal) > 1:
            critic.ungraded.append(decision)
            batch = tuple(critic.ungraded)
            self.in_background("grade", partial(slips_in, batch), partial(critic.graded, len(batch)))

    # Counting

    @property
    def _question(self) -> Quiz | None:
        """The quiz, while it waits for an answer."""
        quiz = self.felt.counting
        return quiz if isinstance(quiz, Quiz) and quiz.asks(self.view) else None

    def _step_counting(self) -> None:
        """Off, shown, quizzed, and off again."""
        if isinstance(self.felt.counting, Quiz):
            self.felt.counting = False
        elif self.felt.counting:
            self.felt.counting = Quiz(self.view)
            self.tell(_("Keep the count yourself. Every few rounds you will be asked for it."))
        else:
            self.felt.counting = True
            self.tell(_("Hi-Lo: 2-6 count +1; tens and aces -1. Press k again for a quiz."))

    def _answers(self, quiz: Quiz) -> list[Action]:
        def answer() -> None:
            right, text = quiz.answer(self.view)
            self.tell(text, bad=not right)

        return [
            Action("enter", _("Answer {count}").format(count=f"{quiz.typed}_"), answer),
            Action("left down", "", partial(quiz.step, -1)),
            Action("right up", "1", partial(quiz.step, 1)),
            Action("n", _("Not now"), partial(quiz.put_off, self.view)),
            *(Action(key, None, partial(quiz.type, key)) for key in "+-0123456789"),
            Action("backspace delete", None, quiz.erase),
            Action("tab shift+tab", None, lambda: None),
        ]


SCREEN = BlackjackScreen
