"""Painting a spread: each card with its name, the way it points, and its position."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.geometry import Region, Size

from rules.tarot.deck import FACTS, Face
from rules.tarot.view import View
from tui.games.tarot import card_names, narration
from tui.games.tarot.cards import draw_card, reversed_ink, tallest
from tui.games.tarot.places import Place, Plan, plan
from tui.paint.canvas import Canvas
from tui.text.layout import clip, width, wrap

Choose = Callable[[int], object] | None
_SHORT_SUITS = {
    "wands": "Wands Wnd",
    "cups": "Cups Cup",
    "swords": "Swords Swds Swd",
    "pentacles": "Pentacles Pents Pen",
}


def plan_for(canvas: Canvas, view: View, room: Size) -> Plan:
    return plan(view.rules.positions, len(view.extras), room, tallest(canvas.look), named=bool(view.drawn))


def draw_spread(canvas: Canvas, area: Region, view: View, chosen: int | None, choose: Choose) -> None:
    draw_plan(canvas, plan_for(canvas, view, area.size).within(area), area, view, chosen, choose)


def draw_plan(
    canvas: Canvas, plan: Plan, area: Region, view: View, chosen: int | None, choose: Choose
) -> None:
    first = (chosen or 0) // plan.page * plan.page
    places = dict(enumerate(plan.places[first : first + plan.page], first))
    taken = [part for place in places.values() for part in (place.card, place.labels) if part]

    def free(spot: Region) -> bool:
        """Takes the spot, if nothing else has."""
        if is_free := area.contains_region(spot) and not any(map(spot.overlaps, taken)):
            taken.append(spot)
        return is_free

    for at, place in places.items():
        if at < len(view.drawn) or view.face_at(at):
            draw_card(canvas, place.card, view.face_at(at), across=place.across)
        else:
            draw_empty(canvas, place.card, _number(view, at))
        if choose:
            canvas.on_click(place.extent, partial(choose, at))
    if chosen in places:
        _mark_chosen(canvas, places[chosen].card, [place.card for place in places.values()])
    for at, place in places.items():
        _name(canvas, place, view, at, lit=at == chosen)
        _caption(canvas, place, view, at, free)


def draw_empty(canvas: Canvas, card: Region, number: str) -> None:
    canvas.fill(card, canvas.tones.ground)
    canvas.box(card, canvas.tones.line)
    canvas.centre(card.x + card.width // 2, card.y + (card.height - 1) // 2, number, canvas.tones.dim)


def _mark_chosen(canvas: Canvas, card: Region, cards: list[Region]) -> None:
    """Beside the card and never on it, so that no picture need be sent to the terminal again."""
    for y in card.line_range:
        for x, bar in ((card.x - 1, "▐"), (card.right, "▌")):
            if not any(other.contains(x, y) for other in cards):
                canvas.put(x, y, bar, canvas.tones.ink, style="bold")


def _name(canvas: Canvas, place: Place, view: View, at: int, *, lit: bool) -> None:
    """A card that is not yet face up goes by its position."""
    if not (labels := place.labels):
        return
    card, face, tones, room = place.card, view.face_at(at), canvas.tones, labels.width
    if face is None:
        text, ink = _first_to_fit([narration.place(view, at).name], room), tones.dim
    elif not face.reversed:
        text, ink = _first_to_fit(_names(face), room), tones.ink
    else:
        names = (card_names.face_name(face), *_names(face))
        marked = [f"▼{space}{name}" for name in names for space in (" ", "")]
        text, ink = _first_to_fit(marked, room), reversed_ink(tones)
    x, y = _under(place, text), labels.y if labels.y > card.y else labels.bottom - 1
    canvas.lit(x, y, text) if lit else canvas.put(x, y, text, ink, style="bold" if face else "")


def _caption(canvas: Canvas, place: Place, view: View, at: int, free: Callable[[Region], bool]) -> None:
    """The position: by the card's name, or else beside the card, or else only its number."""
    card, labels, dim = place.card, place.labels, canvas.tones.dim
    if not (face := view.face_at(at)):
        return
    number, name = _number(view, at), narration.place(view, at).name
    if labels.height > 1:
        text = f"{number} {name}" if at < len(view.rules.positions) else name
        said = face.reversed and width(card_names.face_name(face)) + 2 > labels.width
        texts = [f"{text} · {card_names.way_up(face)}"] * said + [
            text,
            name,
            f"{number} {name.split(':')[-1]}",
        ]
        text = _first_to_fit((" ".join(text.split()) for text in texts), labels.width)
        canvas.put(_under(place, text), labels.y + (labels.y > card.y), text, dim)
        return
    y = card.y + place.across
    lines = wrap(name, 10)
    beside = Region(card.right + 1, y, max(map(width, lines)) + 1, len(lines))
    if free(spot := Region(card.x - len(number) - 1, y, len(number), 1)):
        canvas.put(spot.x, y, number, dim)
    if card.height > 4 and free(beside):
        for row, line in enumerate(lines, y):
            canvas.put(beside.x, row, line, dim)


def _number(view: View, at: int) -> str:
    """A position's number. A clarifier goes by the position that it is for."""
    if at < len(view.rules.positions):
        return str(at + 1)
    position = view.extras[at - len(view.rules.positions)].position
    return f"+{position}" if position else ""


def _names(face: Face) -> list[str]:
    """From the whole name to the shortest that still tells the card."""
    name, index, suit = card_names.card_name(face.card), card_names.index(face.card), FACTS[face.card].suit
    if not name.isascii():
        return [name, card_names.suit_name(suit) + index if suit else name[:2]]
    if not suit:
        return [name, name.removeprefix("The "), max(name.split(), key=len)]
    return [name, name.replace(" of ", " "), *(f"{index} {short}" for short in _SHORT_SUITS[suit].split())]


def _first_to_fit(texts: Iterable[str], room: int) -> str:
    """If none does, the last loses words from its end, or is abbreviated."""
    *longer, last = texts
    fewer_words = (last.rsplit(" ", count)[0] for count in range(last.count(" ") + 1))
    candidates = (*longer, *(text for text in fewer_words if any(map(str.isalpha, text))))
    short = last[: room - 1].rstrip() + "." if last.removeprefix("▼").isascii() else clip(last, room)
    return next((text for text in (*candidates, last) if width(text) <= room), short)


def _under(place: Place, text: str) -> int:
    """The column at which a label starts, as nearly in the middle of its card as there is room for."""
    x = place.card.x + (place.card.width - width(text) + 1) // 2
    return max(min(x, place.labels.right - width(text)), place.labels.x)
