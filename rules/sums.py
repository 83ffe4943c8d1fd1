"""What many rounds add up to."""

from math import sqrt
from typing import NamedTuple

Z_95 = 1.959964


class Sums(NamedTuple):
    """Of one seat's net results, of their squares, and of its first bets where the game has such."""

    rounds: int = 0
    total: float = 0.0
    squares: float = 0.0
    bets: float = 0.0

    def plus(self, other: "Sums") -> "Sums":
        return Sums(
            self.rounds + other.rounds,
            self.total + other.total,
            self.squares + other.squares,
            self.bets + other.bets,
        )

    @property
    def mean(self) -> float:
        return self.total / self.rounds

    @property
    def sd(self) -> float | None:
        """The standard deviation of a round. One round has none."""
        spread = max(self.squares - self.total * self.mean, 0)
        return sqrt(spread / (self.rounds - 1)) if self.rounds > 1 else None

    @property
    def ci95(self) -> float | None:
        """Half the width of the mean's interval."""
        return None if self.sd is None else Z_95 * self.sd / sqrt(self.rounds)
