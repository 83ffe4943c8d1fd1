"""Blackjack's buttons, its coach's modes and the count."""

from functools import partial

from rules.blackjack import moves as m
from rules.blackjack.house_rules import Rules
from rules.blackjack.view import View
from rules.moves import Legal, Move, choice
from rules.tuples import neighbour
from tui.games.blackjack import _, help, narration
from tui.games.blackjack.felt import BlackjackFelt
from tui.games.blackjack.quiet_coach import Decision, QuietCoach, slips_in
from tui.games.blackjack.quiz import Quiz
from tui.games.blackjack.stake import Stake
from tui.live.controls import Controls
from tui.live.keys import Action, pair
from tui.live.sitting import Sitting
from tui.text.layout import Row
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


class BlackjackControls(Controls[View]):
    def __init__(self, sitting: Sitting[View]) -> None:
        super().__init__(sitting)
        self.stake: Stake | None = None
        self.quiet, self.quiz = QuietCoach(), Quiz(self.view)
        self._down_card_hidden = True
        self._tried: Decision | None = None
        self._decisions = 0

    def felt(self) -> BlackjackFelt:
        count = self.modes.get("count")
        return BlackjackFelt(
            self._down_card_hidden,
            ("v", self._turn_down_card) if self.sitting.seating.here else None,
            self.stake.chips if self.stake else 0,
            (self.quiz.right, self.quiz.asked) if count == "quiz" else count == "shown",
        )

    def play(self, move: Move) -> bool:
        tried, sent = Decision(self.view, self.sitting.legal, move), super().play(move)
        if sent:
            self._tried = tried
            self._down_card_hidden |= move == m.Deal()
        return sent

    def answered(self, move: Move, *, made: bool) -> None:
        if made and self._tried and self._is_quiet:
            if self._tried.view.phase == "between":
                self.quiet.new_round()
            # How much to bet is a matter of nerve, so only a choice among several moves is graded.
            if len(self._tried.legal) > 1:
                self.quiet.ungraded.append(self._tried)
                self._decisions += 1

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
            return Row(_("What is the running count?"), "accent", right=_("2-6 count +1; tens and aces -1"))
        if not self.stake:
            return Row(narration.awaited(self.view))
        text = "{low}–{high}" if self.on_page else _("Type {low} to {high}")
        limits = text.format(low=self.stake.limits[0], high=amount(self.stake.limits[-1]))
        return Row(narration.awaited(self.view), right=limits)

    def moves(self, legal: Legal) -> list[Action]:
        if quiz := self.question:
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
        keys = [*super().keys(), Action("k", _("Count"), self._step_counting, "count")]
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
        if not self.on_page:
            rows.append(Row(_("The basic strategy chart for this table, with your hand marked."), lead="c"))
        return [
            *rows,
            Row(_("The Hi-Lo count: shown, then hidden and asked for now and then, then off."), lead="k"),
            Row(_("The coach: on every move, then only when you err, then off."), lead="g"),
        ]

    def _turn_down_card(self) -> None:
        self._down_card_hidden = not self._down_card_hidden

    # The coach

    @property
    def _is_quiet(self) -> bool:
        return self.coaching and self.modes["coach"] == "quiet"

    def toggle_coach(self) -> None:
        self.modes["coach"] = neighbour(("off", "on", "quiet"), self.modes.get("coach", "off"), 1)
        self.quiet = QuietCoach()
        if self._is_quiet:
            self.sitting.tell(_("The coach keeps quiet until you err. Press g again to send it away."))
        elif self.coaching:
            self.sitting.tell(_("The coach weighs every move. Press g again to hear only of errors."))

    def coach_job(self) -> "partial[list[Row]] | None":
        if self._is_quiet and not self.sitting.waiting:
            return partial(_grade, self.quiet, self._decisions)
        return super().coach_job()

    def coach_panel(self, advice: list[Row], *, alone: bool) -> list[Row] | None:
        return self.quiet.rows(self.view) if self._is_quiet else super().coach_panel(advice, alone=alone)

    # Counting

    @property
    def question(self) -> Quiz | None:
        """The quiz, while it waits for an answer."""
        return self.quiz if self.modes.get("count") == "quiz" and self.quiz.asks(self.view) else None

    def _step_counting(self) -> None:
        self.modes["count"] = neighbour(("off", "shown", "quiz"), self.modes.get("count", "off"), 1)
        self.quiz = Quiz(self.view)
        if self.modes["count"] == "quiz" and not self.view.rules.penetration:
            self.sitting.tell(_("This table shuffles for every round, so there is no count to ask for."))
        elif self.modes["count"] == "quiz":
            self.sitting.tell(_("Keep the count yourself. Every few rounds you will be asked for it."))
        elif self.modes["count"] == "shown":
            self.sitting.tell(_("Hi-Lo: 2-6 count +1; tens and aces -1. Press k again for a quiz."))

    def _answers(self, quiz: Quiz) -> list[Action]:
        def answer() -> None:
            right, text = quiz.answer(self.view)
            self.sitting.tell(text, bad=not right)

        return [
            Action("enter", _("Answer {count}").format(count=f"{quiz.typed}_"), answer),
            *pair("left down", "right up", "1", quiz.step),
            Action("n", _("Not now"), partial(quiz.put_off, self.view), "decline"),
            *(Action(key, None, partial(quiz.type, key)) for key in "+-0123456789"),
            Action("backspace delete", None, quiz.erase),
            Action("tab shift+tab", None, lambda: None),
        ]


def _grade(quiet: QuietCoach, _decisions: int) -> list[Row]:
    """Catches up with the moves made. The number of them makes it a new job after each."""
    batch = tuple(quiet.ungraded)
    quiet.graded(len(batch), slips_in(batch))
    return []
