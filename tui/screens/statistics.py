"""The statistics screen: one save, or each game over all its saves."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

from textual import work
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widget import Widget

from rules.tuples import neighbour
from saves.problem import Problem
from saves.projections.stats import Totals, lifetime
from saves.store import Entry
from tui.paint.canvas import Canvas
from tui.screens.page import Page
from tui.text import figures, messages
from tui.text.common_help import page_help
from tui.text.language import N_, _, ngettext
from tui.text.layout import Row
from tui.widgets.canvas_view import CanvasView
from tui.widgets.chips_plot import ChipsPlot
from tui.widgets.counting import Counting
from tui.widgets.prose import Prose
from tui.widgets.tab_row import TabRow, tab_bindings

THIS_SAVE = "this-save"


class StatisticsPage(Page):
    BINDINGS = [
        *tab_bindings(N_("Game")),
        Binding("up", "scroll(-1)", show=False),
        Binding("down", "scroll(1)", N_("Scroll"), key_display="↑↓"),
        Binding("p", "next_person", N_("Next person"), id="person"),
        Binding("c", "misses", N_("My mistakes"), id="chart"),
        Binding("x", "stop", N_("Stop"), id="stop"),
    ]

    def __init__(self, entry: Entry | None = None, game: str = THIS_SAVE) -> None:
        """Opens at a save if given one, or else at a game."""
        super().__init__(classes="ruled")
        self._entry, self.tab = entry, game
        self._titles = {THIS_SAVE: _("This save")} if entry else {}
        self._titles |= {name: self.profile.games.title(name) for name in self.profile.games}
        self.tabs, self.counting = TabRow(self._titles, game), Counting()
        self._columns = Prose(id="first", margins=(2, 2)), Prose(id="second", margins=(2, 2))
        self._caption, self._plot = CanvasView(id="caption"), ChipsPlot()
        self._body = Horizontal(*self._columns, Vertical(self._caption, self._plot, id="side"), id="figures")
        self._saves: int | None = None
        self._remark = Row()
        self._counted: Totals | None = None
        self._graded: Totals | None = None
        self._notes: list[Row] = []
        #: Where tables were shared: what each person is called, and whose figures are on show.
        self._people: dict[str, str] = {}
        self._who = ""
        self._misses: Callable[[], Screen[None]] | None = None

    def body(self) -> list[Widget]:
        self.foot.compose_add_child(self.counting)
        return [self.tabs, self._body]

    def headline(self) -> tuple[str, str, str]:
        if self.tab == THIS_SAVE and self._entry:
            return _("Statistics"), self._entry.name, ""
        count = self._saves
        saves = "" if count is None else ngettext("{count} save", "{count} saves", count).format(count=count)
        return _("Statistics"), _("all saves but practice"), saves

    def status(self) -> Row:
        whose = (
            Row(self._people[self._who], "accent", bold=True, right=self._remark.text)
            if self._people
            else None
        )
        return self.counting.status or whose or self._remark

    def help(self) -> list[Row]:
        about = [
            _("Each game is counted over all its saves but practice."),
            _("Accuracy is the share of real decisions in which you chose the coach's move."),
            _("Luck stays within its usual range 19 times in 20."),
        ]
        keys = {
            "← →": _("Another game."),
            "↑ ↓": _("Scroll"),
            "p": _("The next person, where a table was shared."),
            "c": _("Where you go wrong, for a game that has a chart."),
        }
        return page_help(about, keys | {"x": _("Stop a long count.")})

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        open_now = {
            "stop": self.counting.display,
            "next_person": len(self._people) > 1,
            "misses": bool(self._misses),
        }
        return open_now.get(action, True)

    def label(self, binding: Binding) -> str | None:
        fits = all(len(column.rows) <= self._body.size.height for column in self._columns)
        return None if binding.key == "down" and fits else super().label(binding)

    def action_misses(self) -> None:
        if self._misses:
            self.app.push_screen(self._misses())

    def action_next_person(self) -> None:
        self._who = neighbour(list(self._people), self._who, 1)
        self._show()

    def action_stop(self) -> None:
        self.counting.stop()

    def action_scroll(self, lines: int) -> None:
        for column in self._columns:
            column.scroll_relative(y=lines, animate=False, immediate=True)

    def action_turn_tab(self, by: int) -> None:
        self.tabs.active = neighbour(list(self._titles), self.tabs.active, by)

    def on_tabs_tab_activated(self) -> None:
        self.tab, self._saves, self._remark, self._people = self.tabs.active, None, Row(), {}
        self._misses = None
        self._write([], plotted=False)
        self._count(self.tab)

    @work(exclusive=True)
    async def _count(self, tab: str) -> None:
        """Finds the saves and counts them. Their moves are graded only once the other figures are on show."""
        entries, game = ([self._entry], self._entry.game) if tab == THIS_SAVE and self._entry else ([], tab)
        try:
            entries = entries or await self.off_screen("listing", partial(lifetime, self.profile.store, game))
        except Problem as problem:
            self.tell(messages.trouble(problem), bad=True)
        self._saves, counted = len(entries), await self.counting.count(entries, grading=False)
        notes = figures.partial(counted, () if tab == THIS_SAVE else entries)
        self._counted, self._graded, self._notes = counted, None, [*notes, Row()] if notes else []
        self._people = figures.people(counted)
        self._who = self._who if self._who in self._people else next(iter(self._people), "")
        self._show()
        if not counted.pending:
            self._graded = await self.counting.count(entries, grading=True)
            if self._graded.pending:
                self._remark = Row(_("Grading was stopped. It goes on from here next time."), "dim")
            self._show()

    def _show(self) -> None:
        counted, graded = self._counted, self._graded
        assert counted
        if self._people:
            counted, graded = counted.of(self._who), graded and graded.of(self._who)
        game = self._entry.game if self.tab == THIS_SAVE and self._entry else self.tab
        statistics = self.profile.games.plugin(game).statistics()
        graded = graded and graded.by(statistics.standard(self.profile.settings))
        self._misses = statistics.tutor.misses(graded.counts) if statistics.tutor and graded else None
        shown = figures.figures(game, statistics, counted, graded)
        if plotted := bool(shown.chart and counted.results):
            self._plot_chips(counted, shown.chart if self.tab == THIS_SAVE else shown.lifetime_chart)
        self._write(self._notes + shown.rows, plotted=plotted)

    def _plot_chips(self, counted: Totals, title: str) -> None:
        """One save has chips of its own. Over several, only the winnings add up."""
        results = [result for _round, result in counted.results]
        own = [results[0].chips - results[0].net, *(result.chips for result in results)]
        winnings = [0, *accumulate(result.net for result in results)]
        self._plot.show(own if self.tab == THIS_SAVE else winnings, self.room.look())
        self._caption.show(_paint_caption, title)

    def _write(self, rows: list[Row], *, plotted: bool) -> None:
        """With no plot there is room for a second column, which starts at a gap."""
        gaps = [] if plotted else [at for at, row in enumerate(rows) if row == Row()]
        split = min(gaps, key=lambda gap: abs(2 * gap - len(rows)), default=len(rows))
        self._columns[0].rows, self._columns[1].rows = rows[:split], rows[split + 1 :]
        self._body.set_class(plotted, "plotted")
        self.redraw()


def _paint_caption(canvas: Canvas, title: str) -> None:
    canvas.centre(canvas.width // 2, 0, title, canvas.tones.accent, style="bold")
