"""Strategy drills: one first hand after another, and more often the ones that were missed."""

import secrets
import time
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from textual import work
from textual.binding import Binding
from textual.widget import Widget

from rules.blackjack import coach, drills
from rules.blackjack.chart import UPCARDS, first_hands
from rules.blackjack.drills import Question, Record
from rules.blackjack.hands import count
from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.view import Dealer, View
from rules.chance import Dice
from rules.game import HUMAN, Player
from rules.moves import Move
from rules.tuples import neighbour
from saves.problem import Problem
from tui.games.blackjack import _, advice, help
from tui.games.blackjack.chart import ChartPage, Spot
from tui.games.blackjack.controls import key_of
from tui.games.blackjack.drill_record import DrillRecord
from tui.games.blackjack.felt import BlackjackFelt
from tui.games.blackjack.narration import move_name
from tui.live.keys import Action
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas
from tui.screens.dialogs import Dialog
from tui.screens.page import Page
from tui.text import messages
from tui.text.language import N_
from tui.text.layout import Row, heading, lay_out
from tui.text.notation import amount
from tui.text.seating import Seating
from tui.widgets.bars import Foot
from tui.widgets.canvas_view import CanvasView
from tui.widgets.felt_view import FeltView
from tui.widgets.panel import side_width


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


class Drills(Page):
    BINDINGS = [
        Binding("c", "chart", N_("Chart"), id="chart"),
        Binding("o", "next_table", N_("Another table"), id="other-table"),
        Binding("escape", "back", N_("Lobby"), id="back"),
    ]
    TRANSLATE = _

    def __init__(self) -> None:
        super().__init__(Foot(buttons=True, picking=True), "sideways")
        self.felt, self._side = FeltView("green"), CanvasView()
        self.rules, self._book = PRESETS["vegas"], DrillRecord("vegas")
        #: The hand on the felt, whether it awaits an answer, and the last answer given.
        self.drill: Drill | None = None
        self._open = self._missed = self._damaged = False
        self._answered: tuple[Drill, Move] | None = None
        self._right = self._asked = self._streak = self._dealt = 0
        self._seed, self._dealt_at = secrets.token_hex(16), 0.0

    def body(self) -> list[Widget]:
        return [self.felt, self._side]

    def on_mount(self) -> None:
        self.call_later(self._sit_at, self.rules)

    def update(self) -> None:
        super().update()
        self._side.styles.width = columns = side_width(self.app.size.width)
        self.felt.show_felt(BlackjackFelt(), _laid_out(self.rules, self.drill and self.drill.question))
        self._side.show(_paint_side, self._verdict(), self._progress(columns - 2 - (columns > 30)))

    def headline(self) -> tuple[str, str, str]:
        score = _("Right {right}/{asked}").format(right=amount(self._right), asked=amount(self._asked))
        return _("Drills"), help.in_brief(self.rules), score if self._asked else ""

    def status(self) -> Row:
        unsaved = _("not being saved") if self._damaged else ""
        if self._missed:
            return Row(_("This hand will come back until you know it."), right=unsaved)
        return Row(_("What is the best move?") if self._dealt else "", right=unsaved)

    def buttons(self) -> list[Action]:
        if self._missed:
            return [Action("enter space", _("Next hand"), self._deal)]
        return [
            Action(key_of(self.rules, move), move_name(type(move)), partial(self._answer, move), move.verb)
            for move in (self.drill.question.moves if self.drill and self._open else ())
        ]

    def act(self, run: Callable[[], object], at: float, key: str = "") -> None:
        """A key that was pressed before these cards were out is no answer to them."""
        if at >= self._dealt_at:
            super().act(run, at)

    def action_chart(self) -> None:
        """The cell is marked only once it is no longer the question."""
        question = self.drill.question if self._missed and self.drill else None
        self.app.push_screen(
            ChartPage(self.rules, Spot(question.hand, question.up, question.moves) if question else None)
        )

    def help(self) -> list[Row]:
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

    def action_next_table(self) -> None:
        self._sit_at(PRESETS[neighbour(list(PRESETS), self.rules.table, 1)])

    def _sit_at(self, rules: Rules) -> None:
        self.rules, self._book, self._damaged = rules, DrillRecord(rules.table), False
        self.drill = self._answered = None
        try:
            self._book.load()
        except Problem as problem:
            self._cannot_read(problem)
        self._deal()

    def _deal(self) -> None:
        self._answered = None if self._missed else self._answered
        self._open = self._missed = False
        self.foot.picked = None
        self.redraw()
        self._find_a_hand()

    @work(exclusive=True)
    async def _find_a_hand(self) -> None:
        dice = Dice(self._seed, "drill", self._dealt)
        self.drill = await self.off_screen("drill", partial(next_drill, self.rules, self._book.record, dice))
        self._open, self._dealt, self._dealt_at = True, self._dealt + 1, time.monotonic()

    def _answer(self, move: Move) -> None:
        assert self.drill
        right = move == self.drill.question.answer
        self._right, self._asked = self._right + right, self._asked + 1
        self._streak = self._streak + 1 if right else 0
        self._answered, self._open, self.foot.picked = (self.drill, move), False, None
        self._book.unsaved.append((self.drill.question, move))
        if not self._damaged:
            self._keep(self._book.save)
        if right:
            self._deal()
        else:
            self._missed = True

    # The record

    @work(group="record")
    async def _keep(self, write: Callable[[], None]) -> None:
        try:
            await self.profile.write(write)
            self.redraw()
        except Problem as problem:
            if problem.cause in ("unwritable", "no-locks", "locked"):
                self.tell(
                    _("Your answers were not saved: {cause}.").format(cause=messages.cause(problem)), bad=True
                )
            elif not self._damaged:
                self._cannot_read(problem)

    def _cannot_read(self, problem: Problem) -> None:
        """A damaged record is named once, and left as it is unless the player gives it up."""

        def answered(give_up: str | None) -> None:
            if give_up:
                self._damaged = False
                self._keep(self._book.replace_file)

        self._damaged, title = True, _("The record of your drills cannot be read")
        choices = {"x": _("Replace it with a new one")}
        self.app.push_screen(
            Dialog(title, messages.trouble(problem), choices, _("Go on without saving")), answered
        )

    # The panel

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
        record, cells = (
            self._book.record,
            len(UPCARDS) * sum(row.number != 21 for row in first_hands(self.rules)),
        )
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


def _paint_side(canvas: Canvas, verdict: list[Row], progress: list[Row]) -> None:
    """Progress keeps to the foot of the panel, and gives way to a long explanation."""
    area = canvas.area.shrink((0, 1, 0, 2 if canvas.width > 30 else 1))
    above, below = lay_out(verdict, area.width), lay_out(progress, area.width)
    canvas.rows(area, above)
    canvas.rows(area.shrink((max(area.height - len(below), len(above) + 1), 0, 0, 0)), below)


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
    return Frame(view, Seating((Player(HUMAN),), ("",), 1, (1,)))
