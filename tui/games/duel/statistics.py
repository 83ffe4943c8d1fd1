"""The duel's statistics: the record against each opponent. Also its words for replay."""

from collections import Counter
from typing import Any

from tui.games.duel import _, help, pgettext
from tui.text.figures import Figures, Series, Statistics, Terms, accuracy, line, opponents
from tui.text.layout import Row, heading
from tui.text.notation import amount

OUTCOMES = ("won", "drawn", "lost")


def figures(counts: Counter[str], grades: Counter[str] | None) -> Figures:
    def record(suffix: str) -> dict[str, int]:
        return {outcome: round(counts[outcome + suffix]) for outcome in OUTCOMES}

    def columns(name: str, tally: dict[str, int]) -> Row:
        return line(name, " /".join(f"{amount(count):>4}" for count in tally.values()))

    data: dict[str, Any] = {"matches": round(counts["matches"]), **record(""), "opponents": []}
    rows = [heading(_("Won / drawn / lost")), columns(_("All matches"), record(""))]
    for key, who, name in opponents(counts, help.player_words):
        data["opponents"].append(who | record(f"_against:{key}"))
        rows.append(columns(name, record(f"_against:{key}")))
    data["accuracy"], graded = accuracy(grades, _("Against perfect play"))
    lead = _("Your lead, match by match")
    return Figures(data, [*rows, *graded], lead, lead)


def terms() -> Terms:
    trying = _(
        "Opens a practice table just before your next move in a finished match. The cards already played "
        "stay, and your opponent chooses the rest afresh. The original game is not touched."
    )
    series = Series(pgettext("key", "Match"), _("Every match"), _("Matches and mistakes"))
    return Terms(_("The end of the match."), trying, _("{name}, match {number} again"), series)


STATISTICS = Statistics(figures, terms)
