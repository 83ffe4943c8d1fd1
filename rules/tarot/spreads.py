"""The spreads: those that come with the game, read from `spreads.toml`, and a reader's own."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from rules.tarot.free_text import Label, Sentence

SpreadName = Literal[
    "single",
    "three",
    "situation",
    "mind-body-spirit",
    "you-and-them",
    "stop-start",
    "elements",
    "cross",
    "choice",
    "relationship",
    "horseshoe",
    "hexagram",
    "celtic",
    "houses",
]

MOST_CARDS = 24
Step = Annotated[int, Meta(ge=0, lt=MOST_CARDS)]


class Position(Struct, frozen=True, forbid_unknown_fields=True):
    """A place on a grid, counted from the top left."""

    key: str
    x: int
    y: int
    # Whether the card lies sideways over the one before it, which shares its cell.
    across: bool = False


class OwnPosition(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Label
    x: Step
    y: Step
    across: bool = False
    asks: Sentence = ""


class Spread(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A reader's own spread. A reading holds all of it, and so needs no other file."""

    name: Label
    positions: Annotated[tuple[OwnPosition, ...], Meta(min_length=1, max_length=MOST_CARDS)]
    about: Sentence = ""


@cache
def spreads() -> Mapping[SpreadName, tuple[Position, ...]]:
    """Each spread's positions, in the order in which they are filled."""
    data = files("rules.tarot").joinpath("spreads.toml").read_bytes()
    return msgspec.toml.decode(data, type=dict[SpreadName, tuple[Position, ...]])


def positions_of(spread: SpreadName | Spread) -> tuple[Position, ...]:
    """In a reader's own spread, a position's name serves as its key."""
    if isinstance(spread, str):
        return spreads()[spread]
    left, top = min(p.x for p in spread.positions), min(p.y for p in spread.positions)
    return tuple(Position(p.name, p.x - left, p.y - top, p.across) for p in spread.positions)


def misplaced(positions: Sequence[Position | OwnPosition]) -> int | None:
    """The index of the first card that cannot lie where it is said to.

    >>> misplaced([Position("a", 0, 0), Position("b", 0, 0, across=True), Position("c", 0, 0)])
    2
    """
    taken: set[tuple[int, int]] = set()
    for at, position in enumerate(positions):
        cell, under = (position.x, position.y), positions[at - 1]
        if (under.across or not at or cell != (under.x, under.y)) if position.across else cell in taken:
            return at
        taken.add(cell)
    return None
