"""Zha Jin Hua's picture in the lobby: two aces, and a third card that nobody has looked at."""

from textual.geometry import Region

from tui.paint.canvas import Canvas
from tui.paint.cards import LARGE, MEDIUM, draw_card, fan
from tui.paint.chips import draw_chips
from tui.paint.felt import Thumbnail


def paint(canvas: Canvas, area: Region) -> None:
    x, y = area.x + area.width // 2 + (6 if canvas.look.plain else 0), area.y + (area.height - 11) // 2
    for i, card in enumerate(("As", "Ah", None)):
        draw_card(canvas, Region(x - 21 + 9 * i, y + i, *LARGE), card)
    draw_chips(canvas, x + 22, y + 10, 58)


def paint_small(canvas: Canvas, area: Region) -> None:
    for place, card in zip(fan(3, area, [MEDIUM]), ("As", "Ah", None), strict=True):
        draw_card(canvas, place, card)


THUMBNAIL = Thumbnail(paint, paint_small)
