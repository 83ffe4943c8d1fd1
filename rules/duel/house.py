"""The table and its one rule key."""

from typing import Literal

from rules import house

Ties = Literal["void", "guest"]


class Rules(house.Rules, frozen=True):
    ties: Ties = "void"


TABLES = {"standard": Rules()}
