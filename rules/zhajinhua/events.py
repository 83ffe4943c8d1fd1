"""What happens at the table. Amounts are in chips."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.cards import Card, Pile
from rules.game import Event, Player
from rules.zhajinhua.accounts import Account
from rules.zhajinhua.house_rules import HIGHEST_RUNG, Rules
from rules.zhajinhua.purses import Chips, Gone, Purse, Seat
from rules.zhajinhua.tallies import Stored

# What settled a hand: all others folded, or a compare, an all-in or the showdown.
Ending = Literal["folds", "compare", "all-in", "showdown"]


class Opened(Event, frozen=True):
    """The table between two hands. `dealer` deals the next."""

    rules: Rules
    players: tuple[Player, ...]
    seed: str
    hand: Annotated[int, Meta(ge=0)]
    dealer: Seat
    chips: tuple[Chips, ...]
    tallies: tuple[Stored, ...]
    recent: tuple[Stored, ...]
    # At a practice table, the cards still to come first.
    first: Pile = ""
    # By seat, once a hand of the solved game for two has been played.
    accounts: tuple[Account, ...] = ()
    # By seat, unless everyone has bought once, shown nothing and is playing.
    purses: tuple[Purse, ...] = ()
    gone: tuple[Gone, ...] = ()
    # By seat, the last hand's cards that a person may still show.
    unshown: tuple[Pile, ...] = ()
    over: bool = False


class HandBegan(Event, frozen=True):
    hand: Annotated[int, Meta(ge=1)]
    dealer: Seat


class Anted(Event, frozen=True):
    """Each of these seats pays `chips`, and is dealt in."""

    seats: tuple[Seat, ...]
    chips: Chips


class Dealt(Event, frozen=True):
    """One card, face down. Nobody sees which."""

    seat: Seat
    card: Card | None = None


class LapBegan(Event, frozen=True):
    lap: Annotated[int, Meta(ge=1)]


class Looked(Event, frozen=True):
    """Everyone sees the look, and only the player sees the cards."""

    seat: Seat
    cards: Pile | None = None


class Called(Event, frozen=True):
    seat: Seat
    chips: Chips


class Raised(Event, frozen=True):
    """The stake is now `rung` antes, and the player has paid `chips`."""

    seat: Seat
    rung: Annotated[int, Meta(ge=2, le=HIGHEST_RUNG)]
    chips: Chips


class Folded(Event, frozen=True):
    seat: Seat


class Compared(Event, frozen=True):
    seat: Seat
    against: Seat
    chips: Chips
    loser: Seat


class WentAllIn(Event, frozen=True):
    """Either the player beat all of `against`, who are out, or the player alone is out."""

    seat: Seat
    against: tuple[Seat, ...]
    chips: Chips
    won: bool


class Showdown(Event, frozen=True):
    """The last lap is over, with these seats still in."""

    seats: tuple[Seat, ...]


class Shown(Event, frozen=True):
    """A hand is turned over, for the seats in `to` or, if that is empty, for everyone."""

    seat: Seat
    cards: Pile
    to: tuple[Seat, ...] = ()


class PotWon(Event, frozen=True):
    """The pot, or one winner's share of it."""

    seat: Seat
    chips: Chips


class BonusPaid(Event, frozen=True):
    seat: Seat
    to: Seat
    chips: Chips
    kind: Literal["trips", "straight-flush"]


class HandEnded(Event, frozen=True):
    """The first of `winners` deals next. `net` is by seat, and `blind` are those who never looked."""

    ending: Ending
    winners: tuple[Seat, ...]
    net: tuple[int, ...]
    blind: tuple[Seat, ...]


class WentOut(Event, frozen=True):
    """The player cannot ante, and is dealt no more hands without a rebuy."""

    seat: Seat


class BoughtIn(Event, frozen=True):
    seat: Seat
    chips: Chips


class SatOut(Event, frozen=True):
    seat: Seat


class SatIn(Event, frozen=True):
    seat: Seat


class Left(Event, frozen=True):
    seat: Seat
    player: Player
    chips: Chips


class Joined(Event, frozen=True):
    """`chips` are bought now. Someone who was here before also has those that they left with."""

    seat: Seat
    player: Player
    chips: Chips


class ChairAdded(Event, frozen=True):
    seat: Seat


class Renamed(Event, frozen=True):
    seat: Seat
    name: str


class GameEnded(Event, frozen=True):
    """`left` are the seats that could still ante."""

    left: tuple[Seat, ...]


#: What changes the company, between hands.
SeatEvent = BoughtIn | SatOut | SatIn | Left | Joined | ChairAdded | Renamed
#: All that can follow the opening.
AnyEvent = (
    HandBegan
    | Anted
    | Dealt
    | LapBegan
    | Looked
    | Called
    | Raised
    | Folded
    | Compared
    | WentAllIn
    | Showdown
    | Shown
    | PotWon
    | BonusPaid
    | HandEnded
    | WentOut
    | GameEnded
    | SeatEvent
)
