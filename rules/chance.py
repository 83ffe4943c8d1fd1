"""Chance as a pure function of a seed, so that no generator is ever stored."""

from collections.abc import Iterable, Sequence
from math import floor
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """The random numbers that belong to one seed, one purpose and one round or move.

    Python keeps only `Random.random()` the same from version to version, so all else is built on that.

    >>> Dice("lucky", "shoe", 1).shuffled("abcde") == Dice("lucky", "shoe", 1).shuffled("abcde")
    True
    """

    def __init__(self, seed: str, purpose: str, *numbers: int) -> None:
        self.random = Random("\n".join((seed, purpose, *map(str, numbers)))).random

    def below(self, limit: int) -> int:
        """One of 0 to `limit` - 1."""
        return int(self.random() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def weighted(self, items: Sequence[T], weights: Sequence[float]) -> T:
        """An item, in proportion to its weight. One with no weight never comes."""
        left = self.random() * sum(weights)
        for item, weight in zip(items, weights, strict=True):
            if weight > 0:
                chosen = item
                left -= weight
                if left < 0:
                    break
        return chosen

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        """Fisher-Yates. Place `i` draws from 0 to `i` inclusive, so a card may stay where it is."""
        order, random = list(items), self.random
        for i in range(len(order) - 1, 0, -1):
            j = floor(random() * (i + 1))
            order[i], order[j] = order[j], order[i]
        return tuple(order)
