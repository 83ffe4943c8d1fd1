"""The chart, with the cells in which a player goes wrong."""

from collections import Counter
from functools import partial

from textual import work
from textual.binding import Binding
from textual.widget import Widget

from rules.blackjack.grading import Cell
from rules.blackjack.house_rules import Rules
from rules.blackjack.topics import Topic, table_of
from rules.tuples import neighbour
from tui.games.blackjack import _, help
from tui.games.blackjack.advice import cell_text
from tui.games.blackjack.chart_sheet import Line, Place, Sheet, lines_of, paint_sheet
from tui.games.blackjack.drill_tables import differences
from tui.games.blackjack.drills import Drills
from tui.screens.page import Page
from tui.text.common_help import page_help
from tui.text.language import N_
from tui.text.layout import Row, dotted
from tui.text.notation import amount
from tui.widgets.canvas_view import CanvasView

MOST_NAMED = 5


class MissesPage(Page):
    BINDINGS = [
        Binding("enter,d", "drill", N_("Drill these")),
        Binding("o", "next_table", N_("Another table"), id="other-table"),
        Binding("c,q", "back", show=False),
    ]
    TRANSLATE = _

    def __init__(self, tables: dict[str, dict[Topic, Cell]]) -> None:
        super().__init__()
        self._tables, self._table = tables, next(iter(tables))
        self._blocks: dict[str, list[Line]] = {}
        self._sheet = CanvasView()

    @property
    def rules(self) -> Rules:
        rules = table_of(self._table)
        assert rules
        return rules

    def body(self) -> list[Widget]:
        return [self._sheet]

    def on_mount(self) -> None:
        self._work_out()

    @work(exclusive=True)
    async def _work_out(self) -> None:
        self._blocks = await self.off_screen("chart", partial(lines_of, self.rules))

    def headline(self) -> tuple[str, str, str]:
        return _("My mistakes"), dotted(help.in_brief(self.rules), differences(self.rules)), ""

    def status(self) -> Row:
        return Row(_("A number is how often you went wrong in that cell."), "dim")

    def help(self) -> list[Row]:
        about = _(
            "Each table has its own chart. A hand of three cards or more counts in the row of its total."
        )
        keys = {"enter": _("Drill the hands that you missed."), "o": _("Another table")}
        return page_help([self.status().text, about], keys)

    def update(self) -> None:
        super().update()
        met, missed = Counter[str](), Counter[str]()
        places = Counter[Place]()
        for topic, cell in self._tables[self._table].items():
            met[cell_text(topic.row, topic.up)] += cell.met
            missed[cell_text(topic.row, topic.up)] += cell.missed
            places.update({(topic.row, topic.up): cell.missed} if topic.row else {})
        text = _("{hand}: wrong {missed} of {met}")
        worst = [
            text.format(hand=name, missed=amount(times), met=amount(met[name]))
            for name, times in (+missed).most_common(MOST_NAMED)
        ]
        self._sheet.show(paint_sheet, Sheet(self._blocks, worst, missed=+places))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_table" or len(self._tables) > 1

    def action_next_table(self) -> None:
        self._table, self._blocks = neighbour(list(self._tables), self._table, 1), {}
        self._work_out()

    def action_drill(self) -> None:
        cells = self._tables[self._table].items()
        if topics := [topic for topic, cell in cells if cell.missed and topic.aspect != "exact"]:
            self.app.push_screen(Drills(self.rules, missed=topics))
        else:
            self.tell(
                _("Only the very cards that were left told against these, so there is no rule to drill.")
            )
