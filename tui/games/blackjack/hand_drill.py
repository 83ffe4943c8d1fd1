"""Drills in strategy and index plays: one hand after another, and more often the ones that were missed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rules.blackjack import coach, drills
from rules.blackjack.drill_scores import OWED, Record, Score
from rules.blackjack.drills import Question
from rules.blackjack.house_rules import Rules
from rules.blackjack.indices import Index
from rules.blackjack.standards import Lesson
from rules.blackjack.topics import Topic
from rules.chance import Dice
from rules.moves import Move
from tui.games.blackjack import _, advice
from tui.games.blackjack.controls import key_of
from tui.games.blackjack.drill_felts import paint_hand
from tui.games.blackjack.exercise import Exercise
from tui.games.blackjack.narration import verb_name
from tui.live.keys import Action
from tui.text.layout import Row
from tui.text.notation import amount
from tui.widgets.canvas_view import CanvasView


class Drill(NamedTuple):
    question: Question
    #: The values from a full shoe. An index play is about another shoe, and has none.
    lesson: Lesson | None

    @property
    def name(self) -> str:
        return advice.cell_text(self.question.topic.row, self.question.topic.up)


def next_drill(
    rules: Rules, topics: Sequence[Topic], record: Record, dice: Dice, plays: Sequence[Index] = ()
) -> Drill:
    """Hands that are exceptions to their own cell are passed over, so that no best move is marked wrong."""
    for _try in range(drills.TRIES):
        question = drills.ask(rules, topics, record, dice, plays)
        if question.play or not question.topic.row:
            return Drill(question, None)
        found = coach.appraise(rules, question.hand.cards, question.up)
        assert isinstance(found, coach.Advice)
        # A pair that is asked as a total would be valued with a split that is not on offer.
        as_asked = len(found.ev) == len(question.moves)
        drill = Drill(question, Lesson("chart", found, question.answer) if as_asked else None)
        if not found.cost(question.answer):
            break
    return drill


class HandDrill(Exercise[Drill]):
    def __init__(
        self,
        name: str,
        rules: Rules,
        topics: Sequence[Topic] | None,
        find_plays: Callable[[], Sequence[Index]] = tuple,
    ) -> None:
        """With no topics, it asks every one of the index plays, which may take a while to find."""
        super().__init__(name, rules)
        self.topics, self._find_plays = topics, find_plays
        self._plays: Sequence[Index] | None = None
        self._answered: tuple[Drill, Move] | None = None

    def prepare(self) -> Sequence[Topic]:
        if self._plays is None:
            self._plays = self._find_plays()
        if self.topics is None:
            self.topics = drills.index_topics(self._plays)
        return self.topics

    def make(self, record: Record, dice: Dice) -> Drill | None:
        topics = self.prepare()
        return next_drill(self.rules, topics, record, dice, self._plays or ()) if topics else None

    def put(self, question: Drill | None) -> None:
        self._answered = None if self.missed else self._answered
        super().put(question)

    def about(self) -> str:
        if self.name == "indices":
            text = _(
                "Choose the move for each hand at the true count that is given. A play that you miss comes "
                "back often, until you have had it right {count} times."
            )
        else:
            text = _(
                "Choose the chart's move for each hand. A hand that you miss comes back often, until you "
                "have had it right {count} times."
            )
        return text.format(count=OWED)

    def show(self, felt: CanvasView) -> None:
        felt.show(paint_hand, self.rules, self.question and self.question.question)

    def status(self) -> Row:
        if self.missed:
            return Row(_("This hand will come back until you know it."))
        if self.question:
            return Row(_("What is the best move?"))
        if self.asked_at:
            return Row(_("This table has no such hands."))
        return Row(_("Working out the index plays…") if self.topics is None else "", "dim")

    def buttons(self) -> list[Action]:
        if self.missed:
            return [Action("enter space", _("Next hand"), self.go_on)]
        return [
            Action(key_of(self.rules, move), verb_name(move.verb), partial(self._answer, move), move.verb)
            for move in (self.question.question.moves if self.question and self.open else ())
        ]

    def _answer(self, move: Move) -> None:
        assert self.question
        question, self._answered = self.question.question, (self.question, move)
        self.mark(question.topic.key, right=move == question.answer)
        if not self.missed:
            self.go_on()

    def verdict(self) -> list[Row]:
        if self._answered is None:
            return [Row(_("Answer with a move's key. If you miss, I will say why."), "dim")]
        drill, move = self._answered
        question, answer = drill.question, verb_name(drill.question.answer.verb)
        if question.play:
            answer = advice.index_text(question.play, question.answer, question.count)
        if not self.missed:
            # The last hand's index would be the answer to this one, were they of one cell.
            again = (
                self.question
                and self.question is not drill
                and self.question.question.topic == question.topic
            )
            return [Row(drill.name, "good", "✓", bold=True), Row(answer, "good", " ")][: 1 if again else 2]
        rows = [
            Row(drill.name, "bad", "✗", bold=True),
            Row(_("You chose"), "dim", right=verb_name(move.verb)),
        ]
        if drill.lesson:
            return [*rows, *advice.in_full(drill.lesson)]
        if question.play:
            return [
                *rows,
                Row(),
                Row(answer, "accent", bold=True),
                Row(),
                Row(advice.play_text(question.play)),
            ]
        return [*rows, Row(), Row(_("The chart says {move}, which is best as a rule.").format(move=answer))]

    def scores(self, record: Record) -> list[Score]:
        if self.topics is None:
            return [score for key, score in record.scores.items() if key.startswith("index-")]
        return [record.scores.get(topic.key, Score()) for topic in self.topics]

    def standing(self, record: Record) -> list[Row]:
        scores = self.scores(record)
        known = sum(score.hits > 0 and not score.owed for score in scores)
        owed = sum(score.owed > 0 for score in scores)
        return [
            Row(_("Hands known"), right=f"{known}/{len(scores)}"),
            Row(_("To go over"), "accent" if owed else "ink", right=amount(owed)),
            *super().standing(record),
        ]
