"""A game's table, painted from a view. The live game and its replay use the same one."""

from math import hypot
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from textual.geometry import Region
from textual.reactive import var

from rules.game import Event
from tui.host import Beat, Seating
from tui.widgets.canvas import Canvas
from tui.widgets.painted import Painted

V = TypeVar("V")
_CORNER = 7


class Frame(NamedTuple, Generic[V]):
    """What to paint. While an event is being acted out, `view` is the view just after it, `before` the
    one just before, and `progress` runs from 0 to 1."""

    view: V
    seating: Seating
    event: Event | None = None
    before: V | None = None
    progress: float = 1.0


class Felt(Painted, Generic[V]):
    #: On a narrow terminal the log and the coach go beside the felt, or in this many rows below it.
    PANEL_BELOW: ClassVar[int | None] = None

    frame: var[Frame[Any]] = var(Frame(None, Seating((), (), None)), init=False, always_update=True)

    def __init__(self, frame: Frame[V]) -> None:
        super().__init__(lambda canvas: self.paint(canvas, self.frame), "felt")
        self.set_reactive(Felt.frame, frame)

    def watch_frame(self) -> None:
        self.redraw()

    def paint(self, canvas: Canvas, frame: Frame[V]) -> None:
        raise NotImplementedError

    def seconds(self, beat: Beat[V]) -> float:
        """How long an event takes to act out at normal speed. Most take no time."""
        return 0.0


def draw_rail(canvas: Canvas) -> Region:
    """The wooden rim of a table, where there is room for one. Returns the felt inside it."""
    if canvas.height < 34 or canvas.width < 80:
        return canvas.area
    inside = canvas.area.shrink((1, 2, 1, 2))
    if canvas.look.plain or canvas.tones == canvas.look.room:
        canvas.box(canvas.area.shrink((0, 1, 0, 1)), canvas.tones.line)
        return inside
    across, down = canvas.width - 1, 2 * canvas.height - 1
    rings = (canvas.look.room.ground, "#6a4426", "#4a2c16", canvas.tones.deep)
    for j in range(down + 1):
        from_edge = min(j, down - j)
        # Each corner is a quarter of a circle; elsewhere only the outer few pixels differ from the felt.
        reach = range(across // 2 + 1 if from_edge < len(rings) else _CORNER)
        depths = [_CORNER - hypot(max(_CORNER - i, 0), max(_CORNER - from_edge, 0)) for i in reach]
        line = [rings[max(ring, 0)] if (ring := round(depth) + 1) < len(rings) else None for depth in depths]
        canvas.pixels(0, j // 2, [line], lower=bool(j % 2))
        canvas.pixels(canvas.width - len(line), j // 2, [line[::-1]], lower=bool(j % 2))
    return inside
