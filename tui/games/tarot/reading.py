"""The chosen card, large, beside its text."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from rules.tarot.deck import Face
from tui.games.tarot import card_names
from tui.games.tarot.cards import HUGE, LARGE, draw_card, reversed_ink
from tui.paint.canvas import Canvas, Passage
from tui.text.layout import Row, lay_out

WIDEST_TEXT = 44
# With fewer columns than this, as on a phone, the text goes under the cards.
NARROW = 76


class Columns(NamedTuple):
    """What is at the left (a spread, or a list), the large card, and its text."""

    left: Region
    card: Region
    text: Region

    @property
    def stacked(self) -> bool:
        return self.text.x < self.card.x


def columns(area: Region, left: int, *, plain: bool) -> Columns:
    """`left` is the width wanted there. It gives way until the text has enough, but never below 31."""
    if area.width < NARROW:
        return _stacked(area)
    huge = not plain and area.width >= 130 and area.height >= HUGE.height + 3
    size, gap = HUGE if huge else LARGE, 1 if area.width < 90 else 3
    room = area.width - size.width - 2 * gap - 2
    left = min(left, max(room - (30 if huge else 34), 31))
    text = min(room - left, WIDEST_TEXT)
    x = area.x + 1 + (room - left - text) // 2
    card = Region(x + left + gap, area.y + (area.height - size.height - 3) // 2 + 1, *size)
    top = max(min(card.y, area.bottom - 20), area.y)
    return Columns(
        Region(x, area.y, left, area.height), card, Region(card.right + gap, top, text, area.bottom - top)
    )


def _stacked(area: Region) -> Columns:
    top, rest = area.split_horizontal(min(LARGE.height + 3, area.height))
    left = min(area.width - LARGE.width - 2, 40)
    x = area.x + (area.width - left - LARGE.width) // 2
    card = Region(x + left, top.y + 1, *LARGE)
    return Columns(Region(x, top.y, left - 1, top.height), card, rest.shrink((0, 2, 0, 2)))


def draw_large(canvas: Canvas, card: Region, face: Face | None) -> None:
    """The card, with its number above it, and its name and way up below."""
    draw_card(canvas, card, face)
    if face:
        middle, tones = card.x + card.width // 2, canvas.tones
        canvas.centre(middle, card.y - 1, card_names.number(face.card), tones.dim)
        canvas.centre(middle, card.bottom, card_names.card_name(face.card), tones.accent, style="bold")
        mark, ink = ("▼", reversed_ink(tones)) if face.reversed else ("▲", tones.ink)
        canvas.centre(middle, card.bottom + 1, f"{mark} {card_names.way_up(face)}", ink)


def draw_text(canvas: Canvas, parts: Columns, rows: list[Row], more: Sequence[Row] = ()) -> None:
    """Level with the card. A long text starts higher, and then loses its gaps. `more` follows, if it can."""
    area, rows = parts.text, list(rows)
    if parts.stacked:
        canvas.passage = Passage(area, (*rows, Row(), *more), canvas.tones.ground)
        return
    while (height := len(lay_out(rows, area.width))) > area.height and Row() in rows:
        del rows[max(at for at, row in enumerate(rows) if row == Row())]
    top = max(min(parts.card.y - area.y, area.height - height), 0)
    # It starts at the same height for most cards, so that it keeps still as they are leafed through.
    gap = max(parts.card.y + 14 - area.y - top - height, 1)
    if more and area.height - top - height - gap > 9:
        rows += [*[Row()] * gap, *more]
    canvas.passage = Passage(area, (*[Row()] * top, *rows), canvas.tones.ground)


def draw_excerpt(canvas: Canvas, area: Region, rows: list[Row]) -> None:
    """As much as fits, and an ellipsis if that is not all."""
    lines = lay_out(rows, area.width)
    if len(lines) > area.height > 0:
        lines[area.height - 1] = Row("…", "dim")
    canvas.rows(area, lines[: max(area.height, 0)])
