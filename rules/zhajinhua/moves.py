"""What a player may ask for."""

from typing import ClassVar

from rules.moves import Move, Words


class Deal(Move, frozen=True): ...


class Look(Move, frozen=True): ...


class Call(Move, frozen=True): ...


class Raise(Move, frozen=True):
    """Lifts the stake to this many antes, and pays it."""

    rung: int


class Compare(Move, frozen=True):
    seat: int


class Fold(Move, frozen=True): ...


class AllIn(Move, frozen=True):
    """Pays what is left, and compares with every live hand."""


# Between hands. With no seat, a move is about the one who makes it.


class Show(Move, frozen=True):
    """Turns one's last hand over for everyone."""


class Rebuy(Move, frozen=True): ...


class SitIn(Move, frozen=True):
    seat: int | None = None


class _Housekeeping(Move, frozen=True):
    housekeeping: ClassVar[bool] = True


class SitOut(_Housekeeping, frozen=True):
    seat: int | None = None


class Leave(_Housekeeping, frozen=True):
    seat: int | None = None


class Join(_Housekeeping, frozen=True):
    """Seats one more person, in the first empty chair or a new one. `3:Mei` names the chair."""

    name: Words


class Add(_Housekeeping, frozen=True):
    """Seats one more bot."""

    kind: str
    seat: int | None = None


class AddChair(_Housekeeping, frozen=True):
    """Sets an empty chair at the table, which in a room the invitation then fills."""


class Rename(_Housekeeping, frozen=True):
    name: Words


class End(_Housekeeping, frozen=True):
    """Ends the game."""


IN_A_HAND = (Look, Call, Raise, Compare, Fold, AllIn)
MOVES = (Deal, *IN_A_HAND, Show, Rebuy, SitOut, SitIn, Leave, Join, AddChair, Add, Rename, End)
