"""The page of drills: a tab for each, one table's rules for all, and the keeping of their records."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual import work
from textual.binding import Binding
from textual.containers import Horizontal
from textual.geometry import Region
from textual.widget import Widget

from rules.blackjack import drills
from rules.blackjack.drill_scores import Answer, Set
from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.indices import Selection
from rules.blackjack.topics import Topic, table_name, table_of
from rules.chance import Dice
from rules.tuples import neighbour
from saves.problem import Problem
from tui.games.blackjack import _, help
from tui.games.blackjack.chart import ChartPage, Spot
from tui.games.blackjack.count_drills import Countdown, TrueCountDrill
from tui.games.blackjack.drill_progress import Progress, ProgressPage, draw_accuracy, draw_pace
from tui.games.blackjack.drill_record import DrillRecord
from tui.games.blackjack.drill_tables import RulesForm, played_tables
from tui.games.blackjack.exercise import Exercise
from tui.games.blackjack.hand_drill import HandDrill
from tui.games.blackjack.odds import chosen_plays
from tui.live.keys import Action
from tui.paint.canvas import Canvas
from tui.screens.dialogs import Dialog
from tui.screens.page import Page
from tui.text import messages
from tui.text.common_help import page_help
from tui.text.language import N_
from tui.text.layout import Row, heading, lay_out
from tui.text.notation import amount
from tui.widgets.bars import Foot
from tui.widgets.canvas_view import CanvasView
from tui.widgets.panel import side_width
from tui.widgets.tab_row import TabRow

# Under this name the profile remembers the last drill, and the tables that were drilled, the last first.
MODES, MOST_TABLES = "blackjack-drills", 20


class Drills(Page):
    BINDINGS = [
        Binding("shift+tab", "turn_tab(-1)", show=False),
        Binding("tab", "turn_tab(1)", N_("Drill")),
        Binding("o", "next_table", N_("Table"), id="other-table"),
        Binding("e", "rules", N_("Rules")),
        Binding("c", "chart", N_("Chart"), id="chart"),
        Binding("m", "ramp", N_("Ramp"), id="ramp"),
        Binding("t", "progress", N_("Progress"), id="statistics"),
    ]
    TRANSLATE = _

    def __init__(self, rules: Rules | None = None, drill: str = "", missed: Sequence[Topic] = ()) -> None:
        """Opens where it was left, unless given rules or a drill. What was `missed` in play gets a tab."""
        super().__init__(Foot(buttons=True, picking=True))
        self.felt, self._side = CanvasView("green"), CanvasView()
        self._modes, self._missed = self.profile.modes(MODES), missed
        self._drilled = [*filter(None, map(table_of, self._modes.get("tables", "").split()))]
        self.rules = rules or (self._drilled or [*PRESETS.values()])[0]
        self._tables = {table_name(each): each for each in (*PRESETS.values(), *self._drilled, self.rules)}
        self._titles = (
            _titles() if missed else {name: title for name, title in _titles().items() if name != "mistakes"}
        )
        drill = "mistakes" if missed else drill or self._modes.get("drill", "")
        self.tabs = TabRow(self._titles, drill if drill in self._titles else "mixed")
        self.exercise = self._exercise(drill if drill in self._titles else "mixed")
        self._books: dict[str, DrillRecord] = {}
        self._seed, self._dealt = secrets.token_hex(16), 0

    def body(self) -> list[Widget]:
        return [self.tabs, Horizontal(self.felt, self._side)]

    def on_mount(self) -> None:
        self.call_later(self._begin, self.exercise.name)
        self._find_tables()

    def update(self) -> None:
        super().update()
        exercise, record = self.exercise, self._book(self.exercise).record
        self._side.styles.width = side_width(self.app.size.width)
        exercise.show(self.felt)
        sets = record.sets.get(exercise.name, ())
        self._side.show(
            _paint_side, exercise.verdict(), exercise.standing(record), sets, exercise.SET_SIZE == 1
        )

    def headline(self) -> tuple[str, str, str]:
        right, asked = self.exercise.right, self.exercise.asked
        score = _("Right {right}/{asked}").format(right=amount(right), asked=amount(asked))
        return _("Drills"), help.in_brief(self.rules), score if asked else ""

    def status(self) -> Row:
        return self.exercise.status()._replace(
            right=_("not being saved") if self._book(self.exercise).damaged else ""
        )

    def buttons(self) -> list[Action]:
        return self.exercise.buttons()

    def label(self, binding: Binding) -> str | None:
        from_lobby = binding.id == "back" and self in self.app.screen_stack[:2]
        return _("Lobby") if from_lobby else super().label(binding)

    def press(self, key: str) -> bool:
        """Tab turns to another drill, and so picks no button."""
        return not key.endswith("tab") and super().press(key)

    def repeats(self, key: str) -> bool:
        return (key.isdigit() and not isinstance(self.exercise, HandDrill)) or super().repeats(key)

    def act(self, run: Callable[[], object], at: float, key: str = "") -> None:
        """A key that was pressed before these cards were out is no answer to them."""
        if at >= self.exercise.asked_at:
            super().act(run, at)

    def help(self) -> list[Row]:
        keys = {
            "tab": _("Another drill."),
            "o": _("Another table: the presets, and the rules of your own games. Each has its own record."),
            "e": _("Drill any other rules."),
            "c": _("The chart and the index plays."),
            "m": _("Your bet ramp."),
            "t": _("Your records, and a chart of your progress."),
        }
        own = page_help([self.exercise.about()], keys)
        return [heading(self._titles[self.exercise.name]), *own, Row(), *help.rules_help(self.rules)]

    # Other pages

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "ramp" or self.rules.penetration > 0

    def action_chart(self) -> None:
        """The cell is marked only once it is no longer the question."""
        exercise, spot = self.exercise, None
        if isinstance(exercise, HandDrill) and exercise.missed and exercise.question:
            question = exercise.question.question
            spot = Spot(question.hand, question.up, question.moves, question.count)
        sheet = (
            self._selection
            if exercise.name == "indices" or (spot and spot.true_count is not None)
            else "chart"
        )
        self.app.push_screen(ChartPage(self.rules, spot, sheet))

    def action_rules(self) -> None:
        self.app.push_screen(RulesForm(self.rules, self._sit_at))

    def action_ramp(self) -> None:
        from tui.games.blackjack.ramp_page import RampPage

        self.app.push_screen(RampPage(self.rules))

    def action_progress(self) -> None:
        records = []
        for name, title in self._titles.items():
            exercise = self._exercise(name)
            record = self._book(exercise).record
            scores = exercise.scores(record)
            hits, misses = sum(each.hits for each in scores), sum(each.misses for each in scores)
            sets = record.sets.get(name, ())
            records.append(Progress(title, hits, misses, sets, exercise.SET_SIZE, record.best.get(name)))
        place = list(self._titles).index(self.exercise.name)
        self.app.push_screen(ProgressPage(help.in_brief(self.rules), records, place))

    # Which drill, at which table

    @property
    def _selection(self) -> Selection:
        return self.profile.settings.index_plays

    def _exercise(self, name: str) -> Exercise[Any]:
        rules, plays = self.rules, partial(chosen_plays, self.rules, self._selection)
        match name:
            case "true-count":
                return TrueCountDrill(name, rules)
            case "countdown":
                return Countdown(name, rules)
            case "indices":
                return HandDrill(name, rules, None, plays)
            case "long":
                return HandDrill(name, rules, drills.long_topics())
            case "mistakes":
                if self.profile.settings.against == "perfect":
                    plays = partial(chosen_plays, rules, "all")
                indexed = any(topic.aspect == "index" for topic in self._missed)
                topics = [
                    topic
                    for topic in self._missed
                    if rules.casino or (topic.row and topic.row.kind != "pair")
                ]
                return HandDrill(name, rules, topics, plays if indexed else tuple)
        return HandDrill(name, rules, drills.first_topics(rules, None if name == "mixed" else name))

    def action_turn_tab(self, by: int) -> None:
        self.tabs.active = name = neighbour(list(self._titles), self.exercise.name, by)
        self._begin(name)

    def on_tabs_tab_activated(self) -> None:
        if self.tabs.active != self.exercise.name:
            self._begin(self.tabs.active)

    @work(group="tables")
    async def _find_tables(self) -> None:
        played = await self.off_screen("tables", partial(played_tables, self.profile.store))
        self._tables = {table_name(each): each for each in played} | self._tables

    def action_next_table(self) -> None:
        """The player's own tables come straight after the first preset."""
        names = sorted(self._tables, key=lambda name: [*PRESETS].index(name) if name in PRESETS else 0.5)
        self._sit_at(self._tables[neighbour(names, table_name(self.rules), 1)])

    def _sit_at(self, rules: Rules) -> None:
        self.rules = self._tables[table_name(rules)] = rules
        self._begin(self.exercise.name)

    def _begin(self, name: str) -> None:
        self.exercise = exercise = self._exercise(name)
        exercise.keep, exercise.go_on = partial(self._answered, exercise), self._deal
        self._deal()

    # Questions and answers

    def _deal(self) -> None:
        self.exercise.open, self.foot.picked = False, None
        self.redraw()
        self._make_question(self.exercise)

    @work(exclusive=True)
    async def _make_question(self, exercise: Exercise[Any]) -> None:
        """Each drill has a lane, so that none waits while the index plays are being worked out."""
        dice = Dice(self._seed, "drill", self._dealt)
        exercise.put(
            await self.off_screen(exercise.name, partial(exercise.make, self._book(exercise).record, dice))
        )
        self._dealt += 1

    def _answered(self, exercise: Exercise[Any], answer: Answer) -> None:
        book, self.foot.picked = self._book(exercise), None
        book.add(answer)
        if not book.damaged:
            self._keep(book, book.save)

    # The records

    def _book(self, exercise: Exercise[Any]) -> DrillRecord:
        """A deck is counted alike at every table, so the countdown has one record."""
        name = exercise.name if isinstance(exercise, Countdown) else table_name(exercise.rules)
        if name not in self._books:
            book = self._books[name] = DrillRecord(name)
            try:
                book.load()
            except Problem as problem:
                book.damaged = True
                self.call_later(self._cannot_read, book, problem)
        return self._books[name]

    @work(group="record")
    async def _keep(self, book: DrillRecord, write: Callable[[], None]) -> None:
        here = table_name(self.rules)
        tables = [here, *(name for name in self._modes.get("tables", "").split() if name != here)]
        modes = {"drill": self.exercise.name, "tables": " ".join(tables[:MOST_TABLES])}
        try:
            await self.profile.write(write)
            self.redraw()
            if modes != self._modes:
                self._modes.update(modes)
                await self.profile.store_modes(MODES)
        except Problem as problem:
            if problem.cause in ("unwritable", "no-locks", "locked"):
                text = _("Your answers were not saved: {cause}.")
                self.tell(text.format(cause=messages.cause(problem)), bad=True)
            elif not book.damaged:
                self._cannot_read(book, problem)

    def _cannot_read(self, book: DrillRecord, problem: Problem) -> None:
        """A damaged record is named once, and left as it is unless the player gives it up."""

        def answered(give_up: str | None) -> None:
            if give_up:
                book.damaged = False
                self._keep(book, book.replace_file)

        book.damaged, title = True, _("The record of your drills cannot be read")
        choices = {"x": _("Replace it with a new one")}
        self.app.push_screen(
            Dialog(title, messages.trouble(problem), choices, _("Go on without saving")), answered
        )


