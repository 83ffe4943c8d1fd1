"""The spreads, read from `spreads.toml`."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec
from msgspec import Struct

SpreadName = Literal["single", "three", "cross", "choice", "horseshoe", "hexagram", "celtic"]


class Position(Struct, frozen=True, forbid_unknown_fields=True):
    """A place on a grid, counted from the top left."""

    key: str
    x: int
    y: int
    # Whether the card lies sideways over the one that shares its cell.
    across: bool = False


@cache
def spreads() -> Mapping[SpreadName, tuple[Position, ...]]:
    """Each spread's positions, in the order in which they are filled."""
    data = files("rules.tarot").joinpath("spreads.toml").read_bytes()
    return msgspec.toml.decode(data, type=dict[SpreadName, tuple[Position, ...]])
