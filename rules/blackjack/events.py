"""What happens at the table.

`hand` is an index into a seat's hands, from the left. Fields for further seats and spots have defaults, and a
default is not stored, so one player's save names no seat.
"""

from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct

from rules.blackjack.hands import Outcome
from rules.blackjack.house_rules import MOST_SEATS, MOST_SPOTS, Rules
from rules.cards import Card, Pile
from rules.game import Event, Player

Index = Annotated[int, Meta(ge=0, lt=4 * MOST_SPOTS)]
Seat = Annotated[int, Meta(ge=1, le=MOST_SEATS)]
Stake = Annotated[int, Meta(ge=1)]


class Purse(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a seat keeps from round to round."""

    chips: Decimal
    bought: Decimal
    won: Decimal
    last_bets: tuple[Stake, ...] = ()


class Opened(Event, frozen=True):
    """The table between two rounds. The chips and the last bet are the first seat's."""

    rules: Rules
    players: tuple[Player, ...]
    seed: str
    round: Annotated[int, Meta(ge=0)]
    chips: Decimal
    # All chips ever brought to the table, and all won or lost there. Together they must give `chips`.
    bought: Decimal
    won: Decimal
    last_bet: Annotated[int, Meta(ge=0)]
    shoe: Pile
    discards: Pile = ""
    # At a practice table, the cards still to come first, through any shuffle.
    first: Pile = ""
    # The first seat's last bets on its further spots, and the other seats.
    more_bets: tuple[Stake, ...] = ()
    others: tuple[Purse, ...] = ()


class RoundBegan(Event, frozen=True):
    """The last round's cards go to the discards."""

    round: int


class Shuffled(Event, frozen=True):
    """The discards are back in the shoe, which now lies in this order."""

    shoe: Pile


class BetPlaced(Event, frozen=True):
    chips: Stake
    seat: Seat = 1
    # On the second and third spots.
    more: tuple[Stake, ...] = ()

    @property
    def stakes(self) -> tuple[int, ...]:
        return (self.chips, *self.more)


class SatOut(Event, frozen=True):
    seat: Seat


class PlayerDrew(Event, frozen=True):
    hand: Index
    card: Card
    seat: Seat = 1


class DealerDrew(Event, frozen=True):
    card: Card


class HoleDealt(Event, frozen=True):
    """The dealer takes a card face down. Nobody sees which."""

    card: Card | None = None


class InsuranceOffered(Event, frozen=True):
    hand: Index = 0
    seat: Seat = 1


class InsuranceAnswered(Event, frozen=True):
    """A stake of 0 declines."""

    stake: Decimal
    hand: Index = 0
    seat: Seat = 1


class Peeked(Event, frozen=True):
    """The dealer looked at the hole card, and has no natural."""


class TurnCame(Event, frozen=True):
    """This hand is the one to play."""

    hand: Index
    seat: Seat = 1


class Stood(Event, frozen=True):
    hand: Index
    seat: Seat = 1


class Doubled(Event, frozen=True):
    hand: Index
    seat: Seat = 1


class PairSplit(Event, frozen=True):
    hand: Index
    seat: Seat = 1


class HoleShown(Event, frozen=True):
    card: Card


class InsuranceSettled(Event, frozen=True):
    """For all of a seat's spots together."""

    net: Decimal
    seat: Seat = 1


class HandSettled(Event, frozen=True):
    hand: Index
    outcome: Outcome
    net: Decimal
    seat: Seat = 1


class CardsRanOut(Event, frozen=True):
    """Every card is on the table. The round cannot go on, so what is still at stake goes back."""


class RoundEnded(Event, frozen=True):
    """`net` is what all the seats won together."""

    net: Decimal


class Restarted(Event, frozen=True):
    """A player starts over with the opening chips."""

    chips: int
    seat: Seat = 1


class Renamed(Event, frozen=True):
    seat: Seat
    name: str


class SatDown(Event, frozen=True):
    """A newcomer takes a seat over. The last one's cards go to the discards."""

    seat: Seat
    player: Player
    chips: int


#: All that can follow the opening.
AnyEvent = (
    RoundBegan
    | Shuffled
    | BetPlaced
    | SatOut
    | PlayerDrew
    | DealerDrew
    | HoleDealt
    | InsuranceOffered
    | InsuranceAnswered
    | Peeked
    | TurnCame
    | Stood
    | Doubled
    | PairSplit
    | HoleShown
    | InsuranceSettled
    | HandSettled
    | CardsRanOut
    | RoundEnded
    | Restarted
    | Renamed
    | SatDown
)