def _titles() -> dict[str, str]:
    return {
        "mixed": _("Mixed"),
        "hard": _("Hard"),
        "soft": _("Soft"),
        "pair": _("Pairs"),
        "long": _("3+ cards"),
        "indices": _("Indices"),
        "true-count": _("True count"),
        "countdown": _("Countdown"),
        "mistakes": _("Misses"),
    }


def _paint_side(
    canvas: Canvas, verdict: list[Row], standing: list[Row], sets: tuple[Set, ...], timed: bool
) -> None:
    """The record keeps to the foot of the panel, and gives way to a long explanation."""
    area = canvas.area.shrink((1 if canvas.height > 24 else 0, 1, 0, 2 if canvas.width > 30 else 1))
    above, below = lay_out(verdict, area.width), lay_out(standing, area.width)
    canvas.rows(area, above)
    spare = area.height - len(above) - 1 - len(below)
    canvas.rows(area.shrink((len(above) + 1 + max(spare, 0), 0, 0, 0)), below)
    if len(sets) > 1 and (height := min(spare - 2, area.height // 6)) > 0:
        plot = Region(area.x, area.bottom - len(below) - height - 1, area.width, height)
        canvas.put(plot.x, plot.y - 1, _("Time for each") if timed else _("Share right"), canvas.tones.dim)
        (draw_pace if timed else draw_accuracy)(canvas, plot, sets)
