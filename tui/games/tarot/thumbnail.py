"""Tarot's picture in the lobby: the Star, between two cards not yet turned."""

from textual.geometry import Region

from rules.tarot.deck import Face
from tui.games.tarot import pictures
from tui.games.tarot.cards import LARGE, MEDIUM, draw_art
from tui.games.tarot.rotated_cards import Pose, draw_rotated
from tui.paint.canvas import Canvas
from tui.paint.felt import Thumbnail


def paint(canvas: Canvas, area: Region) -> None:
    x, rows = area.x + area.width // 2, min(area.height, LARGE.height)
    y = area.y + (area.height - rows) // 2
    backs = [Pose(area.width / 2 + 12 * side, area.height + 1, 15 * side, 22) for side in (-1, 1)]
    draw_rotated(canvas, area, backs)
    card = Region(x - LARGE.width // 2, y, LARGE.width, rows)
    if rows == LARGE.height:
        draw_art(canvas, card, Face("star", False))
    elif canvas.look.plain:
        canvas.fill(card, canvas.tones.ground)
        canvas.box(card, canvas.tones.accent)
        for row, line in enumerate(pictures.plain_face("star"), y + (rows - pictures.PLAIN_HEIGHT) // 2):
            canvas.centre(x, row, line)
    else:
        # Short of room, the card loses some of its pool rather than be squeezed.
        star = pictures.picture("star")
        canvas.pixels(card.x, y, (*star[: 2 * rows - 1], star[-1]))


def paint_small(canvas: Canvas, area: Region) -> None:
    x = area.x + area.width // 2
    draw_art(canvas, Region(x - MEDIUM.width - 1, area.y, *MEDIUM), Face("star", False))
    draw_art(canvas, Region(x + 1, area.y, *MEDIUM), None)


THUMBNAIL = Thumbnail(paint, paint_small)
