"""What happens at the table. `hand` is an index into the player's hands, from the left."""

from decimal import Decimal
from typing import Annotated

from msgspec import Meta

from rules.blackjack.hands import Outcome
from rules.blackjack.house_rules import Rules
from rules.cards import Card, Pile
from rules.game import Event, Player

Index = Annotated[int, Meta(ge=0, le=3)]


class Opened(Event, frozen=True):
    """The table between two rounds."""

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


class RoundBegan(Event, frozen=True):
    """The last round's cards go to the discards."""

    round: int


class Shuffled(Event, frozen=True):
    """The discards are back in the shoe, which now lies in this order."""

    shoe: Pile


class BetPlaced(Event, frozen=True):
    chips: Annotated[int, Meta(ge=1)]


class PlayerDrew(Event, frozen=True):
    hand: Index
    card: Card


class DealerDrew(Event, frozen=True):
    card: Card


class HoleDealt(Event, frozen=True):
    """The dealer takes a card face down. Nobody sees which."""

    card: Card | None = None


class InsuranceOffered(Event, frozen=True): ...


class InsuranceAnswered(Event, frozen=True):
    """A stake of 0 declines."""

    stake: Decimal


class Peeked(Event, frozen=True):
    """The dealer looked at the hole card, and has no natural."""


class TurnCame(Event, frozen=True):
    """This hand is the one to play."""

    hand: Index


class Stood(Event, frozen=True):
    hand: Index


class Doubled(Event, frozen=True):
    hand: Index


class PairSplit(Event, frozen=True):
    hand: Index


class HoleShown(Event, frozen=True):
    card: Card


class InsuranceSettled(Event, frozen=True):
    net: Decimal


class HandSettled(Event, frozen=True):
    hand: Index
    outcome: Outcome
    net: Decimal


class RoundEnded(Event, frozen=True):
    net: Decimal


class Restarted(Event, frozen=True):
    """The player starts over with the opening chips."""

    chips: int


#: All that can follow the opening.
AnyEvent = (
    RoundBegan
    | Shuffled
    | BetPlaced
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
    | RoundEnded
    | Restarted
)
