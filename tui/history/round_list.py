"""The rounds of a save to pick from: in order, by the cost of a mistake, or by what was at stake."""

import heapq
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from textual.geometry import Region
from textual.widget import Widget

from rules.moves import Move, parse_move
from saves.problem import Problem
from saves.projections.replay import RoundReplay
from saves.projections.rounds import Rounds
from saves.projections.stats import Mistake
from saves.store import Entry
from tui import catalogue, listing
from tui.history import figures
from tui.history.counting import Counting
from tui.history.terms import terms_of
from tui.paint.canvas import Canvas
from tui.screens.dialogs import Ask
from tui.screens.page import Page
from tui.text.language import _
from tui.text.layout import Row, clip, pad, width
from tui.text.notation import amount
from tui.widgets.actions import Action
from tui.widgets.menu import Scroll
from tui.widgets.painted import Painted
from tui.widgets.tabs import Tabs

MOST_LISTED = 100
ALL, MISTAKES, LARGEST = range(3)


class Pick(NamedTuple):
    round: int
    figure: str = ""
    mistake: Mistake | None = None


class RoundList(Page):
    def __init__(
        self,
        entry: Entry,
        rounds: Rounds,
        current: RoundReplay[Any],
        go: Callable[[int, int, int | None], None],
    ) -> None:
        super().__init__()
        self._entry, self._rounds, self._go, self._host = entry, rounds, go, catalogue.host(entry.game)
        series = terms_of(entry.game).series
        assert series
        # The moves of a shared table are not graded.
        titles = series.every, _("Costliest mistakes") if current.viewer else "", series.largest
        offered = {tab: title for tab, title in enumerate(titles) if title}
        self._gist = series.gist
        self.tabs = Tabs(offered, ALL, self._opened)
        self._scrolls = {tab: Scroll() for tab in offered}
        self._scrolls[ALL].cursor = rounds.last - current.number
        self._countings: dict[int, Counting] = {}
        self._picks: dict[int, list[Pick]] = {MISTAKES: [], LARGEST: []}
        self._summary = lru_cache(maxsize=500)(self._sum_up)

    @property
    def tab(self) -> int:
        return self.tabs.current

    def _length(self) -> int:
        return self._rounds.last - self._rounds.first + 1 if self.tab == ALL else len(self._picks[self.tab])

    def _pick(self, place: int) -> Pick:
        return Pick(self._rounds.last - place) if self.tab == ALL else self._picks[self.tab][place]

    def _opened(self) -> None:
        tab = self.tab
        if tab != ALL and tab not in self._countings:
            rank = partial(self._rank, tab)
            self._countings[tab] = Counting(self, [self._entry], grading=tab == MISTAKES, then=rank)

    def _rank(self, tab: int) -> None:
        totals = self._countings[tab].totals
        assert totals is not None
        if tab == MISTAKES:
            worst = heapq.nlargest(MOST_LISTED, totals.mistakes, key=lambda mistake: mistake.cost)
            self._picks[tab] = [Pick(each.round, self._host.cost_words(each.cost), each) for each in worst]
        else:
            largest = heapq.nlargest(MOST_LISTED, totals.results, key=lambda each: each[1].pot)
            self._picks[tab] = [Pick(n, figures.chips_text(each.pot).lstrip("+")) for n, each in largest]

    def _open(self, pick: Pick) -> None:
        self.leave()
        self._go(pick.round, 1, pick.mistake.move if pick.mistake else None)

    def _ask_number(self) -> None:
        first, last = self._rounds.first, self._rounds.last

        def take(text: str) -> str | None:
            digits = text.strip().replace(",", "").replace("，", "")
            if not (digits.isdecimal() and len(digits) < 12 and first <= int(digits) <= last):
                return limits
            self.tabs.current, self._scrolls[ALL].cursor = ALL, last - int(digits)
            return None

        limits = _("A number in the range {range}.").format(range=f"{first}..{last}")
        self.app.push_screen(Ask(_("Go to number"), limits, "", take))

    def body(self) -> list[Widget]:
        return [Painted(self._paint)]

    def headline(self) -> tuple[str, str, str]:
        return _("Replay"), self._entry.name, ""

    def prompt(self) -> Row:
        if not (counting := self._countings.get(self.tab)):
            return Row()
        if counting.totals:
            return next(iter(figures.partial(counting.totals)), Row())
        return Row(_("Grading your moves…") if self.tab == MISTAKES else _("Counting…"), right=counting.bar)

    def keys(self) -> list[Action]:
        scroll, length, counting = self._scrolls[self.tab], self._length(), self._countings.get(self.tab)
        actions = [*scroll.actions(length), *self.tabs.actions(_("List"))]
        if length:
            actions.append(
                Action("enter", _("Replay"), partial(self._open, self._pick(min(scroll.cursor, length - 1))))
            )
        actions.append(Action("n", _("Go to number"), self._ask_number))
        if counting and counting.running:
            actions.append(Action("x", _("Stop"), counting.stop))
        return [*actions, *super().keys()]

    def on_unmount(self) -> None:
        for counting in self._countings.values():
            counting.stop()

    def _sum_up(self, pick: Pick) -> Row:
        """When it was played, with what cards, and what came of it."""
        try:
            reel = RoundReplay(self._host.game, self._rounds.get(pick.round))
        except Problem as problem:
            return Row(listing.damage(problem), "bad")
        if pick.mistake:
            # No date, which leaves room for both moves.
            when, (place, said) = "", self._instead(reel, pick.mistake)
        else:
            when, place, said = f"{reel.at:%Y-%m-%d %H:%M}  ", len(reel.beats), self._result(reel)
        return Row("  ".join(filter(None, (self._gist(reel.view(place)), said.text))), said.tone, lead=when)

    def _instead(self, reel: RoundReplay[Any], mistake: Mistake) -> tuple[int, Row]:
        """Where a mistake was made, and the move beside the coach's."""
        decision, best = reel.decision(mistake.move), parse_move(mistake.best, self._host.game.moves)
        if not (decision and decision.move and isinstance(best, Move)):
            return len(reel.beats), self._result(reel)
        words = partial(self._host.move_words, seating=self._host.seating(reel.players))
        return decision.place, Row(
            _("{move}; best: {best}").format(move=words(decision.move), best=words(best))
        )

    def _result(self, reel: RoundReplay[Any]) -> Row:
        """A result is the last thing narrated in bold."""
        said = [
            row for beat in reel.beats for row in self._host.narrate(beat, self._host.seating(reel.players))
        ]
        bold = [row for row in said if row.bold and row.tone != "accent"]
        return (bold or said)[-1] if reel.finished and said else Row(_("Still in play."), "dim")

    def _paint(self, canvas: Canvas) -> None:
        tones = canvas.tones
        self.tabs.draw(canvas)
        area, scroll = Region(2, 3, min(canvas.width - 4, 110), canvas.height - 3), self._scrolls[self.tab]
        if not self._length() and not self._countings[self.tab].running:
            canvas.notice(_("There are none."))
        for y, place in enumerate(scroll.window(self._length(), area.height), area.y):
            pick, picked = self._pick(place), place == scroll.cursor
            summary = self._summary(pick)
            number = amount(pick.round).rjust(len(amount(self._rounds.last)))
            head = f"{'▶' if picked else ' '} {number}  {summary.lead}"
            room = area.width - width(head) - width(pick.figure) - 2
            text = f"{pad(clip(summary.text, room), room)} {pick.figure} "
            if picked:
                canvas.lit(area.x, y, head + text)
            else:
                canvas.put(canvas.put(area.x, y, head, tones.dim), y, text, tones[summary.tone])
            canvas.on_click(Region(area.x, y, area.width, 1), partial(self._open, pick))
        scroll.draw_more(canvas, area, self._length())
