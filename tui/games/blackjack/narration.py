"""Blackjack in sentences."""

from collections.abc import Sequence
from decimal import Decimal
from math import floor
from typing import assert_never

from rules.blackjack import events as e
from rules.blackjack import moves as m
from rules.blackjack.game import GAME
from rules.blackjack.hands import Hand, Outcome, is_natural
from rules.blackjack.view import View
from rules.game import Seat
from rules.moves import Move
from tui.games.blackjack import _, pgettext
from tui.text.layout import Row, result_row, round_title, tone_of
from tui.text.notation import amount, card_text, cards_text
from tui.text.seating import Seating


def move_name(kind: type[Move]) -> str:
    names: dict[type[Move], str] = {
        m.Bet: _("Bet"),
        m.SitOut: _("Sit out"),
        m.Rename: _("Rename"),
        m.Reseat: _("Change player"),
        m.Deal: _("Deal"),
        m.Hit: _("Hit"),
        m.Stand: _("Stand"),
        m.Double: _("Double"),
        m.Split: _("Split"),
        m.Surrender: _("Surrender"),
        m.Insure: _("Insure"),
        m.Decline: _("No insurance"),
        m.Restart: _("Start again"),
    }
    return names[kind]


def verb_name(verb: str) -> str:
    return move_name(next(kind for kind in GAME.moves if kind.verb == verb))


def outcome_name(outcome: Outcome) -> str:
    return {
        "natural": pgettext("outcome", "Blackjack"),
        "win": pgettext("outcome", "Win"),
        "push": pgettext("outcome", "Push"),
        "lose": pgettext("outcome", "Lose"),
        "bust": pgettext("outcome", "Bust"),
        "surrender": pgettext("outcome", "Gave up"),
    }[outcome]


def fate_text(hand: Hand) -> str:
    """A hand's stake, or what became of it."""
    if hand.outcome is None:
        return _("bet {chips}").format(chips=amount(hand.bet))
    name = outcome_name(hand.outcome)
    return f"{name} {amount(hand.net, signed=True)}" if hand.net else name


def total_text(total: int, soft: bool) -> str:
    """Nobody calls a lone ace soft, or a 21."""
    return _("soft {total}").format(total=total) if soft and 11 < total < 21 else str(total)


def count_text(count: float) -> str:
    """Rounded down to a tenth, so that it rounds down to the count by which bets and plays go.

    >>> [count_text(count) for count in (3, 0, 4.95, 2.3, 0.04, -0.04, -1.0, -1.02)]
    ['+3', '0', '+4.9', '+2.3', '0', '-0.1', '-1.0', '-1.1']
    """
    shown = count if isinstance(count, int) else floor(round(count * 10, 6)) / 10
    return f"{shown:+}" if shown else "0"


def bets_text(stakes: Sequence[int]) -> str:
    return " + ".join(map(amount, stakes))


def speaker(seating: Seating, seat: Seat) -> Seating:
    """For sentences about one seat. They say "you" only where nobody else shares the screen."""
    own = seating.here == (seat,) and seating.players[seat - 1].human  # A guest may be waiting for the seat.
    return seating._replace(names=(seating.name(seat),), here=(seat,) if own else ())


def result_text(net: Decimal, seating: Seating) -> str:
    if not net:
        return seating.say(_("You break even."), _("{name} breaks even."))
    if net > 0:
        return seating.say(_("You win {chips}."), _("{name} wins {chips}."), chips=amount(net))
    return seating.say(_("You lose {chips}."), _("{name} loses {chips}."), chips=amount(-net))


def reason_text(view: View, hand: Hand, seating: Seating) -> str:
    """Why a settled hand ended as it did."""
    totals = {"yours": hand.total, "dealer": view.dealer.total}
    if hand.outcome == "surrender":
        return seating.say(_("You surrender."), _("{name} surrenders."))
    if hand.outcome == "bust":
        return seating.say(_("You bust with {yours}."), _("{name} busts with {yours}."), **totals)
    if hand.outcome == "natural":
        return _("Blackjack!")
    if view.called_off:
        return _("The round is called off.")
    if view.rules.casino and is_natural(view.dealer.cards):
        return _("Both have blackjack.") if hand.outcome == "push" else _("The dealer has blackjack.")
    if view.dealer.total > 21:
        return _("The dealer busts with {dealer}.").format(**totals)
    if hand.total == view.dealer.total:
        tie = _("Both have {yours}.") if hand.outcome == "push" else _("The dealer stops at five cards.")
        return tie.format(**totals)
    if hand.outcome == "win":
        return seating.say(_("Your {yours} beats {dealer}."), _("{name}'s {yours} beats {dealer}."), **totals)
    return _("The dealer's {dealer} beats {yours}.").format(**totals)


def dealer_text(view: View) -> str:
    """How a round ended, for someone who had no hand in it, or was one of several at the screen."""
    dealer = view.dealer
    if not dealer.cards:
        return _("Nobody played this round.")
    if view.called_off:
        return _("The round is called off.")
    if view.rules.casino and is_natural(dealer.cards):
        return _("The dealer has blackjack.")
    text = _("The dealer busts with {dealer}.") if dealer.total > 21 else _("The dealer has {dealer}.")
    return text.format(dealer=dealer.total)


