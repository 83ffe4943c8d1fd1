"""The rounds of a save to pick from: in order, by the cost of a mistake, or by what was at stake."""

import heapq
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from textual import work
from textual.binding import Binding
from textual.widget import Widget

from rules.moves import Move, parse_move
from rules.tuples import neighbour
from saves.problem import Problem
from saves.projections.replay import RoundReplay
from saves.projections.rounds import Rounds
from saves.projections.stats import Mistake
from saves.store import Entry
from tui.paint.canvas import Canvas
from tui.screens.dialogs import Ask
from tui.screens.page import Page
from tui.text import figures, listing
from tui.text.common_help import page_help
from tui.text.language import N_, _
from tui.text.layout import Row, clip, dotted, pad, width
from tui.text.notation import amount
from tui.text.numbers import whole_number
from tui.widgets.counting import Counting
from tui.widgets.long_list import LongList
from tui.widgets.tab_row import TabRow, tab_bindings

MOST_LISTED = 100


class Pick(NamedTuple):
    round: int
    figure: str = ""
    mistake: Mistake | None = None


class RoundList(Page):
    BINDINGS = [
        *tab_bindings(N_("List")),
        Binding("enter", "open", N_("Replay")),
        Binding("n", "number", N_("Go to number"), id="number"),
        Binding("x", "stop", N_("Stop"), id="stop"),
    ]

    def __init__(
        self,
        entry: Entry,
        rounds: Rounds,
        current: RoundReplay[Any],
        go: Callable[[int, int, int | None], None],
    ) -> None:
        super().__init__(classes="ruled")
        self._entry, self._rounds, self._go = entry, rounds, go
        self._plugin = self.profile.games.plugin(entry.game)
        series = self._plugin.statistics().terms().series
        assert series
        graded = self._plugin.coach and (current.viewer or self._plugin.game.scoring().public)
        mistakes = _("Costliest mistakes") if graded else ""
        titles = {"all": series.every, "mistakes": mistakes, "largest": series.largest}
        self._titles, self._gist = {tab: title for tab, title in titles.items() if title}, series.gist
        self.tabs, self.counting = TabRow(self._titles, "all"), Counting()
        self.list = LongList(self._paint_entry)
        #: The ranked rounds of the open tab. None stands for all of them, the last first.
        self._picks: list[Pick] | None = None
        self._place_in_all, self._remark = rounds.last - current.number, Row()
        self._summary = lru_cache(maxsize=500)(self._sum_up)

    def body(self) -> list[Widget]:
        self.foot.compose_add_child(self.counting)
        return [self.tabs, self.list]

    def headline(self) -> tuple[str, str, str]:
        return _("Replay"), self._entry.name, ""

    def status(self) -> Row:
        return self.counting.status or self._remark

    def help(self) -> list[Row]:
        about = _("The first list has them all, the last first. Any other has the top {count}.").format(
            count=MOST_LISTED
        )
        keys = {
            "← →": _("Another list."),
            "enter": _("Replay"),
            "n": _("Go to number"),
            "x": _("Stop a long count."),
        }
        return page_help([about], keys)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        open_now = {
            "stop": self.counting.display,
            "open": self.list.length > 0,
            "turn_tab": len(self._titles) > 1,
        }
        return open_now.get(action, True)

    def action_turn_tab(self, by: int) -> None:
        self.tabs.active = neighbour(list(self._titles), self.tabs.active, by)

    def action_stop(self) -> None:
        self.counting.stop()

    def action_open(self) -> None:
        if self.on_top:
            pick = self._pick(self.list.cursor)
            self.dismiss()
            self._go(pick.round, 1, pick.mistake.move if pick.mistake else None)

    def action_number(self) -> None:
        first, last = self._rounds.first, self._rounds.last

        def take(text: str) -> str | None:
            if (number := whole_number(text, last, first)) is None:
                return _("“{text}” is not one of them.").format(text=clip(text, 20))
            self._list(None)
            self.list.cursor, self.tabs.active = last - number, "all"
            return None

        limits = _("A number in the range {range}.").format(range=f"{first}..{last}")
        self.app.push_screen(Ask(_("Go to number"), limits, "", take))

    def on_long_list_chosen(self) -> None:
        self.action_open()

    @work(exclusive=True)
    async def on_tabs_tab_activated(self) -> None:
        tab, coach = self.tabs.active, self._plugin.coach
        self._list(None if tab == "all" else [])
        if tab == "all":
            return
        totals = await self.counting.count([self._entry], grading=tab == "mistakes")
        if tab == "mistakes" and coach:
            standard = self._plugin.statistics().standard(self.profile.settings)
            everyones = (each for who in totals.people for each in totals.of(who).by(standard).mistakes)
            worst = heapq.nlargest(MOST_LISTED, everyones, key=lambda mistake: mistake.cost)
            self._list([Pick(each.round, coach.cost(each.cost), each) for each in worst])
        else:
            largest = heapq.nlargest(MOST_LISTED, totals.results, key=lambda each: each[1].pot)
            self._list([Pick(n, figures.chips_text(each.pot).lstrip("+")) for n, each in largest])
        self._remark = next(
            iter(figures.partial(totals)), Row("" if self._picks else _("There are none."), "dim")
        )

    def _list(self, picks: list[Pick] | None) -> None:
        if self._picks is None and self.list.length:
            self._place_in_all = self.list.cursor
        self._picks, self._remark = picks, Row()
        self.list.length = self._rounds.last - self._rounds.first + 1 if picks is None else len(picks)
        self.list.cursor = self._place_in_all if picks is None else 0
        self.list.refresh()
        self.redraw()

    def _pick(self, place: int) -> Pick:
        return Pick(self._rounds.last - place) if self._picks is None else self._picks[place]

    def _sum_up(self, pick: Pick) -> Row:
        """When it was played, with what cards, and what came of it."""
        try:
            replay = RoundReplay(self._plugin.game, self._rounds.get(pick.round))
        except Problem as problem:
            return Row(listing.damage(problem), "bad")
        if pick.mistake:
            # No date, which leaves room for both moves.
            when, (place, said) = "", self._instead(replay, pick.mistake)
        else:
            when, place, said = f"{replay.at:%Y-%m-%d %H:%M}  ", len(replay.beats), self._result(replay)
        return Row("  ".join(filter(None, (self._gist(replay.view(place)), said.text))), said.tone, lead=when)

    def _instead(self, replay: RoundReplay[Any], mistake: Mistake) -> tuple[int, Row]:
        """Where a mistake was made, and the move beside the coach's."""
        decision, best = replay.decision(mistake.move), parse_move(mistake.best, self._plugin.game.moves)
        if not (decision and decision.move and isinstance(best, Move)):
            return len(replay.beats), self._result(replay)
        words, seating = self._plugin.narration.move, self._plugin.seating(replay.players)
        said = _("{move}; best: {best}").format(move=words(decision.move, seating), best=words(best, seating))
        return decision.place, Row(
            dotted("" if replay.viewer else seating.brief(10).name(decision.seat), said)
        )

    def _result(self, replay: RoundReplay[Any]) -> Row:
        seating = self._plugin.seating(replay.players)
        said = [row for beat in replay.beats for row in self._plugin.narrate(beat, seating)]
        results = [row for row in said if row.role == "result"]
        return (results or said)[-1] if replay.finished and said else Row(_("Still in play."), "dim")

    def _paint_entry(self, canvas: Canvas, place: int, picked: bool) -> None:
        pick = self._pick(place)
        summary, number = self._summary(pick), amount(pick.round).rjust(len(amount(self._rounds.last)))
        head = f"{'▶' if picked else ' '} {number}  {summary.lead}"
        room = canvas.width - width(head) - width(pick.figure) - 2
        text = f"{pad(clip(summary.text, room), room)} {pick.figure} "
        if picked:
            canvas.lit(0, 0, head + text)
        else:
            canvas.put(canvas.put(0, 0, head, canvas.tones.dim), 0, text, canvas.tones[summary.tone])
