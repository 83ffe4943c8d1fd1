"""Replay: a past round on the game's own felt, forward and back."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import Any

from textual import work
from textual.timer import Timer
from textual.widget import Widget

from rules.names import LONGEST_NAME
from rules.stats import Grade
from saves.problem import Problem
from saves.projections.replay import Decision, RoundReplay
from saves.projections.rounds import Rounds
from saves.store import Entry
from tui.live.keys import Action
from tui.live.log import LOG_NAME
from tui.paint.animation import FRAMES_A_SECOND, Animator, Frame
from tui.screens.page import Page
from tui.text import messages
from tui.text.language import _
from tui.text.layout import Row, dotted, heading
from tui.text.notation import amount
from tui.widgets.bars import Foot
from tui.widgets.felt_view import FeltView
from tui.widgets.panel import SCROLL_LOG, Panel

# While playing by itself it rests this long before each of the player's moves, and twice that between rounds.
REST_SECONDS = 0.9


class Replay(Page):
    AUTO_FOCUS = ""
    BINDINGS = [*SCROLL_LOG]

    def __init__(self, entry: Entry, number: int | None = None) -> None:
        """Opens at a round, or the last. Raises a Problem if the save cannot be read."""
        super().__init__(Foot(buttons=True))
        self.entry, self.rounds = entry, Rounds(entry.path, self.profile.store.games)
        self.plugin = self.profile.games.plugin(entry.game)
        statistics = self.plugin.statistics()
        self.terms, self._tutor = statistics.terms(), statistics.tutor
        self._standard = statistics.standard(self.profile.settings)
        self._felt = self._tutor.felt() if self._tutor else self.plugin.felt()
        self.felt, self.panel = FeltView(self.profile.games[entry.game].cloth), Panel(self._felt.PANEL_BELOW)
        self.playing = self._was_playing = self._partial = False
        self._rest: Timer | None = None
        self._explaining: tuple[RoundReplay[Any], Decision] | None = None
        self._reasons: list[Row] = []
        played, problem = self.rounds.nearest(number or self.rounds.last, -1)
        self._load(RoundReplay(self.plugin.game, played), problem)

    # Moving about

    def _load(self, replay: RoundReplay[Any], passed_over: Problem | None) -> None:
        self.replay, self.place = replay, replay.first_stop
        self.seating = self.plugin.seating(replay.players)
        self.go_to(self.place)
        self.grades: dict[int, Grade] = {}
        if skipped := passed_over or next(iter(replay.skipped), None):
            self._partial = True
            text = _("Skipped {file}: {cause}.").format(file=skipped.path.name, cause=messages.cause(skipped))
            self.notice = Row(text, "bad")

    def open_round(self, number: int, by: int = 1, move: int | None = None) -> None:
        """Goes to a round and, if given, to just before a move, counted through the whole save."""
        if not self.rounds.first <= number <= self.rounds.last:
            self.playing = False
            later = number > self.rounds.last
            self.notice = Row(
                _("There is nothing later.") if later else _("There is nothing earlier."), "dim"
            )
            return
        try:
            played, passed_over = self.rounds.nearest(number, by)
        except Problem as problem:
            self.playing = False
            self.complain(_("The history cannot be read"), problem)
            return
        self._load(RoundReplay(self.plugin.game, played), passed_over)
        wanted = self.replay.decision(move)
        self.go_to(wanted.place if wanted else 0 if self.playing else self.place)
        self._grade()
        self.redraw()

    def go_to(self, place: int) -> None:
        self.place = max(min(place, len(self.replay.beats)), 0)
        self.animator = Animator(Frame(self.replay.view(self.place), self.seating))

    def _forward(self, to: int) -> None:
        if self.place >= len(self.replay.beats):
            self.open_round(self.replay.number + 1)
        else:
            self.animator.add(
                self.replay.beats[self.place : to], lambda beat: self.room.pace * self._felt.seconds(beat)
            )
            self._tick()

    def _back(self, to: int) -> None:
        if self.place:
            self.go_to(to)
            return
        here = self.replay.number
        self.open_round(here - 1, -1)
        self.go_to(len(self.replay.beats) if self.replay.number < here else 0)

    def _tick(self, *, to_the_end: bool = False) -> None:
        self.place += len(self.animator.advance(to_the_end=to_the_end))
        self.redraw()

    def _play(self) -> None:
        """Not if this very key or click has just stopped the playing."""
        if not self._was_playing:
            self._play_on()

    def _play_on(self) -> None:
        self._rest, self.playing = None, self.on_top
        if self.playing:
            self._forward(self.replay.stop_after(self.place))
        self.redraw()

    @work(exclusive=True, group="grades")
    async def _grade(self) -> None:
        self.grades = await self.off_screen("grades", partial(self.replay.grades, self._standard))

    @work(exclusive=True, group="reasons")
    async def _explain(self, decision: Decision) -> None:
        assert self._tutor and decision.move
        job = partial(self._tutor.explain, *self.replay.position(decision), decision.move, self._standard)
        self._reasons = await self.off_screen("reasons", job)

    def _explained(self) -> list[Row] | None:
        """The reasons for the move that is coming stay on show until the next."""
        if not self._tutor:
            return None
        known = (each for each in reversed(self.replay.decisions) if each.place <= self.place and each.move)
        if (decision := next(known, None)) is None:
            return []
        if self._explaining != (asked := (self.replay, decision)):
            self._explaining, self._reasons = asked, []
            self._explain(decision)
        whose = [] if self.seating.viewer else [Row(self.seating.brief().name(decision.seat), bold=True)]
        return whose + self._reasons

    @work(exclusive=True, group="try")
    async def _try(self) -> None:
        """From the move that is coming, or being acted out; at the end of the round, from its last."""
        decisions = self.replay.decisions
        decision = next((d for d in decisions if d.place >= self.place), decisions[-1])
        title = self.terms.again.format(
            name=self.entry.name[: LONGEST_NAME - 40].rstrip(), number=self.replay.number
        )
        saved = await self.off_screen("try", partial(self.replay.try_from, decision, title))
        if saved is None:
            self.tell(_("No other deal would have gone the same way. Try from an earlier move."), bad=True)
        elif self.on_top:
            self.room.sit_down(saved)

    def _list(self) -> None:
        from tui.screens.round_list import RoundList

        self.app.push_screen(RoundList(self.entry, self.rounds, self.replay, self.open_round))

    # The page

    def body(self) -> list[Widget]:
        self._frames = self.set_interval(1 / FRAMES_A_SECOND, self._tick, pause=True)
        return [self.felt, self.panel]

    def update(self) -> None:
        super().update()
        self.felt.show_felt(self._felt, self.animator.frame)
        self.panel.show(self._explained(), self._told())
        self._frames.resume() if self.animator.busy else self._frames.pause()
        if self.playing and not (self.animator.busy or self._rest):
            self._rest = self.set_timer(
                REST_SECONDS * (1 + (self.place == len(self.replay.beats))), self._play_on
            )

    def headline(self) -> tuple[str, str, str]:
        where = _("{number} of {last}").format(
            number=amount(self.replay.number), last=amount(self.rounds.last)
        )
        when = (f"{self.replay.at:%Y-%m-%d %H:%M}", where if self.terms.series else "")
        about = (_("partial") if self._partial else "", self.entry.name)
        return _("Replay"), dotted(*about), dotted(*when)

    def status(self) -> Row:
        step = f"{self.place}/{len(self.replay.beats)}"
        coming = next((d for d in self.replay.decisions if d.place == self.place and d.move), None)
        if coming and not self.animator.busy:
            return self._verdict(coming)._replace(right=step)
        if self.place == len(self.replay.beats):
            return Row(
                self.terms.ended if self.replay.finished else _("Nothing more has been played."),
                "dim",
                right=step,
            )
        return Row(right=step, tone="dim")

    def _verdict(self, decision: Decision) -> Row:
        """Where people shared the table, it says whose move it was."""
        said = self._word_on(decision)
        whose = "" if self.seating.viewer else self.seating.brief().name(decision.seat)
        return said._replace(text=dotted(whose, said.text))

    def _word_on(self, decision: Decision) -> Row:
        assert decision.move is not None
        words, coach, graded = self.plugin.narration.move, self.plugin.coach, self.grades.get(decision.turn)
        played = words(decision.move, self.seating)
        if graded is None or graded.verdict is None or coach is None:
            return Row(_("You chose: {move}").format(move=played) if self.seating.viewer else played)
        if graded.right:
            agreed = graded.verdict.best == decision.move
            text = _("✓ {move}: the coach agrees.") if agreed else _("✓ {move}: no mistake.")
            return Row(text.format(move=played), "good")
        best = words(graded.verdict.best, self.seating)
        if not graded.cost:
            return Row(
                _("○ {move} cost nothing, but the rule is {best}.").format(move=played, best=best), "accent"
            )
        text = _("✗ {move} gave away {cost}. Best: {best}.")
        return Row(text.format(move=played, best=best, cost=coach.cost(graded.cost)), "bad")

    def buttons(self) -> list[Action]:
        actions = [
            Action("left", "", partial(self._back, self.place - 1)),
            Action("right", _("Step"), partial(self._forward, self.place + 1)),
            Action("up", "", partial(self._back, self.replay.stop_before(self.place))),
            Action("down", _("Move"), partial(self._forward, self.replay.stop_after(self.place))),
            Action("space", _("Pause") if self.playing else _("Play"), self._play),
            Action("home", None, partial(self.go_to, 0)),
            Action("end", None, partial(self.go_to, len(self.replay.beats))),
        ]
        if self.replay.finished and self.replay.decisions:
            actions.append(Action("enter", _("Try from here"), self._try))
        return actions

    def keys(self) -> list[Action]:
        if not (series := self.terms.series):
            return []
        return [
            Action("[", "", partial(self.open_round, self.replay.number - 1, -1), "earlier", repeats=True),
            Action("]", series.one, partial(self.open_round, self.replay.number + 1), "later", repeats=True),
            Action("l", series.lists if self.seating.viewer else series.every, self._list, "rounds"),
        ]

    def act(self, run: Callable[[], object], at: float, key: str = "") -> None:
        """Any key stops the playing, and first lets the step under way land."""
        self._was_playing, self.playing = self.playing, False
        if self._rest:
            self._rest.stop()
            self._rest = None
        if self.animator.busy:
            self._tick(to_the_end=True)
            self.update()
        super().act(run, at)

    def on_mount(self) -> None:
        self._grade()

    def action_scroll_log(self, pages: int) -> None:
        self.panel.scroll_log(pages)

    def _told(self) -> list[Row]:
        """A verdict comes before its move, but under the heading if that move opens a round."""
        judged, told = {d.place: d for d in self.replay.decisions if d.turn in self.grades}, list[Row]()
        for place, beat in enumerate(self.replay.beats[: self.place]):
            rows = self.plugin.narrate(beat, self.seating.brief(LOG_NAME))
            titles = list(takewhile(lambda row: row.role == "round", rows))
            told += [
                *titles,
                *([self._verdict(judged[place])] if place in judged else []),
                *rows[len(titles) :],
            ]
        return told

    def help(self) -> list[Row]:
        if not self.terms.series:
            shows, more = _("The table shows each step as you saw it then."), []
        else:
            shows = _("The table shows what your seat knew then, and the coach's word on your moves.")
            more = [
                Row(_("To the one before this, or the next."), lead="[ ]"),
                Row(_("Pick one from a list."), lead="l"),
            ]
        if not any(map(self.replay.is_graded, self.seating.people)):
            shows = _(
                "Several people shared this table, so it shows what everyone saw, and gives no verdicts."
            )
        return [
            heading(_("Replay")),
            Row(shows),
            Row(),
            heading(_("Try from here")),
            Row(self.terms.trying),
            Row(),
            heading(_("Keys")),
            Row(_("One event back or forward."), lead="← →"),
            Row(_("To your move before, or your next."), lead="↑ ↓"),
            Row(_("To the start or the end."), lead="home end"),
            Row(_("Play by itself. Any key stops it."), lead=_("space")),
            Row(_("Try from here."), lead="enter"),
            Row(_("Scroll the log. So does the mouse wheel."), lead="pgup pgdn"),
            *more,
        ]
