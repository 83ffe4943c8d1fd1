"""What a player may ask for."""

from rules.moves import Move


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


MOVES = (Deal, Look, Call, Raise, Compare, Fold, AllIn)
