"""What a player may know: everything but the hole card and the order of the shoe."""

from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from rules.blackjack import events as e
from rules.blackjack.hands import POINTS, Hand, count
from rules.blackjack.house_rules import Rules
from rules.blackjack.legal import to_move
from rules.blackjack.place import Place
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
    """The chips, the bets, the hands and the insurance are those of `seat`. Everyone's are in `seats`."""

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
    # Whether the cards ran out, so that the round could not be finished.
    called_off: bool = False
    seat: Seat = 1
    # The seat whose hand is being played or insured.
    turn: Seat = 1
    seats: tuple[Place, ...] = ()

    def of(self, seat: Seat) -> "View":
        """The same table, as another seat sees it."""
        place = self.seats[seat - 1]
        return replace(
            self,
            seat=seat,
            chips=place.chips,
            last_bet=place.last_bets[0] if place.last_bets else 0,
            hands=place.hands,
            active=place.active,
            insurance=place.insurance,
            insurance_net=place.insurance_net,
        )

    @property
    def taking_bets(self) -> bool:
        """Whether no hand is in play: the last round is over, or the next awaits its bets."""
        return self.phase in ("between", "betting")

    @property
    def is_due(self) -> bool:
        """Whether `seat` has a bet to place, or a hand to play or insure."""
        if self.phase == "betting":
            return self.seats[self.seat - 1].undecided
        return self.phase == "between" or self.turn == self.seat

    @property
    def last_bets(self) -> tuple[int, ...]:
        """One for each spot."""
        return self.seats[self.seat - 1].last_bets if self.seats else ()

    @property
    def face_up(self) -> Cards:
        """Everyone's."""
        others = (
            hand for seat, place in enumerate(self.seats, 1) if seat != self.seat for hand in place.hands
        )
        return (*(card for hand in (*self.hands, *others) for card in hand.cards), *self.dealer.cards)

    @property
    def net(self) -> Decimal:
        """What this round has won or lost so far."""
        return sum((hand.net for hand in self.hands), self.insurance_net or Decimal(0))


def view(s: State, seat: Seat | None) -> View:
    """No seat has a secret. So with none, it is the view of the person to move, or else of the first."""
    seat = seat or (*s.people_among(to_move(s)), *s.people_among(range(1, len(s.seats) + 1)), 1)[0]
    place = s.seats[seat - 1]
    return View(
        rules=s.rules,
        round=s.number,
        phase=s.phase,
        chips=place.chips,
        last_bet=place.last_bets[0] if place.last_bets else 0,
        hands=place.hands,
        active=place.active,
        dealer=Dealer(s.dealer, *count(s.dealer), hole=s.hole is not None, peeked=s.peeked),
        insurance=place.insurance,
        insurance_net=place.insurance_net,
        discards=s.discards,
        shoe=len(s.shoe),
        shuffle_due=s.shuffle_due,
        hole_points=POINTS[s.hole] if s.hole and s.hole_known else None,
        called_off=s.called_off,
        seat=seat,
        turn=s.turn,
        seats=s.seats,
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
