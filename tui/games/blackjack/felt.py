"""The blackjack table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from rules.blackjack import events as e
from rules.blackjack.counting import hi_lo
from rules.blackjack.hands import Hand, count, is_natural
from rules.blackjack.view import View
from rules.cards import Card, Cards
from rules.game import Beat, Event
from tui.games.blackjack import _, help, narration
from tui.games.blackjack.quiz import count_text
from tui.paint import cards
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas
from tui.paint.chips import STACK_WIDTH, draw_chips
from tui.paint.felt import Felt
from tui.paint.rail import draw_rail
from tui.text.layout import clip, tone_of, width
from tui.text.notation import amount
from tui.text.seating import Seating

SECONDS: dict[type[Event], float] = {
    e.PlayerDrew: 0.34,
    e.DealerDrew: 0.42,
    e.HoleDealt: 0.22,
    e.HoleShown: 0.45,
    e.Shuffled: 0.7,
    e.Peeked: 0.45,
    e.PairSplit: 0.25,
    e.HandSettled: 0.2,
}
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


@dataclass(frozen=True)
class BlackjackFelt(Felt[View]):
    #: At `banker` the player's first card lies face down, until they turn it to look.
    down_card_hidden: bool = False
    #: The key that turns it and what that does, where there is a player to do it.
    turn: tuple[str, Callable[[], object]] | None = None
    #: The bet that is being made up, which stands on the felt until there is a real one.
    stake: int = 0
    #: Whether the Hi-Lo count is shown; or the quiz's right answers and questions, in its place.
    counting: bool | tuple[int, int] = False

    def seconds(self, beat: Beat[View]) -> float:
        if isinstance(beat.event, e.Shuffled) and not beat.view.rules.penetration:
            return 0.0
        return SECONDS.get(type(beat.event), 0.0)

    def paint(self, canvas: Canvas, frame: Frame[View]) -> None:
        plan = Plan.of(canvas)
        _draw_middle(canvas, plan, frame.view, frame.seating.brief(), draw_rail(canvas))
        _draw_shoe(canvas, plan, frame)
        if self.counting:
            _draw_count(canvas, plan, frame, self.counting)
        # Whoever is being dealt to is drawn last, so that the card flies over the rest.
        parts = [partial(_draw_dealer, canvas, plan, frame), partial(self._draw_hands, canvas, plan, frame)]
        for draw in parts if isinstance(frame.event, e.PlayerDrew) else reversed(parts):
            draw()

    def _draw_hands(self, canvas: Canvas, plan: Plan, frame: Frame[View]) -> None:
        view, event = frame.view, frame.event
        hands = view.hands or (Hand(),)
        counted = (frame.before or view) if isinstance(event, e.PlayerDrew) else view
        rooms = _share(plan.player, hands)
        sizes = _common_sizes(hands, rooms, plan.sizes)
        for i, (hand, room) in enumerate(zip(hands, rooms, strict=True)):
            places = cards.fan(max(len(hand.cards), 2 if len(hands) == 1 else 1), room, sizes)
            shown = counted.hands[i] if i < len(counted.hands) else Hand()
            if len(hands) == 1:
                _label_only_hand(canvas, room.y - plan.label, view, shown, frame.seating.brief())
                # A stake that is lost leaves the felt, and one that wins grows.
                chips = int(hand.bet + hand.net) if hand.bet else self.stake
                spare = (places[0].x - room.x - 2) // (STACK_WIDTH + 1)
                draw_chips(canvas, places[0].x - 2, room.bottom - 1, chips, max(min(spare, 3), 0))
            arriving = frame.progress if isinstance(event, e.PlayerDrew) and event.hand == i else None
            if view.rules.banker and hand.cards:
                self._draw_with_down_card(canvas, plan, frame, places, arriving)
            else:
                _draw_cards(canvas, plan, places, list(hand.cards), arriving)
            if len(hands) > 1:
                active = view.phase == "playing" and i == view.active
                below = min(places[-1].bottom + 1, canvas.height - 1)
                _label_split_hand(canvas, room, below, shown, active=active)

    def _draw_with_down_card(
        self, canvas: Canvas, plan: Plan, frame: Frame[View], places: list[Region], arriving: float | None
    ) -> None:
        """The down card is turned up when the dealer's is."""
        dealer, (down, *up) = frame.view.dealer, frame.view.hands[0].cards
        if self.down_card_hidden and isinstance(frame.event, e.HoleShown):
            cards.draw_turning(
                canvas, places[0], frame.progress, partial(cards.draw_card, canvas, places[0], down)
            )
            _draw_cards(canvas, plan, places[1:], list(up), None)
            return
        hidden = self.down_card_hidden and len(dealer.cards) < 2
        _draw_cards(canvas, plan, places, [None if hidden else down, *up], arriving)
        if self.turn and dealer.hole:
            _tag(canvas, places[0], *self.turn)


