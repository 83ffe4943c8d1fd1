"""How the cloth is shared between a spread, a close-up of its chosen card, and that card's text.

The spread comes first. A close-up gets only the room that the spread has no use for.
"""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from rules.tarot.spreads import Position
from rules.tarot.view import View
from tui.games.tarot import places
from tui.games.tarot.cards import SIZES, all_sharp, tallest
from tui.games.tarot.layout import plan_for
from tui.games.tarot.places import SHORT_NAME, TINY, Plan
from tui.games.tarot.reading import NARROW, WIDEST_TEXT, Columns
from tui.paint.canvas import Canvas

# Just what three whole cards leave of 80 columns.
_NARROWEST_TEXT = 21
# Rows of text that are always in sight under a spread. The rest scrolls.
_TEXT_BELOW = 10
# The least that shows a card's whole scene, and the most that a close-up needs.
WHOLE_SCENE, _TALLEST_CLOSE_UP = 16, 34
# Beside cards too small to be recognised, a close-up is welcome from this many rows.
_GLIMPSE = 10


class Arrangement(NamedTuple):
    plan: Plan
    #: With no close-up, the card's region has no width, and says only how high the text starts.
    parts: Columns


def arrange(canvas: Canvas, area: Region, view: View) -> Arrangement:
    if area.width < NARROW:
        return _stacked(canvas, area, view)
    gap = 1 if area.width < 84 else 2 if area.width < 110 else 3
    text = min(max(area.width * 27 // 100, _NARROWEST_TEXT), WIDEST_TEXT)
    # The last column is for the text's scroll bar, and the first for the mark of the chosen card.
    room = Size(area.width - text - gap - 2, area.height)
    # Sharp pictures can be read at any size, and a close-up would have one sent again at every step.
    most = 0 if all_sharp(canvas, view.faces) else min(tallest(canvas.look), _TALLEST_CLOSE_UP)
    alone = plan_for(canvas, view, room)
    plan, close_up = _shared(view.rules.positions, alone, room, gap, most, WIDEST_TEXT - text)
    spare = room.width - plan.extent.width - (close_up.width + gap if close_up else 0)
    air = min(max(spare // 4, 1), spare, 4)
    wider = min(spare - air, WIDEST_TEXT - text)
    left = Region(area.x + 1 + (spare - wider - air) // 2, area.y, plan.extent.width, area.height)
    plan = plan.within(left)
    if close_up:
        y = area.y + (area.height - close_up.height - 3) // 2 + 1
        card = Region(left.right + gap + air // 2, y, *close_up)
    else:
        y = min(plan.extent.y, area.y + max(area.height - 24, 0) // 2)
        card = Region(left.right + air // 2, y, 0, 0)
    top = max(min(card.y, area.bottom - 20), area.y)
    words = Region(card.right + gap + air - air // 2, top, text + wider, area.bottom - top)
    return Arrangement(plan, Columns(left, card, words))


@lru_cache(maxsize=32)
def _shared(
    positions: tuple[Position, ...], alone: Plan, room: Size, gap: int, tallest: int, more_text: int
) -> tuple[Plan, Size]:
    """The spread closes up, for a close-up and then for wider text, while its cards keep their size."""
    high, extras = alone.measures.card.height, len(alone.places) - len(positions)

    def narrower(columns: int, name: int) -> Plan | None:
        least = alone.measures._replace(name=min(alone.measures.name, name))
        left = Size(room.width - columns, room.height)
        return places.fitted(positions, extras, left, least, in_shape=alone.in_shape)

    # Cards so small that they show little may have their names shortened for the sake of a close-up.
    close_up, plan, taken = Size(0, 0), alone, 0
    for size in SIZES:
        worthwhile = (
            max(high * 3 // 2, WHOLE_SCENE if high > TINY else _GLIMPSE)
            <= size.height
            <= min(tallest, room.height - 3)
        )
        if worthwhile and (closer := narrower(size.width + gap, 8 if high < 7 else 11 if high < 10 else 16)):
            close_up, plan, taken = size, closer, size.width + gap
            break
    wider = (narrower(taken + columns, min(plan.measures.name, 17)) for columns in range(more_text, 0, -4))
    # Failing that, one more column keeps the last names clear of the text.
    return next(filter(None, wider), None) or (not close_up and narrower(1, SHORT_NAME)) or plan, close_up


def _stacked(canvas: Canvas, area: Region, view: View) -> Arrangement:
    below = min(_TEXT_BELOW, max(area.height - 20, 2))
    plan = plan_for(canvas, view, Size(area.width - 2, area.height - below))
    high = min(max(plan.extent.height + 2, 20), area.height - below)
    top, rest = area.split_horizontal(high)
    return Arrangement(
        plan.within(top), Columns(top, Region(top.right, top.y, 0, 0), rest.shrink((0, 2, 0, 2)))
    )


def magnified(canvas: Canvas, area: Region) -> Region:
    """One card, as large as it can be with the three lines that name it."""
    most = min(area.height - 3, tallest(canvas.look))
    size = next((size for size in SIZES if size.height <= most and size.width <= area.width), SIZES[-1])
    return Region(
        area.x + (area.width - size.width) // 2, area.y + (area.height - size.height - 1) // 2, *size
    )
