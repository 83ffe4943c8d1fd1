"""What must hold of a table after every move."""

from collections import Counter
from decimal import Decimal

from rules.blackjack.house_rules import MOST_SPOTS
from rules.blackjack.place import ZERO, Place
from rules.blackjack.state import State
from rules.cards import DECK
from rules.game import Fault

# Far within the digits that Decimal adds exactly.
MOST_AMOUNT = 10**15


def check(s: State) -> Fault | None:
    cards = Counter((*s.shoe, *s.discards, *s.face_up, *filter(None, [s.hole])))
    if cards != dict.fromkeys(DECK, s.rules.decks) or (s.first and Counter(s.first) - cards):
        return "cards"
    if len(s.seats) != len(s.players) or not all(map(_adds_up, s.seats)):
        return "chips"
    return None if _is_laid_out(s) and _is_at_rest(s) else "position"


def _at_stake(place: Place) -> Decimal:
    insured = place.insurance if place.insurance_net is None else ZERO
    return insured + sum(hand.bet for hand in place.hands if hand.outcome is None)


def _adds_up(place: Place) -> bool:
    if not all(map(_is_an_amount, (place.chips, place.bought, place.won))) or place.chips < 0:
        return False
    return place.chips + _at_stake(place) == place.bought + place.won


def _is_an_amount(chips: Decimal) -> bool:
    """Whole tenths, plainly written."""
    return chips.as_tuple().exponent in (0, -1) and chips.copy_abs() < MOST_AMOUNT


def _is_laid_out(s: State) -> bool:
    """Whether the limits leave a bet, and no seat has more spots, or a spot more hands, than it may."""
    if s.rules.clash() or (s.rules.banker and len(s.seats) > 1):
        return False
    return all(
        len(place.last_bets) <= MOST_SPOTS
        and max(Counter(hand.spot for hand in place.hands).values(), default=0) <= s.rules.split_hands
        for place in s.seats
    )


def _is_at_rest(s: State) -> bool:
    """Whether a move could have ended here, so that another is due."""
    if s.phase == "between":
        return s.hole is None and not any(map(_at_stake, s.seats))
    if s.phase == "betting":
        return s.hole is None and not s.face_up and any(place.undecided for place in s.seats)
    place = s.at(s.turn)
    if place.active >= len(place.hands) or len(s.dealer) != 1 or (s.hole is not None) != s.rules.peek:
        return False
    hand = place.hands[place.active]
    if s.phase == "playing":
        return len(hand.cards) >= 2 and hand.bet > 0 and hand.total < 21 and hand.outcome is None
    if s.phase == "insurance":
        return len(hand.cards) == 2 and hand.bet > 0 and s.rules.casino
    # Only at `banker` does a move end with the cards dealt and the bet still to come.
    return len(hand.cards) == 2 and hand.bet == 0 and s.rules.banker
