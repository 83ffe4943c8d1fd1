"""A spread's small cards in their real shape, as large as the room allows."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

from textual.geometry import Region, Size

from rules.tarot.spreads import Position
from rules.tarot.view import View
from tui.games.tarot import card_names
from tui.games.tarot.cards import LARGE, MEDIUM, SMALL, draw_card, plate, sign
from tui.paint.canvas import Canvas
from tui.text.layout import width


def places(positions: Sequence[Position], area: Region) -> list[Region]:
    """Where each card lies. Each has a row under it for its label."""
    for size in (LARGE, MEDIUM, SMALL):
        found = _placed(positions, area, size)
        lying = [card.grow((0, 1, 1, 0)) for card, p in zip(found, positions, strict=True) if not p.across]
        inside = all(area.contains_region(card.shrink((0, 1, 0, 0))) for card in lying)
        if inside and not any(a.overlaps(b) for a, b in combinations(lying, 2)):
            break
    return found


def _placed(positions: Sequence[Position], area: Region, size: Size) -> list[Region]:
    def offsets(steps: list[int], room: int, card: int, gap: int) -> list[int]:
        pitch = max(min((room - card) / max(*steps, 1), card + gap), 0)
        margin = (room - card - pitch * max(steps)) / 2
        return [int(margin + step * pitch) for step in steps]

    xs = offsets([p.x for p in positions], area.width, size.width, 4)
    ys = offsets([p.y for p in positions], area.height, size.height + 1, 1)
    cards = [Region(area.x + x, area.y + y, *size) for x, y in zip(xs, ys, strict=True)]
    return [_laid_across(c, cards) if p.across else c for c, p in zip(cards, positions, strict=True)]


def _laid_across(card: Region, cards: list[Region]) -> Region:
    """Narrow, so that the card under it shows at both ends; and wider, unless it would touch a neighbour."""
    crowded = any(other != card and other.overlaps(card.grow((0, 2, 0, 2))) for other in cards)
    ends, sides = (card.height + 1) // 4, int(not crowded)
    return card.grow((-ends, sides, -ends, sides))


def draw_spread(
    canvas: Canvas, area: Region, view: View, chosen: int | None, choose: Callable[[int], object] | None
) -> None:
    positions, faces, tones = view.rules.positions, view.faces, canvas.tones
    cards = places(positions, area)
    for at, (card, position) in enumerate(zip(cards, positions, strict=True)):
        if at < len(view.drawn):
            face = faces[at] if at < len(faces) else None
            draw_card(canvas, card, face, across=position.across, lit=at == chosen)
        elif not position.across:
            draw_empty(canvas, card, at)
        if choose:
            canvas.on_click(card, partial(choose, at))
        if position.across and canvas.look.plain and at < len(view.drawn) and at <= len(faces):
            # In lines and letters, the card under this one has only its two ends left to be named on.
            under, middle = cards[at - 1], card.x + card.width // 2
            canvas.centre(middle, under.y, plate(faces[at - 1]), style="bold")
            canvas.centre(middle, under.bottom - 1, sign(faces[at - 1]))
    labels = _labels(view, cards, area)
    for at, (spot, text) in enumerate(labels):
        shared = chosen is not None and spot.overlaps(labels[chosen][0])
        if at == chosen:
            canvas.lit(spot.x, spot.y, text)
        elif not (shared or positions[at].across):
            canvas.put(spot.x, spot.y, text, tones.dim)


def draw_empty(canvas: Canvas, card: Region, at: int) -> None:
    canvas.box(card, canvas.tones.line)
    canvas.centre(card.x + card.width // 2, card.y + (card.height - 1) // 2, str(at + 1), canvas.tones.dim)


def _labels(view: View, cards: list[Region], area: Region) -> list[tuple[Region, str]]:
    """Each place's name under its card; but its number, if the name would run into something."""
    positions = view.rules.positions

    def under(at: int, text: str) -> tuple[Region, str]:
        card = cards[at - positions[at].across]
        x = card.x + (card.width - width(text)) // 2
        return Region(min(max(x, area.x - 1), area.right - width(text)), card.bottom, width(text), 1), text

    labels: list[tuple[Region, str]] = []
    for at, place in enumerate(card_names.spread(view.rules.spread).positions):
        spot = under(at, place.name)[0]
        cell = positions[at].x, positions[at].y
        others = (label[0] for label, p in zip(labels, positions, strict=False) if (p.x, p.y) != cell)
        crowded = any(map(spot.overlaps, cards)) or any(map(spot.grow((0, 1, 0, 1)).overlaps, others))
        labels.append(under(at, str(at + 1) if crowded else place.name))
    return labels
