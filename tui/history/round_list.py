"""The rounds of a save to pick from: in order, by the cost of a mistake, or by the size of the pot."""

import heapq
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from textual.geometry import Region
from textual.widget import Widget

from saves.problem import Problem
from saves.rounds import Rounds
from saves.shelf import Entry
from tui import catalogue, messages
from tui.history import figures
from tui.history.counting import Counting
from tui.history.reel import Reel
from tui.host import AnyHost
from tui.screens.dialogs import Ask
from tui.screens.page import Page
from tui.text import Row, clip, pad, width
from tui.widgets.actions import Action
from tui.widgets.canvas import Canvas
from tui.widgets.menu import Scroll
from tui.widgets.painted import Painted
from tui.words import _, amount

MOST_LISTED = 100
ALL, MISTAKES, POTS = range(3)


class Pick(NamedTuple):
    round: int
    figure: str = ""
    move: int | None = None


class RoundList(Page):
    def __init__(
        self, entry: Entry, rounds: Rounds, current: int, go: Callable[[int, int, int | None], None]
    ) -> None:
        super().__init__()
        self._entry, self._rounds, self._go, self._host = entry, rounds, go, catalogue.host(entry.game)
        self.tab = ALL
        self._scrolls = [Scroll(), Scroll(), Scroll()]
        self._scrolls[ALL].cursor = rounds.last - current
        self._countings: dict[int, Counting] = {}
        self._picks: dict[int, list[Pick]] = {MISTAKES: [], POTS: []}
        self._summaries: dict[int, Row] = {}

    def _length(self) -> int:
        return self._rounds.last if self.tab == ALL else len(self._picks[self.tab])

    def _pick(self, place: int) -> Pick:
        return Pick(self._rounds.last - place) if self.tab == ALL else self._picks[self.tab][place]

    def _show(self, tab: int) -> None:
        self.tab = tab % 3
        if self.tab != ALL and self.tab not in self._countings:
            rank = partial(self._rank, self.tab)
            self._countings[self.tab] = Counting(self, [self._entry], grading=self.tab == MISTAKES, then=rank)

    def _rank(self, tab: int) -> None:
        totals = self._countings[tab].totals
        assert totals is not None
        worst = heapq.nlargest(MOST_LISTED, totals.mistakes, key=lambda mistake: mistake.cost)
        largest = heapq.nlargest(MOST_LISTED, totals.results, key=lambda each: each[1].pot)
        self._picks[tab] = [Pick(each.round, self._host.cost_words(each.cost), each.move) for each in worst]
        self._picks[tab] += [
            Pick(n, figures.chips_text(each.pot).lstrip("+")) for n, each in largest if each.pot
        ]

    def _open(self, pick: Pick) -> None:
        self.leave()
        self._go(pick.round, 1, pick.move)

    def _ask_number(self) -> None:
        def take(text: str) -> str | None:
            digits = text.strip().replace(",", "")
            if not (digits.isdecimal() and len(digits) < 12 and 1 <= int(digits) <= self._rounds.last):
                return limits
            self.tab, self._scrolls[ALL].cursor = ALL, self._rounds.last - int(digits)
            return None

        limits = _("A number in the range {range}.").format(range=f"1..{self._rounds.last}")
        self.app.push_screen(Ask(_("Go to round"), limits, "", take))

    def body(self) -> list[Widget]:
        return [Painted(self._paint)]

    def headline(self) -> tuple[str, str, str]:
        return _("Replay"), self._entry.name, ""

    def prompt(self) -> Row:
        counting = self._countings.get(self.tab)
        if counting and counting.totals:
            return next(iter(figures.partial(counting.totals)), Row())
        return (
            Row(_("Counting…") if self.tab == POTS else _("Grading your moves…"), right=counting.bar)
            if counting
            else Row()
        )

    def keys(self) -> list[Action]:
        scroll, length, counting = self._scrolls[self.tab], self._length(), self._countings.get(self.tab)
        actions = [
            *scroll.actions(length),
            Action("left shift+tab", "", partial(self._show, self.tab - 1)),
            Action("right tab", _("List"), partial(self._show, self.tab + 1)),
        ]
        if length:
            actions.append(
                Action("enter", _("Replay"), partial(self._open, self._pick(min(scroll.cursor, length - 1))))
            )
        actions.append(Action("n", _("Go to round"), self._ask_number))
        if counting and counting.running:
            actions.append(Action("x", _("Stop"), counting.stop))
        return [*actions, *super().keys()]

    def on_unmount(self) -> None:
        for counting in self._countings.values():
            counting.stop()

    def _summary(self, number: int) -> Row:
        """When a round was played, and how it ended."""
        if number not in self._summaries:
            if len(self._summaries) > 500:
                self._summaries.clear()
            try:
                reel = Reel(self._host, self._rounds.get(number))
            except Problem as problem:
                self._summaries[number] = Row(f"{problem.path.name}: {messages.cause(problem)}", "bad")
            else:
                when = f"{reel.at:%Y-%m-%d %H:%M}"
                self._summaries[number] = _last_words(self._host, reel)._replace(lead=when)
        return self._summaries[number]

    def _paint(self, canvas: Canvas) -> None:
        tones, x = canvas.tones, 2
        canvas.put(0, 0, "─" * canvas.width, tones.line)
        for tab, title in enumerate((_("Every round"), _("Costliest mistakes"), _("Biggest pots"))):
            start = x
            x = (
                canvas.lit(x, 1, f" {title} ")
                if tab == self.tab
                else canvas.put(x, 1, f" {title} ", tones.dim)
            )
            canvas.on_click(Region(start, 1, x - start, 1), partial(self._show, tab))
            x += 2
        area, scroll = Region(2, 3, min(canvas.width - 4, 110), canvas.height - 3), self._scrolls[self.tab]
        if not self._length() and not self._countings[self.tab].running:
            canvas.centre(canvas.width // 2, canvas.height // 2, _("There are none."), tones.dim)
        for y, place in enumerate(scroll.window(self._length(), area.height), area.y):
            pick, picked = self._pick(place), place == scroll.cursor
            summary = self._summary(pick.round)
            number = amount(pick.round).rjust(len(amount(self._rounds.last)))
            head = f"{'▶' if picked else ' '} {number}  {summary.lead}  "
            room = area.width - width(head) - width(pick.figure) - 2
            text = f"{pad(clip(summary.text, room), room)} {pick.figure} "
            if picked:
                canvas.lit(area.x, y, head + text)
            else:
                canvas.put(canvas.put(area.x, y, head, tones.dim), y, text, tones[summary.tone])
            canvas.on_click(Region(area.x, y, area.width, 1), partial(self._open, pick))
        scroll.draw_more(canvas, area, self._length())


def _last_words(host: AnyHost, reel: Reel[Any]) -> Row:
    """A round's result is the last thing narrated in bold, and the line before it usually says why."""
    said = [row for beat in reel.beats for row in host.narrate(beat, reel.seating) if row.tone != "accent"]
    if not (reel.finished and said):
        return Row(_("The game stands here."), "dim")
    last = next((i for i in reversed(range(len(said))) if said[i].bold), len(said) - 1)
    text = " ".join(row.text for row in said[max(last - 1, 0) : last + 1])
    return Row(" ".join((text if width(text) <= 48 else said[last].text).split()), said[last].tone)
