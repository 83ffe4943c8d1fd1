"""Painting a spread: each card with its name, the way it points, and its position."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.geometry import Region, Size

from rules.tarot.deck import FACTS, Face
from rules.tarot.house_rules import Rules
from rules.tarot.view import View
from tui.games.tarot import card_names, journal_index, narration
from tui.games.tarot.cards import draw_card, reversed_ink, tallest
from tui.games.tarot.places import Place, Plan, plan
from tui.paint.canvas import Canvas
from tui.text.layout import clip, one_line, width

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


def draw_shape(
    canvas: Canvas, area: Region, rules: Rules, chosen: int | None = None, choose: Choose = None
) -> None:
    """A spread with no cards in it."""
    draw_spread(canvas, area, journal_index.blank(rules), chosen, choose)


def draw_plan(
    canvas: Canvas, plan: Plan, area: Region, view: View, chosen: int | None, choose: Choose
) -> None:
    first = (chosen or 0) // plan.page * plan.page
    places = dict(enumerate(plan.places[first : first + plan.page], first))
    # The chosen card comes out from under one that crosses it, unless that would have pictures sent again.
    for at in sorted(places, key=lambda at: at == chosen and not canvas.sharp):
        place = places[at]
        if _is_laid(view, at):
            draw_card(canvas, place.card, view.face_at(at), across=place.across)
        else:
            draw_empty(canvas, place.card, _number(view, at))
    if chosen in places:
        _mark_chosen(canvas, places[chosen].card, [place.card for place in places.values()])
    taken = [part for place in places.values() for part in (place.card, place.labels) if part]
    # All reversals are marked in one way: the fullest for which each has room.
    turned = [
        (at, face, place.labels)
        for at, place in places.items()
        if (face := view.face_at(at)) and face.reversed
    ]
    in_name = all(width(card_names.face_name(face)) + 2 <= labels.width for _at, face, labels in turned)
    in_caption = not in_name and all(
        width(_caption(view, at, labels.width, way_up=True)) <= labels.width for at, _face, labels in turned
    )
    for at, place in places.items():
        if choose:
            canvas.on_click(place.card, partial(choose, at))
            canvas.on_click(place.labels, partial(choose, at))
        if place.labels:
            _name(canvas, place, view, at, lit=at == chosen, way_up=in_name)
        if place.labels.height > 1 and view.face_at(at):
            text = _caption(view, at, place.labels.width, way_up=in_caption)
            canvas.put(_under(place, text), place.labels.y + 1, text, canvas.tones.dim)
        elif place.labels.height == 1 and _is_laid(view, at):
            _tab(canvas, place.card, _number(view, at), area, taken)


def _is_laid(view: View, at: int) -> bool:
    return at < len(view.drawn) or bool(view.face_at(at))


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


def _name(canvas: Canvas, place: Place, view: View, at: int, *, lit: bool, way_up: bool) -> None:
    """A card that is not yet face up goes by its position."""
    labels, face, tones = place.labels, view.face_at(at), canvas.tones
    lead = f"{_number(view, at)}:" if place.crossed and face and labels.height == 1 else ""
    lead += " " * (bool(lead) and labels.width > 10)
    room = labels.width - len(lead)
    if face is None:
        numbered = labels.height > 1 and _is_laid(view, at)
        text, ink = _position(view, at, room, numbered=numbered), tones.dim
    elif not face.reversed:
        text, ink = _first_to_fit(short_names(face), room), tones.ink
    else:
        names = [card_names.face_name(face)] * way_up + short_names(face)
        marked = [f"▼{space}{name}" for name in names for space in (" ", "")]
        text, ink = _first_to_fit(marked, room), reversed_ink(tones)
    x = _under(place, lead + text) + len(lead)
    canvas.put(x - len(lead), labels.y, lead, tones.dim)
    canvas.lit(x, labels.y, text) if lit else canvas.put(x, labels.y, text, ink, style="bold" if face else "")


def _caption(view: View, at: int, room: int, *, way_up: bool) -> str:
    """The position, under the card's name."""
    text, face = _position(view, at, room, numbered=True), view.face_at(at)
    return f"{text} · {card_names.way_up(face)}" if way_up and face and face.reversed else text


def _position(view: View, at: int, room: int, *, numbered: bool) -> str:
    number, name = _number(view, at), narration.place(view, at).name
    if number.startswith("+"):
        about = narration.place(view, int(number) - 1).name
        return _first_to_fit([name, f"{number} {about}", number], room)
    if not number:  # The cut card, or the bottom card.
        return _first_to_fit([name], room)
    lead = f"{number} " if numbered else ""
    return lead + clip(one_line(name), room - len(lead))


def _tab(canvas: Canvas, card: Region, number: str, area: Region, taken: list[Region]) -> None:
    """The number, joined to its card's corner: outside if that is clear of all else, or else inside."""
    spot = Region(card.x - len(number), card.y, len(number), 1)
    clear = spot.x >= max(area.x - 1, 0) and not any(map(spot.grow((0, 0, 0, 1)).overlaps, taken))
    spot = spot if clear else spot._replace(x=card.x)
    canvas.fill(spot, canvas.tones.deep)
    canvas.put(spot.x, spot.y, number, canvas.tones.ink)


def _number(view: View, at: int) -> str:
    """A position's number. A clarifier goes by the position that it is for."""
    if at < len(view.rules.positions):
        return str(at + 1)
    position = view.extras[at - len(view.rules.positions)].position
    return f"+{position}" if position else ""


def short_names(face: Face) -> list[str]:
    """From the whole name to the shortest that still tells the card."""
    name, index, suit = card_names.card_name(face.card), card_names.index(face.card), FACTS[face.card].suit
    if not name.isascii():
        return [name, card_names.suit_name(suit) + index if suit else name[:2]]
    if not suit:
        return [name, name.removeprefix("The "), max(name.removeprefix("The ").split(), key=len)]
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
