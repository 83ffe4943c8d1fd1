"""A list to move through with the arrows: the lobby's, a form's, the settings'."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from textual.geometry import Region

from tui.paint.canvas import Canvas
from tui.text.layout import clip, pad, width
from tui.widgets.actions import Action

T = TypeVar("T")


class Item(NamedTuple):
    """Enter calls `run`; left and right call `step` with -1 and 1. With neither, it is a heading or a gap."""

    label: str = ""
    value: str = ""
    about: str = ""
    run: Callable[[], object] | None = None
    step: Callable[[int], object] | None = None

    def choose(self) -> None:
        if self.run:
            self.run()
        elif self.step:
            self.step(1)


def neighbour(choices: Sequence[T], current: T, by: int) -> T:
    """The next choice, or the one before, round and round."""
    return choices[(choices.index(current) + by) % len(choices)] if current in choices else choices[0]


class Scroll:
    """A cursor in a list that may be longer than its window."""

    def __init__(self) -> None:
        self.cursor = 0
        self._top, self._rows = 0, 1

    def window(self, length: int, rows: int) -> range:
        """The places to show."""
        self.cursor, self._rows = max(min(self.cursor, length - 1), 0), rows
        self._top = max(min(self._top, self.cursor, length - rows), self.cursor - rows + 1, 0)
        return range(self._top, min(self._top + rows, length))

    def actions(self, length: int) -> list[Action]:
        def move(by: int) -> None:
            self.cursor = max(min(self.cursor + by, length - 1), 0)

        steps = {
            "up": -1,
            "down": 1,
            "pageup": -self._rows,
            "pagedown": self._rows,
            "home": -length,
            "end": length,
        }
        return [Action(key, None, partial(move, by)) for key, by in steps.items()]

    def draw_more(self, canvas: Canvas, area: Region, length: int) -> None:
        """Arrows at the right edge, where the list goes on."""
        if self._top:
            canvas.put(area.right, area.y, "▲", canvas.tones.dim)
        if self._top + area.height < length:
            canvas.put(area.right, area.bottom - 1, "▼", canvas.tones.dim)


class Menu:
    def __init__(self, items: Callable[[], list[Item]]) -> None:
        self.items, self.scroll = items, Scroll()

    @property
    def current(self) -> Item:
        items = self.items()
        return items[min(self.scroll.cursor, len(items) - 1)]

    def actions(self) -> list[Action]:
        places = [place for place, item in enumerate(self.items()) if item.run or item.step]
        goals = {
            "up k shift+tab": neighbour(places, self.scroll.cursor, -1),
            "down j tab": neighbour(places, self.scroll.cursor, 1),
            "home pageup": places[0],
            "end pagedown": places[-1],
        }
        actions = [Action(keys, None, partial(self._go, place)) for keys, place in goals.items()]
        if step := self.current.step:
            actions += [Action("left", None, partial(step, -1)), Action("right", None, partial(step, 1))]
        return [*actions, Action("enter space", None, self.current.choose)]

    def draw(self, canvas: Canvas, area: Region) -> None:
        items, tones = self.items(), canvas.tones
        for y, place in enumerate(self.scroll.window(len(items), area.height), area.y):
            item, picked = items[place], place == self.scroll.cursor
            if not (item.run or item.step):
                canvas.put(area.x, y, item.label, tones.dim)
                continue
            value = clip(item.value, area.width - width(item.label) - 8)
            value = f"◂ {value} ▸ " if item.step and picked else f"{value}   " if value else ""
            label = pad(clip(f"{'▶' if picked else ' '} {item.label}", area.width), area.width - width(value))
            if picked:
                canvas.lit(area.x, y, label + value)
            else:
                canvas.put(canvas.put(area.x, y, label), y, value, tones.accent)
            canvas.on_click(Region(area.x, y, area.width, 1), partial(self._click, place, item.choose))
            if item.step and picked:
                canvas.on_click(Region(area.right - width(value), y, 2, 1), partial(item.step, -1))
                canvas.on_click(Region(area.right - 3, y, 3, 1), partial(item.step, 1))
        self.scroll.draw_more(canvas, area, len(items))

    def _go(self, place: int) -> None:
        self.scroll.cursor = place

    def _click(self, place: int, choose: Callable[[], None]) -> None:
        self._go(place)
        choose()
