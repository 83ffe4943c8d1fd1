"""Painting a card that lies straight, at any size: from the reader's own deck, or else in our own art."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from textual.geometry import Region, Size

from rules.tarot.deck import FACTS, Face
from saves import decks
from tui.games.tarot import card_names, pictures
from tui.paint.canvas import Canvas, Cells, Photo, PixelArt
from tui.paint.look import Colour, Look, Tones, mix
from tui.paint.photos import draw_photo
from tui.paint.pixel_art import in_cells

SMALL, MEDIUM, LARGE, HUGE = Size(5, 4), Size(8, 7), Size(20, 17), Size(40, 34)
#: Every size that a card may have, from the largest. Our art is sharpest at a whole multiple of its own
#: size, so the few sizes just above one are left out. Under LARGE, a card has no frame.
SIZES = (
    *(Size(round(rows * 20 / 17), rows) for rows in (51, *range(50, 38, -1), *range(34, 20, -1), 17)),
    *(Size(int(rows * 9 / 8 + 0.65), rows) for rows in range(16, 2, -1)),
)
_SIGNS = {None: "-*-", "wands": "~|~", "cups": "\\_/", "swords": "+--", "pentacles": "(*)"}


def tallest(look: Look) -> int:
    """A line drawing cannot be enlarged."""
    return LARGE.height if look.plain else SIZES[0].height


def reversed_ink(tones: Tones) -> Colour:
    """Rose. On a terminal of 16 colours, a redder ink could not be read on the cloth."""
    return mix(tones.bad, tones.ink, 0.4)


def draw_card(
    canvas: Canvas, area: Region, face: Face | None, *, across: bool = False, moving: bool = False
) -> None:
    """With no face, the back. A card is squeezed to fit its area, which is also how it turns over."""
    deck = None if canvas.look.plain else _deck_for(canvas)
    file = deck.picture(face.card if face else decks.BACK) if deck else None
    turns = across + 2 * bool(face and face.reversed)
    if not (file and draw_photo(canvas, area, Photo(file, turns), moving=moving)):
        draw_art(canvas, area, face, across=across, moving=moving)


def own_back(canvas: Canvas) -> Path | None:
    return deck.picture(decks.BACK) if (deck := _deck_for(canvas)) else None


def all_sharp(canvas: Canvas, faces: Iterable[Face]) -> bool:
    """Whether these cards are all shown at the terminal's full resolution."""
    deck = _deck_for(canvas) if canvas.sharp else None
    return bool(deck and all(deck.picture(face.card) for face in faces))


@lru_cache(maxsize=1)
def _deck_for(_canvas: Canvas) -> decks.Deck | None:
    """Read once for each painting, since it may be changed or removed at any time."""
    return decks.chosen()


def draw_art(
    canvas: Canvas, area: Region, face: Face | None, *, across: bool = False, moving: bool = False
) -> None:
    """The card in our own art, whatever deck is chosen."""
    if canvas.look.plain:
        _draw_plain(canvas, area, face)
    elif area:
        framed = (area.width // 2 if across else area.height) >= LARGE.height
        cells = _cells(face, area.size, across, framed)
        canvas.inset(area, cells, None if moving else _art(face, across, framed=True))


@lru_cache(maxsize=256)
def _cells(face: Face | None, size: Size, across: bool, framed: bool) -> Cells:
    return in_cells(_art(face, across, framed), size, pictures.colour("F") if across and not framed else None)


@lru_cache(maxsize=256)
def _art(face: Face | None, across: bool, framed: bool) -> PixelArt:
    rows = pictures.picture(face.card, face.reversed) if face else pictures.back()
    rows = rows if framed else tuple(row[1:-1] for row in rows[1:-1])
    return tuple(zip(*rows[::-1], strict=True)) if across else rows


def _draw_plain(canvas: Canvas, area: Region, face: Face | None) -> None:
    tones, inside, middle = canvas.tones, area.shrink((1, 1, 1, 1)), area.x + area.width // 2
    canvas.fill(area, tones.ground)
    canvas.box(area, tones.accent)
    if not face:
        canvas.fill(inside, tones.ground, "░", tones.dim)
    if area.width < pictures.PLAIN_WIDTH or inside.height < pictures.PLAIN_HEIGHT + 2:
        if face and area.height < LARGE.height:
            _draw_index(canvas, inside, face)
        return
    drawing = pictures.plain_face(face.card, face.reversed) if face else pictures.plain_back()
    for y, line in enumerate(drawing, area.y + (area.height - pictures.PLAIN_HEIGHT) // 2):
        # With no room for both, the drawing's first and last columns give way to the card's edges.
        line = line if inside.width >= len(line) else line[1:-1]
        canvas.centre(middle, y, line, None if face else tones.accent)
    if face:
        head, foot = (inside.bottom - 1, inside.y) if face.reversed else (inside.y, inside.bottom - 1)
        canvas.centre(middle, head, f"─ {card_names.index(face.card)} ─", tones.accent)
        canvas.centre(middle, foot, "· ✦ ·", tones.accent)


def _draw_index(canvas: Canvas, inside: Region, face: Face) -> None:
    """Near the top, where a card that lies across this one leaves it in sight."""
    middle, y = inside.x + inside.width // 2, inside.y + inside.height // 5
    canvas.centre(middle, y, card_names.index(face.card), style="bold")
    if y + 1 < inside.bottom:
        canvas.centre(middle, y + 1, _SIGNS[FACTS[face.card].suit])
