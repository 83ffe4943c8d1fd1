"""The panel that goes with a felt: the coach, when asked for, and the log."""

from collections.abc import Iterable

from textual.geometry import Region

from tui.paint.canvas import Canvas
from tui.text.language import _
from tui.text.layout import Row, lay_out, width

#: The most cells that a name takes in the log.
LOG_NAME = 24


def is_strip(height: int) -> bool:
    """Whether a panel is too low to hold the coach and the log together."""
    return height < 12


def text_area(canvas: Canvas) -> Region:
    """A panel without its margins."""
    return canvas.area.shrink((0, 1, 0, 2 if canvas.width > 30 else 1))


def draw_panel(canvas: Canvas, coach: list[Row] | None, log: Iterable[Row]) -> None:
    """`log` runs from the newest line back, and is read only as far as there is room."""
    area = text_area(canvas)
    if is_strip(canvas.height):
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
