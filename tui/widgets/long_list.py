"""A list that may be far too long to hold: only the entries in sight are ever asked for."""

from collections.abc import Callable
from dataclasses import replace

from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size, clamp
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui.paint.canvas import Canvas
from tui.paint.look import Cloth, mix
from tui.widgets.room_app import Changed, room_of


class LongList(ScrollView, can_focus=True, inherit_bindings=False):
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "leaf(-1)", show=False),
        Binding("pagedown", "leaf(1)", show=False),
        Binding("home", "leaf(-1e18)", show=False),
        Binding("end", "leaf(1e18)", show=False),
    ]

    length = reactive(0, init=False)
    cursor = reactive(0, init=False)
    hovered: reactive[int | None] = reactive(None, init=False)

    class Chosen(Message):
        """The entry under the cursor was clicked."""

    def __init__(
        self, paint: Callable[[Canvas, int, bool], object], rows: int = 1, cloth: Cloth | None = None
    ) -> None:
        """`paint` is given a canvas of `rows` rows, an entry's place, and whether the cursor is on it."""
        super().__init__()
        self._paint, self._rows, self._cloth = paint, rows, cloth

    def action_move(self, by: int) -> None:
        self.cursor += by

    def action_leaf(self, pages: float) -> None:
        self.cursor += int(pages) * (self.size.height // self._rows)

    def validate_cursor(self, cursor: int) -> int:
        return clamp(cursor, 0, max(self.length - 1, 0))

    def watch_length(self, length: int) -> None:
        self.virtual_size, self.cursor = Size(0, length * self._rows), self.cursor

    def watch_cursor(self) -> None:
        self.on_resize()
        self.post_message(Changed())

    def on_resize(self) -> None:
        entry = Region(0, self.cursor * self._rows, 1, self._rows)
        self.scroll_to_region(entry, animate=False, force=True, immediate=True, x_axis=False)

    def _under(self, event: events.MouseEvent) -> int | None:
        offset = event.get_content_offset(self)
        return (
            at if offset and (at := (offset.y + self.scroll_offset.y) // self._rows) < self.length else None
        )

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.hovered = self._under(event)

    def on_leave(self) -> None:
        self.hovered = None

    def on_click(self, event: events.Click) -> None:
        """One click picks an entry, and another chooses it."""
        if (at := self._under(event)) == self.cursor:
            self.post_message(self.Chosen())
        elif at is not None:
            self.cursor = at

    def render_line(self, y: int) -> Strip:
        at, row = divmod(y + self.scroll_offset.y, self._rows)
        look = room_of(self).look(self._cloth or "green")
        tones = look.felt if self._cloth else look.room
        if at == self.hovered:
            tones = replace(tones, ground=mix(tones.ground, tones.ink, 0.12))
        # The last column is the scrollbar's.
        canvas = Canvas(max(self.size.width - 1, 0), self._rows, look, tones)
        if at < self.length and room_of(self).roomy:
            self._paint(canvas, at, at == self.cursor)
        return canvas.strip(row).extend_cell_length(self.size.width, self.rich_style)
