"""A row of tabs, of which one is open."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from textual.geometry import Region

from tui.paint.canvas import Canvas
from tui.widgets.actions import Action
from tui.widgets.menu import neighbour

T = TypeVar("T")


class Tabs(Generic[T]):
    def __init__(self, titles: Mapping[T, str], current: T, opened: Callable[[], object]) -> None:
        self._titles, self.current, self._opened = titles, current, opened

    def actions(self, label: str) -> list[Action]:
        if len(self._titles) < 2:
            return []
        before, after = (neighbour(list(self._titles), self.current, by) for by in (-1, 1))
        return [
            Action("left shift+tab", "", partial(self._open, before)),
            Action("right tab", label, partial(self._open, after)),
        ]

    def draw(self, canvas: Canvas) -> None:
        """In the top two rows."""
        canvas.rule(0)
        x = 2
        for tab, title in self._titles.items():
            start, label = x, f" {title} "
            x = canvas.lit(x, 1, label) if tab == self.current else canvas.put(x, 1, label, canvas.tones.dim)
            canvas.on_click(Region(start, 1, x - start, 1), partial(self._open, tab))
            x += 2

    def _open(self, tab: T) -> None:
        self.current = tab
        self._opened()
