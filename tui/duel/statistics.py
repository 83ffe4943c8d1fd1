"""The duel's statistics: the record against each opponent."""

from collections import Counter
from typing import Any

from tui.duel import _
from tui.history.figures import Figures, accuracy, line, opponents
from tui.text import Row, heading
from tui.words import amount

OUTCOMES = ("won", "drawn", "lost")


def figures(counts: Counter[str], grades: Counter[str] | None) -> Figures:
    def record(suffix: str) -> dict[str, int]:
        return {outcome: round(counts[outcome + suffix]) for outcome in OUTCOMES}

    def columns(name: str, tally: dict[str, int]) -> Row:
        return line(name, " /".join(f"{amount(count):>4}" for count in tally.values()))

    data: dict[str, Any] = {"matches": round(counts["matches"]), **record(""), "opponents": []}
    rows = [heading(_("Won / drawn / lost")), columns(_("All matches"), record(""))]
    for key, who, name in opponents(counts, "duel"):
        data["opponents"].append(who | record(f"_against:{key}"))
        rows.append(columns(name, record(f"_against:{key}")))
    data["accuracy"], graded = accuracy(grades, _("Against perfect play"))
    return Figures(data, [*rows, *graded], _("Your lead, match by match"))
