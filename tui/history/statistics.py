"""The statistics screen: one save, or each game over all its saves."""

from functools import partial
from itertools import accumulate

from textual.containers import Horizontal, Vertical
from textual.geometry import Region
from textual.widget import Widget

from saves.problem import Problem
from saves.projections.stats import lifetime
from saves.store import Entry
from tui import catalogue
from tui.history import figures
from tui.history.counting import Counting
from tui.listing import or_problem
from tui.paint.canvas import Canvas
from tui.screens.page import Page
from tui.text import messages
from tui.text.language import _, ngettext
from tui.text.layout import Row, lay_out
from tui.widgets.actions import Action
from tui.widgets.chips_plot import ChipsPlot
from tui.widgets.painted import Painted
from tui.widgets.tabs import Tabs


class Statistics(Page):
    DEFAULT_CSS = """
    Statistics #tabs { height: 3; }
    Statistics #figures { width: 45%; max-width: 52; }
    Statistics.wordy #figures { width: 1fr; max-width: 100%; }
    Statistics.wordy #side { display: none; }
    Statistics #caption { height: 1; }
    Statistics ChipsPlot { margin: 0 2 0 0; }
    """

    def __init__(self, entry: Entry | None = None, game: str | None = None) -> None:
        """Opens at a save if given one, or else at a game."""
        super().__init__(classes="wordy")
        self._entry = entry
        # None stands for the save.
        titles: dict[str | None, str] = {None: _("This save")} if entry else {}
        titles.update((name, catalogue.title(name)) for name in catalogue.GAMES)
        self.tabs = Tabs(titles, None if entry else game or next(iter(titles)), self._opened)
        self._entries: list[Entry] | None = None
        self._counting: Counting | None = None
        self._grading: Counting | None = None
        self.shown: figures.Figures | None = None
        self._chart = ChipsPlot()
        self._top = 0

    @property
    def tab(self) -> str | None:
        return self.tabs.current

    @property
    def game(self) -> str:
        return self.tab or (self._entry.game if self._entry else "")

    # Each step starts the next: find the saves, count them, grade them.

    def _opened(self) -> None:
        self._stop()
        self.drop_job("counting")
        self.drop_job("grading")
        self._top = 0
        self._entries = self._counting = self._grading = self.shown = None
        self.add_class("wordy")
        self.in_background("saves", partial(self._find, self.tab), self._count)

    def _find(self, tab: str | None) -> list[Entry] | Problem:
        if tab:
            return or_problem(partial(lifetime, catalogue.STORE, tab))
        return [self._entry] if self._entry else []

    def _count(self, entries: list[Entry] | Problem) -> None:
        if isinstance(entries, Problem):
            self.tell(messages.trouble(entries), bad=True)
            entries = []
        self._entries = entries
        self._counting = Counting(self, entries, grading=False, then=self._counted)

    def _counted(self) -> None:
        self._work_out()
        assert self._counting and self._counting.totals and self.shown and self._entries is not None
        results = [result for _round, result in self._counting.totals.results]
        if self.shown.chart and results:
            # One save has chips of its own. Over several, only the winnings add up.
            start = results[0].chips - results[0].net
            own = [start, *(result.chips for result in results)]
            self._chart.show(
                [0, *accumulate(result.net for result in results)] if self.tab else own, self.look
            )
            self.remove_class("wordy")
        if not self._counting.totals.pending:
            self._grading = Counting(self, self._entries, grading=True, then=self._work_out)

    def _work_out(self) -> None:
        assert self._counting and self._counting.totals
        self.shown = figures.figures(
            self.game, self._counting.totals, self._grading.totals if self._grading else None
        )

    def _at_work(self) -> Counting | None:
        return next((each for each in (self._counting, self._grading) if each and each.running), None)

    def _stop(self) -> None:
        if running := self._at_work():
            running.stop()

    # The page

    def body(self) -> list[Widget]:
        side = Vertical(Painted(self._paint_caption, id="caption"), self._chart, id="side")
        return [
            Painted(self.tabs.draw, id="tabs"),
            Horizontal(Painted(self._paint_figures, id="figures"), side),
        ]

    def headline(self) -> tuple[str, str, str]:
        if self.tab is None and self._entry:
            return _("Statistics"), self._entry.name, ""
        count = len(self._entries or ())
        saves = ngettext("{count} save", "{count} saves", count).format(count=count)
        return _("Statistics"), _("all saves but practice"), "" if self._entries is None else saves

    def prompt(self) -> Row:
        # A warm count is over at once, but even one chapter can keep the coach a few seconds.
        if (running := self._at_work()) and (running.share or running is self._grading):
            return Row(
                _("Counting…") if running is self._counting else _("Grading your moves…"), right=running.bar
            )
        if self._grading and self._grading.totals and self._grading.totals.pending:
            return Row(_("Grading was stopped. It goes on from here next time."), "dim")
        totals = self._counting and self._counting.totals
        return next(iter(figures.whose(totals)), Row()) if totals else Row()

    def keys(self) -> list[Action]:
        actions = [
            *self.tabs.actions(_("Game")),
            Action("up", None, partial(setattr, self, "_top", max(self._top - 1, 0))),
            Action("down", None, partial(setattr, self, "_top", self._top + 1)),
        ]
        if (running := self._at_work()) and running.share:
            actions.append(Action("x", _("Stop"), self._stop))
        return [*actions, *super().keys()]

    def on_mount(self) -> None:
        self._opened()

    def on_unmount(self) -> None:
        self._stop()

    def _paint_caption(self, canvas: Canvas) -> None:
        if self.shown:
            title = self.shown.lifetime_chart if self.tab else self.shown.chart
            canvas.centre(canvas.width // 2, 0, title, canvas.tones.accent, style="bold")

    def _paint_figures(self, canvas: Canvas) -> None:
        if not (self.shown and self._counting and self._counting.totals):
            return
        totals = self._counting.totals
        notes = figures.partial(totals, (self._entries or ()) if self.tab else ())
        if not any(totals.counts.values()) and not notes:
            canvas.centre(
                canvas.width // 2, canvas.height // 2 - 1, self.shown.rows[0].text, canvas.tones.dim
            )
            return
        columns = 2 if self.has_class("wordy") else 1
        across = min(canvas.width // columns - 4, 48)
        lines = lay_out([*notes, *([Row()] if notes else []), *self.shown.rows], across)
        # With no chart there is room for a second column, which starts at a gap.
        gaps = [place for place, line in enumerate(lines) if line == Row()]
        split = min(gaps, key=lambda gap: abs(2 * gap - len(lines))) if gaps and columns == 2 else len(lines)
        parts = lines[:split], lines[split + 1 :]
        self._top = min(self._top, max(max(map(len, parts)) - canvas.height, 0))
        for column, part in enumerate(parts):
            area = Region(2 + column * (across + 4), 0, across, canvas.height)
            canvas.rows(area, part[self._top :])
            if len(part) > self._top + area.height:
                canvas.put(area.right + 1, area.bottom - 1, "▼", canvas.tones.dim)
            if self._top:
                canvas.put(area.right + 1, 0, "▲", canvas.tones.dim)


SCREEN = Statistics
