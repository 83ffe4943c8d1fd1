"""Strategy drills: one first hand after another, and more often the ones that were missed."""

import secrets
from decimal import Decimal
from functools import partial, reduce
from typing import NamedTuple

from msgspec.structs import replace

from rules.blackjack import coach, drills
from rules.blackjack.chart import UPCARDS, first_hands
from rules.blackjack.drills import Question, Record
from rules.blackjack.hands import count
from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.view import Dealer, View
from rules.chance import Dice
from rules.moves import Move
from saves import notebook
from saves.problem import Problem
from tui.games.blackjack import _, advice, help
from tui.games.blackjack.chart import ChartPage, Spot
from tui.games.blackjack.narration import move_name
from tui.games.blackjack.screen import key_of
from tui.paint.canvas import Canvas
from tui.screens.dialogs import Dialog
from tui.screens.felt_page import FeltPage
from tui.screens.reader import help_key
from tui.text import messages
from tui.text.layout import Row, heading, lay_out
from tui.text.notation import amount
from tui.text.seating import Seating
from tui.widgets.actions import Action
from tui.widgets.felt import Frame
from tui.widgets.menu import neighbour
from tui.widgets.panel import text_area


class Drill(NamedTuple):
    question: Question
    advice: coach.Advice

    @property
    def name(self) -> str:
        question = self.question
        return advice.hand_text(question.hand, question.up, may_split=question.row.kind == "pair")


def next_drill(rules: Rules, record: Record, dice: Dice) -> Drill:
    """The few hands that are exceptions to their own cell are passed over: no best move is marked wrong."""
    while True:
        question = drills.ask(rules, record, dice)
        found = coach.appraise(rules, question.hand.cards, question.up)
        if isinstance(found, coach.Advice) and found.best == question.answer:
            return Drill(question, found)


