"""Replay: a past round on the game's own felt, forward and back."""

from functools import partial
from itertools import takewhile
from typing import Any

from textual.timer import Timer

from rules.stats import Grade
from saves.names import LONGEST_NAME
from saves.problem import Problem
from saves.projections.replay import Decision, RoundReplay
from saves.projections.rounds import Rounds
from saves.saved_game import SavedGame
from saves.store import Entry
from tui import catalogue
from tui.history.round_list import RoundList
from tui.history.terms import terms_of
from tui.paint.canvas import Canvas
from tui.screens.felt_page import FeltPage
from tui.screens.reader import help_key
from tui.table import Table
from tui.text import messages
from tui.text.language import _
from tui.text.layout import Row, dotted, heading
from tui.text.notation import amount
from tui.widgets.actions import Action
from tui.widgets.director import Director
from tui.widgets.felt import Frame
from tui.widgets.panel import LOG_NAME, draw_panel

# While playing by itself it rests this long before each of the player's moves, and twice that between rounds.
REST_SECONDS = 0.9


class Replay(FeltPage[Any]):
    def __init__(self, entry: Entry, number: int | None = None) -> None:
        """Opens at a round, or the last. Raises a Problem if the save cannot be read."""
        host, rounds = catalogue.host(entry.game), Rounds(entry.path, catalogue.STORE.games)
        played, problem = rounds.nearest(number or rounds.last, -1)
        reel = RoundReplay(host.game, played)
        super().__init__(entry.game, Frame(reel.view(reel.first_stop), host.seating(reel.players)))
        self.entry, self.host, self.rounds = entry, host, rounds
        self.terms = terms_of(entry.game)
        self.director = Director(self.felt, self._beat_shown, self._still)
        self.playing = self._paused_now = False
        self._partial = False
        self._rest: Timer | None = None
        self._load(reel, problem)

    # Moving about

    def _load(self, reel: RoundReplay[Any], passed_over: Problem | None) -> None:
        self.reel, self.place = reel, reel.first_stop
        self.seating = self.host.seating(reel.players)
        self.grades: dict[int, Grade] = {}
        if skipped := passed_over or next(iter(reel.skipped), None):
            self._partial = True
            text = _("Skipped {file}: {cause}.").format(file=skipped.path.name, cause=messages.cause(skipped))
            self.news = Row(text, "bad")

    def open_round(self, number: int, by: int = 1, move: int | None = None) -> None:
        """Goes to a round and, if given, to just before a move, counted through the whole save."""
        if not self.rounds.first <= number <= self.rounds.last:
            self.playing = False
            later = number > self.rounds.last
            self.news = Row(_("There is nothing later.") if later else _("There is nothing earlier."), "dim")
            return
        try:
            played, passed_over = self.rounds.nearest(number, by)
        except Problem as problem:
            self.playing = False
            self.room.complain(_("The history cannot be read"), problem)
            return
        self._load(RoundReplay(self.host.game, played), passed_over)
        wanted = self.reel.decision(move)
        self.go_to(wanted.place if wanted else 0 if self.playing else self.place)
        self._grade()

    def go_to(self, place: int) -> None:
        self.place = max(min(place, len(self.reel.beats)), 0)
        self.felt.frame = Frame(self.reel.view(self.place), self.seating)

    def _forward(self, to: int) -> None:
        if self.place >= len(self.reel.beats):
            self.open_round(self.reel.number + 1)
        else:
            self.director.act(self.reel.beats[self.place : to], self.room.pace)

    def _back(self, to: int) -> None:
        if self.place:
            self.go_to(to)
            return
        here = self.reel.number
        self.open_round(here - 1, -1)
        self.go_to(len(self.reel.beats) if self.reel.number < here else 0)

    def _beat_shown(self, _beat: object) -> None:
        self.place += 1

    def _still(self) -> None:
        if self.playing:
            rest = REST_SECONDS * (2 if self.place == len(self.reel.beats) else 1)
            self._rest = self.set_timer(rest, self._play_on)

    def _play_on(self) -> None:
        if self.playing and self.on_top:
            ended = self.place == len(self.reel.beats)
            self._forward(self.reel.stop_after(self.place))
            if ended:
                self._still()
            self.redraw()

    def _play(self) -> None:
        self.playing = True
        self._play_on()

    def _grade(self) -> None:
        self.in_background("grades", self.reel.grades, lambda grades: setattr(self, "grades", grades))

    def _try(self) -> None:
        """From the move that is coming, or being acted out; at the end of the round, from its last."""
        decisions = self.reel.decisions
        decision = next((d for d in decisions if d.place >= self.place), decisions[-1])
        name = self.entry.name[: LONGEST_NAME - 40].rstrip()
        title = self.terms.again.format(name=name, number=self.reel.number)
        self.in_background("try", partial(self.reel.try_from, decision, title), self._sit_down)

    def _sit_down(self, table: SavedGame | None) -> None:
        if table is None:
            self.tell(_("No other deal would have gone the same way. Try from an earlier move."), bad=True)
        elif self.on_top:
            self.room.sit_down(Table(table))

    def _list(self) -> None:
        self.app.push_screen(RoundList(self.entry, self.rounds, self.reel, self.open_round))

    # The page

    def headline(self) -> tuple[str, str, str]:
        where = _("{number} of {last}").format(number=amount(self.reel.number), last=amount(self.rounds.last))
        when = (f"{self.reel.at:%Y-%m-%d %H:%M}", where if self.terms.series else "")
        about = (_("partial") if self._partial else "", self.entry.name)
        return _("Replay"), dotted(*about), dotted(*when)

    def prompt(self) -> Row:
        step = f"{self.place}/{len(self.reel.beats)}"
        coming = next((d for d in self.reel.decisions if d.place == self.place and d.move), None)
        if coming and not self.director.busy:
            return self._verdict(coming)._replace(right=step)
        if self.place == len(self.reel.beats):
            return Row(
                self.terms.ended if self.reel.finished else _("Nothing more has been played."),
                "dim",
                right=step,
            )
        return Row(right=step, tone="dim")

    def _verdict(self, decision: Decision) -> Row:
        assert decision.move is not None
        words, graded = (
            partial(self.host.move_words, seating=self.seating),
            self.grades.get(decision.turn),
        )
        played = words(decision.move)
        if graded is None or graded.verdict is None:
            return Row(_("You chose: {move}").format(move=played))
        if not graded.cost:
            return Row(_("✓ {move}: the coach agrees.").format(move=played), "good")
        text = _("✗ {move} gave away {cost}. Best: {best}.")
        return Row(
            text.format(move=played, best=words(graded.verdict.best), cost=self.host.cost_words(graded.cost)),
            "bad",
        )

    def buttons(self) -> list[Action]:
        actions = [
            Action("left", "", partial(self._back, self.place - 1)),
            Action("right", _("Step"), partial(self._forward, self.place + 1)),
            Action("up", "", partial(self._back, self.reel.stop_before(self.place))),
            Action("down", _("Move"), partial(self._forward, self.reel.stop_after(self.place))),
            Action(
                "space",
                _("Pause") if self.playing else _("Play"),
                (lambda: None) if self.playing else self._play,
            ),
            Action("home", None, partial(self.go_to, 0)),
            Action("end", None, partial(self.go_to, len(self.reel.beats))),
        ]
        if self.reel.finished and self.reel.decisions:
            actions.append(Action("enter", _("Try from here"), self._try))
        return actions

    def usual_button(self) -> None:
        """The arrows step through the round here, so no button is ever picked."""

    def keys(self) -> list[Action]:
        actions = [help_key(self, _("Replay"), self._help), *super().keys()]
        if not (series := self.terms.series):
            return actions
        return [
            Action("[ pageup", "", partial(self.open_round, self.reel.number - 1, -1)),
            Action("] pagedown", series.one, partial(self.open_round, self.reel.number + 1)),
            Action("l", series.lists if self.seating.viewer else series.every, self._list),
            *actions,
        ]

    def press(self, key: str) -> None:
        # This very key has just stopped the playing, and must not start it again.
        if not (key == "space" and self._paused_now):
            super().press(key)

    def interrupt(self) -> None:
        """Any key stops the playing, and first lets the step under way land."""
        self._paused_now, self.playing = self.playing, False
        if self._rest:
            self._rest.stop()
        self.director.finish()

    def on_mount(self) -> None:
        self._grade()

    def paint_panel(self, canvas: Canvas) -> None:
        judged = {d.place: d for d in self.reel.decisions if d.turn in self.grades}

        def told(place: int) -> list[Row]:
            """A verdict comes before its move, but under the heading if that move opens a round."""
            rows = self.host.narrate(self.reel.beats[place], self.seating.brief(LOG_NAME))
            headings = list(takewhile(lambda row: row.tone == "accent", rows))
            verdict = [self._verdict(judged[place])] if place in judged else []
            return [*headings, *verdict, *rows[len(headings) :]]

        log = (row for place in reversed(range(self.place)) for row in reversed(told(place)))
        draw_panel(canvas, None, log)

    def _help(self) -> list[Row]:
        if not self.terms.series:
            shows, more = _("The table shows each step as you saw it then."), []
        else:
            shows = _("The table shows what your seat knew then, and the coach's word on your moves.")
            more = [
                Row(_("To the one before this, or the next."), lead="[ ]"),
                Row(_("Pick one from a list."), lead="l"),
            ]
        if self.seating.viewer is None:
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
            *more,
        ]
