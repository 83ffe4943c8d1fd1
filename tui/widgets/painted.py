"""The one kind of widget that most screens need: a canvas, shown through Textual's Line API.

Widgets stay mounted and are painted again; mounting new ones for each card is several times slower.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, cast

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.widgets.canvas import Canvas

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
        self.auto_links = False

    @property
    def page(self) -> "Page":
        return cast("Page", self.screen)

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or self._canvas.area.size != self.size:
            look = self.page.look
            self._canvas = Canvas(*self.size, look, getattr(look, self._surface))
            # Behind the notice that asks for a larger window nothing is painted, so no painter need cope.
            if self.size.area and (self.page.roomy or self.id == "cramped"):
                self._paint(self._canvas)
        return self._canvas

    def redraw(self) -> None:
        """Paints again, and sends the terminal only the rows that changed."""
        old, self._canvas = self._canvas, None
        if old is None or not self.is_attached or not self.display:
            self.refresh()
            return
        new = self.canvas
        if (old.area, old.look) != (new.area, new.look):
            self.refresh()
        elif changed := [y for y in range(new.height) if old.cells[y] != new.cells[y]]:
            self.refresh(*(Region(0, y, new.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        return canvas.strip(y) if y < canvas.height else Strip.blank(canvas.width)

    def on_click(self, event: events.Click) -> None:
        for area, run in reversed(self.canvas.hotspots):
            if area.contains(event.x, event.y):
                self.page.act(run, event.time)
                return
