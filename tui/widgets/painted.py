"""The one kind of widget that most screens need: a canvas, shown through Textual's Line API.

Widgets stay mounted and are painted again; mounting new ones for each card is several times slower.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, cast

from textual import events
from textual.color import TRANSPARENT
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.paint.canvas import Canvas
from tui.widgets.filters import filters_for

if TYPE_CHECKING:
    from tui.screens.page import Page


class Painted(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Painted { width: 1fr; height: 1fr; }"

    def __init__(
        self,
        paint: Callable[[Canvas], object],
        surface: Literal["room", "felt"] = "room",
        *,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self._paint, self._surface = paint, surface
        self._canvas: Canvas | None = None
        self._strips: dict[int, Strip] = {}
        self.auto_links = False

    @property
    def page(self) -> "Page":
        return cast("Page", self.screen)

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or self._canvas.area.size != self.size:
            look, self._strips = self.page.look, {}
            self._canvas = Canvas(*self.size, look, getattr(look, self._surface))
            # Behind the notice that asks for a larger window nothing is painted, so no painter need cope.
            if self.size.area and (self.page.roomy or self.id == "cramped"):
                self._paint(self._canvas)
        return self._canvas

    def repaint(self) -> None:
        """Paints again, and sends the terminal only the rows that changed."""
        old, strips, self._canvas = self._canvas, self._strips, None
        if not self.display:
            return
        if old is None or (old.area, old.look) != (self.canvas.area, self.canvas.look):
            self.refresh()
            return
        changed = {y for y, row in enumerate(self.canvas.cells) if row != old.cells[y]}
        self._strips = {y: strip for y, strip in strips.items() if y not in changed}
        if changed:
            self.refresh(*(Region(0, y, old.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        """With no border, padding or tint to add, Textual's pass over each line would only cost time."""
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        if y not in self._strips:
            strip = canvas.strip(y) if y < canvas.height else Strip.blank(canvas.width)
            for line_filter in filters_for(canvas.look):
                strip = strip.apply_filter(line_filter, TRANSPARENT)
            self._strips[y] = strip
        return self._strips[y]

    def on_click(self, event: events.Click) -> None:
        for area, run in reversed(self.canvas.hotspots):
            if area.contains(event.x, event.y):
                self.page.act(run, event.time)
                return
