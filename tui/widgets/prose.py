"""Rows of text that scroll and can be selected. Textual's own wrapping would leave `。` alone on a line."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from textual.geometry import Region, Size
from textual.reactive import var
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip
from textual.widget import Widget

from tui.paint.canvas import Canvas
from tui.paint.look import Look, Tones
from tui.text.layout import Row, lay_out, width
from tui.widgets.canvas_view import strip_of
from tui.widgets.room_app import room_of


class Prose(ScrollView, can_focus=False):
    """Its last column is the scrollbar's, so the text does not move when that appears."""

    ALLOW_SELECT = True

    rows: var[Sequence[Row]] = var((), init=False)
    #: The inks and their ground, if not the room's. And the cells left free at each side of the text.
    tones: var[Tones | None] = var(None, init=False)
    margins: var[tuple[int, int]] = var((0, 1), init=False)

    def __init__(
        self, rows: Sequence[Row] = (), *, id: str | None = None, margins: tuple[int, int] = (0, 1)
    ) -> None:
        super().__init__(id=id)
        self.set_reactive(Prose.rows, rows)
        self.set_reactive(Prose.margins, margins)
        self.auto_links = False
        self.lines: list[Row] = []

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(lay_out(self.rows, max(width - sum(self.margins), 2)))

    def on_resize(self) -> None:
        self._lay_out()

    def watch_rows(self, old: Sequence[Row], new: Sequence[Row]) -> None:
        self._lay_out()
        self.scroll_home(animate=False, immediate=True)
        if self.styles.is_auto_height:
            self.refresh(layout=True)

    def watch_tones(self) -> None:
        self.refresh()

    def watch_margins(self) -> None:
        self._lay_out()

    @property
    def columns(self) -> int:
        return max(self.outer_size.width - sum(self.margins), 2)

    def _lay_out(self) -> None:
        self._take(lay_out(self.rows, self.columns) if self.outer_size.width else [])

    def _take(self, lines: list[Row]) -> None:
        """Setting `virtual_size` would lay the whole screen out again. Only a new scrollbar needs that."""
        self.lines = lines
        self.set_reactive(Widget.virtual_size, Size(0, len(lines)))
        if (len(lines) > self.outer_size.height) != self.show_vertical_scrollbar:
            self.refresh(layout=True)
        self._tell_scrollbar()
        self.refresh()

    def _tell_scrollbar(self) -> None:
        if self.show_vertical_scrollbar:
            bar = self.vertical_scrollbar
            bar.window_virtual_size, bar.position = len(self.lines), self.scroll_y

    def line(self, at: int) -> Row:
        return self.lines[at] if at < len(self.lines) else Row()

    def render_lines(self, crop: Region) -> list[Strip]:
        """It has no border, padding or tint for Textual to add."""
        return [strip.crop(crop.x, crop.right) for strip in self._strips(crop.line_range)]

    def render_line(self, y: int) -> Strip:
        """Textual reads from this which character is under the pointer."""
        return self._strips([y])[0].apply_offsets(0, y + self.scroll_offset.y)

    def _strips(self, rows: Iterable[int]) -> list[Strip]:
        look, top, selection = room_of(self).look(), self.scroll_offset.y, self.text_selection
        setting = self.outer_size.width, self.margins, look, self.tones or look.room
        return [
            _strip(self.line(top + y), *setting, selection.get_span(top + y) if selection else None)
            for y in rows
        ]

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        look = room_of(self).look()
        lines = (
            _canvas(row, self.outer_size.width, self.margins, look, look.room).strip(0).text
            for row in self.lines
        )
        return "\n".join(line.strip() for line in selection.extract("\n".join(lines)).split("\n")), "\n"


class Log(Prose):
    """A new line brings it back to its end. Earlier rounds fade."""

    ALLOW_SELECT = False
    _round_began = 0

    def watch_rows(self, old: Sequence[Row], new: Sequence[Row]) -> None:
        if new[: len(old)] == old and self.lines:
            self._take(self.lines + self._wrapped(new[len(old) :]))
        else:
            self._lay_out()

    def _lay_out(self) -> None:
        self._take(self._wrapped(self.rows) if self.outer_size.width else [])

    def _wrapped(self, rows: Sequence[Row]) -> list[Row]:
        return [line for row in rows for line in lay_out([row], self.columns)]

    def _take(self, lines: list[Row]) -> None:
        self.set_reactive(Widget.scroll_y, end := max(len(lines) - self.outer_size.height, 0))
        self.set_reactive(Widget.scroll_target_y, end)
        super()._take(lines)
        starts = (at for at in reversed(range(len(lines))) if lines[at].role == "round")
        self._round_began = next((at for at in starts if not at or lines[at - 1].role != "round"), 0)

    def _tell_scrollbar(self) -> None:
        """It takes as long to paint as the text, and at a long log's end a few more lines hardly show."""
        bar = self.vertical_scrollbar if self.show_vertical_scrollbar else None
        if bar and not (
            bar.position == bar.window_virtual_size - bar.window_size
            and max(0.8 * len(self.lines), 50) < bar.window_virtual_size <= len(self.lines)
        ):
            super()._tell_scrollbar()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        super()._tell_scrollbar()

    def watch_show_vertical_scrollbar(self) -> None:
        super()._tell_scrollbar()

    def on_enter(self) -> None:
        super()._tell_scrollbar()  # It may be about to be dragged.

    def line(self, at: int) -> Row:
        row = super().line(at)
        return row._replace(tone="dim", bold=False) if at < self._round_began else row


def _canvas(row: Row, columns: int, margins: tuple[int, int], look: Look, tones: Tones) -> Canvas:
    canvas = Canvas(columns, 1, look, tones)
    canvas.rows(canvas.area.shrink((0, margins[1], 0, margins[0])), [row])
    return canvas


@lru_cache(maxsize=512)
def _strip(
    row: Row, columns: int, margins: tuple[int, int], look: Look, tones: Tones, span: tuple[int, int] | None
) -> Strip:
    canvas = _canvas(row, columns, margins, look, tones)
    if span:
        text = canvas.strip(0).text.rstrip()
        start = max(span[0], margins[0])
        canvas.lit(width(text[:start]), 0, text[start : span[1] if span[1] >= 0 else None])
    return strip_of(canvas, 0)
