"""Chapters in an older format, brought up to date in memory. Reading never rewrites a file.

To change how a game stores an event, give that game a step in `Game.upgrades`. Once a format has been
released it is fixed, and the next change raises `FORMAT`.
"""

from copy import deepcopy
from typing import Any

from rules.game import AnyGame

FORMAT = 2


def upgraded(stored: dict[str, Any], game: AnyGame) -> dict[str, Any]:
    """A chapter's plain data as it would be written today. `stored` is left as it is, for its checksum."""
    steps = [game.upgrades[old] for old in range(stored["format"], FORMAT) if old in game.upgrades]
    data: dict[str, Any] = (deepcopy(stored) if steps else stored) | {"format": FORMAT}
    for step in steps:
        data["opening"] = step(data["opening"])
        for move in data["move"]:
            move["events"] = [step(event) for event in move["events"]]
    return data
