"""What happens in a duel. Pairs have the host first, but for `score`, which goes by seat."""

from typing import Annotated

from msgspec import Meta

from rules.duel.cards import Card
from rules.duel.house_rules import Rules
from rules.duel.rounds import Round, Winner
from rules.game import Event, Player

Count = Annotated[int, Meta(ge=0)]
Seat = Annotated[int, Meta(ge=1, le=2)]


class Opened(Event, frozen=True):
    """The table before the first match, or after the match of this number, whose rounds stay in view."""

    rules: Rules
    players: tuple[Player, ...]
    seed: str
    match: Count = 0
    # Matches won by seats 1 and 2, and those drawn.
    score: tuple[Count, Count] = (0, 0)
    draws: Count = 0
    rounds: tuple[Round, ...] = ()


class MatchBegan(Event, frozen=True):
    """A rematch: both take all their cards back. The first match needs no event to begin."""

    match: Count
    host: Seat


class CardPlayed(Event, frozen=True):
    """A card goes face down. Only its owner sees which."""

    seat: Seat
    card: Card | None = None


class CardsShown(Event, frozen=True):
    """Both cards are turned over together."""

    host: Card
    guest: Card


class RoundSettled(Event, frozen=True):
    winner: Winner
    sums: tuple[int, int]
    low_wins: bool


class RoundBegan(Event, frozen=True):
    """The settled round makes way for the second or the third."""

    round: Annotated[int, Meta(ge=2, le=3)]


class MatchEnded(Event, frozen=True):
    winner: Winner


#: All that can follow the opening.
AnyEvent = MatchBegan | CardPlayed | CardsShown | RoundSettled | RoundBegan | MatchEnded
