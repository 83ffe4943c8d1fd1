"""Painting a card that lies straight: large to be read, or small in its place in a spread."""

from functools import lru_cache

from textual.geometry import Region, Size

from rules.tarot.deck import FACTS, Face
from tui.games.tarot import card_names, pictures
from tui.games.tarot.pictures import Picture
from tui.paint.canvas import Canvas
from tui.paint.look import mix

SMALL, MEDIUM, LARGE, HUGE = Size(7, 4), Size(12, 7), Size(20, 17), Size(40, 34)
_SIGNS = {None: "-*-", "wands": "~|~", "cups": "\\_/", "swords": "+--", "pentacles": "(*)"}


def draw_card(
    canvas: Canvas, area: Region, face: Face | None, *, across: bool = False, lit: bool = False
) -> None:
    """With no face, the back. A card is squeezed to fit its area, which is also how it turns over."""
    if canvas.look.plain:
        _draw_plain(canvas, area, face, across)
        if lit:
            mark_corners(canvas, area)
        return
    large = area.height >= LARGE.height
    frame = pictures.colour("w" if lit else "p" if across else "F")
    canvas.pixels(area.x, area.y, _picture(face, area.size, frame, across))
    if face and not large:
        # A small picture shows only a suit or an emblem, so a plate at its foot says which card it is.
        y = area.y if face.reversed and not across else area.bottom - 1
        canvas.fill(Region(area.x, y, area.width, 1), frame)
        canvas.centre(area.x + area.width // 2, y, plate(face), pictures.colour("k"), style="bold")


def mark_corners(canvas: Canvas, area: Region) -> None:
    for x in (area.x, area.right - 1):
        for y in (area.y, area.bottom - 1):
            canvas.put(x, y, "◆", style="bold")


def plate(face: Face) -> str:
    index = card_names.index(face.card)
    # Set apart where there is room, since in ASCII the mark is a v, like a numeral's.
    return f"{index}{' ' * (len(index) < 4)}▼" if face.reversed else index


def sign(face: Face) -> str:
    """The suit, in lines and letters."""
    return _SIGNS[FACTS[face.card].suit]


@lru_cache(maxsize=128)
def _picture(face: Face | None, size: Size, frame: str, across: bool) -> Picture:
    columns, rows = size.width, 2 * size.height
    if size.height >= LARGE.height:
        return _scaled(pictures.picture(face.card, face.reversed) if face else pictures.back(), columns, rows)
    inner = pictures.miniature(face.card, face.reversed) if face else pictures.miniature_back()
    if across:
        inner = tuple(zip(*inner[::-1], strict=True))
    corner = mix(frame, pictures.colour("e"), 0.4)
    edge = (corner, *[frame] * (columns - 2), corner)
    return (edge, *((frame, *row, frame) for row in _scaled(inner, columns - 2, rows - 2)), edge)


def _scaled(picture: Picture, columns: int, rows: int) -> Picture:
    def spaced(count: int, among: int) -> list[int]:
        return [int((step + 0.5) * among / count) for step in range(count)]

    across = spaced(columns, len(picture[0]))
    return tuple(tuple(picture[y][x] for x in across) for y in spaced(rows, len(picture)))


def _draw_plain(canvas: Canvas, area: Region, face: Face | None, across: bool) -> None:
    tones, inside, middle = canvas.tones, area.shrink((1, 1, 1, 1)), area.x + area.width // 2
    canvas.fill(area, tones.ground)
    canvas.box(area, tones.accent)
    if not face:
        canvas.fill(inside, tones.ground, "░", tones.dim)
        if area.height >= LARGE.height and area.width >= LARGE.width:
            for y, line in enumerate(
                pictures.plain_back(), area.y + (area.height - pictures.PLAIN_HEIGHT) // 2
            ):
                canvas.centre(middle, y, line, tones.accent)
    elif area.height < LARGE.height:
        y = area.y + (area.height - 1) // 2
        canvas.centre(middle, y, plate(face), style="bold")
        canvas.centre(middle, y + 1, sign(face))
    elif area.width >= LARGE.width:
        top = area.y + (area.height - pictures.PLAIN_HEIGHT) // 2
        for y, line in enumerate(pictures.plain_face(face.card, face.reversed), top):
            canvas.centre(middle, y, line)
        head, foot = (inside.bottom - 1, inside.y) if face.reversed else (inside.y, inside.bottom - 1)
        canvas.centre(middle, head, f"─ {card_names.index(face.card)} ─", tones.accent)
        canvas.centre(middle, foot, "· ✦ ·", tones.accent)
