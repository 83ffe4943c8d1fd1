"""The cards that may be asked for once the spread is full: clarifiers, the cut card and the bottom card."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.tarot.deck import Card, Face
from rules.tarot.spreads import MOST_CARDS

Kind = Literal["clarifier", "cut", "bottom"]
#: The position that a clarifier is for, counted from 1. The other two have none, which is 0.
PositionNumber = Annotated[int, Meta(ge=0, le=MOST_CARDS)]

# For one position. Past this, more cards only muddy it.
MOST_CLARIFIERS = 3


class Extra(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """It lies face up. One from a real deck has no card until the reader has named it."""

    kind: Kind
    position: PositionNumber = 0
    card: Card | None = None
    reversed: bool = False

    @property
    def face(self) -> Face | None:
        return Face(self.card, self.reversed) if self.card else None


def has_room(extras: tuple[Extra, ...], kind: Kind, position: int = 0) -> bool:
    alike = sum((extra.kind, extra.position) == (kind, position) for extra in extras)
    return alike < (MOST_CLARIFIERS if kind == "clarifier" else 1)
