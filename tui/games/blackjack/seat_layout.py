"""Where the hands go at a full table. Each seat has a column, whose cards shrink as it fills."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from tui.paint import cards

#: Below the usual sizes a card has only its rank, over its suit.
SLIM, CORNER = Size(3, 5), Size(3, 2)
#: Five seats side by side have this many columns each, on a terminal of 80.
NARROWEST = 10
WIDEST_HAND = 30


class Lie(NamedTuple):
    """Where one hand lies. With no places for its cards, it is written out on its label's line."""

    label: Region
    places: tuple[Region, ...] = ()


def columns(room: Region, hands: Sequence[int]) -> list[Region]:
    """Shares the room among the seats, with more for those that have more hands."""
    usable = min(room.width + 1, (WIDEST_HAND + 1) * sum(hands))
    floor = min(usable // len(hands), NARROWEST + 1)
    widths = [floor + (usable - floor * len(hands)) * each // sum(hands) for each in hands]
    left = room.x + (room.width + 1 - sum(widths)) // 2
    return [Region(left + sum(widths[:i]), room.y, each - 1, room.height) for i, each in enumerate(widths)]


@lru_cache(maxsize=256)
def as_cards(counts: tuple[int, ...], room: Region, sizes: tuple[Size, ...]) -> list[Lie] | None:
    """Hands of so many cards, as large as they all fit, if they do. Side by side is better than large, and
    a hand is broken over rows only as a last resort."""
    abreast = range(min(len(counts), (room.width + 1) // 8), 0, -1)
    tries = (
        *((size, len(counts), False) for size in sizes if len(counts) in abreast),
        *((size, across, False) for size in (*sizes, SLIM, CORNER) for across in abreast),
        *((CORNER, across, True) for across in reversed(abreast)),
    )
    return next(filter(None, (_grid(counts, room, *each) for each in tries)), None)


def as_lines(count: int, room: Region) -> list[Lie]:
    """A line for each hand, for as many as fit."""
    across = max(min(-(-count // max(room.height, 1)), (room.width + 1) // (NARROWEST + 1)), 1)
    count, wide = min(count, across * room.height), min((room.width + 1) // across, 24)
    down = max(-(-count // across), 1)
    x, y = room.x + (room.width + 1 - wide * across) // 2, room.bottom - down
    return [Lie(Region(x + wide * (i // down), y + i % down, wide - 1, 1)) for i in range(count)]


def _grid(counts: tuple[int, ...], room: Region, size: Size, across: int, wrap: bool) -> list[Lie]:
    wide, y, lies = (room.width + 1) // across, 0, []
    for start in range(0, len(counts), across):
        row, bottom = counts[start : start + across], y
        left = room.x + (room.width + 1 - wide * len(row)) // 2
        for i, count in enumerate(row):
            label = Region(left + i * wide, y, wide - 1, 1)
            if not (places := _hand(count, label.translate((0, 1)), size, wrap)):
                return []
            lies.append(Lie(label, places))
            bottom = max(bottom, places[-1].bottom)
        y = bottom
    if y > room.height:
        return []
    # The hands stand just above the seat's name, with a row for their shadow where there is one to spare.
    drop = 0, room.bottom - y - (y + 1 < room.height)
    return [
        Lie(lie.label.translate(drop), tuple(each.translate(drop) for each in lie.places)) for lie in lies
    ]


def _hand(count: int, room: Region, size: Size, wrap: bool) -> tuple[Region, ...]:
    if size.width > SLIM.width:
        # With a margin, so that neighbours' hands do not read as one.
        places = cards.fan(count, Region(room.x, room.y, room.width - 1, size.height), [size])
        # Two columns of a card are clearer on a slim one.
        return tuple(places) if places[0].size == size and places[1].x - places[0].x > 2 else ()
    rows = -(-count // ((room.width - size.width) // 2 + 1))
    if rows > 1 and not wrap:
        return ()
    across = -(-count // rows)
    step = min((room.width - size.width) // max(across - 1, 1), size.width)
    left = room.x + (room.width - size.width - step * (across - 1)) // 2
    return tuple(Region(left + step * (i % across), room.y + 2 * (i // across), *size) for i in range(count))
