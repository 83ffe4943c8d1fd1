"""Cards on the felt, in several sizes: face up, face down, turning over, and fanned."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from textual.geometry import Offset, Region, Size

from rules.cards import Card
from tui.paint import card_art
from tui.paint.canvas import Canvas, sprite
from tui.paint.look import Look, Tones
from tui.text.notation import SUIT_SIGNS, card_text, rank_text

LARGE, MEDIUM, SMALL, MINI, TINY = Size(13, 9), Size(9, 7), Size(7, 5), Size(5, 3), Size(3, 1)
# For crowded hands: two columns of one are enough to read it.
NARROW = Size(5, 5)


def draw_blank(canvas: Canvas, area: Region) -> None:
    """A face with nothing on it yet."""
    look = canvas.look
    _shadow(canvas, area)
    canvas.fill(area, look.face)
    if area.height == 1 or area.width < 2:
        return
    if look.plain:
        canvas.box(area, look.suit("s"))
    else:
        # This edge keeps overlapping cards apart.
        canvas.fill(Region(area.x, area.y, 1, area.height), look.face, "▏", look.edge)


def draw_back(canvas: Canvas, area: Region) -> None:
    look = canvas.look
    x, y, columns, rows = area
    _shadow(canvas, area)
    if look.plain or rows == 1 or columns < 3:
        canvas.fill(area, look.back, "░", look.back_line)
        if rows > 1 and columns > 1:
            canvas.box(area, look.back_line)
        return
    across, down = columns - 1, 2 * rows - 1

    def colour(i: int, j: int) -> str:
        inset = min(i, across - i, j, down - j)
        if inset == 0:
            return look.face
        # Diamonds, one inside the other, from the middle out.
        ring = (abs(2 * i - across) + abs(2 * j - down)) // 2
        return look.back_line if inset > 1 and ring % 3 == 1 else look.back

    canvas.pixels(x, y, [[colour(i, j) for i in range(columns)] for j in range(2 * rows)])


def draw_slot(canvas: Canvas, area: Region) -> None:
    """Where a card will go."""
    canvas.box(area, canvas.tones.line)


def draw_card(canvas: Canvas, area: Region, card: Card | None) -> None:
    """A card of one of the sizes above. None lies face down."""
    if canvas.area.contains_region(area):
        _shadow(canvas, area)
        canvas.paste(area.x, area.y, _stamp(card, area.size, canvas.look, canvas.tones))
    else:
        _paint_card(canvas, area, card)


@lru_cache(maxsize=256)
def _stamp(card: Card | None, size: Size, look: Look, tones: Tones) -> Canvas:
    """A card is painted once, and copied after that."""
    stamp = Canvas(*size, look, tones)
    _paint_card(stamp, stamp.area, card)
    return stamp


def _paint_card(canvas: Canvas, area: Region, card: Card | None) -> None:
    if card is None:
        draw_back(canvas, area)
        return
    draw_blank(canvas, area)
    x, y, columns, rows = area
    look, rank, sign, index = canvas.look, rank_text(card), SUIT_SIGNS[card[1]], card_text(card)
    ink = look.suit(card[1])
    if rows == 1:
        canvas.right(area.right, y, index, ink, style="bold reverse" if look.no_colour else "bold")
        return
    inset = int(look.plain)
    if rows <= SMALL.height:
        # The suit goes under the rank, so that three columns of an overlapped card are enough.
        narrow = area.size == NARROW
        canvas.put(x + (2 - len(rank) if narrow else 1), y + inset * narrow, rank, ink, style="bold")
        canvas.put(x + (2 if rows < SMALL.height else 1), y + 1 + inset * narrow, sign, ink)
        if area.size == SMALL:
            canvas.put(x + columns // 2, y + rows // 2, sign, ink)
        if rows == SMALL.height and not (narrow and look.plain):
            canvas.put(area.right - 2, area.bottom - 2, sign, ink)
        canvas.right(area.right - 1, area.bottom - 1 - inset * narrow, rank, ink, style="bold")
        return
    if look.plain:
        canvas.put(x + columns // 2, y + rows // 2, sign, ink)
    else:
        _draw_picture(canvas, area, card)
    canvas.put(x + 1, y + inset, index, ink, style="bold")
    canvas.right(area.right - 1, area.bottom - 1 - inset, index, ink, style="bold")


def _draw_picture(canvas: Canvas, area: Region, card: Card) -> None:
    rank, suit = card[0], card[1]
    ink, large = canvas.look.suit(suit), area.height >= LARGE.height
    if large and rank in card_art.PIPS and rank != "A":
        for column, row in card_art.PIPS[rank]:
            canvas.put(area.x + area.width // 2 + 2 * column, area.y + row, SUIT_SIGNS[suit], ink)
        return
    drawing = (card_art.LARGE_COURTS if large else card_art.COURTS).get(rank, card_art.SUITS[suit])
    picture = sprite(drawing, card_art.COURT_COLOURS | {"r": ink})
    top = (2 * area.height - len(picture) + (rank in "JQK")) // 2
    canvas.pixels(
        area.x + (area.width - len(picture[0])) // 2, area.y + top // 2, picture, lower=bool(top % 2)
    )


def draw_turning(canvas: Canvas, area: Region, progress: float, draw_face: Callable[[], object]) -> None:
    """A card on its way from face down, at 0, to face up, at 1."""
    columns = max(round(area.width * abs(1 - 2 * progress)), 1)
    if progress > 0.5 and columns >= area.width - 1:
        draw_face()
    else:
        narrowed = Region(area.x + (area.width - columns) // 2, area.y, columns, area.height)
        (draw_back if progress < 0.5 else draw_blank)(canvas, narrowed)


def flying(start: Offset, area: Region, progress: float) -> Region:
    """Where a card is on its way from `start` to `area`. It slows as it arrives."""
    left = (1 - min(progress, 1)) ** 2
    return area.translate((round((start.x - area.x) * left), round((start.y - area.y) * left)))


def fan(count: int, room: Region, sizes: Sequence[Size] = (LARGE, MEDIUM, SMALL)) -> list[Region]:
    """Places for `count` cards in the middle of `room`: the largest that leave every index in sight.

    When no size fits, they become rows of TINY cards.
    """
    for size in sizes:
        if size.height <= room.height and (places := _row(count, room, size)):
            return places
    across = max(min((room.width + 1) // 4, count), 1)
    left = room.x + (room.width + 1 - 4 * across) // 2
    gap = 2 if 2 * -(-count // across) - 1 <= room.height else 1
    return [Region(left + 4 * (i % across), room.y + gap * (i // across), *TINY) for i in range(count)]


def _row(count: int, room: Region, size: Size) -> list[Region]:
    step = min((room.width - size.width) // max(count - 1, 1), size.width + 1)
    # A lower index is shown whole or not at all: half of a 10 would read as a 1.
    index = 3 if size.height > SMALL.height else 2
    step = size.width - index - 1 if 1 < size.width - step <= index else step
    least = 2 if size == NARROW else 3 if size.height <= SMALL.height else 4
    if size.width > room.width or (count > 1 and step < least):
        return []
    left = room.x + (room.width - size.width - step * (count - 1)) // 2
    return [Region(left + i * step, room.y, *size) for i in range(count)]


def _shadow(canvas: Canvas, area: Region) -> None:
    """Falls on the felt only, never on another card."""
    if canvas.look.plain or area.height < SMALL.height or not 0 <= area.bottom < canvas.height:
        return
    under, tones = canvas.cells[area.bottom], canvas.tones
    for x in range(max(area.x + 1, 0), min(area.right, canvas.width)):
        if under[x][0] == " " and under[x][2] == tones.ground:
            canvas.pixels(x, area.bottom, [[tones.deep]])
