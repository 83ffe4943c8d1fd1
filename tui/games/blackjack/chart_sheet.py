"""The basic strategy chart, painted whole on one screen."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from textual.geometry import Region, Size

from rules.blackjack import chart
from rules.blackjack.chart import LETTERS, PLAYS, UPCARDS, Cell
from rules.blackjack.house_rules import Rules
from rules.blackjack.odds.position import Rank
from tui.games.blackjack import _
from tui.games.blackjack.advice import points_text, row_text
from tui.games.blackjack.narration import verb_name
from tui.paint.canvas import Canvas
from tui.paint.look import Colour, mix
from tui.text.layout import Row, lay_out, width

HUES = {"hit": "#70747c", "stand": "#e0b020", "double": "#20b858", "split": "#3c84f0", "surrender": "#e83c3c"}
LABEL = 7
# A row of the chart, and an upcard.
Place = tuple[chart.Row, Rank]


class Line(NamedTuple):
    """One or more neighbouring rows that are played alike."""

    rows: tuple[chart.Row, ...]
    cells: tuple[Cell, ...]

    @property
    def label(self) -> str:
        first, last = self.rows[0].number, self.rows[-1].number
        if self.rows[0].kind == "pair":
            return row_text(self.rows[0])
        return str(first) if first == last else f"{first}-{last}"


def lines_of(rules: Rules) -> dict[str, list[Line]]:
    """The chart by kind of hand. Totals that are played alike share a line; a 21 stands by itself."""
    cells = {row: found for row, found in chart.chart(rules).items() if row.number < 21}
    blocks: dict[str, list[Line]] = {}
    for (kind, _pair, alike), rows in groupby(
        cells, lambda row: (row.kind, row.kind == "pair" and row.number, cells[row])
    ):
        blocks.setdefault(kind, []).append(Line(tuple(rows), alike))
    return blocks


class Sheet(NamedTuple):
    blocks: Mapping[str, list[Line]]
    notes: Sequence[str]
    #: The cell in brackets, and those that are underlined.
    marked: Place | None = None
    underlined: frozenset[Place] = frozenset()
    #: If given, the sheet shows how often each cell was missed, and the others fade.
    missed: Mapping[Place, int] | None = None


def _parted(lines: list[Line], places: Iterable[Place]) -> list[Line]:
    """A row that has something of its own to show gets a line of its own."""
    apart = {row for row, _up in places}
    return [
        Line(tuple(rows), line.cells)
        for line in lines
        for _own, rows in groupby(line.rows, lambda row: row if row in apart else None)
    ]


def block_titles() -> dict[str, str]:
    return {"hard": _("Hard"), "soft": _("Soft"), "pair": _("Pairs")}


def ground_of(canvas: Canvas, verb: str) -> Colour:
    return mix(canvas.tones.ground, HUES[verb], 0.2 if verb == "hit" else 0.4)


def paint_sheet(canvas: Canvas, sheet: Sheet) -> None:
    if not sheet.blocks:
        canvas.notice(_("Working out the chart…"))
        return
    special = [*sheet.underlined, *(sheet.missed or ())]
    sheet = sheet._replace(blocks={kind: _parted(lines, special) for kind, lines in sheet.blocks.items()})
    hard, soft, pairs = (sheet.blocks.get(kind, []) for kind in ("hard", "soft", "pair"))
    # Hard totals and the legend stand at the left; soft totals and pairs at the right.
    left, right = len(hard) + 1, len(soft) + len(pairs) + 2
    wide = canvas.width >= 124
    tall = wide and canvas.height > max(2 * left + 6, 2 * right)
    cell, gutter = Size(5 if wide else 3, 1 + tall), 6 if wide else 2
    across = LABEL + cell.width * len(UPCARDS)
    moves = {each.move for line in (*hard, *soft, *pairs) for each in line.cells}
    used = [verb for verb, move in PLAYS.items() if move in moves and sheet.missed is None]
    legend = [verbs for verbs in (used[:3], used[3:]) if verbs]
    notes = lay_out([Row(note, "dim") for note in sheet.notes], across - 1)
    down = max(left * cell.height + 1 + len(legend) + len(notes), right * cell.height + 1)
    x, y = (canvas.width - 2 * across - gutter) // 2, max((canvas.height - down) // 2, 0)
    _draw_block(canvas, x, y, cell, sheet, "hard")
    _draw_block(canvas, x + across + gutter, y, cell, sheet, "soft")
    if pairs:
        below = y + (len(soft) + 1) * cell.height + (right < canvas.height)
        _draw_block(canvas, x + across + gutter, below, cell, sheet, "pair")
    y += left * cell.height + 1
    for i, verbs in enumerate(legend):
        for j, verb in enumerate(verbs):
            end = canvas.put(
                x + 1 + 12 * j, y + i, f" {LETTERS[verb]} ", None, ground_of(canvas, verb), "bold"
            )
            canvas.put(end + 1, y + i, verb_name(verb))
    canvas.rows(Region(x + 1, y + len(legend), across - 1, len(notes)), notes)


def _draw_block(canvas: Canvas, x: int, y: int, size: Size, sheet: Sheet, kind: str) -> None:
    indent = size.width // 2
    canvas.right(x + LABEL - 1, y, block_titles()[kind], canvas.tones.accent, style="bold")
    columns = {up: x + LABEL + size.width * i for i, up in enumerate(UPCARDS)}
    for up, column in columns.items():
        canvas.right(column + indent + 1, y, points_text(up), style="bold")
    for number, line in enumerate(sheet.blocks[kind], 1):
        row = y + number * size.height
        canvas.right(x + LABEL - 1, row, line.label)
        for (up, column), cell in zip(columns.items(), line.cells, strict=True):
            places = [(each, up) for each in line.rows]
            text, ink, ground, style = _looks(canvas, sheet, cell, places)
            if size.height > 1 and not canvas.look.plain:
                canvas.pixels(column, row - 1, [[ground] * size.width] * 4, lower=True)
            canvas.put(column, row, f"{' ' * indent}{text}".ljust(size.width), ink, ground, style)
            if sheet.underlined.intersection(places):
                canvas.underline(column + indent, row, len(text))
        if sheet.marked and sheet.marked[0] in line.rows:
            up = sheet.marked[1]
            canvas.lit(x + LABEL - 2 - width(line.label), row, f"▶{line.label}")
            canvas.lit(columns[up] + indent - len(points_text(up)), y, f"▼{points_text(up)}")
            canvas.lit(columns[up] + indent - 1, row, f"[{line.cells[UPCARDS.index(up)].code}]")


def _looks(canvas: Canvas, sheet: Sheet, cell: Cell, places: list[Place]) -> tuple[str, Colour, Colour, str]:
    """A cell's text, ink, ground and style. Bold gives the chart its shape where there is no colour."""
    tones, ground = canvas.tones, ground_of(canvas, cell.move.verb)
    if sheet.missed is None:
        return cell.code, tones.ink, ground, "" if cell.move.verb == "hit" else "bold"
    if not (missed := sum(sheet.missed.get(place, 0) for place in places)):
        return cell.code, mix(tones.dim, tones.ground, 0.25), mix(ground, tones.ground, 0.7), ""
    heat = min(missed / max(sheet.missed.values()), 1)
    return str(min(missed, 99)), tones.ink, mix(tones.ground, HUES["surrender"], 0.5 + 0.4 * heat), "bold"
