"""A place at the table, as everyone sees it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rules.cards import Cards
from rules.game import Seat

# `waiting` is for the next deal; `beaten` lost a compare, an all-in or the showdown; `out` cannot ante.
Status = Literal["waiting", "blind", "seen", "folded", "beaten", "out", "resting", "empty"]
Verb = Literal["look", "call", "raise", "compare", "fold", "all-in"]


class Act(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """One move, in the lap and at the stake (in antes) that the player faced."""

    move: Verb
    lap: int
    rung: int
    chips: int = 0
    raised_to: int | None = None
    against: Seat | None = None
    # Whether someone else had looked and was still in.
    pressed: bool = False


class Place(Struct, frozen=True):
    seat: Seat
    chips: int
    status: Status
    # The rest is about the hand in play, or the last one. `cards` is filled in only in a view, and only for
    # those who may know them; `held` is how many have been dealt here.
    cards: Cards | None = None
    held: int = 0
    looked: bool = False
    moves: tuple[Act, ...] = ()
    # Who won the compare that put this hand out.
    beaten_by: Seat | None = None
    # Paid into the pot, taken from it, and the bonus collected or, below zero, paid.
    paid: int = 0
    won: int = 0
    bonus: int = 0

    @property
    def live(self) -> bool:
        return self.status in ("blind", "seen")

    @property
    def last(self) -> Act | None:
        return self.moves[-1] if self.moves else None

    @property
    def net(self) -> int:
        return self.won + self.bonus - self.paid


def after(seat: Seat, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """`seats` in the order of play, starting with the first after `seat`.

    >>> after(3, (1, 3, 4))
    (4, 1, 3)
    """
    return tuple(sorted(seats, key=lambda other: (other <= seat, other)))
