"""Where the cards of a spread lie: in its own shape, as large as the room allows, each with room for a name.

Sizes are tried from the largest down. A shape that fits at no size gives way to plain rows.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from math import ceil
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from rules.tarot.spreads import Position
from tui.games.tarot.cards import SIZES

# Columns for a name: the fewest that tell one card from another, and enough for any.
SHORT_NAME, WHOLE_NAME = 7, 21
# A card at least this tall gives up a row so that its position is named under it.
_CAPTIONED = 7
# A card with no more rows than this can hardly be recognised.
TINY = 4
# Columns between two labels. With one, they would read as one name.
LABEL_GAP = 2


class Place(NamedTuple):
    card: Region
    #: A row for the card's name, and perhaps one for its position's.
    labels: Region
    across: bool = False
    #: Whether it is one of two crossed cards, whose labels stand together under both.
    crossed: bool = False

    @property
    def extent(self) -> Region:
        return self.card.union(self.labels) if self.labels else self.card

    def moved(self, by: tuple[int, int]) -> "Place":
        return self._replace(card=self.card.translate(by), labels=self.labels.translate(by))


class Measures(NamedTuple):
    """What all the cards of a spread share: their size, and that of their labels."""

    card: Size
    lines: int
    name: int = SHORT_NAME


class Plan(NamedTuple):
    measures: Measures
    #: The spread's own cards, and then the extra ones.
    places: tuple[Place, ...]
    in_shape: bool
    #: How many are in sight at once. Further cards lie in the same places, on further pages.
    page: int

    @property
    def extent(self) -> Region:
        return _extent(self.places)

    def within(self, area: Region) -> "Plan":
        return self._replace(places=_centred(self.places, area))


@lru_cache(maxsize=64)
def plan(positions: tuple[Position, ...], extras: int, room: Size, tallest: int, *, named: bool) -> Plan:
    """With no cards to be `named`, a small shape is better than none."""
    sizes = [size for size in SIZES if size.height <= tallest]
    ladder = [
        Measures(size, lines) for size in sizes for lines in (2, 1) if lines == 2 or size.height < _CAPTIONED
    ]
    bare = [] if named else [Measures(size, 0) for size in (*sizes, Size(4, 2), Size(3, 2))]
    # In rows, only its caption says what a card is for.
    captioned = [measures for measures in ladder if measures.lines == 2 and measures.card.height > 4]
    for in_shape, tries in ((True, ladder + bare), (False, captioned + ladder)):
        for measures in tries:
            if found := fitted(positions, extras, room, measures, in_shape=in_shape):
                return found
    page = _rows(max(_capacity(room, ladder[-1]), 1), room.width, ladder[-1])
    return _finished(ladder[-1], page, room, len(positions) + extras, in_shape=False)


def fitted(
    positions: Sequence[Position], extras: int, room: Size, measures: Measures, *, in_shape: bool
) -> Plan | None:
    """With cards of just this size, and at least this much room for their names."""
    count = len(positions) + extras

    def attempt(name: int) -> list[Place]:
        if in_shape:
            return _with_extras(positions, extras, room, measures._replace(name=name))
        roomy = _capacity(room, measures._replace(name=name)) >= count
        return _rows(count, room.width, measures._replace(name=name)) if roomy else []

    if not (places := attempt(measures.name)):
        return None
    while measures.name < WHOLE_NAME and (wider := attempt(measures.name + 1)):
        measures, places = measures._replace(name=measures.name + 1), wider
    return _finished(measures, places, room, count, in_shape=in_shape)


def _finished(measures: Measures, places: Sequence[Place], room: Size, count: int, *, in_shape: bool) -> Plan:
    places = _centred(places, room.region)
    places = [_widened(place, places, _extent(places)) for place in places]
    return Plan(measures, tuple(places[at % len(places)] for at in range(count)), in_shape, len(places))


# One card


def _upright(measures: Measures) -> Place:
    """With its middle at column 0."""
    card = Region(-(measures.card.width // 2), 0, *measures.card)
    return Place(card, Region(-(measures.name // 2), card.bottom, measures.name, measures.lines))


def _crossed(measures: Measures) -> tuple[Place, Place]:
    """The card on top lies across the other's foot, so that both show. They end where one card would."""
    under, high, rows = _upright(measures), measures.card.height, (measures.card.width + 1) // 2
    across = Region(-high, high - max(high // 4, 1), 2 * high, rows)
    # Each name has its number before it.
    first = under.labels.grow((0, 1, 0, 1))._replace(y=across.bottom)
    second = first._replace(y=first.bottom)
    heap = Place(under.card, first, crossed=True), Place(across, second, across=True, crossed=True)
    up = 0, under.labels.bottom - second.bottom
    return heap[0].moved(up), heap[1].moved(up)


def _widened(place: Place, places: Sequence[Place], bounds: Region) -> Place:
    """Its labels take the free columns on either side, and share those between them and other labels."""
    labels = place.labels
    reach = max(WHOLE_NAME - labels.width + 1, 0) // 2
    left, right = max(labels.x - reach, bounds.x), min(labels.right + reach, bounds.right)
    for other in places:
        for thing, gap, share in ((other.card, 1, 1.0), (other.labels, LABEL_GAP, 0.5)):
            if other is not place and thing.y < labels.bottom and labels.y < thing.bottom:
                if thing.right <= labels.x:
                    left = max(left, labels.x - ceil(max(labels.x - thing.right - gap, 0) * share))
                elif thing.x >= labels.right:
                    right = min(right, labels.right + int(max(thing.x - labels.right - gap, 0) * share))
    return place._replace(labels=labels._replace(x=left, width=right - left))


# The spread's own shape


def _shaped(positions: Sequence[Position], room: Size, measures: Measures) -> list[Place]:
    """Nothing, if it does not fit."""
    spots = [position for position in positions if not position.across]
    crossed = {(position.x, position.y) for position in positions if position.across}
    heaps = [_crossed(measures) if (p.x, p.y) in crossed else (_upright(measures),) for p in spots]
    extents = [*map(_extent, heaps)]
    widest, high = max(extent.width for extent in extents) + 3, measures.card.height + measures.lines
    across = _pitch([(p.x, *e.column_span) for p, e in zip(spots, extents, strict=True)], room.width, widest)
    down = _pitch([(p.y, 0, high) for p in spots], room.height, high + 1)
    offsets = [Offset(int(p.x * across), int(p.y * down)) for p in spots]
    # Two crossed cards are taller than one, so they and what lies above them make room upward.
    columns = {x for x, _y in crossed}
    for upper, lower in sorted(product(range(len(spots)), repeat=2), key=lambda pair: -spots[pair[1]].y):
        if spots[upper].x == spots[lower].x in columns and spots[upper].y < spots[lower].y:
            highest = offsets[lower].y + extents[lower].y - extents[upper].bottom
            offsets[upper] = Offset(offsets[upper].x, min(offsets[upper].y, highest))
    extents = [extent.translate(offset) for extent, offset in zip(extents, offsets, strict=True)]
    places = [place.moved(offset) for heap, offset in zip(heaps, offsets, strict=True) for place in heap]
    apart = not any(a.grow((0, 1, 0, 1)).overlaps(b) for a, b in combinations(extents, 2))
    labels = [place.labels for place in places if place.labels]
    clear = apart and not any(
        a.grow((0, LABEL_GAP, 0, LABEL_GAP)).overlaps(b) for a, b in combinations(labels, 2)
    )
    return places if clear and _fits(places, room) else []


def _pitch(spans: Sequence[tuple[int, int, int]], room: int, most: int) -> float:
    """The length of a step. Each span is a number of steps, and where a card starts and ends about it."""
    limits = (
        (room - end + start) / (far - near)
        for (near, start, _), (far, _, end) in product(set(spans), repeat=2)
        if far > near
    )
    return max(min([most, *limits]), 0)


# Cards in rows


def _with_extras(positions: Sequence[Position], extras: int, room: Size, measures: Measures) -> list[Place]:
    if not _fits([_upright(measures)], room):
        return []
    if not extras:
        return _shaped(positions, room, measures)
    for tray, beside in _trays(extras, room, measures._replace(lines=2)):
        wide, high = _extent(tray).size
        left = Size(room.width - wide - 2, room.height) if beside else Size(room.width, room.height - high)
        if _fits(tray, room) and (spread := _shaped(positions, left, measures)):
            x, y, columns, rows = _extent(spread)
            if beside:
                spot = Region(x + columns + 2 + min(left.width - columns, 4), y, wide, rows)
            else:
                spot = Region(x, y + rows + min(left.height - rows, 1), columns, high)
            return [*spread, *_centred(tray, spot)]
    if measures.card.height <= TINY and (spread := _shaped(positions, room, measures)):
        return _in_gaps(spread, extras, measures._replace(lines=2))
    return []


def _in_gaps(spread: list[Place], count: int, measures: Measures) -> list[Place]:
    """With no room around it, extra cards go where the top of the spread's shape leaves some. Or nothing."""
    places, bounds = list(spread), _extent(spread)
    for x in range(*bounds.column_span):
        extra = _upright(measures).moved((x, bounds.y))
        margin = extra.extent.grow((0, LABEL_GAP, 1, LABEL_GAP))
        if bounds.contains_region(extra.extent) and not any(margin.overlaps(p.extent) for p in places):
            places.append(extra)
    return places[: len(spread) + count] if len(places) >= len(spread) + count else []


def _trays(count: int, room: Size, measures: Measures) -> Iterator[tuple[list[Place], bool]]:
    """Extra cards in columns beside the spread, or else in rows under it."""
    wide, high = _upright(measures).extent.size
    columns = ceil(count / max(room.height // high, 1))
    yield _rows(count, (columns - 1) * _least_pitch(measures) + wide, measures), True
    yield _rows(count, room.width, measures), False


def _least_pitch(measures: Measures) -> int:
    return max(measures.card.width + 1, measures.name + LABEL_GAP if measures.lines else 0)


def _abreast(width: int, measures: Measures) -> int:
    return (width - _upright(measures).extent.width) // _least_pitch(measures) + 1


def _capacity(room: Size, measures: Measures) -> int:
    return max(_abreast(room.width, measures), 0) * (room.height // _upright(measures).extent.height)


def _rows(count: int, width: int, measures: Measures) -> list[Place]:
    """In reading order, and in rows of about one length."""
    place = _upright(measures)
    wide, high = place.extent.size
    columns = ceil(count / ceil(count / max(_abreast(width, measures), 1)))
    pitch = max(min((width - wide) // max(columns - 1, 1), wide + 3), _least_pitch(measures))
    return [place.moved((at % columns * pitch, at // columns * high)) for at in range(count)]


def _extent(places: Iterable[Place]) -> Region:
    return Region.from_union([place.extent for place in places])


def _fits(places: Sequence[Place], room: Size) -> bool:
    extent = _extent(places)
    return extent.width <= room.width and extent.height <= room.height


def _centred(places: Sequence[Place], area: Region) -> tuple[Place, ...]:
    x, y, wide, high = _extent(places)
    by = area.x + (area.width - wide) // 2 - x, area.y + (area.height - high) // 2 - y
    return tuple(place.moved(by) for place in places)
