"""Blackjack's picture in the lobby: a natural, and what it won."""

from textual.geometry import Region

from tui.paint.canvas import Canvas
from tui.paint.cards import LARGE, MEDIUM, draw_card, fan
from tui.paint.chips import draw_chips
from tui.paint.felt import Thumbnail


def paint(canvas: Canvas, area: Region) -> None:
    x, y = area.x + area.width // 2, area.y + (area.height - 11) // 2
    if canvas.look.plain:
        x += 6
    draw_card(canvas, Region(x - 19, y, *LARGE), "As")
    draw_card(canvas, Region(x - 7, y + 2, *LARGE), "Kh")
    draw_chips(canvas, x + 20, y + 10, 580)


def paint_small(canvas: Canvas, area: Region) -> None:
    for place, card in zip(fan(2, area, [MEDIUM]), ("As", "Kh"), strict=True):
        draw_card(canvas, place, card)


THUMBNAIL = Thumbnail(paint, paint_small)
