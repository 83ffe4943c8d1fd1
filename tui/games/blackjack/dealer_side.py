"""What every blackjack table has: the dealer's cards, the print on the felt, the shoe and the count."""

from functools import partial
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from rules.blackjack import events as e
from rules.blackjack.counting import hi_lo
from rules.blackjack.hands import count, is_natural
from rules.blackjack.view import View
from rules.cards import Card, Cards
from tui.games.blackjack import _, help, narration
from tui.games.blackjack.crowded_cards import corner_ranks, draw_overlapped
from tui.games.blackjack.narration import count_text
from tui.paint import cards
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas
from tui.text.layout import Tone, clip, tone_of, width
from tui.text.seating import Seating

# A dealt card spends this share of its time in the air, and the rest turning over.
FLIGHT = 0.6


class Plan(NamedTuple):
    """Where things go on a felt of some size."""

    sizes: tuple[Size, ...]
    dealer: Region
    middle: int
    player: Region
    shoe: Region
    # On a low felt the print is one line.
    low: bool

    @property
    def label(self) -> int:
        """How far above its cards a total stands."""
        return 2 if self.dealer.y > 3 else 1

    @classmethod
    def of(cls, canvas: Canvas) -> "Plan":
        large = canvas.height >= 28 and canvas.width >= 70
        sizes = (cards.LARGE, cards.MEDIUM, cards.SMALL, cards.NARROW)[not large :]
        rows = sizes[0].height
        spare = max(canvas.height - 2 * rows - 8, 0)
        low = canvas.height < 2 * rows + 8
        gap = min(spare // 4, 3)
        top = 1 + (spare - 2 * gap + 1) // 2
        middle = top + rows + 1 + gap
        shoe = Region(canvas.width - (14 if large else 7), top, *(cards.SMALL if large else cards.MINI))
        rim = 4 if large else 1
        margin = canvas.width - shoe.x + 1
        dealer = Region(margin, top, canvas.width - 2 * margin, rows)
        return cls(
            sizes,
            dealer,
            middle,
            Region(rim, middle + 4 - low + gap, canvas.width - 2 * rim, rows),
            shoe,
            low,
        )


def draw_cards(
    canvas: Canvas, plan: Plan, places: list[Region], faces: list[Card | None], arriving: float | None
) -> None:
    """`arriving` is how far the last card is on its way from the shoe."""
    if not faces:
        for place in places:
            cards.draw_slot(canvas, place)
    for i, (place, face, rank) in enumerate(zip(places, faces, corner_ranks(places, faces), strict=False)):
        draw = partial(draw_overlapped, canvas, place, face, rank)
        if arriving is None or i < len(faces) - 1:
            draw()
        elif face is None or arriving < FLIGHT:
            flown = arriving if face is None else arriving / FLIGHT
            cards.draw_back(canvas, cards.flying(plan.shoe.offset, place, flown))
        else:
            turned = (arriving - FLIGHT) / (1 - FLIGHT)
            cards.draw_turning(canvas, place, turned, draw)


def draw_words(canvas: Canvas, y: int, name: str, *parts: tuple[str, Tone, str]) -> None:
    """In the middle of the felt: whose cards these are, and then texts with their tones and styles."""
    words: list[tuple[str, Tone, str]] = [(name, "dim", ""), *(part for part in parts if part[0])]
    x = canvas.width // 2 - width("  ".join(text for text, _tone, _style in words)) // 2
    for text, tone, style in words:
        x = canvas.put(x, y, text, canvas.tones[tone], style=style) + 2


def draw_arc(canvas: Canvas, y: int) -> int:
    """The line between the dealer and the players. Returns its width."""
    reach = min(canvas.width // 2 - 3, 40)
    canvas.put(canvas.width // 2 - reach, y, f"╰{'─' * (2 * reach - 2)}╯", canvas.tones.line)
    return 2 * reach


def draw_dealer(canvas: Canvas, plan: Plan, frame: Frame[View]) -> None:
    dealer, event = frame.view.dealer, frame.event
    faces: list[Card | None] = [*dealer.cards, *([None] if dealer.hole else [])]
    places = cards.fan(max(len(faces), 2), plan.dealer, plan.sizes)
    # A total changes when its card is seen, not when it leaves the shoe.
    counted = (frame.before or frame.view).dealer if isinstance(event, e.DealerDrew | e.HoleShown) else dealer
    total = total_of(frame.view, counted.cards) if counted.cards else ""
    draw_words(
        canvas,
        plan.dealer.y - plan.label,
        _("Dealer"),
        (total, "bad" if counted.total > 21 else "ink", "bold"),
    )
    if isinstance(event, e.Peeked) and 0.15 < frame.progress < 0.85:
        places[1] = places[1].translate(Offset(1, 1))
    if isinstance(event, e.HoleShown):
        draw_cards(canvas, plan, places, faces[:-1], None)
        cards.draw_turning(
            canvas, places[1], frame.progress, partial(cards.draw_card, canvas, places[1], event.card)
        )
    else:
        draw_cards(
            canvas,
            plan,
            places,
            faces,
            frame.progress if isinstance(event, e.DealerDrew | e.HoleDealt) else None,
        )


def total_of(view: View, held: Cards) -> str:
    natural = view.rules.casino and is_natural(held)
    return narration.outcome_name("natural") if natural else narration.total_text(*count(held))


def draw_middle(canvas: Canvas, plan: Plan, view: View, seating: Seating, cloth: Region) -> None:
    """The print on the felt, which the round's result covers."""
    tones, middle, y = canvas.tones, canvas.width // 2, plan.middle
    if view.phase == "between" and (view.hands or view.face_up):
        result, tone = _result(view, seating)
        canvas.fill(Region(cloth.x, y, cloth.width, 1), tones.deep, "─" if canvas.look.no_colour else " ")
        canvas.centre(middle, y, clip(f" {result} ", cloth.width), tones[tone], style="bold")
        return
    first, second = help.felt_print(view.rules)
    if view.phase == "insurance":
        first = _("INSURANCE PAYS 2:1")
    draw_arc(canvas, y)
    canvas.centre(middle, y, f"  {first}  ", tones.accent)
    if not plan.low:
        canvas.centre(middle, y + 1, second, tones.dim)


def _result(view: View, seating: Seating) -> tuple[str, Tone]:
    if not view.hands or (len(view.seats) > 1 and seating.viewer != view.seat):
        return narration.dealer_text(view), "ink"
    seating = narration.speaker(seating, view.seat)
    result = narration.result_text(view.net, seating)
    if len(view.hands) == 1:
        reason = narration.reason_text(view, view.hands[0], seating)
        result = _("{reason} {result}").format(reason=reason, result=result)
    return result, tone_of(view.net)


def draw_shoe(canvas: Canvas, plan: Plan, frame: Frame[View]) -> None:
    view, shoe = frame.view, plan.shoe
    if isinstance(frame.event, e.Shuffled):
        # Two halves part and come together, three times.
        apart = round(3 * abs((frame.progress * 3) % 1 - 0.5) * 2)
        cards.draw_back(canvas, shoe.translate(Offset(-3 - apart, 1)))
    cards.draw_back(canvas, shoe)
    if view.rules.penetration and not isinstance(frame.event, e.Shuffled):
        left = _("shuffle") if view.shuffle_due else str(view.shoe)
        canvas.centre(shoe.x + shoe.width // 2, shoe.bottom + (shoe.height > 3), left, canvas.tones.dim)


def draw_count(canvas: Canvas, plan: Plan, frame: Frame[View], counting: bool | tuple[int, int]) -> None:
    """Across the table from the shoe. A card is counted when it is seen, not while it is in the air."""
    if isinstance(counting, tuple):
        figures = [(_("quiz"), "{}/{}".format(*counting))]
    else:
        seen = hi_lo(frame.before or frame.view)
        figures = [(_("running"), count_text(seen.running)), (_("true"), count_text(seen.true))]
    x, tones = canvas.width - 1 - (plan.shoe.x + plan.shoe.width // 2), canvas.tones
    step = 3 if plan.middle - plan.shoe.y > 4 else 2
    for i, (name, figure) in enumerate(figures):
        canvas.centre(x, plan.shoe.y + step * i, name, tones.dim)
        canvas.centre(x, plan.shoe.y + step * i + 1, figure, tones.accent, style="bold")
