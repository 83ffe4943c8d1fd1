"""What the player may know: everything but the hole card and the order of the shoe."""

from decimal import Decimal

from msgspec import Struct

from rules.blackjack import events as e
from rules.blackjack.hands import POINTS, Hand, count
from rules.blackjack.house_rules import Rules
from rules.blackjack.state import Phase, State
from rules.cards import Cards
from rules.game import Event, Seat


class Dealer(Struct, frozen=True):
    """The dealer's face-up cards, and whether one more lies face down."""

    cards: Cards
    total: int
    soft: bool
    hole: bool
    peeked: bool


class View(Struct, frozen=True):
    rules: Rules
    round: int
    phase: Phase
    chips: Decimal
    last_bet: int
    hands: tuple[Hand, ...]
    active: int
    dealer: Dealer
    insurance: Decimal
    insurance_net: Decimal | None
    # The cards seen in earlier rounds since the last shuffle, and how many are still in the shoe.
    discards: Cards
    shoe: int
    shuffle_due: bool
    # What the hole card counts, if every other card had been seen when the discards were shuffled.
    hole_points: int | None = None

    @property
    def face_up(self) -> Cards:
        return (*(card for hand in self.hands for card in hand.cards), *self.dealer.cards)

    @property
    def net(self) -> Decimal:
        """What this round has won or lost so far."""
        return sum((hand.net for hand in self.hands), self.insurance_net or Decimal(0))


def view(s: State, seat: Seat | None) -> View:
    return View(
        rules=s.rules,
        round=s.number,
        phase=s.phase,
        chips=s.chips,
        last_bet=s.last_bet,
        hands=s.hands,
        active=s.active,
        dealer=Dealer(s.dealer, *count(s.dealer), hole=s.hole is not None, peeked=s.peeked),
        insurance=s.insurance,
        insurance_net=s.insurance_net,
        discards=s.discards,
        shoe=len(s.shoe),
        shuffle_due=s.shuffle_due,
        hole_points=POINTS[s.hole] if s.hole and s.hole_known else None,
    )


def redact(event: Event, seat: Seat | None) -> Event | None:
    match event:
        case e.Opened():
            return None
        case e.Shuffled():
            return e.Shuffled(shoe="")
        case e.HoleDealt():
            return e.HoleDealt()
    return event
