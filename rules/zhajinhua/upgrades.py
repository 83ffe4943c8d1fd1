"""Events from older save formats, in today's shape."""

from typing import Any


def from_format_1(event: dict[str, Any]) -> dict[str, Any]:
    if event["event"] != "opened":
        return event
    tallies = {key: [_widened(tally) for tally in event[key]] for key in ("tallies", "recent")}
    # The other rules that it lacks have defaults that say how it was played.
    return event | tallies | {"rules": event["rules"] | {"rebuys": False}}


def _widened(tally: str) -> str:
    """Format 1 did not note whether a player was pressed, so each count now stands for both cases. It had no
    rows for a jolt, nor for a first look from lap 4 on."""
    rows, nothing = tally.split(","), ["0 0 0 0 0"]
    blind, fresh, jolted, seen, shown = (
        rows[:15],
        rows[15:21] + nothing * 3,
        nothing * 9,
        rows[21:33],
        rows[33:],
    )
    return ",".join(row for part in (blind, fresh, jolted, seen, shown) for row in part * 2)
