"""The page of charts: basic strategy, and the index plays."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from textual import events, work
from textual.binding import Binding
from textual.widget import Widget

from rules.blackjack import chart
from rules.blackjack.counting import whole_count
from rules.blackjack.hands import POINTS, Hand
from rules.blackjack.house_rules import Rules
from rules.blackjack.indices import Index, indexed_play, lent_to_pairs
from rules.blackjack.moves import Split, Stand
from rules.blackjack.view import View
from rules.cards import Card
from rules.moves import Legal
from rules.tuples import neighbour
from tui.games.blackjack import _, help, index_sheet
from tui.games.blackjack.advice import hand_text, index_text
from tui.games.blackjack.chart_sheet import Line, Place, Sheet, lines_of, paint_sheet
from tui.games.blackjack.narration import verb_name
from tui.games.blackjack.odds import index_plays
from tui.screens.page import Page
from tui.text.common_help import page_help
from tui.text.language import N_
from tui.text.layout import Row, dotted
from tui.widgets.canvas_view import CanvasView

SheetName = Literal["chart", "classic", "all"]
SHEETS: tuple[SheetName, ...] = ("chart", "classic", "all")


class Spot(NamedTuple):
    """A hand to mark, and the true count that it is played at."""

    hand: Hand
    up: Card
    legal: Legal
    true_count: int | None = None
    at_table: bool = False

    @classmethod
    def in_play(cls, view: View, legal: Legal) -> "Spot | None":
        if Stand() not in legal:
            return None
        return cls(view.hands[view.active], view.dealer.cards[0], legal, whole_count(view), at_table=True)


class ChartPage(Page):
    BINDINGS = [
        Binding("i", "next_sheet", N_("Index plays")),
        Binding("up", "scroll(-1)", show=False),
        Binding("down", "scroll(1)", N_("Scroll"), key_display="↑↓"),
        Binding("pageup", "scroll(-10)", show=False),
        Binding("pagedown", "scroll(10)", show=False),
        Binding("d", "drills", N_("Drills")),
        Binding("c,enter,q", "back", show=False),
    ]
    TRANSLATE = _

    def __init__(
        self,
        rules: Rules,
        spot: Spot | None = None,
        sheet: SheetName = "chart",
        drills: Callable[[Rules, str], Page] | None = None,
    ) -> None:
        """`drills` makes their page, from the rules and a drill's name, if they can be reached from here."""
        super().__init__()
        if spot and spot.at_table and self.profile.modes("blackjack").get("count") == "quiz":
            spot = spot._replace(true_count=None)
        self._rules, self._spot, self._shown, self._drills = rules, spot, sheet, drills
        self._blocks: dict[str, list[Line]] = {}
        self._all_plays: tuple[Index, ...] | None = None
        self._sheet, self._top = CanvasView(), 0

    def body(self) -> list[Widget]:
        return [self._sheet]

    def on_mount(self) -> None:
        self._work_out()

    @work(exclusive=True)
    async def _work_out(self) -> None:
        self._blocks = await self.off_screen("chart", partial(lines_of, self._rules))
        if self._all_plays is None and self._selection:
            self._all_plays = await self.off_screen("indices", partial(index_plays, self._rules))
            self._top = 0
            self._scroll_to_the_hand()

    @property
    def _selection(self) -> str | None:
        """Which index plays are in force: those on show, or those that the player is graded against."""
        chosen = self.profile.settings
        if self._shown != "chart":
            return self._shown
        return chosen.index_plays if chosen.against == "indices" else None

    @property
    def _plays(self) -> list[Index]:
        selection = self._selection
        return [play for play in self._all_plays or () if selection and (play.classic or selection == "all")]

    @property
    def _shown_plays(self) -> list[Index]:
        """With those that pairs take from their totals, in the pairs' own rows."""
        plays = self._plays
        return [*plays, *(lent for _play, lent in lent_to_pairs(self._rules, plays))]

    @property
    def _entries(self) -> list[index_sheet.Entry | str]:
        return index_sheet.entries(self._blocks, self._shown_plays) if self._shown != "chart" else []

    @property
    def _marked(self) -> Place | None:
        if not self._spot:
            return None
        hand, up, legal, count, _at_table = self._spot
        play = (
            indexed_play(self._rules, self._plays, hand, POINTS[up], legal, count or 0)[1]
            if self._entries
            else None
        )
        own = chart.row_of(hand, may_split=Split() in legal), POINTS[up]
        on_sheet = any((each.row, each.up) == own for each in self._shown_plays)
        return (play.row, play.up) if play and play.row and not on_sheet else own

    def update(self) -> None:
        super().update()
        if self._shown == "chart":
            indexed = frozenset((play.row, play.up) for play in self._shown_plays if play.row)
            self._sheet.show(paint_sheet, Sheet(self._blocks, self._notes(), self._marked, indexed))
        else:
            self._top = min(self._top, self._last_top)
            self._sheet.show(index_sheet.paint_indices, self._entries, self._notes(), self._marked, self._top)

    def help(self) -> list[Row]:
        about = [
            _("The best move for each hand against each upcard, worked out for this table from a full shoe."),
            _("Find your hand at the left, and the dealer's card along the top."),
            _(
                "An index play is a move that changes with the Hi-Lo true count, rounded down. The classic "
                "ones are the Illustrious 18 and the Fab 4, which gain a counter most."
            ),
        ]
        keys = {"i": _("The classic index plays, then all of them, then the chart again.")}
        return page_help(
            [*about, *self._notes()], keys | ({"d": _("Drill these rules.")} if self._drills else {})
        )

    def headline(self) -> tuple[str, str, str]:
        return _titles()[self._shown], help.in_brief(self._rules), ""

    def label(self, binding: Binding) -> str | None:
        return _titles()[neighbour(SHEETS, self._shown, 1)] if binding.key == "i" else super().label(binding)

    def status(self) -> Row:
        if not (self._spot and Stand() in self._spot.legal and self._blocks):
            return Row(_("Find your hand at the left, and the dealer's card along the top."), "dim")
        hand, up, legal, count, _at_table = self._spot
        move, play = indexed_play(self._rules, self._plays, hand, POINTS[up], legal, count or 0)
        name = hand_text(hand, up, may_split=Split() in legal)
        if play:
            return Row(dotted(name, index_text(play, move, count)))
        return Row(_("With {hand}, the chart says {move}.").format(hand=name, move=verb_name(move.verb)))

    def _notes(self) -> list[str]:
        if self._shown != "chart":
            return index_sheet.notes(self._plays)
        cells = (cell for lines in self._blocks.values() for line in lines for cell in line.cells)
        notes = [_("Two letters: the first if you may, or else the second.")] * any(
            cell.otherwise for cell in cells
        )
        if self._plays:
            return [*notes, _("Underlined: it has an index play.")]
        return [*notes, _("Never insure.")] if self._rules.casino else notes

    # Keys

    @property
    def _last_top(self) -> int:
        return max(len(self._entries) - 1 - index_sheet.room_for(self.app.size.height - 3), 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"drills": bool(self._drills), "scroll": self._last_top > 0}.get(action, True)

    def action_next_sheet(self) -> None:
        self._shown, self._top = neighbour(SHEETS, self._shown, 1), 0
        self._scroll_to_the_hand()
        self._work_out()

    def _scroll_to_the_hand(self) -> None:
        row = self._marked and self._marked[0]
        places = (
            at for at, line in enumerate(self._entries) if not isinstance(line, str) and line.row == row
        )
        self.action_scroll(next(places, 0) - 8)

    def action_scroll(self, lines: int) -> None:
        self._top = max(min(self._top + lines, self._last_top), 0)
        self.redraw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_scroll(-2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_scroll(2)

    def action_drills(self) -> None:
        assert self._drills
        self.app.push_screen(self._drills(self._rules, "mixed" if self._shown == "chart" else "indices"))


def _titles() -> dict[str, str]:
    return {"chart": _("Basic strategy"), "classic": _("Classic index plays"), "all": _("All index plays")}
