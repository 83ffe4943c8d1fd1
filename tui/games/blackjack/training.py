"""The part of blackjack's controls that teaches: the coach's modes, the count and its quiz."""

from functools import partial

from rules.blackjack.moves import Bet, SitOut
from rules.blackjack.ramp import Ramp, ramp_bet
from rules.blackjack.standards import is_decision
from rules.blackjack.view import View
from rules.moves import Legal, Move, choice
from rules.tuples import neighbour
from tui.games.blackjack import _, coaching
from tui.games.blackjack.kept_ramp import kept_ramp, trouble_rows
from tui.games.blackjack.quiet_coach import Decision, QuietCoach
from tui.games.blackjack.quiz import Quiz
from tui.live.controls import Controls
from tui.live.keys import Action
from tui.live.sitting import Sitting
from tui.text.layout import Row


class Training(Controls[View]):
    def __init__(self, sitting: Sitting[View]) -> None:
        super().__init__(sitting)
        self.quiet, self.quiz = QuietCoach(), Quiz(self.view)
        self._tried: Decision | None = None
        self._decisions = 0
        # A verdict on a bet tells the count, so in a quiz it waits until the next question is answered.
        self._held_bets: list[Decision] = []
        # The last outlook that the coach's thread found, and the view that it is for.
        self._outlook: tuple[View | None, str] = None, ""
        self._ramp_trouble: list[Row] = []

    def play(self, move: Move) -> bool:
        tried, sent = Decision(self._own_view, self.sitting.legal, move), super().play(move)
        if sent:
            self._tried = tried
        return sent

    def answered(self, move: Move, *, made: bool) -> None:
        if not (made and self._tried and self.coaching):
            return
        if self._tried.view.taking_bets:
            self.quiet.new_round(self._tried.view.seat)
        if not isinstance(move, Bet):
            self._grade([self._tried] if is_decision(self._tried.legal) else [])
        elif self._is_quiet and self._is_quiz:
            self._held_bets.append(self._tried)
        elif self._is_quiet:
            self._grade([self._tried])

    def buttons(self) -> list[Action]:
        return self._answers(quiz) if (quiz := self.question) and self.sitting.legal else super().buttons()

    def keys(self) -> list[Action]:
        return [*super().keys(), Action("k", _("Count"), self._step_counting, "count")]

    def training_help(self) -> list[Row]:
        rows = []
        if not self.on_page:
            rows.append(
                Row(
                    _("The chart for this table, with your hand marked, and its index plays and drills."),
                    lead="c",
                )
            )
        return [
            *rows,
            Row(_("The Hi-Lo count: shown, then hidden and asked for now and then, then off."), lead="k"),
            Row(_("The coach: on every move, then only when you err, then off."), lead="g"),
        ]

    @property
    def counting(self) -> bool | tuple[int, int]:
        """For the felt: whether the count is shown, or else the quiz's right answers and questions."""
        return (self.quiz.right, self.quiz.asked) if self._is_quiz else self.modes.get("count") == "shown"

    def quiz_status(self) -> Row:
        return Row(_("What is the running count?"), "accent", right=_("2-6 count +1; tens and aces -1"))

    def outlook(self) -> str:
        """The edge and the ramp's bet, for the status line, while the count is shown."""
        view, text = self._outlook
        return text if view == self._own_view and self.counting is True else ""

    def ramp_move(self, spots: int) -> Move | None:
        """The ramp's bet on so many spots, but only while the status line or the coach shows it anyway."""
        shown = self.counting is True or (self.coaching and not self._is_quiet and not self._is_quiz)
        view, legal = self._own_view, self.sitting.legal
        open_now = self.has_coach and view.rules.penetration and choice(legal, Bet)
        if not (shown and open_now and (ramp := self._ramp)):
            return None
        chips = min(ramp_bet(ramp, view, legal), int(view.chips) // spots)
        return Bet(*[chips] * spots) if chips else SitOut()

    @property
    def _own_view(self) -> View:
        """People at one keyboard are each advised on their own cards and chips."""
        return self.view.of(self.sitting.person) if self.sitting.person else self.view

    # The coach

    @property
    def _is_quiet(self) -> bool:
        return self.coaching and self.modes["coach"] == "quiet"

    def toggle_coach(self) -> None:
        self.modes["coach"] = neighbour(("off", "on", "quiet"), self.modes.get("coach", "off"), 1)
        self.quiet, self._held_bets = QuietCoach(), []
        if self._is_quiet:
            self.sitting.tell(
                _("The coach keeps quiet until you err. Once more sends it away.")
                if self.on_page
                else _("The coach keeps quiet until you err. Press g again to send it away.")
            )
        elif self.coaching:
            self.sitting.tell(
                _("The coach weighs every move. Once more to hear only of errors.")
                if self.on_page
                else _("The coach weighs every move. Press g again to hear only of errors.")
            )

    def coach_job(self) -> "partial[list[Row]] | None":
        counting = self.has_coach and self.counting is True
        if self.sitting.waiting or not (self.coaching or counting):
            return None
        # Whatever makes this another question is among the arguments.
        mode = "quiet" if self._is_quiet else "on" if self.coaching else "off"
        given = self._own_view, self.sitting.legal, mode, self.counting, self._decisions, self._ramp
        if self._ramp_trouble and given[-1]:
            self._ramp_trouble = []
        return partial(self._consult, *given)

    def _consult(
        self,
        view: View,
        legal: Legal,
        mode: str,
        counting: bool | tuple[int, int],
        _decisions: int,
        ramp: Ramp | None,
    ) -> list[Row]:
        """This is the slow part, and runs on a thread."""
        standard = coaching.standard_of(self.sitting.profile.settings)
        if mode != "off":
            self.quiet.catch_up(standard, kept_ramp(self.sitting.profile))
        if counting is True:
            self._outlook = view, coaching.outlook(view, legal, ramp)
        counted = isinstance(counting, bool)
        return coaching.advise(view, legal, standard, ramp, counted=counted) if mode == "on" else []

    def coach_panel(self, advice: list[Row], *, alone: bool) -> list[Row] | None:
        if self.coaching and self.question:
            return [Row(_("I will wait for your answer."), "dim")]
        rows = super().coach_panel(advice, alone=alone)
        if self._is_quiet:
            rows = self.quiet.rows(self.view, self.seating, counted=not self._is_quiz)
        elif rows and self.quiet.slips:
            rows = [self.quiet.last_in_brief(self.view, self.seating), *rows]
        if rows and self._ramp_trouble and self.view.taking_bets:
            return [*rows, Row(), *self._ramp_trouble]
        return rows

    def check_ramp(self) -> None:
        """A fault in the ramp's file is told once, and the coach keeps it on show."""
        trouble = trouble_rows(self.sitting.profile) if self.view.rules.penetration else []
        if trouble and trouble != self._ramp_trouble:
            self.sitting.tell(trouble[0].text, bad=True)
        self._ramp_trouble = trouble

    def _grade(self, decisions: list[Decision]) -> None:
        self.quiet.ungraded += decisions
        self._decisions += len(decisions)

    @property
    def _ramp(self) -> Ramp | None:
        """It may have been edited on another page, so it is read for each bet."""
        return kept_ramp(self.sitting.profile) if self.view.taking_bets else None

    # Counting

    @property
    def _is_quiz(self) -> bool:
        return self.modes.get("count") == "quiz"

    @property
    def question(self) -> Quiz | None:
        """The quiz, while it waits for an answer."""
        may_bet = choice(self.sitting.update(self.sitting.person).legal, Bet)
        return self.quiz if self._is_quiz and may_bet and self.quiz.asks(self.view) else None

    def hides_history(self) -> bool:
        return self.question is not None

    def _step_counting(self) -> None:
        self.modes["count"] = neighbour(("off", "shown", "quiz"), self.modes.get("count", "off"), 1)
        self.quiz = Quiz(self.view)
        if self.modes["count"] == "quiz" and not self.view.rules.penetration:
            self.sitting.tell(_("This table shuffles for every round, so there is no count to ask for."))
        elif self.modes["count"] == "quiz":
            self.sitting.tell(_("Keep the count yourself. Every few rounds you will be asked for it."))
        elif self.modes["count"] == "shown":
            self.sitting.tell(
                _("Hi-Lo: 2-6 count +1; tens and aces -1. Once more for a quiz.")
                if self.on_page
                else _("Hi-Lo: 2-6 count +1; tens and aces -1. Press k again for a quiz.")
            )

    def _answers(self, quiz: Quiz) -> list[Action]:
        def answer() -> None:
            right, text = quiz.answer(self.view)
            self.sitting.tell(text, bad=not right)
            if not self.question:
                self._grade(self._held_bets)
                self._held_bets = []

        return [
            *quiz.guess.actions(answer),
            Action("n", _("Not now"), partial(quiz.put_off, self.view), "decline"),
            Action("tab shift+tab", None, lambda: None),
        ]
