"""A menu on the left, and felt on the right that shows or explains what is picked."""

from textual.containers import Horizontal
from textual.geometry import Region
from textual.widget import Widget

from tui.paint.canvas import Canvas
from tui.screens.page import Page
from tui.text.language import _
from tui.widgets.actions import Action, labelled
from tui.widgets.menu import Item, Menu
from tui.widgets.painted import Painted


class MenuPage(Page):
    DEFAULT_CSS = "MenuPage #menu { width: 55%; max-width: 60; }"

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(self.items)

    def items(self) -> list[Item]:
        raise NotImplementedError

    def paint_side(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def body(self) -> list[Widget]:
        return [Horizontal(Painted(self._paint_menu, id="menu"), Painted(self.paint_side, "felt"))]

    def keys(self) -> list[Action]:
        hints = {"up": "", "down": _("Choose"), "left": "", "right": _("Change")}
        if (item := self.menu.current).run:
            hints["enter"] = _("Type") if item.step or item.value else item.label
        return [*labelled(self.menu.actions(), hints), *self.more_keys(), *super().keys()]

    def more_keys(self) -> list[Action]:
        return []

    def _paint_menu(self, canvas: Canvas) -> None:
        self.menu.draw(canvas, Region(2, 1, canvas.width - 4, canvas.height - 1))
