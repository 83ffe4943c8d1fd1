"""A save as Markdown."""

from collections.abc import Iterator

from saves.problem import Problem
from saves.projections.transcript import transcript
from saves.store import Entry, SaveStore
from tui.games.catalogue import GAMES
from tui.text import listing
from tui.text.layout import dotted, unwrapped
from tui.text.markdown import escape, left_out


def history(store: SaveStore, entry: Entry) -> Iterator[str]:
    """The log of the whole save, as its one person saw it or, if several played, as all did."""
    plugin, day = GAMES.plugin(entry.game), None
    yield f"# {escape(entry.name)}"
    yield ""
    about = GAMES.title(entry.game), GAMES.standing(entry), listing.mark(entry.practice, entry.daily)
    yield escape(dotted(*about))
    for move in transcript(entry.path, store.games):
        if isinstance(move, Problem):
            yield from ("", left_out(move), "")
            continue
        if move.at.date() != day:
            day = move.at.date()
            yield from ("", f"## {day}", "")
        seatings = plugin.seatings(move.beats, plugin.seating(move.players))
        for beat, seating in zip(move.beats, seatings, strict=True):
            for row in plugin.narrate(beat, seating):
                text = escape(unwrapped(row))
                yield from ("", f"### {text}", "") if row.role == "round" else (f"- {text}",)
