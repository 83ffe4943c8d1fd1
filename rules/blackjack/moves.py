"""What the player may ask for."""

import re
from typing import ClassVar

from rules.game import HUMAN
from rules.moves import Move, Words

# Between two amounts, as the table writes them.
_PLUS = re.compile(r"(?<=\d) ?\+ ?(?=\d)")
_GROUPED = re.compile(r"\d{1,3}(,\d{3})+")
_DECIMAL = re.compile(r"\d+,5|.*,0.*")


class Bet(Move, frozen=True):
    """Stakes chips on one spot, or on two or three. The last bet deals, except at `banker`, where the cards
    are already out."""

    chips: int
    second: int | None = None
    third: int | None = None

    @property
    def stakes(self) -> tuple[int, ...]:
        if self.second is None and self.third is None:
            return (self.chips,)
        return (
            (self.chips, self.second or 0)
            if self.third is None
            else (self.chips, self.second or 0, self.third)
        )

    @staticmethod
    def tidy(arguments: str) -> str:
        """A comma parts two bets, unless it marks thousands. But chips come in halves, so `7,5` could be
        two bets or seven and a half, and no bet begins with 0, so `1,0` is a slip. Each is left as one word,
        and no number."""
        words = (word.strip(",") for word in _PLUS.sub(" ", arguments).replace("、", " ").split())
        return " ".join(
            word if _GROUPED.fullmatch(word) else word.replace(",", ";" if _DECIMAL.fullmatch(word) else " ")
            for word in words
        )


class SitOut(Move, frozen=True):
    """Lets the others play this round."""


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
    """Takes the opening chips again, when less than the least bet is left."""


class Rename(Move, frozen=True):
    """In a room a guest may come, or give a name, after the game has begun."""

    housekeeping: ClassVar[bool] = True
    name: Words


class Reseat(Move, frozen=True):
    """Whoever is in a seat leaves with their chips, and a person or a bot sits down with the opening ones."""

    housekeeping: ClassVar[bool] = True
    seat: int
    player: str = HUMAN


MOVES = (Bet, SitOut, Deal, Hit, Stand, Double, Split, Surrender, Insure, Decline, Restart, Rename, Reseat)
