"""The basic strategy chart, whole on one screen."""

from functools import partial
from itertools import groupby
from typing import NamedTuple

from textual import work
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.widget import Widget

from rules.blackjack import chart
from rules.blackjack.chart import LETTERS, PLAYS, UPCARDS, Cell
from rules.blackjack.hands import POINTS, Hand
from rules.blackjack.house_rules import Rules
from rules.blackjack.moves import Split, Stand
from rules.blackjack.view import View
from rules.cards import Card
from rules.moves import Legal
from tui.games.blackjack import _, help
from tui.games.blackjack.advice import hand_text
from tui.games.blackjack.narration import move_name
from tui.paint.canvas import Canvas
from tui.paint.look import Colour, mix
from tui.screens.page import Page
from tui.text.common_help import page_help
from tui.text.layout import Row, lay_out, width
from tui.widgets.canvas_view import CanvasView

HUES = {"hit": "#70747c", "stand": "#e0b020", "double": "#20b858", "split": "#3c84f0", "surrender": "#e83c3c"}
LABEL = 7


class Spot(NamedTuple):
    """A hand to mark."""

    hand: Hand
    up: Card
    legal: Legal

    @classmethod
    def in_play(cls, view: View, legal: Legal) -> "Spot | None":
        return cls(view.hands[view.active], view.dealer.cards[0], legal) if Stand() in legal else None

    @property
    def row(self) -> chart.Row:
        return chart.row_of(self.hand, may_split=Split() in self.legal)


class Line(NamedTuple):
    """One or more neighbouring rows that are played alike."""

    rows: tuple[chart.Row, ...]
    cells: tuple[Cell, ...]

    @property
    def label(self) -> str:
        first, last = self.rows[0].number, self.rows[-1].number
        if self.rows[0].kind == "pair":
            return f"{_rank(first)},{_rank(first)}"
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


class ChartPage(Page):
    BINDINGS = [Binding("c,enter,q", "back", show=False)]

    def __init__(self, rules: Rules, spot: Spot | None = None) -> None:
        super().__init__()
        self._rules, self._spot = rules, spot
        self._blocks: dict[str, list[Line]] = {}
        self._sheet = CanvasView()

    def body(self) -> list[Widget]:
        return [self._sheet]

    def on_mount(self) -> None:
        self._work_out()

    @work(exclusive=True)
    async def _work_out(self) -> None:
        self._blocks = await self.off_screen("chart", partial(lines_of, self._rules))

    def update(self) -> None:
        super().update()
        self._sheet.show(self._paint, self._blocks)

    def help(self) -> list[Row]:
        about = _(
            "The best move for each hand against each upcard, worked out for this table from a full shoe."
        )
        return page_help(
            [about, _("Find your hand at the left, and the dealer's card along the top."), *self._notes()], {}
        )

    def headline(self) -> tuple[str, str, str]:
        return _("Basic strategy"), help.in_brief(self._rules), ""

    def status(self) -> Row:
        if not (self._spot and self._blocks):
            return Row(_("Find your hand at the left, and the dealer's card along the top."), "dim")
        hand, up, legal = self._spot
        move = chart.basic_move(self._rules, hand, POINTS[up], legal)
        text = _("With {hand}, the chart says {move}.")
        return Row(
            text.format(hand=hand_text(hand, up, may_split=Split() in legal), move=move_name(type(move)))
        )

    def _paint(self, canvas: Canvas, blocks: dict[str, list[Line]]) -> None:
        if not blocks:
            canvas.notice(_("Working out the chart…"))
            return
        hard, soft, pairs = (blocks.get(kind, []) for kind in ("hard", "soft", "pair"))
        # Hard totals and the legend stand at the left; soft totals and pairs at the right.
        left, right = len(hard) + 1, len(soft) + len(pairs) + 2
        wide = canvas.width >= 124
        tall = wide and canvas.height > max(2 * left + 6, 2 * right)
        cell, gutter = Size(5 if wide else 3, 1 + tall), 6 if wide else 2
        across = LABEL + cell.width * len(UPCARDS)
        legend = self._legend()
        notes = lay_out([Row(note, "dim") for note in self._notes()], across - 1)
        down = max(left * cell.height + 1 + len(legend) + len(notes), right * cell.height + 1)
        x, y = (canvas.width - 2 * across - gutter) // 2, max((canvas.height - down) // 2, 0)
        self._draw_block(canvas, x, y, cell, _("Hard"), hard)
        self._draw_block(canvas, x + across + gutter, y, cell, _("Soft"), soft)
        if pairs:
            below = y + (len(soft) + 1) * cell.height + (right < canvas.height)
            self._draw_block(canvas, x + across + gutter, below, cell, _("Pairs"), pairs)
        y += left * cell.height + 1
        for i, verbs in enumerate(legend):
            for j, verb in enumerate(verbs):
                end = canvas.put(
                    x + 1 + 12 * j, y + i, f" {LETTERS[verb]} ", None, _ground(canvas, verb), "bold"
                )
                canvas.put(end + 1, y + i, move_name(type(PLAYS[verb])))
        canvas.rows(Region(x + 1, y + len(legend), across - 1, len(notes)), notes)

    def _cells(self) -> set[Cell]:
        return {cell for lines in self._blocks.values() for line in lines for cell in line.cells}

    def _legend(self) -> list[list[str]]:
        used = [verb for verb, move in PLAYS.items() if any(cell.move == move for cell in self._cells())]
        return [verbs for verbs in (used[:3], used[3:]) if verbs]

    def _notes(self) -> list[str]:
        notes = [_("Never insure.")] if self._rules.casino else []
        if any(cell.otherwise for cell in self._cells()):
            notes.insert(0, _("Two letters: the first if you may, or else the second."))
        return notes

    def _draw_block(self, canvas: Canvas, x: int, y: int, size: Size, title: str, lines: list[Line]) -> None:
        spot, indent = self._spot, size.width // 2
        canvas.right(x + LABEL - 1, y, title, canvas.tones.accent, style="bold")
        columns = {up: x + LABEL + size.width * i for i, up in enumerate(UPCARDS)}
        for up, column in columns.items():
            canvas.right(column + indent + 1, y, _rank(up), style="bold")
        for number, line in enumerate(lines, 1):
            row = y + number * size.height
            canvas.right(x + LABEL - 1, row, line.label)
            for column, cell in zip(columns.values(), line.cells, strict=True):
                ground = _ground(canvas, cell.move.verb)
                if size.height > 1 and not canvas.look.plain:
                    canvas.pixels(column, row - 1, [[ground] * size.width] * 4, lower=True)
                # Bold gives the chart its shape where there is no colour.
                style = "" if cell.move.verb == "hit" else "bold"
                canvas.put(column, row, f"{' ' * indent}{cell.code}".ljust(size.width), None, ground, style)
            if spot and spot.row in line.rows:
                up = POINTS[spot.up]
                canvas.lit(x + LABEL - 2 - width(line.label), row, f"▶{line.label}")
                canvas.lit(columns[up] + indent - len(_rank(up)), y, f"▼{_rank(up)}")
                canvas.lit(columns[up] + indent - 1, row, f"[{line.cells[UPCARDS.index(up)].code}]")


def _ground(canvas: Canvas, verb: str) -> Colour:
    return mix(canvas.tones.ground, HUES[verb], 0.2 if verb == "hit" else 0.4)


def _rank(rank: int) -> str:
    return "A" if rank == 1 else str(rank)
