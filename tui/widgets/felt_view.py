"""A felt, with the passage of text that its painter may have left to a real widget."""

from dataclasses import replace
from typing import TypeVar

from textual.app import ComposeResult

from tui.paint.animation import Frame
from tui.paint.canvas import Canvas, Passage
from tui.paint.felt import Felt
from tui.widgets.canvas_view import CanvasView, place
from tui.widgets.prose import Prose

V = TypeVar("V")


class FeltView(CanvasView):
    _passage: Passage | None = None

    def compose(self) -> ComposeResult:
        self.prose = Prose()
        self.prose.display = False
        yield self.prose

    def show_felt(self, felt: Felt[V], frame: Frame[V]) -> None:
        self.show(_paint, felt, frame)

    def watch_picture(self) -> None:
        super().watch_picture()
        self.on_resize()

    def on_resize(self) -> None:
        if not self.is_mounted or (passage := self.canvas.passage) == self._passage:
            return
        self._passage = passage
        self.prose.display = passage is not None
        if passage:
            place(self.prose, passage.area.grow((0, 1, 0, 0)), passage.ground)
            self.prose.tones, self.prose.rows = (
                replace(self.canvas.tones, ground=passage.ground),
                passage.rows,
            )


def _paint(canvas: Canvas, felt: Felt[V], frame: Frame[V]) -> None:
    felt.paint(canvas, frame)
