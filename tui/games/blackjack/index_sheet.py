"""The rows of the chart that have index plays, with each play in its cell."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from textual.geometry import Region

from rules.blackjack import chart
from rules.blackjack.chart import LETTERS, UPCARDS, Cell
from rules.blackjack.indices import ORDER, Index
from tui.games.blackjack import _
from tui.games.blackjack.advice import play_text, points_text
from tui.games.blackjack.chart_sheet import LABEL, Line, Place, block_titles, ground_of
from tui.games.blackjack.narration import count_text
from tui.paint.canvas import Canvas
from tui.paint.look import mix
from tui.text.layout import Row, lay_out, width

CELL = 7


class Entry(NamedTuple):
    """One line on the screen. A row takes as many as its fullest cell has moves to ask about."""

    row: chart.Row
    first: bool
    # For each upcard: an index play, or the chart's own code, or nothing.
    cells: tuple[Index | str, ...]


def entries(blocks: Mapping[str, list[Line]], plays: Sequence[Index]) -> list[Entry | str]:
    """The lines of the sheet. A block's title is its kind."""
    found: list[Entry | str] = []
    for kind, lines in blocks.items():
        for row, cells in ((row, line.cells) for line in lines for row in line.rows):
            if own := [play for play in plays if play.row == row]:
                columns = (
                    _in_cell(cell, [p for p in own if p.up == up])
                    for up, cell in zip(UPCARDS, cells, strict=True)
                )
                found += [] if kind in found else [kind]
                found += (
                    Entry(row, not at, line) for at, line in enumerate(zip_longest(*columns, fillvalue=""))
                )
    return found


def _in_cell(cell: Cell, plays: list[Index]) -> list[Index | str]:
    """In the order in which they are asked. A surrender that needs no index still comes first."""
    if not plays:
        return [cell.code]
    plays.sort(key=lambda play: ORDER.index(play.question))
    comes_first = cell.otherwise and ORDER.index(cell.move.verb) < ORDER.index(plays[0].question)
    return [LETTERS[cell.move.verb], *plays] if comes_first else [*plays]


def code_of(play: Index) -> str:
    """
    >>> row = chart.Row("soft", 18)
    >>> [code_of(Index(row, 2, *play)) for play in (("double", 1, "stand"), ("stand", -5, "surrender"))]
    ['Ds+1', 'R<-5']
    """
    if play.move != play.question:
        return f"{LETTERS[play.question]}<{count_text(play.index)}"
    otherwise = "" if play.below == "hit" else LETTERS[play.below].lower()
    return f"{LETTERS[play.move]}{otherwise}{count_text(play.index):>2}"


def notes(plays: Sequence[Index]) -> list[str]:
    found = [_("S+4: stand from true count +4; or else the next line, small letter, or hit.")]
    if any(play.move != play.question for play in plays):
        found.append(_("R<+2: surrender only below +2."))
    return [*found, *(play_text(play) for play in plays if not play.row)]


def room_for(height: int) -> int:
    """How many lines are in sight between the upcards and the notes."""
    return height - 5


def paint_indices(
    canvas: Canvas, lines: list[Entry | str], said: list[str], marked: Place | None, top: int
) -> None:
    if not lines:
        canvas.notice(_("Working out the index plays…"))
        return
    across, tones = LABEL + CELL * len(UPCARDS), canvas.tones
    title = next(line for line in reversed(lines[: top + 1]) if isinstance(line, str))
    shown = [title, *lines[top + 1 :][: room_for(canvas.height)]]
    if len(shown) > 1 and isinstance(shown[-1], str):  # A title with none of its lines.
        shown.pop()
    x, y = (canvas.width - across) // 2, max((canvas.height - len(lines) - 5) // 2, 0)
    for row, line in enumerate(shown, y):
        if isinstance(line, Entry):
            _draw_entry(canvas, x, row, line, marked)
            continue
        canvas.right(x + LABEL - 1, row, block_titles()[line], tones.accent, style="bold")
        for at, up in enumerate(UPCARDS):
            canvas.centre(x + LABEL + CELL * at + CELL // 2 - 1, row, points_text(up), style="bold")
    y += len(shown)
    more = "▲" * (top > 0) + "▼" * (top + len(shown) < len(lines))
    canvas.right(x + LABEL - 1, y, more, tones.accent)
    words = lay_out([Row(note, "dim") for note in said], across - 1)
    canvas.rows(Region(x + 1, y + 1, across - 1, len(words)), words)


def _draw_entry(canvas: Canvas, x: int, y: int, entry: Entry, marked: Place | None) -> None:
    tones = canvas.tones
    if entry.first:
        label = Line((entry.row,), ()).label
        canvas.right(x + LABEL - 1, y, label)
        if marked and marked[0] == entry.row:
            canvas.lit(x + LABEL - 2 - width(label), y, f"▶{label}")
    for at, (up, cell) in enumerate(zip(UPCARDS, entry.cells, strict=True)):
        left, text = x + LABEL + CELL * at, cell if isinstance(cell, str) else code_of(cell)
        if isinstance(cell, str):
            canvas.put(left, y, text.center(CELL - 1), tones.dim, mix(tones.ground, tones.line, 0.25))
        else:
            canvas.put(left, y, text.center(CELL - 1), None, ground_of(canvas, cell.question), "bold")
        if text and marked == (entry.row, up):
            canvas.lit(left, y, f"[{text}]".center(CELL - 1))
