"""The part of blackjack's controls that teaches: the coach's modes, the count and its quiz."""

from functools import partial

from rules.blackjack.view import View
from rules.moves import Move
from rules.tuples import neighbour
from tui.games.blackjack import _
from tui.games.blackjack.quiet_coach import Decision, QuietCoach, slips_in
from tui.games.blackjack.quiz import Quiz
from tui.live.controls import Controls
from tui.live.keys import Action, pair
from tui.live.sitting import Sitting
from tui.text.layout import Row


class Training(Controls[View]):
    def __init__(self, sitting: Sitting[View]) -> None:
        super().__init__(sitting)
        self.quiet, self.quiz = QuietCoach(), Quiz(self.view)
        self._tried: Decision | None = None
        self._decisions = 0

    def play(self, move: Move) -> bool:
        tried, sent = Decision(self.view, self.sitting.legal, move), super().play(move)
        if sent:
            self._tried = tried
        return sent

    def answered(self, move: Move, *, made: bool) -> None:
        if made and self._tried and self._is_quiet:
            if self._tried.view.phase == "between":
                self.quiet.new_round()
            # How much to bet is a matter of nerve, so only a choice among several moves is graded.
            if len(self._tried.legal) > 1:
                self.quiet.ungraded.append(self._tried)
                self._decisions += 1

    def buttons(self) -> list[Action]:
        return self._answers(quiz) if (quiz := self.question) and self.sitting.legal else super().buttons()

    def keys(self) -> list[Action]:
        return [*super().keys(), Action("k", _("Count"), self._step_counting, "count")]

    def training_help(self) -> list[Row]:
        rows = []
        if not self.on_page:
            rows.append(Row(_("The basic strategy chart for this table, with your hand marked."), lead="c"))
        return [
            *rows,
            Row(_("The Hi-Lo count: shown, then hidden and asked for now and then, then off."), lead="k"),
            Row(_("The coach: on every move, then only when you err, then off."), lead="g"),
        ]

    @property
    def counting(self) -> bool | tuple[int, int]:
        """For the felt: whether the count is shown, or else the quiz's right answers and questions."""
        mode = self.modes.get("count")
        return (self.quiz.right, self.quiz.asked) if mode == "quiz" else mode == "shown"

    def quiz_status(self) -> Row:
        return Row(_("What is the running count?"), "accent", right=_("2-6 count +1; tens and aces -1"))

    def outlook(self) -> str:
        """For the status line before a bet."""
        return ""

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
