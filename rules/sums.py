"""What many rounds add up to."""

from collections.abc import Callable, Iterable, Sequence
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
        """The standard deviation of a round. It takes two to have one."""
        if self.rounds < 2:
            return None
        return sqrt(max(self.squares - self.total * self.mean, 0) / (self.rounds - 1))

    @property
    def ci95(self) -> float | None:
        """Half the width of the mean's interval."""
        return None if self.sd is None else Z_95 * self.sd / sqrt(self.rounds)


class Batches(NamedTuple):
    """A simulation, cut into jobs that other processes can be sent."""

    #: Rounds in one. It is fixed, so that a seed gives the same result on any number of cores.
    size: int
    #: From a seed, a batch's number and its rounds: each seat's sums.
    play: Callable[[str, int, int], list[Sums]]

    def starting_at(self, seed: str, rounds: int, start: int) -> list[Sums]:
        """The batch that begins with round `start`, of so many `rounds` in all."""
        return self.play(seed, start // self.size, min(self.size, rounds - start))


def summed(
    play_out: Callable[[str, int, int], Iterable[Sequence[float]]], seed: str, batch: int, rounds: int
) -> list[Sums]:
    """A batch, for a game that gives each round's net result by seat."""
    seats = zip(*play_out(seed, batch, rounds), strict=True)
    return [Sums(len(nets), sum(nets), sum(net * net for net in nets)) for nets in seats]
