"""What a game calls the parts of its history. Each has a `terms()` in its `statistics.py`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tui import catalogue


class Series(NamedTuple):
    """The words of a game that is played over and over, whether in rounds, hands or matches."""

    # The keys that go from one to the next.
    one: str
    every: str
    # The key that opens the lists.
    lists: str
    # The list by what was at stake; empty if nothing ever is.
    largest: str = ""
    # A position in a few cards, by which a person knows it again in a list.
    gist: Callable[[Any], str] = lambda _view: ""


class Terms(NamedTuple):
    ended: str
    # What trying again does, and the new save's name, from `name` and `number`.
    trying: str
    again: str
    # A tarot reading stands alone, and has none.
    series: Series | None = None


def terms_of(game: str) -> Terms:
    found: Terms = catalogue.part(game, "statistics", "terms")()
    return found
