"""A game's felt with a panel beside it: the table in play, its replay, and the drills."""

from typing import Generic, TypeVar

from textual.containers import Container
from textual.widget import Widget

from tui import catalogue
from tui.paint.canvas import Canvas
from tui.paint.look import Cloth
from tui.screens.button_page import ButtonPage
from tui.widgets.felt import Felt, Frame
from tui.widgets.painted import Painted

V = TypeVar("V")
# From this many columns on, every game has room for the panel at its side.
WIDE = 116


class FeltPage(ButtonPage, Generic[V]):
    FOOT = 3

    def __init__(self, game: str, frame: Frame[V]) -> None:
        super().__init__()
        self.game = game
        self.felt: Felt[V] = catalogue.part(game, "felt", "FELT")(frame)
        self.panel = Painted(self.paint_panel)
        self._both = Container(self.felt, self.panel)

    def paint_panel(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def body(self) -> list[Widget]:
        return [self._both]

    def cloth(self) -> Cloth:
        return catalogue.GAMES[self.game].cloth

    def on_mount(self) -> None:
        self._place_panel()

    def on_resize(self) -> None:
        self._place_panel()

    def _place_panel(self) -> None:
        """Beside the felt; but below it, on a narrow terminal, for a game that needs the width."""
        columns, rows = self.app.size
        below, panel = self.felt.PANEL_BELOW, self.panel.styles
        if below is None or columns >= WIDE:
            self._both.styles.layout = "horizontal"
            panel.width, panel.height = min(26 + max(columns - 80, 0) // 4, 44), "1fr"
        else:
            self._both.styles.layout = "vertical"
            panel.width, panel.height = "1fr", below + (max(rows - 24, 0) // 3 if below else 0)
