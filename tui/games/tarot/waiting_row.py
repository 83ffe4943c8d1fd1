"""The row above the fan, where drawn cards wait until the last is drawn."""

from textual.geometry import Region

from rules.tarot.view import View
from tui.games.tarot.cards import MEDIUM, SMALL, draw_card
from tui.games.tarot.layout import draw_empty
from tui.paint.canvas import Canvas


def waiting_row(area: Region, view: View) -> list[Region]:
    count = len(view.rules.positions)
    size = MEDIUM if area.height > 30 and area.width >= count * (MEDIUM.width + 1) else SMALL
    # Too many for the row overlap, like a hand of cards.
    pitch = min((area.width - size.width - 2) / max(count - 1, 1), size.width + 5)
    x, y = (
        area.x + (area.width - pitch * (count - 1) - size.width) / 2,
        area.y + area.height // 20 * (area.height > 22),
    )
    return [Region(int(x + at * pitch), y, *size) for at in range(count)]


def draw_waiting(canvas: Canvas, area: Region, view: View, count: int) -> None:
    row = waiting_row(area, view)
    for at in reversed(range(count, len(row))):
        draw_empty(canvas, row[at], str(at + 1))
    for at in range(count):
        draw_card(canvas, row[at], view.face_at(at))
    for card in row[count : count + 1]:
        draw_empty(canvas, card, str(count + 1))
        canvas.box(card, canvas.tones.accent)
        canvas.centre(card.x + card.width // 2, card.bottom, "▲", canvas.tones.accent)
