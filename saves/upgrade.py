"""Chapters in an older format, brought up to date in memory. Reading never rewrites a file.

To change how a game stores an event, give that game a step in `Game.upgrades`. Once a format has been
released it is fixed, and the next change raises `FORMAT`.
"""

from copy import deepcopy
from typing import Any

from rules.game import AnyGame, Upgrade

FORMAT = 2


def upgraded(stored: dict[str, Any], game: AnyGame) -> dict[str, Any]:
    """A chapter's plain data as it would be written today. `stored` is left as it is, for its checksum."""
    format = stored["format"]
    data: dict[str, Any] = stored | {"format": FORMAT}
    if _steps(game, format):
        data["opening"] = upgraded_event(stored["opening"], game, format)
        data["move"] = [
            move | {"events": [upgraded_event(event, game, format) for event in move["events"]]}
            for move in stored["move"]
        ]
    return data


def upgraded_event(event: dict[str, Any], game: AnyGame, format: int) -> dict[str, Any]:
    for step in _steps(game, format):
        event = step(deepcopy(event))
    return event


def _steps(game: AnyGame, format: int) -> list[Upgrade]:
    return [game.upgrades[old] for old in range(format, FORMAT) if old in game.upgrades]
