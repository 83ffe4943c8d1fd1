"""Blackjack's picture in the lobby: a natural, and what it won."""

from textual.geometry import Region

from tui.widgets.canvas import Canvas
from tui.widgets.cards import LARGE, draw_card
from tui.widgets.chips import draw_chips


def paint(canvas: Canvas, area: Region) -> None:
    x, y = area.x + area.width // 2, area.y + (area.height - 11) // 2
    if canvas.look.plain:
        x += 6
    draw_card(canvas, Region(x - 19, y, *LARGE), "As")
    draw_card(canvas, Region(x - 7, y + 2, *LARGE), "Kh")
    draw_chips(canvas, x + 20, y + 10, 580)
