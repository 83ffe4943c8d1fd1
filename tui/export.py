"""A game's history as Markdown."""

import re
from collections.abc import Iterator

from saves.problem import Problem
from saves.projections.transcript import transcript
from saves.store import Entry
from tui import catalogue, listing
from tui.host import AnyHost
from tui.text.language import _
from tui.text.layout import dotted

_MARKS = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|(?<=\d)[.)](?=\s|$)")
_EDGE_SPACE = re.compile(r"^[ \t]+|[ \t]+$")


def escape(text: str) -> str:
    """One line that any Markdown reader shows just as it is."""
    marked = _MARKS.sub(lambda mark: _escaped(mark, text), text)
    return _EDGE_SPACE.sub(lambda space: "".join(f"&#{ord(char)};" for char in space[0]), marked)


def _escaped(mark: re.Match[str], text: str) -> str:
    starts_no_list = mark[0] in ".)" and not text[: mark.start()].isdigit()
    return mark[0] if starts_no_list else f"\\{mark[0]}"


def left_out(problem: Problem) -> str:
    text = _("Part of the history is left out. {problem}").format(problem=listing.damage(problem))
    return f"> {escape(text)}"


def history(host: AnyHost, entry: Entry) -> Iterator[str]:
    """The log of the whole save, as its one person saw it or, if several played, as all did."""
    day = None
    yield f"# {escape(entry.name)}"
    yield ""
    about = catalogue.title(entry.game), listing.standing(entry), listing.mark(entry.practice, entry.daily)
    yield escape(dotted(*about))
    for move in transcript(entry.path, catalogue.STORE.games):
        if isinstance(move, Problem):
            yield from ("", left_out(move), "")
            continue
        if move.at.date() != day:
            day = move.at.date()
            yield from ("", f"## {day}", "")
        seating = host.seating(move.players)
        for beat in move.beats:
            for row in host.narrate(beat, seating):
                text = escape(" ".join(filter(None, (row.lead, row.text, row.right))))
                yield from ("", f"### {text}", "") if row.tone == "accent" else (f"- {text}",)