def narrate(event: e.AnyEvent, view: View, seating: Seating) -> list[Row]:
    if isinstance(event, e.RoundEnded):
        return _results(view, seating)
    seat = getattr(event, "seat", view.seat)
    view, seating = view.of(seat), speaker(seating, seat)
    match event:
        case e.RoundBegan(round=number):
            return [round_title(_("Round {number}").format(number=amount(number)))]
        case e.HandSettled(hand=i, net=net) if len(view.hands) > 1:
            words = _("Hand {number}: {fate}"), _("{name}, hand {number}: {fate}")
            return [Row(seating.say(*words, number=i + 1, fate=fate_text(view.hands[i])), tone_of(net))]
        case e.HandSettled(outcome=outcome) if len(view.seats) > 1 and not seating.here:
            # How the others fared against the dealer is said once, with the results.
            if outcome not in ("bust", "surrender"):
                return []
        case e.HoleShown() if view.rules.banker:
            down = seating.say(
                _("You turn {card}."), _("{name} turns {card}."), card=card_text(view.hands[0].cards[0])
            )
            return [Row(down), Row(_sentence(event, view, seating))]
    text = _sentence(event, view, seating)
    return [Row(text)] if text else []


def _results(view: View, seating: Seating) -> list[Row]:
    """The reader's own comes last, where a short log still shows it."""
    seats = [seat for seat, place in enumerate(view.seats, 1) if place.hands]
    rows = []
    for seat in sorted(seats, key=lambda seat: seat in seating.here):
        net, is_person = view.seats[seat - 1].net, seating.players[seat - 1].human
        text = result_text(net, speaker(seating, seat))
        rows.append(result_row(text, tone_of(net)) if is_person else Row(text))
    return rows or [result_row(dealer_text(view))]


def _sentence(event: e.AnyEvent, view: View, seating: Seating) -> str:
    """The view and the seating are those of the event's own seat."""
    dealer = view.dealer
    match event:
        case e.Shuffled():
            return _("The discards are shuffled.") if view.face_up else _("The cards are shuffled.")
        case e.BetPlaced(stakes=stakes):
            return seating.say(_("You bet {chips}."), _("{name} bets {chips}."), chips=bets_text(stakes))
        case e.PlayerDrew(hand=i, card=card):
            hand = view.hands[i]
            total = total_text(hand.total, hand.soft)
            if hand.split or len(hand.cards) > 2:
                return seating.say(
                    _("You draw {card}: {total}."),
                    _("{name} draws {card}: {total}."),
                    card=card_text(card),
                    total=total,
                )
            if view.rules.banker and hand.cards[1:]:
                return seating.say(
                    _("You have {card} and one down: {total}."),
                    _("{name} has {card} and one down: {total}."),
                    card=card_text(card),
                    total=total,
                )
            if hand.cards[1:]:
                return seating.say(
                    _("You have {cards}."), _("{name} has {cards}."), cards=cards_text(hand.cards)
                )
            return ""
        case e.DealerDrew(card=card) | e.HoleShown(card=card):
            if len(dealer.cards) == 1:
                return _("Dealer shows {card}.").format(card=card_text(card))
            drew = isinstance(event, e.DealerDrew)
            text = _("Dealer draws {card}: {total}.") if drew else _("Dealer turns {card}: {total}.")
            return text.format(card=card_text(card), total=total_text(dealer.total, dealer.soft))
        case e.InsuranceAnswered(stake=stake):
            if stake:
                return seating.say(
                    _("You insure for {chips}."), _("{name} insures for {chips}."), chips=amount(stake)
                )
            return seating.say(_("You decline insurance."), _("{name} declines insurance."))
        case e.InsuranceSettled(net=net):
            return _insurance_text(net, seating) if net else ""
        case e.Peeked():
            return _("No dealer blackjack.")
        case e.TurnCame(hand=i) if len(view.hands) > 1:
            return seating.say(_("Now hand {number}."), _("Now {name}'s hand {number}."), number=i + 1)
        case e.Stood(hand=i):
            return seating.say(
                _("You stand on {total}."), _("{name} stands on {total}."), total=view.hands[i].total
            )
        case e.Doubled(hand=i):
            return seating.say(
                _("You double to {chips}."), _("{name} doubles to {chips}."), chips=amount(view.hands[i].bet)
            )
        case e.PairSplit():
            return seating.say(_("You split."), _("{name} splits."))
        case e.HandSettled(hand=i):
            return reason_text(view, view.hands[i], seating)
        case e.Restarted(chips=chips):
            return seating.say(
                _("You start again with {chips}."),
                _("{name} starts again with {chips}."),
                chips=amount(chips),
            )
        case e.SatOut():
            return seating.say(_("You sit out."), _("{name} sits out."))
        case e.SatDown(seat=seat, chips=chips):
            return _("Seat {seat} has a new player, with {chips}.").format(seat=seat, chips=amount(chips))
        case e.CardsRanOut():
            return _("Every card is out, so the round is called off.")
        case (
            e.RoundBegan()
            | e.HoleDealt()
            | e.InsuranceOffered()
            | e.TurnCame()
            | e.RoundEnded()
            | e.Renamed()
        ):
            return ""
        case _:
            assert_never(event)


def _insurance_text(net: Decimal, seating: Seating) -> str:
    if net > 0:
        return seating.say(
            _("Insurance pays {chips}."), _("{name}'s insurance pays {chips}."), chips=amount(net)
        )
    return seating.say(
        _("Insurance loses {chips}."), _("{name}'s insurance loses {chips}."), chips=amount(-net)
    )
