"""Blackjack in sentences."""

from decimal import Decimal
from typing import assert_never

from rules.blackjack import events as e
from rules.blackjack import moves as m
from rules.blackjack.hands import Hand, Outcome, is_natural
from rules.blackjack.view import View
from rules.moves import Move
from tui.games.blackjack import _, pgettext
from tui.text.layout import Row, result_row, round_title, tone_of
from tui.text.notation import amount, card_text, cards_text
from tui.text.seating import Seating


def move_name(kind: type[Move]) -> str:
    names: dict[type[Move], str] = {
        m.Bet: _("Bet"),
        m.SitOut: _("Sit out"),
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


def narrate(event: e.AnyEvent, view: View, seating: Seating) -> list[Row]:
    match event:
        case e.RoundBegan(round=number):
            return [round_title(_("Round {number}").format(number=amount(number)))]
        case e.HandSettled(hand=i, net=net) if len(view.hands) > 1:
            text = _("Hand {number}: {fate}").format(number=i + 1, fate=fate_text(view.hands[i]))
            return [Row(text, tone_of(net))]
        case e.HoleShown() if view.rules.banker:
            down = seating.say(
                _("You turn {card}."), _("{name} turns {card}."), card=card_text(view.hands[0].cards[0])
            )
            return [Row(down), Row(_sentence(event, view, seating))]
        case e.RoundEnded(net=net):
            return [result_row(result_text(net, seating), tone_of(net))]
    text = _sentence(event, view, seating)
    return [Row(text)] if text else []


def _sentence(event: e.AnyEvent, view: View, seating: Seating) -> str:
    dealer = view.dealer
    match event:
        case e.Shuffled():
            return _("The discards are shuffled.") if view.face_up else _("The cards are shuffled.")
        case e.BetPlaced(chips=chips):
            return seating.say(_("You bet {chips}."), _("{name} bets {chips}."), chips=amount(chips))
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
            text = _("Insurance pays {chips}.") if net > 0 else _("Insurance loses {chips}.")
            return text.format(chips=amount(abs(net)))
        case e.Peeked():
            return _("No dealer blackjack.")
        case e.TurnCame(hand=i) if len(view.hands) > 1:
            return _("Now hand {number}.").format(number=i + 1)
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
        case e.SatOut(seat=seat):
            return _("{name} sits out.").format(name=seating.name(seat))
        case e.CardsRanOut():
            return _("Every card is out, so the round is called off.")
        case e.RoundBegan() | e.HoleDealt() | e.InsuranceOffered() | e.TurnCame() | e.RoundEnded():
            return ""
        case _:
            assert_never(event)


def awaited(view: View) -> str:
    """What the table is waiting for."""
    if view.phase == "insurance":
        stake = amount(Decimal(view.hands[0].bet) / 2)
        return _("Insurance costs {chips}, and pays 2:1 if the dealer has blackjack.").format(chips=stake)
    if view.phase == "playing":
        hand = view.hands[view.active]
        text = _("Your move, with {total}.")
        if len(view.hands) > 1:
            text = _("Hand {number} of {count}: your move, with {total}.")
        return text.format(
            total=total_text(hand.total, hand.soft), number=view.active + 1, count=len(view.hands)
        )
    if view.chips < 1:
        return _("You are out of chips. You can start again with {chips}.").format(
            chips=amount(view.rules.chips)
        )
    if view.rules.banker and view.phase == "between":
        return _("Deal first, then bet.")
    if view.rules.banker and view.hands:
        total = total_text(view.hands[0].total, view.hands[0].soft)
        return _("With your down card you have {total}. Now bet.").format(total=total)
    return _("Place your bet.")


def describe(view: View, seating: Seating) -> list[Row]:
    lines = []
    if view.phase != "between":
        lines.append(_("Dealer shows {card}.").format(card=cards_text(view.dealer.cards)))
        alone = len(view.hands) == 1 and seating.here
        text = _("Your hand: {cards}, {total}.") if alone else _("Hand {number}: {cards}, {total}.")
        for number, hand in enumerate(view.hands, 1):
            total = total_text(hand.total, hand.soft)
            held = text.format(number=number, cards=cards_text(hand.cards), total=total)
            lines.append(_("{hand} ({fate})").format(hand=held, fate=fate_text(hand)) if hand.bet else held)
    lines.append(_("Chips {chips}").format(chips=amount(view.chips)))
    return [Row(line) for line in lines] + ([Row(awaited(view))] if seating.here else [])
