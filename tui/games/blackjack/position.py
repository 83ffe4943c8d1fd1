"""The table at rest in sentences: what it waits for, and all of it for someone who cannot see it."""

from decimal import Decimal

from rules.blackjack.view import View
from tui.games.blackjack import _
from tui.games.blackjack.narration import bets_text, fate_text, total_text
from tui.text.layout import Row
from tui.text.notation import amount, cards_text
from tui.text.seating import Seating


def awaited(view: View, seating: Seating) -> str:
    """What the table is waiting for. At a shared keyboard it starts with whose turn that is."""
    if (view.seat not in seating.here and len(view.seats) > 1) or not view.is_due:
        if view.taking_bets:
            return _("Waiting for the bets.")
        return _("{name} is to play.").format(name=seating.name(view.turn))
    if len(seating.here) > 1:
        return _("{name}: {words}").format(name=seating.name(view.seat), words=_asked(view))
    return _asked(view)


def _asked(view: View) -> str:
    number, count = view.active + 1, len(view.hands)
    if view.phase == "insurance":
        text = _("Insurance costs {chips}, and pays 2:1 if the dealer has blackjack.")
        if count > 1 or len(view.seats) > 1:
            text = _("Insure for {chips}? It pays 2:1 on a dealer blackjack.")
        if count > 1:
            text = _("Hand {number} of {count}: insure for {chips}? It pays 2:1.")
        return text.format(chips=amount(Decimal(view.hands[view.active].bet) / 2), number=number, count=count)
    if view.phase == "playing":
        hand = view.hands[view.active]
        text = _("Your move, with {total}.")
        if count > 1:
            text = _("Hand {number} of {count}: your move, with {total}.")
        return text.format(total=total_text(hand.total, hand.soft), number=number, count=count)
    if view.chips < view.rules.min_bet:
        text = _("You are out of chips. You can start again with {chips}.")
        if view.chips >= 1:
            text = _("The smallest bet is {least}. You can start again with {chips}.")
        return text.format(chips=amount(view.rules.chips), least=amount(view.rules.min_bet))
    if view.rules.banker and view.phase == "between":
        return _("Deal first, then bet.")
    if view.rules.banker and view.hands:
        total = total_text(view.hands[0].total, view.hands[0].soft)
        return _("With your down card you have {total}. Now bet.").format(total=total)
    return _("Place your bet.")


def describe(view: View, seating: Seating) -> list[Row]:
    """The reader's own hands come last, just before the question."""
    lines, own = [], len(view.seats) == 1 or view.seat in seating.here
    if not view.taking_bets:
        lines.append(_("Dealer shows {card}.").format(card=cards_text(view.dealer.cards)))
    for seat in range(1, len(view.seats) + 1):
        if not (own and seat == view.seat):
            lines += _other(view.of(seat), seating.name(seat))
    if own:
        alone = len(view.hands) == 1 and seating.here
        lines += _held(
            view, _("Your hand: {cards}, {total}.") if alone else _("Hand {number}: {cards}, {total}.")
        )
        lines.append(_("Chips {chips}").format(chips=amount(view.chips)))
    return [Row(line) for line in lines] + ([Row(awaited(view, seating))] if seating.here else [])


def _other(view: View, name: str) -> list[str]:
    if view.phase != "between" and view.seats[view.seat - 1].sat_out:
        return [_("{name} is not in this round.").format(name=name)]
    if view.phase == "betting" and view.hands:
        return [_("{name} has {chips} on the table.").format(name=name, chips=bets_text(view.last_bets))]
    return _held(view, _("{name}: {cards}, {total}."), name) or [
        _("{name} has {chips} chips.").format(name=name, chips=amount(view.chips))
    ]


def _held(view: View, text: str, name: str = "") -> list[str]:
    lines = []
    for number, hand in enumerate(() if view.taking_bets else view.hands, 1):
        total = total_text(hand.total, hand.soft)
        held = text.format(name=name, number=number, cards=cards_text(hand.cards), total=total)
        lines.append(_("{hand} ({fate})").format(hand=held, fate=fate_text(hand)) if hand.bet else held)
    return lines
