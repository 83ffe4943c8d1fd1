"""The table and its one rule key."""

from typing import Literal

from rules import house_rules

Ties = Literal["void", "guest"]


class Rules(house_rules.Rules, frozen=True):
    ties: Ties = "void"


PRESETS = {"standard": Rules()}
