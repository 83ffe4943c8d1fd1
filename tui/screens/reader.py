"""Help: a page of text that scrolls, and the key that opens it."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from tui.paint.canvas import Canvas
from tui.screens.page import Page
from tui.text.language import _
from tui.text.layout import Row, lay_out
from tui.widgets.actions import Action
from tui.widgets.painted import Painted

WIDEST = 96


def help_key(page: Page, title: str, rows: Callable[[], list[Row]]) -> Action:
    return Action("? f1", _("Help"), lambda: page.app.push_screen(Reader(title, rows)))


def keys_at_every_table() -> list[Row]:
    return [
        Row(_("The coach, on or off."), lead="g"),
        Row(_("Replay past rounds, and try them again."), lead="y"),
        Row(_("Statistics."), lead="t"),
        Row(_("Back to the lobby. Every move is already saved."), lead="esc"),
        Row(_("Leave Paizhuo."), lead="ctrl+q"),
    ]


class Reader(Page):
    def __init__(self, title: str, rows: Callable[[], list[Row]]) -> None:
        super().__init__()
        self._title, self._rows = title, rows
        self._top = self._last_top = 0
        self._height = 1

    def body(self) -> list[Widget]:
        return [Painted(self._paint)]

    def headline(self) -> tuple[str, str, str]:
        return self._title, _("Help"), ""

    def prompt(self) -> Row:
        return Row(right=_("more below ▼") if self._top < self._last_top else "", tone="dim")

    def keys(self) -> list[Action]:
        page, scrolls = self._height - 1, self._last_top > 0
        steps = {"pageup": -page, "pagedown space": page, "home": -self._last_top, "end": self._last_top}
        return [
            Action("up k", "" if scrolls else None, partial(self._scroll, -1)),
            Action("down j", _("Scroll") if scrolls else None, partial(self._scroll, 1)),
            *(Action(keys, None, partial(self._scroll, by)) for keys, by in steps.items()),
            Action("escape ? enter q", _("Back"), self.leave),
        ]

    def _scroll(self, by: int) -> None:
        self._top = max(min(self._top + by, self._last_top), 0)

    def _paint(self, canvas: Canvas) -> None:
        columns = min(canvas.width - 4, WIDEST)
        lines = lay_out(self._rows(), columns)
        canvas.rule(0)
        last_top = max(len(lines) - (canvas.height - 1), 0)
        if last_top != self._last_top:
            self.redraw()  # The foot says whether there is more.
        self._height, self._last_top, self._top = canvas.height - 1, last_top, min(self._top, last_top)
        canvas.rows(Region((canvas.width - columns) // 2, 1, columns, self._height), lines[self._top :])
