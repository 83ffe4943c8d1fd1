"""One seat's place at the table. All of it lies open, so views hold it as it is."""

from decimal import Decimal

from msgspec import Struct

from rules.blackjack.hands import Hand

ZERO = Decimal(0)


class Place(Struct, frozen=True):
    # In front of the player: stakes on the table are not counted.
    chips: Decimal
    # All chips ever brought to the table, and all won or lost there.
    bought: Decimal
    won: Decimal
    # One for each spot, in the last round that this seat played.
    last_bets: tuple[int, ...] = ()
    # The rest is of the round in play, or of the last, which stays on the table until the next begins.
    # The hands of all the seat's spots, from the left; and the one that it is playing or insuring.
    hands: tuple[Hand, ...] = ()
    active: int = 0
    insurance: Decimal = ZERO
    insurance_net: Decimal | None = None
    sat_out: bool = False

    @classmethod
    def fresh(cls, chips: int) -> "Place":
        return cls(Decimal(chips), Decimal(chips), ZERO)

    @property
    def undecided(self) -> bool:
        """While bets are being placed: whether this seat has yet to bet or sit out."""
        return not (self.hands or self.sat_out)

    @property
    def net(self) -> Decimal:
        """What this round has won or lost so far."""
        return sum((hand.net for hand in self.hands), self.insurance_net or ZERO)

    def hands_on(self, spot: int) -> int:
        """How many hands a spot has been split into."""
        return 1 if len(self.hands) == len(self.last_bets) else sum(hand.spot == spot for hand in self.hands)
