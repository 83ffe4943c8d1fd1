"""A game's table, painted from a view. The live game and its replay use the same one."""

from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from textual.reactive import var

from rules.game import Event
from tui.host import Beat, Seating
from tui.widgets.canvas import Canvas
from tui.widgets.painted import Painted

V = TypeVar("V")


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
