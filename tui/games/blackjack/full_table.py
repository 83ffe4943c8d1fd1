"""A table with several seats or spots: a column for each seat, with its hands above its name."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from textual.geometry import Region, Size

from rules.blackjack import events as e
from rules.blackjack.hands import Hand
from rules.blackjack.place import Place
from rules.blackjack.view import View
from rules.game import Seat
from tui.games.blackjack import _, narration
from tui.games.blackjack.crowded_cards import draw_corners
from tui.games.blackjack.dealer_side import Plan, draw_cards, draw_dealer, draw_middle, draw_words, total_of
from tui.games.blackjack.seat_layout import SLIM, Lie, as_cards, as_lines, columns
from tui.live.company_words import presence
from tui.paint import cards
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas
from tui.paint.chips import STACK_WIDTH, draw_chips
from tui.text.layout import Tone, clip, tone_of, width
from tui.text.notation import amount, rank_text

# Under a seat's hands: its stake or result, its name, and its chips.
PLATE = 3
WIDEST_PLATE = 18


class Column(NamedTuple):
    seat: Seat
    area: Region
    #: Its hands or, before the deal, the bets that they will be dealt to.
    hands: tuple[Hand, ...]
    #: Where they lie. If there are too few, the hands that are shown start with this one.
    lies: list[Lie]
    first: int = 0


def with_last_round(frame: Frame[View], last: View | None) -> Frame[View]:
    """The last round's cards, but for those of the seats that have bet again."""
    if last is None:
        return frame
    seats = tuple(
        old if new.undecided else new for old, new in zip(last.seats, frame.view.seats, strict=True)
    )
    return Frame(replace(last, seats=seats), frame.seating)


def lay_out(canvas: Canvas, cloth: Region, view: View, stakes: tuple[int, ...]) -> tuple[Plan, list[Column]]:
    """The dealer's cards are the largest that leave room for everyone's."""
    held = [_hands_of(view, seat, stakes) for seat in range(1, len(view.seats) + 1)]
    usual, seats = Plan.of(canvas), list[Column]()
    tight = (_plan(canvas, cloth, usual, size, 0) for size in (*usual.sizes[:-1], cards.MINI))
    for plan in (
        _plan(canvas, cloth, usual, usual.sizes[0], canvas.height - 2 * usual.dealer.height - 9),
        *tight,
    ):
        areas = columns(plan.player, [len(hands) or 1 for hands in held])
        seats = [
            _column(plan, view, Column(at + 1, area, hands, []))
            for at, (area, hands) in enumerate(zip(areas, held, strict=True))
        ]
        if plan.player.height > PLATE + cards.SMALL.height and all(
            lie.places for each in seats for lie in each.lies
        ):
            break
    return plan, seats


def _hands_of(view: View, seat: Seat, stakes: tuple[int, ...]) -> tuple[Hand, ...]:
    place = view.seats[seat - 1]
    if seat == view.seat and (place.undecided or (view.phase == "between" and not place.hands)):
        return tuple(Hand(bet=bet) for bet in stakes)
    return place.hands


