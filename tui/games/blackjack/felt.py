"""The blackjack table, and on it the hands of someone who plays one spot alone."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from textual.geometry import Region, Size

from rules.blackjack import events as e
from rules.blackjack.hands import Hand
from rules.blackjack.view import View
from rules.game import Beat, Event
from tui.games.blackjack import _, full_table, narration
from tui.games.blackjack.dealer_side import (
    Plan,
    draw_cards,
    draw_count,
    draw_dealer,
    draw_middle,
    draw_shoe,
    draw_words,
    total_of,
)
from tui.paint import cards
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas
from tui.paint.chips import STACK_WIDTH, draw_chips
from tui.paint.felt import Felt
from tui.paint.rail import draw_rail
from tui.text.layout import Tone, tone_of, width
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
# In company there are more cards to deal, and another's move needs a moment to be seen.
IN_COMPANY = SECONDS | {e.PlayerDrew: 0.3, e.Stood: 0.3, e.Doubled: 0.3, e.InsuranceAnswered: 0.25}
FIRST_CARDS = 0.18


@dataclass(frozen=True)
class BlackjackFelt(Felt[View]):
    #: At `banker` the player's first card lies face down, until they turn it to look.
    down_card_hidden: bool = False
    #: The key that turns it and what that does, where there is a player to do it.
    turn: tuple[str, Callable[[], object]] | None = None
    #: The bets that are being made up, which stand on the felt until there are real ones.
    stakes: tuple[int, ...] = ()
    #: Whether the Hi-Lo count is shown; or the quiz's right answers and questions, in its place.
    counting: bool | tuple[int, int] = False
    #: The last round, for a guest who has yet to bet. Another's bet must not take its cards from their sight.
    last_round: View | None = None

    def seconds(self, beat: Beat[View]) -> float:
        if isinstance(beat.event, e.Shuffled) and not beat.view.rules.penetration:
            return 0.0
        if len(beat.view.seats) > 1:
            dealing = isinstance(beat.event, e.PlayerDrew) and beat.view.phase == "dealing"
            return FIRST_CARDS if dealing else IN_COMPANY.get(type(beat.event), 0.0)
        return SECONDS.get(type(beat.event), 0.0)

    def paint(self, canvas: Canvas, frame: Frame[View]) -> None:
        view, cloth = frame.view, draw_rail(canvas)
        spots = len(view.last_bets if view.hands else self.stakes)
        if len(view.seats) > 1 or spots > 1:
            shown = full_table.with_last_round(frame, self.last_round)
            plan, seats = full_table.lay_out(canvas, cloth, shown.view, self.stakes)
            self._draw_shoe(canvas, plan, frame)
            full_table.draw(canvas, plan, cloth, shown, seats)
            return
        plan = Plan.of(canvas)
        draw_middle(canvas, plan, view, frame.seating.brief(), cloth)
        self._draw_shoe(canvas, plan, frame)
        # Whoever is being dealt to is drawn last, so that the card flies over the rest.
        parts = [partial(draw_dealer, canvas, plan, frame), partial(self._draw_hands, canvas, plan, frame)]
        for draw in parts if isinstance(frame.event, e.PlayerDrew) else reversed(parts):
            draw()

    def _draw_shoe(self, canvas: Canvas, plan: Plan, frame: Frame[View]) -> None:
        draw_shoe(canvas, plan, frame)
        if self.counting:
            draw_count(canvas, plan, frame, self.counting)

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
                chips = int(hand.bet + hand.net) if hand.bet else sum(self.stakes)
                spare = (places[0].x - room.x - 2) // (STACK_WIDTH + 1)
                draw_chips(canvas, places[0].x - 2, room.bottom - 1, chips, max(min(spare, 3), 0))
            arriving = frame.progress if isinstance(event, e.PlayerDrew) and event.hand == i else None
            if view.rules.banker and hand.cards:
                self._draw_with_down_card(canvas, plan, frame, places, arriving)
            else:
                draw_cards(canvas, plan, places, list(hand.cards), arriving)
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
            draw_cards(canvas, plan, places[1:], list(up), None)
            return
        hidden = self.down_card_hidden and len(dealer.cards) < 2
        draw_cards(canvas, plan, places, [None if hidden else down, *up], arriving)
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


def _label_only_hand(canvas: Canvas, y: int, view: View, hand: Hand, seating: Seating) -> None:
    parts: list[tuple[str, Tone, str]] = []
    # A down card alone has no total to show.
    if len(hand.cards) > view.rules.banker:
        parts.append((total_of(view, hand.cards), "bad" if hand.total > 21 else "ink", "bold"))
    if hand.bet:
        parts.append((_("bet {chips}").format(chips=amount(hand.bet)), "accent", ""))
    if view.insurance_net is not None:
        parts.append(
            (_("Insurance {chips}").format(chips=amount(view.insurance_net, signed=True)), "dim", "")
        )
    elif view.insurance:
        parts.append((_("insured for {chips}").format(chips=amount(view.insurance)), "accent", ""))
    draw_words(canvas, y, seating.say(_("You"), "{name}"), *parts)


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
