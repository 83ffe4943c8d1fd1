"""One player at the table: the name plate, the cards, and how they stand."""

from functools import lru_cache, partial

from textual.geometry import Region

from rules.cards import Card
from rules.zhajinhua import events as e
from rules.zhajinhua.house_rules import CHARACTERS
from rules.zhajinhua.seats import Place
from rules.zhajinhua.view import View
from tui.games.zhajinhua import cast, labels, pgettext
from tui.games.zhajinhua.plan import Spot
from tui.paint import cards
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas
from tui.paint.look import Colour, mix
from tui.text.layout import clip, tone_of, width
from tui.text.notation import amount
from tui.text.seating import Seating

_mix = lru_cache(maxsize=256)(mix)


def draw_plate(canvas: Canvas, spot: Spot, place: Place, name: str, *, lit: bool, dealer: bool) -> None:
    look, room = canvas.look, canvas.look.room
    head, tail = f"{'▶' if lit else ' '}{place.seat} ", f"  {amount(place.chips)} "
    button = " {} ".format(pgettext("dealer button", "D")) if dealer else ""
    name = clip(name, spot.plate.width - width(head + tail + button))
    x, y = spot.middle.x - width(head + name + tail + button) // 2, spot.plate.y
    if lit:
        x = canvas.lit(x, y, head + name + tail)
    else:
        playing = place.live or place.status == "waiting"
        x = canvas.put(x, y, head, room.dim, look.button)
        x = canvas.put(x, y, name, room.ink if playing else room.dim, look.button, "bold" if playing else "")
        x = canvas.put(x, y, tail, room.accent if playing else room.dim, look.button)
    button = f"({button.strip()})" if dealer and look.no_colour else button
    canvas.put(x, y, button, look.suit("s"), look.face, "bold")


def draw_aim(canvas: Canvas, spot: Spot) -> None:
    """Arrows on both sides of the hand that a compare would challenge."""
    first, _, last = spot.places()
    for y in range(first.y, first.bottom):
        canvas.put(first.x - 1, y, "▶", canvas.tones.accent, style="bold")
        canvas.put(last.right, y, "◀", canvas.tones.accent, style="bold")


def draw_tag(canvas: Canvas, spot: Spot, view: View, place: Place, seating: Seating) -> None:
    """Blind, seen or out, and the last move; or, once the hand is over, what it was and what it came to."""
    tones, first = canvas.tones, labels.status_name(place.status)
    ink = {"blind": tones.accent, "seen": tones.ink}.get(place.status, tones.dim)
    second, second_ink = "", tones.dim
    player = seating.players[place.seat - 1]
    if place.status == "waiting" and player.kind in CHARACTERS:
        first = cast.player_words(player.kind)[0]
    elif place.status == "waiting" and seating.presence:
        first = labels.capital(seating.presence[place.seat - 1])
    if place.cards and place.status not in ("out", "resting"):
        name = labels.capital(labels.hand_name(view.rules, place.cards))
        first = name if place.live or view.phase != "playing" else first
    if view.winners and place.held:
        second, second_ink = amount(place.net, signed=True), tones[tone_of(place.net)]
        if place.seat in view.winners and not place.cards and place.status != "resting":
            first = pgettext("status", "Winner")
    elif place.last and place.last.chips and place.live:
        second = labels.act_text(place, view.rules.ante, seating)
        if place.cards and width(f"{first}  {second}") > spot.tag.width:
            first = labels.status_name(place.status)
        if width(f"{first}  {second}") > spot.tag.width:
            second = labels.verb_name(place.last.move)
    elif place.beaten_by:
        first = pgettext("status", "Lost to {name}").format(name=seating.name(place.beaten_by))
    second = f"  {second}" if second else ""
    first = clip(first, spot.tag.width - width(second))
    x = spot.middle.x - width(first + second) // 2
    x = canvas.put(x, spot.tag.y, first, ink, style="bold" if place.live else "")
    canvas.put(x, spot.tag.y, second, second_ink, style="bold" if view.winners else "")


def faces_of(place: Place) -> tuple[Card | None, ...]:
    return labels.in_order(place.cards) if place.cards else (None,) * place.held


def draw_hand(canvas: Canvas, spot: Spot, frame: Frame[View], place: Place) -> None:
    """A card that is still in the air is left to whoever draws the deal."""
    event, faces = frame.event, faces_of(place)
    mine = getattr(event, "seat", None) == place.seat
    was = (frame.before or frame.view).seats[place.seat - 1]
    spread, turned = float(place.looked or bool(place.cards)), 1.0
    if mine and isinstance(event, e.Looked | e.Shown) and not was.cards:
        spread, turned = 1.0 if was.looked else min(3 * frame.progress, 1), frame.progress
    if mine and isinstance(event, e.Dealt):
        faces = faces[:-1]
    gone = not place.live and not place.cards
    if place.status == "waiting" or (gone and place.held and canvas.look.plain):
        first, second, last = slots = spot.places()
        for area in [first.union(last)] if first.overlaps(second) else slots:
            cards.draw_slot(canvas, area)
        return
    areas = spot.places(0 if gone else spread)
    for i, (area, face) in enumerate(zip(areas, faces, strict=False)):
        # Each card starts to turn a little after the one before it.
        progress = min(max(2 * turned - i / 2, 0), 1) if face else 0
        if i and area.x <= areas[i - 1].right and not (progress or canvas.look.plain):
            # Without this shadow the white borders of a pile would run together.
            fade(canvas, area._replace(x=area.x - 1, width=1), 0.3, "#000000")
        if 0 < progress < 1:
            cards.draw_turning(canvas, area, progress, partial(cards.draw_card, canvas, area, face))
        else:
            cards.draw_card(canvas, area, face if progress else None)
    if spot.tag.y == spot.hand.bottom:
        canvas.fill(spot.hand._replace(y=spot.tag.y, height=1), canvas.tones.ground)  # No shadow on words.
    if faces and not place.live:
        fade(canvas, areas[0].union(areas[-1]), 0.7 if gone else 0.25, canvas.tones.ground)


def fade(canvas: Canvas, area: Region, share: float, ground: Colour) -> None:
    """Sinks what is painted there into a ground colour."""
    x, y, columns, rows = area.intersection(canvas.area)
    for row in canvas.cells[y : y + rows]:
        row[x : x + columns] = [
            (glyph, _mix(ink, ground, share), _mix(under, ground, share), style)
            for glyph, ink, under, style in row[x : x + columns]
        ]