class Drills(FeltPage[View]):
    def __init__(self) -> None:
        rules = PRESETS["vegas"]
        super().__init__("blackjack", _laid_out(rules, None))
        self.rules = rules
        self.record = Record()
        #: The hand on the felt while it awaits an answer, and the last answer given.
        self.drill: Drill | None = None
        self._answered: tuple[Drill, Move] | None = None
        self._missed = False
        # Whether the file cannot be read, and the answers that it lacks because a write failed.
        self._damaged = False
        self._unsaved: list[tuple[Question, Move]] = []
        self._right = self._asked = self._streak = self._dealt = 0
        self._seed = secrets.token_hex(16)

    def on_mount(self) -> None:
        self.call_later(self._sit_at, self.rules)

    def headline(self) -> tuple[str, str, str]:
        score = _("Right {right}/{asked}").format(right=amount(self._right), asked=amount(self._asked))
        return _("Drills"), help.in_brief(self.rules), score if self._asked else ""

    def prompt(self) -> Row:
        unsaved = _("not being saved") if self._damaged else ""
        if self._missed:
            return Row(_("This hand will come back until you know it."), right=unsaved)
        return Row(_("What is the best move?") if self._dealt else "", right=unsaved)

    def buttons(self) -> list[Action]:
        if self._missed:
            return [Action("enter space", _("Next hand"), self._deal)]
        return [
            Action(key_of(self.rules, move), move_name(type(move)), partial(self._answer, move))
            for move in (self.drill.question.moves if self.drill else ())
        ]

    def keys(self) -> list[Action]:
        return [
            Action("c", _("Chart"), self._show_chart),
            Action("o", _("Another table"), self._next_table),
            help_key(self, _("Drills"), self._help),
            Action("escape", _("Lobby"), self.leave),
            *self.picking_keys(),
        ]

    def _show_chart(self) -> None:
        """The cell is marked only once it is no longer the question."""
        spot = None
        if self._missed and self._answered:
            question = self._answered[0].question
            spot = Spot(question.hand, question.up, question.moves)
        self.app.push_screen(ChartPage(self.rules, spot))

    def _help(self) -> list[Row]:
        about = _(
            "Choose the best move for each hand, dealt from a full shoe. A hand that you miss comes back "
            "often, until you have had it right {count} times. Each table has its own record, "
            "kept between runs."
        )
        return [
            heading(_("Drills")),
            Row(about.format(count=drills.OWED)),
            Row(),
            *help.rules_help(self.rules),
        ]

    # Questions and answers

    def _next_table(self) -> None:
        self._sit_at(PRESETS[neighbour(list(PRESETS), self.rules.table, 1)])

    def _sit_at(self, rules: Rules) -> None:
        self.rules, self.record, self._answered = rules, Record(), None
        self._damaged, self._unsaved = False, []
        self.felt.frame = _laid_out(rules, None)
        self._recall()
        self._deal()

    def _deal(self) -> None:
        if self._missed:
            self._answered = None
        self.drill, self._missed = None, False
        self.unpick()
        dice = Dice(self._seed, "drill", self._dealt)
        self.in_background("drill", partial(next_drill, self.rules, self.record, dice), self._show)

    def _show(self, drill: Drill) -> None:
        self.drill = drill
        self.changed()
        self._dealt += 1
        self.felt.frame = _laid_out(self.rules, drill.question)

    def _answer(self, move: Move) -> None:
        """A key that was pressed before these cards were out is no answer to them."""
        drill = self.drill
        if drill is None or not self.in_time:
            return
        right = move == drill.question.answer
        self._right, self._asked = self._right + right, self._asked + 1
        self._streak = self._streak + 1 if right else 0
        self._answered, self.drill = (drill, move), None
        self.unpick()
        self._recall()
        self._unsaved.append((drill.question, move))
        self.record = drills.answered(self.record, drill.question, move)
        self._keep()
        if right:
            self._deal()
        else:
            self._missed = True

    # The record

    @property
    def _notebook(self) -> str:
        return f"blackjack-drills-{self.rules.table}"

    def _recall(self) -> None:
        """A damaged record is named once, and left as it is unless the player gives it up."""
        if self._damaged:
            return
        try:
            if (kept := notebook.load(self._notebook, Record)) and not self._unsaved:
                self.record = kept
        except Problem as problem:
            self._damaged = True
            title = _("The record of your drills cannot be read")
            replace_it = Action("x", _("Replace it with a new one"), self._start_afresh)
            self.app.push_screen(
                Dialog(title, messages.trouble(problem), [replace_it], _("Go on without saving"))
            )

    def _start_afresh(self) -> None:
        self._damaged = False
        self._keep(afresh=True)

    def _with_unsaved(self, kept: Record | None) -> Record:
        """Another window may have added to the record, so our answers go on top of what is there now."""
        return reduce(
            lambda record, answer: drills.answered(record, *answer), self._unsaved, kept or Record()
        )

    def _keep(self, *, afresh: bool = False) -> None:
        if not self._damaged:
            try:
                if afresh:
                    notebook.store(self._notebook, self.record)
                else:
                    self.record = notebook.update(self._notebook, Record, self._with_unsaved)
                self._unsaved = []
            except Problem as problem:
                self.tell(
                    _("Your answers were not saved: {cause}.").format(cause=messages.cause(problem)), bad=True
                )

    # The panel

    def paint_panel(self, canvas: Canvas) -> None:
        area = text_area(canvas)
        verdict, progress = (
            lay_out(self._verdict(), area.width),
            lay_out(self._progress(area.width), area.width),
        )
        canvas.rows(area, verdict)
        # Progress keeps to the foot of the panel, and gives way to a long explanation.
        canvas.rows(area.shrink((max(area.height - len(progress), len(verdict) + 1), 0, 0, 0)), progress)

    def _verdict(self) -> list[Row]:
        if self._answered is None:
            return [Row(_("Answer with a move's key. If you miss, I will say why."), "dim")]
        drill, move = self._answered
        if not self._missed:
            return [Row(drill.name, "good", "✓", bold=True), Row(move_name(type(move)), "good", " ")]
        return [
            Row(drill.name, "bad", "✗", bold=True),
            Row(_("You chose"), "dim", right=move_name(type(move))),
            *advice.in_full(drill.advice),
        ]

    def _progress(self, columns: int) -> list[Row]:
        record, cells = self.record, len(UPCARDS) * sum(row.number != 21 for row in first_hands(self.rules))
        known = min(sum(score.hits > 0 and not score.owed for score in record.scores.values()), cells)
        owed = sum(score.owed > 0 for score in record.scores.values())
        filled = -(-columns * known // cells)
        return [
            Row("█" * filled + "░" * (columns - filled), "good" if known else "dim"),
            Row(_("Hands known"), right=f"{known}/{cells}"),
            Row(_("To go over"), "accent" if owed else "ink", right=amount(owed)),
            Row(_("Right in a row"), right=amount(self._streak)),
            Row(_("All time"), right=f"{amount(record.hits)}/{amount(record.hits + record.misses)}"),
        ]


def _laid_out(rules: Rules, question: Question | None) -> Frame[View]:
    """A question as a table in play, so that the game's own felt can show it."""
    up = (question.up,) if question else ()
    view = View(
        rules=replace(rules, penetration=0.0),
        round=0,
        phase="playing",
        chips=Decimal(0),
        last_bet=0,
        hands=(question.hand,) if question else (),
        active=0,
        dealer=Dealer(up, *count(up), hole=rules.peek and bool(up), peeked=False),
        insurance=Decimal(0),
        insurance_net=None,
        discards=(),
        shoe=0,
        shuffle_due=False,
    )
    return Frame(view, Seating((), (), None))


SCREEN = Drills
