"""A canvas, shown through Textual's Line API. It stays mounted, and only its changed rows are sent."""

from collections.abc import Callable
from typing import Any, TypeVarTuple

from textual import events
from textual.color import TRANSPARENT, Color
from textual.geometry import Region
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from tui.graphics.tiles import tiles_of
from tui.paint.canvas import Canvas
from tui.paint.look import Cloth, Look
from tui.text.language import language
from tui.widgets.room_app import room_of
from tui.widgets.theme import filters_for

Ts = TypeVarTuple("Ts")


class CanvasView(Widget):
    ALLOW_SELECT = False

    #: A painter and its arguments, with the look and the language. Setting it to an equal one does nothing.
    picture: var[tuple[Callable[..., object], tuple[Any, ...], Look, str] | None] = var(None, init=False)
    #: The spot under the pointer that a click would act on.
    hovered: var[Region | None] = var(None, init=False)

    class Clicked(Message):
        def __init__(self, run: Callable[[], object], at: float) -> None:
            super().__init__()
            self.run, self.at = run, at

    def __init__(self, cloth: Cloth | None = None, *, id: str | None = None) -> None:
        """With a cloth it is felt, and otherwise the room's own ground."""
        super().__init__(id=id)
        self.cloth, self.auto_links = cloth, False
        self._canvas: Canvas | None = None
        self._strips: dict[int, Strip] = {}

    def show(self, paint: Callable[[Canvas, *Ts], object], *given: *Ts) -> None:
        """`paint` must paint from its arguments alone."""
        self.picture = paint, given, room_of(self).look(self.cloth or "green"), language()

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or self._canvas.area.size != self.outer_size:
            self._canvas, self._strips = self._painted(), {}
        return self._canvas

    def _painted(self) -> Canvas:
        look = room_of(self).look(self.cloth or "green")
        canvas = Canvas(*self.outer_size, look, look.felt if self.cloth else look.room)
        canvas.sharp = bool((overlay := room_of(self).overlay) and overlay.protocol)
        # A notice covers a window that is too small, so no painter need cope with one.
        if self.picture and canvas.area.area and room_of(self).roomy:
            self.picture[0](canvas, *self.picture[1])
            if (
                (spot := self.hovered)
                and spot.height == 1
                and any(spot == area for area, _ in canvas.hotspots)
            ):
                canvas.underline(spot.x, spot.y, spot.width)
        if overlay:
            self._offer_photos(canvas)
        return canvas

    def _offer_photos(self, canvas: Canvas) -> None:
        photos, tiles = room_of(self).photos, tiles_of(canvas)
        if tiles != photos.pop(self, {}) and self._canvas and self._canvas.area.size == self.outer_size:
            self.refresh(*tiles)  # A card that has come to rest may have just the cells that it had.
        if tiles:
            photos[self] = tiles

    def on_repaint(self) -> None:
        self.watch_picture()
        self.refresh()

    def on_unmount(self) -> None:
        room_of(self).photos.pop(self, None)

    def watch_picture(self) -> None:
        old, self._canvas = self._canvas, self._painted()
        if old is None or (old.area, old.look) != (self._canvas.area, self._canvas.look):
            self._strips = {}
            self.refresh()
            return
        changed = [y for y, row in enumerate(self._canvas.cells) if row != old.cells[y]]
        for y in changed:
            self._strips.pop(y, None)
        if changed:
            self.refresh(*(Region(0, y, old.width, 1) for y in changed))

    def watch_hovered(self, spot: Region | None) -> None:
        self.styles.pointer = "pointer" if spot else "default"
        self.watch_picture()

    def render_lines(self, crop: Region) -> list[Strip]:
        """With no border, padding or tint to add, Textual's pass over each line would only cost time."""
        canvas, strips = self.canvas, self._strips
        strips |= {y: strip_of(canvas, y) for y in crop.line_range if y not in strips}
        return [strips[y].crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        return strip_of(self.canvas, y)

    def _hotspot(self, event: events.MouseEvent) -> tuple[Region, Callable[[], object]] | None:
        offset = event.screen_offset - self.region.offset
        return next((spot for spot in reversed(self.canvas.hotspots) if spot[0].contains_point(offset)), None)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.hovered = spot[0] if (spot := self._hotspot(event)) else None

    def on_leave(self) -> None:
        self.hovered = None

    def on_click(self, event: events.Click) -> None:
        """A double click is one click, for its second half would land on whatever the first has brought."""
        spot = self._hotspot(event) if event.widget is self else None
        if spot and (event.chain == 1 or self.repeats(spot[1])):
            self.post_message(self.Clicked(spot[1], event.time))

    def repeats(self, run: Callable[[], object]) -> bool:
        """Whether clicking this again and again is the point."""
        return False


def strip_of(canvas: Canvas, y: int) -> Strip:
    strip = canvas.strip(y) if y < canvas.height else Strip.blank(canvas.width)
    for line_filter in filters_for(canvas.look):
        strip = strip.apply_filter(line_filter, TRANSPARENT)
    return strip


def place(widget: Widget, area: Region, ground: str) -> None:
    """Sets a widget into the picture that its parent has painted."""
    widget.styles.position = "absolute"
    if widget.styles.background != Color.parse(ground):
        widget.styles.background = widget.styles.scrollbar_background = ground
        widget.notify_style_update()  # It keeps the styles of its parts, which have the old ground in them.
    widget.styles.offset, widget.styles.width, widget.styles.height = area.offset, area.width, area.height
