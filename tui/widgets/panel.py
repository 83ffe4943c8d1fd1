"""The panel that goes with a felt: the coach, when asked for, and the log."""

from collections.abc import Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tui.paint.canvas import Canvas
from tui.text.language import _
from tui.text.layout import Row
from tui.widgets.canvas_view import CanvasView
from tui.widgets.prose import Log, Prose
from tui.widgets.room_app import room_of

# From this many columns on, every game has room for the panel at its side.
WIDE = 116
#: For a page with an `action_scroll_log`.
SCROLL_LOG = Binding("pageup", "scroll_log(-1)", show=False), Binding("pagedown", "scroll_log(1)", show=False)


def side_width(columns: int) -> int:
    return min(26 + max(columns - 80, 0) // 4, 44)


class Panel(Widget):
    """Beside the felt; but under it, on a narrow terminal, for a game that needs the width. There it may be
    a mere strip, with room for the coach or the log but not both."""

    def __init__(self, below: int | None) -> None:
        super().__init__()
        self._below, self._window = below, Size()
        self._titles = CanvasView(id="coach-title"), CanvasView(id="log-title")
        self.coach, self.lines = Prose(id="coach"), Log()

    def compose(self) -> ComposeResult:
        yield from (self._titles[0], self.coach, self._titles[1], self.lines)

    @property
    def is_strip(self) -> bool:
        return self.has_class("strip")

    def show(self, coach: list[Row] | None, log: Sequence[Row]) -> None:
        look = room_of(self).look()
        self.fit()
        self.set_class(coach is not None, "coaching")
        for title, text in zip(self._titles, (_("Coach"), _("Log")), strict=True):
            title.show(_paint_title, text, self.is_strip)
        self.coach.tones = self.lines.tones = (
            replace(look.room, ground=look.button) if self.is_strip else None
        )
        self.coach.rows, self.lines.rows = coach or [], log

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual renders all of a parent whenever a child changes, even one that its children cover."""
        return super().render_lines(crop) if self.is_strip else []

    def fit(self) -> None:
        """Takes its share of the window."""
        if self._window == self.app.size:
            return
        columns, rows = self._window = self.app.size
        if (below := self._below) is not None and columns < WIDE:
            across, down = columns, below + max(rows - 24, 0) // 3 * bool(below)
        else:
            across, down, below = side_width(columns), rows, None
        self.styles.width, self.styles.height = ("1fr", down) if below is not None else (across, "1fr")
        self.set_class(down < 12, "strip")
        self.display = down > 0
        self.coach.margins = self.lines.margins = (1 + (across > 30 and down >= 12), 1)
        self.screen.styles.layout = "horizontal" if below is None else "vertical"

    def scroll_log(self, pages: int) -> None:
        self.scroll_lines(pages * max(self._scrolled.size.height - 1, 1))

    def scroll_lines(self, lines: int) -> None:
        self._scrolled.scroll_relative(y=lines, animate=False, immediate=True)

    @property
    def _scrolled(self) -> Prose:
        return self.coach if self.is_strip and self.has_class("coaching") else self.lines


def _paint_title(canvas: Canvas, title: str, strip: bool) -> None:
    tones = canvas.tones
    if strip:
        canvas.fill(canvas.area, canvas.look.button)
        canvas.put(1, 0, title, tones.dim, style="bold")
    else:
        y = canvas.height - 1
        x = canvas.put(2 if canvas.width > 30 else 1, y, title, tones.dim, style="bold")
        canvas.put(x + 1, y, "─" * (canvas.width - x - 2), tones.line)
