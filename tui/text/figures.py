"""Statistics in words. Each game has its own in its `statistics.py`."""

from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from rules.moves import Legal, Move
from rules.stats import opponent_of
from saves.projections.stats import Totals
from saves.settings import Settings
from saves.store import Entry
from tui.text import listing, messages
from tui.text.language import _, ngettext
from tui.text.layout import Row, heading, tone_of
from tui.text.notation import amount
from tui.text.seating import Seating


class Figures(NamedTuple):
    """A game's statistics for programs and for people. A chart has a title for one save, and for all."""

    data: dict[str, Any]
    rows: list[Row]
    chart: str = ""
    lifetime_chart: str = ""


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


class Tutor(NamedTuple):
    """What a game that teaches adds to its replay and its statistics."""

    #: Which of its standards of play the settings choose.
    standard: Callable[[Settings], str]
    #: The felt for a replay; and from a view, its legal moves, the move and a standard, the reasons for a
    #: verdict. Those are worked out on a thread.
    felt: Callable[[], Any]
    explain: Callable[[Any, Legal, Move, Any], list[Row]]
    #: From the grades, a page that shows where the mistakes were made; or None, if there were none.
    misses: Callable[[Counter[str]], Callable[[], Any] | None]


class Statistics(NamedTuple):
    """A game's figures from its counts and its grades, and what it calls the parts of its history."""

    figures: Callable[[Counter[str], Counter[str] | None], Figures]
    terms: Callable[[], Terms]
    #: For one save, from its last public view: figures about the whole table.
    standings: Callable[[Any, Seating], Figures] | None = None
    tutor: Tutor | None = None

    def standard(self, settings: Settings) -> str:
        return self.tutor.standard(settings) if self.tutor else ""


def figures(game: str, statistics: Statistics, counted: Totals, graded: Totals | None) -> Figures:
    """`graded` is None, or has chapters pending, while the coach is still at work."""
    whole = graded is not None and not graded.pending and not counted.pending
    grades = graded.counts if graded and whole else None
    own = statistics.figures(counted.counts, grades)
    data = {"game": game, **own.data, "partial": bool(counted.pending or counted.problems), "graded": whole}
    data["skipped"] = [messages.trouble(problem) for problem in counted.problems]
    empty = not any(counted.counts.values())
    return own._replace(
        data=data, rows=[Row(_("There is nothing to count yet."), "dim")] if empty else own.rows
    )


def people(counted: Totals) -> dict[str, str]:
    """If any table was shared: each person's key in the totals, and what they are called."""

    def name(who: str) -> str:
        return _("Player {seat}").format(seat=who.strip()) if who.startswith(" ") else who or _("You")

    return {who: name(who) for who in counted.people} if counted.shared else {}


def partial(counted: Totals, among: Sequence[Entry] = ()) -> list[Row]:
    """Why the figures are not the whole story, if they are not. `among` several saves, it says which."""
    rows = [Row(_("Partial: the count was stopped."), "bad")] if counted.pending else []
    if count := sum(problem.cause != "unlinked" for problem in counted.problems):
        text = ngettext(
            "Partial: {count} chapter was skipped.", "Partial: {count} chapters were skipped.", count
        )
        rows.append(Row(text.format(count=count), "bad"))
    if count < len(counted.problems):
        rows.append(Row(_("Partial: some chapters do not follow from each other."), "bad"))
    if counted.problems:
        names = {entry.id: f"{entry.name} · " for entry in among}
        rows += [
            Row(names.get(problem.path.parent.name, "") + listing.damage(problem), "dim")
            for problem in counted.problems[:3]
        ]
    return rows


def line(label: str, value: str, net: float = 0) -> Row:
    return Row(label, tone_of(net), right=value)


def signed(label: str, chips: float) -> Row:
    return line(label, chips_text(chips), round(chips * 10))  # What shows as 0 is neither red nor green.


def chips_text(chips: float) -> str:
    return amount(Decimal(round(chips * 10)) / 10, signed=True)


def share(part: float, whole: float) -> str:
    return f"{amount(round(part))} {part / whole if whole else 0:>4.0%}"


def accuracy(grades: Counter[str] | None, title: str, moves: str = "") -> tuple[float | None, list[Row]]:
    """The share of decisions in which the coach agreed, and its lines. `moves` is what those are called."""
    if not grades or not grades["decisions"]:
        return None, []
    right = grades["right"] / grades["decisions"]
    of = _("{right} of {all}").format(
        right=amount(round(grades["right"])), all=amount(round(grades["decisions"]))
    )
    return right, [
        Row(),
        heading(title),
        line(moves or _("Best moves"), of),
        line(_("Accuracy"), f"{right:.1%}"),
    ]


def opponents(
    counts: Counter[str], player_words: Callable[[str], tuple[str, str]]
) -> list[tuple[str, dict[str, str], str]]:
    """Everyone named in the counts: their key, who they are for programs, and their name for people."""
    found = []
    for key in sorted({key.split("_against:", 1)[1] for key in counts if "_against:" in key}):
        player = opponent_of(key)
        name = player.name or (_("Another person") if player.human else player_words(player.kind)[0])
        found.append((key, {"player": player.kind, "name": player.name}, name))
    return found