def _tag(canvas: Canvas, card: Region, key: str, turn: Callable[[], object]) -> None:
    """A key, under the card that it acts on. A click on either does the same."""
    text = f" {key} {_('Turn')} "
    canvas.lit(card.x + (card.width - width(text) + 1) // 2, card.bottom, text)
    canvas.on_click(card.grow((0, 0, 1, 0)), turn)


def _share(row: Region, hands: tuple[Hand, ...]) -> list[Region]:
    """Splits the player's row among the hands, with more for those that hold more cards."""
    needs = [3 + 3 * max(len(hand.cards), 2) for hand in hands]
    floor = 10
    spare = min(row.width, 44 * len(hands)) - floor * len(hands) if len(hands) > 1 else row.width - floor
    extra = [max(need - floor, 0) for need in needs]
    scale = min(spare / max(sum(extra), 1), 1)
    even = (spare - sum(int(more * scale) for more in extra)) // len(hands)
    widths = [floor + int(more * scale) + even for more in extra]
    left = row.x + (row.width - sum(widths)) // 2
    gap = len(hands) > 1
    return [Region(left + sum(widths[:i]), row.y, w - gap, row.height) for i, w in enumerate(widths)]


def _common_sizes(hands: tuple[Hand, ...], rooms: list[Region], sizes: tuple[Size, ...]) -> tuple[Size, ...]:
    """Hands side by side have cards of one size, but for any that is too long even for small ones."""
    fitted = (
        cards.fan(max(len(hand.cards), 2), room, sizes)[0] for hand, room in zip(hands, rooms, strict=True)
    )
    columns = max(min(place.width for place in fitted), cards.NARROW.width)
    return tuple(size for size in sizes if size.width <= columns)


def _draw_cards(
    canvas: Canvas, plan: Plan, places: list[Region], faces: list[Card | None], arriving: float | None
) -> None:
    """`arriving` is how far the last card is on its way from the shoe."""
    if not faces:
        for place in places:
            cards.draw_slot(canvas, place)
    for i, (place, face) in enumerate(zip(places, faces, strict=False)):
        if arriving is None or i < len(faces) - 1:
            cards.draw_card(canvas, place, face)
        elif face is None or arriving < FLIGHT:
            flown = arriving if face is None else arriving / FLIGHT
            cards.draw_back(canvas, cards.flying(plan.shoe.offset, place, flown))
        else:
            turned = (arriving - FLIGHT) / (1 - FLIGHT)
            cards.draw_turning(canvas, place, turned, partial(cards.draw_card, canvas, place, face))


def _draw_dealer(canvas: Canvas, plan: Plan, frame: Frame[View]) -> None:
    dealer, event, tones = frame.view.dealer, frame.event, canvas.tones
    faces: list[Card | None] = [*dealer.cards, *([None] if dealer.hole else [])]
    places = cards.fan(max(len(faces), 2), plan.dealer, plan.sizes)
    # A total changes when its card is seen, not when it leaves the shoe.
    counted = (frame.before or frame.view).dealer if isinstance(event, e.DealerDrew | e.HoleShown) else dealer
    name, total = _("Dealer"), _total(frame.view, counted.cards) if counted.cards else ""
    x = canvas.width // 2 - width(f"{name}  {total}".strip()) // 2
    x = canvas.put(x, plan.dealer.y - plan.label, name, tones.dim)
    canvas.put(
        x + 2, plan.dealer.y - plan.label, total, tones.bad if counted.total > 21 else tones.ink, style="bold"
    )
    if isinstance(event, e.Peeked) and 0.15 < frame.progress < 0.85:
        places[1] = places[1].translate(Offset(1, 1))
    if isinstance(event, e.HoleShown):
        _draw_cards(canvas, plan, places, faces[:-1], None)
        cards.draw_turning(
            canvas, places[1], frame.progress, partial(cards.draw_card, canvas, places[1], event.card)
        )
    else:
        _draw_cards(
            canvas,
            plan,
            places,
            faces,
            frame.progress if isinstance(event, e.DealerDrew | e.HoleDealt) else None,
        )


def _total(view: View, held: Cards) -> str:
    natural = view.rules.casino and is_natural(held)
    return narration.outcome_name("natural") if natural else narration.total_text(*count(held))


def _label_only_hand(canvas: Canvas, y: int, view: View, hand: Hand, seating: Seating) -> None:
    tones = canvas.tones
    parts = [(seating.say(_("You"), "{name}"), tones.dim, "")]
    # A down card alone has no total to show.
    if len(hand.cards) > view.rules.banker:
        parts.append((_total(view, hand.cards), tones.bad if hand.total > 21 else tones.ink, "bold"))
    if hand.bet:
        parts.append((_("bet {chips}").format(chips=amount(hand.bet)), tones.accent, ""))
    if view.insurance_net is not None:
        parts.append(
            (_("Insurance {chips}").format(chips=amount(view.insurance_net, signed=True)), tones.dim, "")
        )
    elif view.insurance:
        parts.append((_("insured for {chips}").format(chips=amount(view.insurance)), tones.accent, ""))
    x = canvas.width // 2 - width("  ".join(text for text, _ink, _style in parts)) // 2
    for text, ink, style in parts:
        x = canvas.put(x, y, text, ink, style=style) + 2


def _label_split_hand(canvas: Canvas, room: Region, below: int, hand: Hand, *, active: bool) -> None:
    """The total above the cards; the stake, or what became of it, below."""
    tones, middle = canvas.tones, room.x + room.width // 2
    total = narration.total_text(hand.total, hand.soft)
    if active:
        canvas.lit(middle - width(total) // 2 - 2, room.y - 1, f"▶ {total} ")
    else:
        canvas.centre(middle, room.y - 1, total, tones.bad if hand.total > 21 else tones.ink, style="bold")
    text, brief, ink = narration.fate_text(hand), amount(hand.bet), tones.accent
    if hand.outcome:
        brief, ink = amount(hand.net, signed=True), tones[tone_of(hand.net)]
    # On a low felt these words take the place of the cards' shadow.
    canvas.fill(Region(room.x, below, room.width, 1), tones.ground)
    canvas.centre(middle, below, text if width(text) <= room.width else brief, ink, style="bold")


def _draw_middle(canvas: Canvas, plan: Plan, view: View, seating: Seating, cloth: Region) -> None:
    """The print on the felt, which the round's result covers."""
    tones, middle, y = canvas.tones, canvas.width // 2, plan.middle
    if view.phase == "between" and view.hands:
        result = narration.result_text(view.net, seating)
        if len(view.hands) == 1:
            result = _("{reason} {result}").format(
                reason=narration.reason_text(view, view.hands[0], seating), result=result
            )
        canvas.fill(Region(cloth.x, y, cloth.width, 1), tones.deep, "─" if canvas.look.no_colour else " ")
        canvas.centre(middle, y, clip(f" {result} ", cloth.width), tones[tone_of(view.net)], style="bold")
        return
    first, second = help.felt_print(view.rules)
    if view.phase == "insurance":
        first = _("INSURANCE PAYS 2:1")
    reach = min(canvas.width // 2 - 3, 40)
    canvas.put(middle - reach, y, f"╰{'─' * (2 * reach - 2)}╯", tones.line)
    canvas.centre(middle, y, f"  {first}  ", tones.accent)
    if not plan.low:
        canvas.centre(middle, y + 1, second, tones.dim)


def _draw_shoe(canvas: Canvas, plan: Plan, frame: Frame[View]) -> None:
    view, shoe = frame.view, plan.shoe
    if isinstance(frame.event, e.Shuffled):
        # Two halves part and come together, three times.
        apart = round(3 * abs((frame.progress * 3) % 1 - 0.5) * 2)
        cards.draw_back(canvas, shoe.translate(Offset(-3 - apart, 1)))
    cards.draw_back(canvas, shoe)
    if view.rules.penetration and not isinstance(frame.event, e.Shuffled):
        left = _("shuffle") if view.shuffle_due else str(view.shoe)
        canvas.centre(shoe.x + shoe.width // 2, shoe.bottom + (shoe.height > 3), left, canvas.tones.dim)


def _draw_count(canvas: Canvas, plan: Plan, frame: Frame[View], counting: bool | tuple[int, int]) -> None:
    """Across the table from the shoe. A card is counted when it is seen, not while it is in the air."""
    if isinstance(counting, tuple):
        figures = [(_("quiz"), "{}/{}".format(*counting))]
    else:
        seen = hi_lo(frame.before or frame.view)
        figures = [(_("running"), count_text(seen.running)), (_("true"), count_text(seen.true))]
    x, tones = canvas.width - 1 - (plan.shoe.x + plan.shoe.width // 2), canvas.tones
    for i, (name, figure) in enumerate(figures):
        canvas.centre(x, plan.shoe.y + 3 * i, name, tones.dim)
        canvas.centre(x, plan.shoe.y + 3 * i + 1, figure, tones.accent, style="bold")