def _plan(canvas: Canvas, cloth: Region, usual: Plan, size: Size, spare: int) -> Plan:
    """With the dealer's cards of this size, and so many rows to spend on air."""
    spare, rail, rim = max(spare, 0), 2 * (cloth != canvas.area), 4 * (usual.player.x > 1)
    top = 1 + max(min(spare // 3, 3), rail)
    middle = top + size.height + (size.height > cards.SMALL.height) + min(spare // 5, 2)
    below, bottom = middle + 1 + (spare >= 3), canvas.height - max(min(spare // 4, 3), rail)
    shoe = usual.shoe.size if size.height > cards.SMALL.height else cards.MINI
    return Plan(
        (size, *(each for each in usual.sizes if each.area < size.area)),
        Region(usual.dealer.x, top, usual.dealer.width, size.height),
        middle,
        Region(rim, below, canvas.width - 2 * rim, bottom - below),
        Region(usual.shoe.x, top - (size == cards.MINI), *shoe),
        spare < 3,
    )


def _column(plan: Plan, view: View, column: Column) -> Column:
    place, count = view.seats[column.seat - 1], len(column.hands)
    room = column.area.shrink((0, 0, PLATE if len(view.seats) > 1 else 1, 0))
    counts = tuple(max(len(hand.cards), 2) for hand in column.hands)
    sizes = tuple(size for size in plan.sizes if size != cards.MINI)
    lies = as_cards(counts, room, sizes) or as_lines(count, room)
    return column._replace(lies=lies, first=max(min(place.active - len(lies) // 2, count - len(lies)), 0))


def draw(canvas: Canvas, plan: Plan, cloth: Region, frame: Frame[View], seats: list[Column]) -> None:
    draw_dealer(canvas, plan, frame)
    # On a low felt the print takes the place of the dealer's shadow.
    canvas.fill(Region(plan.dealer.x, plan.middle, plan.dealer.width, 1), canvas.tones.ground)
    draw_middle(canvas, plan, frame.view, frame.seating.brief(), cloth)
    dealt_to = frame.event.seat if isinstance(frame.event, e.PlayerDrew) else None
    # Whoever is being dealt to is drawn last, so that the card flies over the rest.
    for column in sorted(seats, key=lambda column: column.seat == dealt_to):
        _draw_hands(canvas, plan, frame, column)
        (_draw_plate if len(frame.view.seats) > 1 else _draw_caption)(canvas, frame, column)


def _has_turn(view: View, seat: Seat) -> bool:
    return view.phase in ("playing", "insurance") and view.turn == seat and len(view.dealer.cards) == 1


def _draw_hands(canvas: Canvas, plan: Plan, frame: Frame[View], column: Column) -> None:
    view, event = frame.view, frame.event
    for i, lie in enumerate(column.lies, column.first):
        hand = counted = column.hands[i]
        arriving = None
        if isinstance(event, e.PlayerDrew) and (event.seat, event.hand) == (column.seat, i):
            # A total changes when its card is seen, not when it leaves the shoe.
            counted, arriving = (frame.before or view).seats[column.seat - 1].hands[i], frame.progress
        active = _has_turn(view, column.seat) and i == view.seats[column.seat - 1].active
        if not lie.places:
            _write_hand(canvas, lie.label, counted, active=active)
            continue
        _draw_label(canvas, lie.label, view, counted, active=active, alone=len(column.hands) == 1)
        if not hand.cards:
            _draw_spot(canvas, lie.places[0].union(lie.places[-1]), hand.bet)
        elif lie.places[0].width == SLIM.width:
            draw_corners(canvas, lie.places, counted.cards)
        else:
            draw_cards(canvas, plan, list(lie.places), list(hand.cards), arriving)


def _draw_spot(canvas: Canvas, area: Region, bet: int) -> None:
    """Where a hand will be dealt, with its stake on it."""
    if area.height >= cards.SMALL.height:
        wide = min(area.width, 2 * area.height - 1) - 1 | 1
        area = Region(area.x + (area.width - wide) // 2, area.y, wide, area.height)
        cards.draw_slot(canvas, area)
        area = area.shrink((1, 0, 1, 0))
    else:
        # Spots stand one above another here, and chips any lower would seem to be the next one's.
        area = Region(area.x, area.y, area.width, 1)
    # One stack, of the highest chips, and no taller than there is room for.
    worth = min(10 ** (len(str(bet)) - 1), 10_000)
    stack = worth * min(bet // worth, 2 * area.height - 1, 9)
    draw_chips(canvas, area.x + (area.width + STACK_WIDTH) // 2, area.bottom - 1, stack, 1)


def _longest(texts: Sequence[str], cells: int) -> str:
    """The first that fits."""
    return next((text for text in texts if width(text) <= cells), clip(texts[-1], cells))


def _tone(hand: Hand) -> Tone:
    return tone_of(hand.net) if hand.outcome else "ink"


def _draw_label(canvas: Canvas, area: Region, view: View, hand: Hand, *, active: bool, alone: bool) -> None:
    """The total and, where a seat has several hands, what is on this one."""
    totals = [""]
    if hand.cards:
        totals = [narration.total_text(hand.total, hand.soft), str(hand.total)]
        totals = totals if hand.split else [total_of(view, hand.cards), str(hand.total)]
    extras = [_("insured"), _("ins.")] if hand.insured and not hand.outcome else []
    if not alone and hand.outcome:
        extras = [narration.fate_text(hand), amount(hand.net, signed=True)]
    elif not alone and not extras:
        extras = [narration.fate_text(hand), *([] if hand.cards else [amount(hand.bet)])]
    options = [(total, extra) for extra in (*extras, "") for total in totals]
    if hand.soft and 11 < hand.total < 21 and not hand.outcome:
        # That it is soft matters more than its bet. Where the word does not fit, both totals say so.
        both = f"{hand.total - 10}/{hand.total}"
        options = [*((total, extra) for total in (totals[0], both) for extra in (*extras, "")), options[-1]]
    fits = (each for each in options if width(" ".join(each).strip()) + 2 * active <= area.width)
    total, extra = next(fits, options[-1])
    text = f"{total} {extra}".strip()
    x, tones = area.x + (area.width - width(text)) // 2, canvas.tones
    canvas.fill(area, tones.ground)
    if active:
        canvas.lit(max(x - 1, area.x), area.y, f"▶{text} ")
    else:
        x = canvas.put(x, area.y, total, tones.bad if hand.total > 21 else tones.ink, style="bold")
        canvas.put(x + bool(total), area.y, extra, tones[_tone(hand) if hand.outcome else "accent"])


def _write_hand(canvas: Canvas, area: Region, hand: Hand, *, active: bool) -> None:
    """The ranks on a strip of card, and after them the total, with the sign of the result."""
    look, ranks = canvas.look, [card[0] for card in hand.cards]
    sign = "" if not hand.outcome else "+" if hand.net > 0 else "-" if hand.net else "="
    end, room = f"{'▶' * active}{hand.total or ''}{sign}", area.width - 4
    spelled = " ".join(map(rank_text, hand.cards)), " ".join(ranks), "…" + " ".join(ranks[-(room // 2) :])
    canvas.fill(area, canvas.tones.deep)
    canvas.put(area.x, area.y, _longest(spelled, room), look.suit("s"), look.face, "bold")
    if active:
        canvas.lit(area.right - width(end), area.y, end)
    else:
        canvas.put(area.right - 3, area.y, end, canvas.tones[_tone(hand)], style="bold")


def _stake_words(place: Place) -> tuple[list[str], Tone]:
    """What a seat has on the table, or what came of it: in full, and then in fewer cells."""
    if not place.hands:
        return [_("sits out") if place.sat_out else ""], "dim"
    if all(hand.outcome for hand in place.hands):
        net = amount(place.net, signed=True)
        if len(place.hands) == 1 and not place.insurance:
            return [narration.fate_text(place.hands[0]), net], tone_of(place.net)
        return [_("in all {chips}").format(chips=net), net], tone_of(place.net)
    staked = amount(sum(hand.bet for hand in place.hands))
    return [_("bet {chips}").format(chips=staked), staked], "accent"


def _draw_caption(canvas: Canvas, frame: Frame[View], column: Column) -> None:
    """Someone alone needs only a line, for the title bar has their chips."""
    (words, *_shorter), tone = _stake_words(frame.view.seats[0])
    name, y = frame.seating.brief().say(_("You"), "{name}"), column.area.bottom - 1
    canvas.fill(Region(column.area.x, y, column.area.width, 1), canvas.tones.ground)
    draw_words(canvas, y, name, (words, tone, "bold"))


def _draw_plate(canvas: Canvas, frame: Frame[View], column: Column) -> None:
    view, seating, seat, tones = frame.view, frame.seating, column.seat, canvas.tones
    place, wide = view.seats[seat - 1], min(column.area.width, WIDEST_PLATE * max(len(column.hands), 1))
    plate = Region(column.area.x + (column.area.width - wide) // 2, column.area.bottom - 2, wide, 2)

    def write(y: int, text: str, ink: str, style: str = "") -> None:
        canvas.put(plate.x + (wide - width(text)) // 2, y, text, ink, style=style)

    words, tone = _stake_words(place)
    canvas.fill(Region(column.area.x, plate.y - 1, column.area.width, 1), tones.ground)
    write(plate.y - 1, _longest(words, wide), tones[tone], "bold")
    canvas.fill(plate, tones.deep)
    awaited = view.taking_bets and len(seating.here) > 1 and seat == view.seat
    if awaited or _has_turn(view, seat):
        name = clip(f"▶{seating.name(seat)}", wide)
        left = (wide - width(name)) // 2
        canvas.lit(plate.x, plate.y, " " * left + name + " " * (wide - left - width(name)))
    else:
        own = seat == seating.viewer
        write(plate.y, clip(seating.name(seat), wide), tones.accent if own else tones.ink, "bold" * own)
    where = seating.presence[seat - 1] if seating.presence else ""
    chips = (
        [where]
        if where in (presence("away"), presence("empty"))
        else [amount(place.chips), str(int(place.chips))]
    )
    write(plate.y + 1, _longest(chips, wide), tones.dim)
