"""Progress in the drills: every record in a table, and one drill's sets as bars."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual.binding import Binding
from textual.geometry import Region
from textual.widget import Widget

from rules.blackjack.drill_scores import SET, Set
from tui.games.blackjack import _
from tui.games.blackjack.exercise import seconds_text
from tui.paint.canvas import Canvas
from tui.paint.look import Colour
from tui.screens.page import Page
from tui.text.common_help import page_help
from tui.text.language import N_
from tui.text.layout import Row, pad
from tui.text.notation import amount
from tui.widgets.canvas_view import CanvasView

EIGHTHS = " ▁▂▃▄▅▆▇█"


class Progress(NamedTuple):
    """One drill's record."""

    title: str
    hits: int
    misses: int
    sets: tuple[Set, ...]
    set_size: int
    #: The seconds for a whole set without a miss.
    best: float | None


def draw_bars(canvas: Canvas, area: Region, shares: Sequence[float], inks: Sequence[Colour]) -> None:
    """The last bars that fit, each a share of the area's height. A few of them are drawn wider."""
    step = max(min(area.width // max(len(shares), 1), 3), 1)
    shown = list(zip(shares, inks, strict=True))[-area.width :]
    for at, (share, ink) in enumerate(shown):
        eighths = max(round(8 * area.height * min(share, 1)), 1)
        for row in range(-(-eighths // 8)):
            glyph = EIGHTHS[min(eighths - 8 * row, 8)]
            canvas.put(area.x + at * step, area.bottom - 1 - row, glyph * max(step - 1, 1), ink)


def draw_accuracy(canvas: Canvas, area: Region, sets: Sequence[Set]) -> None:
    inks = [canvas.tones.good if each.right == each.asked else canvas.tones.accent for each in sets]
    draw_bars(canvas, area, [each.right / each.asked for each in sets], inks)


def draw_pace(canvas: Canvas, area: Region, sets: Sequence[Set]) -> float:
    """Returns the seconds of the tallest bar."""
    paces = [each.seconds / each.asked for each in sets[-area.width :]]
    inks = [
        canvas.tones.good if each.right == each.asked else canvas.tones.dim for each in sets[-area.width :]
    ]
    slowest = max(paces) or 1.0
    draw_bars(canvas, area, [pace / slowest for pace in paces], inks)
    return slowest


class ProgressPage(Page):
    BINDINGS = [
        Binding("up", "step(-1)", show=False),
        Binding("down", "step(1)", N_("Choose"), key_display="↑↓"),
        Binding("t,enter,q", "back", show=False),
    ]

    def __init__(self, table: str, records: Sequence[Progress], picked: int) -> None:
        super().__init__(classes="ruled")
        self._table, self._records, self._picked = table, tuple(records), picked
        self._sheet = CanvasView()

    def body(self) -> list[Widget]:
        return [self._sheet]

    def headline(self) -> tuple[str, str, str]:
        return _("Progress"), self._table, ""

    def status(self) -> Row:
        if self._records[self._picked].set_size == 1:
            return Row(_("Each bar is one deck. The latest is at the right."), "dim")
        return Row(_("Each bar is {count} answers. The latest is at the right.").format(count=SET), "dim")

    def help(self) -> list[Row]:
        about = _("Best is your quickest pace over a whole bar without a miss. Such bars are green.")
        return page_help([self.status().text, about], {"↑ ↓": _("Another drill.")})

    def action_step(self, by: int) -> None:
        self._pick((self._picked + by) % len(self._records))

    def _pick(self, place: int) -> None:
        self._picked = place

    def update(self) -> None:
        super().update()
        self._sheet.show(_paint, self._records, self._picked, self._pick)


def _paint(canvas: Canvas, records: tuple[Progress, ...], picked: int, pick: Callable[[int], object]) -> None:
    area, tones = canvas.area.shrink((0, 2, 1, 2)), canvas.tones
    titles = _("All time"), _("Share right"), _("Last pace"), _("Best")
    edges = [area.x + 32 + 14 * column for column in range(len(titles))]
    for edge, title in zip(edges, titles, strict=True):
        canvas.right(edge, 0, title, tones.dim)
    for place, (title, hits, misses, sets, set_size, best) in enumerate(records):
        y, label = place + 1, pad(f"{'▶' if place == picked else ' '} {title}", 16)
        canvas.lit(area.x, y, label) if place == picked else canvas.put(area.x, y, label)
        canvas.on_click(Region(area.x, y, 16, 1), partial(pick, place))
        figures = (
            f"{amount(hits)}/{amount(hits + misses)}" if hits + misses else "",
            f"{100 * hits // (hits + misses)}%" if hits + misses else "",
            seconds_text(sets[-1].seconds / sets[-1].asked) if sets else "",
            seconds_text(best / set_size) if best else "",
        )
        for edge, figure in zip(edges, figures, strict=True):
            canvas.right(edge, y, figure or "·", None if figure else tones.dim)
    below, sets = area.shrink((len(records) + 2, 0, 0, 0)), records[picked].sets
    if not sets:
        canvas.centre(
            canvas.width // 2,
            below.y + below.height // 2,
            _("Answer a few, and your progress shows here."),
            tones.dim,
        )
        return
    left, right = (half.shrink((1, 2, 0, 8)) for half in below.split_vertical(below.width // 2))
    draw_accuracy(canvas, left, sets)
    slowest = draw_pace(canvas, right, sets)
    for plot, title, top in (
        (left, _("Share right"), "100%"),
        (right, _("Time for each"), seconds_text(slowest)),
    ):
        canvas.put(plot.x, plot.y - 1, title, tones.accent, style="bold")
        canvas.right(plot.x - 1, plot.y, top, tones.dim)
        canvas.right(plot.x - 1, plot.bottom - 1, "0", tones.dim)
        canvas.put(plot.x, plot.bottom, "▔" * plot.width, tones.line)
