"""The panel that goes with a felt: the coach, when asked for, and the log."""

from collections.abc import Iterable
from typing import Any

from textual.geometry import Region
from textual.widget import Widget

from tui.text import Row, lay_out, width
from tui.widgets.canvas import Canvas
from tui.widgets.felt import Felt
from tui.words import _

WIDE = 116


def place_panel(felt: Felt[Any], panel: Widget) -> None:
    """Beside the felt; but below it, on a narrow terminal, for a game that needs the width."""
    columns, rows = felt.app.size
    below = felt.PANEL_BELOW if columns < WIDE else None
    assert felt.parent is not None
    felt.parent.styles.layout = "horizontal" if below is None else "vertical"
    panel.styles.width = min(26 + max(columns - 80, 0) // 4, 44) if below is None else "1fr"
    panel.styles.height = "1fr" if below is None else below + (max(rows - 24, 0) // 3 if below else 0)


def draw_panel(canvas: Canvas, coach: list[Row] | None, log: Iterable[Row]) -> None:
    """`log` runs from the newest line back, and is read only as far as there is room."""
    area = canvas.area.shrink((0, 1, 0, 2 if canvas.width > 30 else 1))
    if canvas.height < 12:
        _draw_strip(canvas, coach, log)
        return
    if coach is not None:
        lines = lay_out(coach, area.width)
        area = _titled(canvas, area, _("Coach"))
        canvas.rows(area, lines)
        # The log stays put while the coach thinks, unless the coach needs more room than usual.
        used = max(len(lines) + 1, area.height // 2)
        area = Region(area.x, area.y + used, area.width, area.height - used)
    if area.height > 1:
        _draw_log(canvas, _titled(canvas, area, _("Log")), log)


def _draw_strip(canvas: Canvas, coach: list[Row] | None, log: Iterable[Row]) -> None:
    """Under the felt there is room for one or the other, and none for a rule: it gets a slip of its own."""
    look, tones = canvas.look, canvas.tones
    slip, title = canvas.area.shrink((0, 1, 0, 1)), _("Log") if coach is None else _("Coach")
    canvas.fill(slip, look.button)
    for y in range(slip.height):
        canvas.put(slip.x, y, "│" if look.plain else "▎", tones.dim if coach is None else tones.accent)
    canvas.right(slip.right - 1, 0, title, tones.dim, style="bold")
    area = slip.shrink((0, width(title) + 2, 0, 2))
    if coach is None:
        _draw_log(canvas, area, log)
    else:
        canvas.rows(area, lay_out(coach, area.width))


def _titled(canvas: Canvas, area: Region, title: str) -> Region:
    x = canvas.put(area.x, area.y, title, canvas.tones.dim, style="bold")
    canvas.put(x + 1, area.y, "─" * (area.right - x - 1), canvas.tones.line)
    return area.shrink((1, 0, 0, 0))


def _draw_log(canvas: Canvas, area: Region, log: Iterable[Row]) -> None:
    lines: list[Row] = []
    past = False
    for row in log:
        # An accent marks the start of a round. Earlier rounds fade.
        wrapped = lay_out([row._replace(tone="dim", bold=False) if past else row], area.width)
        if len(lines) + len(wrapped) > area.height and lines:
            break
        lines[:0] = wrapped
        past = past or row.tone == "accent"
    canvas.rows(area, lines)
