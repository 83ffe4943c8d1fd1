"""A felt, painted for a browser."""

from collections.abc import Callable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from msgspec import Raw

from tui.net.page_pictures import GALLERY
from tui.net.page_wire import Window, lines, raw
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas, Cell
from tui.paint.felt import Felt
from tui.paint.look import Look


class Easel:
    """It keeps its last picture, so that only what has changed is painted and encoded again."""

    def __init__(self, look: Look) -> None:
        self._canvas = Canvas(0, 0, look, look.felt)
        self._subject: object = None
        self.rows: list[Raw] = []

    def paint(self, felt: Felt[Any], frame: Frame[Any], window: Window) -> None:
        if self._subject == (felt, frame, window):
            return
        self._subject, old = (felt, frame, window), self._canvas
        self._canvas = Canvas(window.columns, window.rows, old.look, old.tones)
        felt.paint(self._canvas, frame)
        self.rows = [
            self.rows[y] if y < old.height and cells == old.cells[y] else raw(_runs(cells))
            for y, cells in enumerate(self._canvas.cells)
        ]

    def parts(self) -> dict[str, object]:
        canvas, passage = self._canvas, self._canvas.passage
        return {
            "cloth": {"columns": canvas.width, "rows": canvas.height, "ground": canvas.cells[0][0][2]},
            "spots": [area for area, _run in canvas.hotspots],
            "pictures": [
                {
                    "address": GALLERY.address(picture, area.size, canvas.tones.ground),
                    "area": area,
                    "parts": parts,
                }
                for area, picture, parts in canvas.insets()
            ],
            "passage": passage
            and {"area": passage.area, "ground": passage.ground, "rows": lines(passage.rows)},
        }

    def spot_at(self, x: int, y: int) -> Callable[[], object] | None:
        return next((run for area, run in reversed(self._canvas.hotspots) if area.contains(x, y)), None)


def _runs(cells: Sequence[Cell]) -> list[tuple[object, ...]]:
    """Neighbours that are painted alike. Their glyphs are one string if each is one character in one cell."""
    runs = (([cell[0] for cell in run], paint) for paint, run in groupby(cells, itemgetter(1, 2, 3)))
    return [("".join(run) if all(len(glyph) == 1 for glyph in run) else run, *paint) for run, paint in runs]
