"""What the player may ask for."""

from rules.moves import Move


class Bet(Move, frozen=True):
    """Stakes chips, and deals, except at `banker`, where the cards are already out."""

    chips: int


class Deal(Move, frozen=True):
    """Starts a round at `banker`."""


class Hit(Move, frozen=True): ...


class Stand(Move, frozen=True): ...


class Double(Move, frozen=True): ...


class Split(Move, frozen=True): ...


class Surrender(Move, frozen=True): ...


class Insure(Move, frozen=True): ...


class Decline(Move, frozen=True):
    """Turns insurance down."""


class Restart(Move, frozen=True):
    """Takes the opening chips again, when less than one is left."""


MOVES = (Bet, Deal, Hit, Stand, Double, Split, Surrender, Insure, Decline, Restart)
