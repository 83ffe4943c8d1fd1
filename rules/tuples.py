"""States hold tuples, so a change to one item is a new tuple."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """
    >>> replaced(("a", "b", "c"), 1, "x")
    ('a', 'x', 'c')
    """
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def neighbour(choices: Sequence[T], current: T, by: int) -> T:
    """The next choice, or the one before, round and round.

    >>> neighbour("abc", "c", 1), neighbour("abc", "a", -1)
    ('a', 'c')
    """
    return choices[(choices.index(current) + by) % len(choices)] if current in choices else choices[0]
