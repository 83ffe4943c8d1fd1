"""The duel's picture in the lobby: a 6, and the Reverse that makes it the worst card to have played."""

from textual.geometry import Region

from rules.duel.cards import REVERSE
from tui.games.duel.cards import draw_card
from tui.paint.canvas import Canvas
from tui.paint.cards import LARGE, MEDIUM, draw_back, fan
from tui.paint.felt import Thumbnail


def paint(canvas: Canvas, area: Region) -> None:
    x, y = area.x + area.width // 2, area.y + (area.height - 12) // 2
    draw_back(canvas, Region(x - 21, y, *LARGE))
    draw_card(canvas, Region(x - 16, y + 2, *LARGE), "6")
    draw_back(canvas, Region(x + 9, y, *LARGE))
    draw_card(canvas, Region(x + 4, y + 2, *LARGE), REVERSE)
    canvas.put(x, y + 5, "▼", canvas.tones.accent)
    canvas.put(x, y + 6, "▲", canvas.tones.accent)


def paint_small(canvas: Canvas, area: Region) -> None:
    for place, card in zip(fan(2, area, [MEDIUM]), ("6", REVERSE), strict=True):
        draw_card(canvas, place, card)


THUMBNAIL = Thumbnail(paint, paint_small)
