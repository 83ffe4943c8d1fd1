"""What a player may ask for."""

from msgspec.structs import force_setattr

from rules.duel.cards import spelled
from rules.moves import Move


class Play(Move, frozen=True):
    """Lays a card face down. Any word parses, so that `play 7` is answered with the cards in hand."""

    card: str

    def __post_init__(self) -> None:
        force_setattr(self, "card", spelled(self.card))


class Rematch(Move, frozen=True):
    """Starts the next match, with the other player as host."""


MOVES = (Play, Rematch)
