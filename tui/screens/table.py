"""A game in play. A move goes one way: key, move, rules, disk, and only then the screen."""

from collections import deque
from functools import partial
from typing import TypeVar

from rules.game import Beat, Seat
from rules.moves import Legal, Move
from rules.refusal import Refusal
from saves.problem import Problem
from tui import catalogue, listing
from tui.history.doors import history_keys
from tui.paint.canvas import Canvas
from tui.screens.dialogs import Dialog
from tui.screens.felt_page import FeltPage
from tui.screens.reader import help_key, keys_at_every_table
from tui.table import Table
from tui.text import messages
from tui.text.language import _
from tui.text.layout import Row, dotted, heading
from tui.text.seating import Seating
from tui.widgets.actions import Action
from tui.widgets.director import Director
from tui.widgets.felt import Frame
from tui.widgets.panel import LOG_NAME, draw_panel

V = TypeVar("V")
LOG_BEATS = 300


class TableScreen(FeltPage[V]):
    """A game's screen fills in `moves`, `status`, `scoreboard` and `key_help`."""

    def __init__(self, table: Table[V]) -> None:
        seating = table.seating
        super().__init__(table.host.game.name, Frame(table.view(seating.viewer), seating))
        self.table, self.host = table, table.host
        #: Whether several people take turns at this keyboard.
        self.shared = len(seating.people) > 1
        self.director = Director(self.felt, self._beat_shown, self._still)
        # The log outlasts a turn, so at a shared table it holds only what all may know.
        self._log = deque(table.recent(seating.viewer), LOG_BEATS)
        self._unlogged: deque[Beat[V]] = deque()
        self.coaching = False
        self.coach_rows: list[Row] = []
        #: Skips the animation of bots' moves until a person is to move.
        self.hurrying = False

    # What a game fills in

    def moves(self, legal: Legal) -> list[Action]:
        """A button for each open move, most of them made by `self.move`."""
        raise NotImplementedError

    def status(self) -> Row:
        """What is awaited, or how the round ended."""
        raise NotImplementedError

    def scoreboard(self) -> tuple[str, str]:
        """For the title bar: this table's rules in brief, and the score."""
        raise NotImplementedError

    def key_help(self) -> list[Row]:
        """This game's keys, for the help page."""
        raise NotImplementedError

    def is_news(self, beat: Beat[V]) -> bool:
        """Whether a key pressed before this event was shown must be kept from making a move."""
        return True

    def habits(self) -> dict[str, bool]:
        """What is switched on here. The next table of this game, in this run, gets it in `take_up`."""
        return {"coach": self.coaching}

    def take_up(self, habits: dict[str, bool]) -> None:
        self.coaching = habits["coach"]

    def settled(self) -> None:
        """Called whenever the table comes to rest with no bot to move."""

    # What a game may use

    @property
    def view(self) -> V:
        """The view on the felt now. During an animation that is behind the game's."""
        view: V = self.felt.frame.view
        return view

    @property
    def seating(self) -> Seating:
        return self.felt.frame.seating

    @property
    def waiting(self) -> bool:
        return self.director.busy or self.table.bot is not None

    def legal(self) -> Legal:
        return () if self.waiting else self.table.legal(self.table.person)

    def look_from(self, seat: Seat | None) -> None:
        """Shows the table as another seat sees it, where people take turns at the keyboard."""
        self.felt.frame = Frame(self.table.view(seat), self.table.seating._replace(viewer=seat))
        self.consult()

    def move(self, keys: str, label: str | None, move: Move) -> Action:
        return Action(keys, label, partial(self.play, move))

    def play(self, move: Move, seat: Seat | None = None) -> bool:
        """Makes a person's move, unless its key was pressed before the table showed what it does now."""
        seat = seat or self.table.person
        if seat is None or self.waiting or not self.in_time:
            return False
        return self._make(seat, move)

    def consult(self) -> None:
        """Asks the coach about the position. Its last answer goes at once, for it is about another one."""
        self.coach_rows = []
        self.drop_job("coach")
        if self.coaching and not self.waiting:
            work = partial(self.host.advice, self.view, self.legal(), self.table.seating)
            self.in_background("coach", work, lambda rows: setattr(self, "coach_rows", rows))

    def toggle_coach(self) -> None:
        self.coaching = not self.coaching
        self.consult()

    def coach_panel(self) -> list[Row] | None:
        """What stands above the log, if anything."""
        return self.coach_rows if self.coaching else None

    # The page

    def headline(self) -> tuple[str, str, str]:
        rules, score = self.scoreboard()
        mark = listing.mark(self.table.practice, self.table.daily)
        return catalogue.title(self.game), dotted(mark, rules), score

    def prompt(self) -> Row:
        return self.status()

    def buttons(self) -> list[Action]:
        legal = self.legal()
        return self.moves(legal) if legal else []

    def keys(self) -> list[Action]:
        return [
            Action("g", _("Coach"), self.toggle_coach),
            *self.more_keys(),
            *history_keys(self, self.table.entry),
            help_key(self, catalogue.title(self.game), self._help),
            Action("escape", _("Lobby") if self in self.app.screen_stack[:2] else _("Back"), self.leave),
            *self.picking_keys(),
        ]

    def more_keys(self) -> list[Action]:
        return []

    def interrupt(self) -> None:
        self.director.finish()

    def on_mount(self) -> None:
        if habits := self.room.habits.get(self.game):
            self.take_up(habits)
        self.changed()
        self.call_later(self._still)

    def on_screen_resume(self) -> None:
        self._let_bot_think()

    def on_unmount(self) -> None:
        self.table.close()

    def leave(self) -> None:
        self.drop_job("bot")
        self.room.habits[self.game] = self.habits()
        self.table.close()  # At once, so that the lobby can open this save again.
        super().leave()

    def _help(self) -> list[Row]:
        own = self.key_help()
        picking = Row(_("Pick a move, and make it. A click does the same."), lead="← → enter")
        taken = {row.lead for row in own}
        shared = [row for row in (picking, *keys_at_every_table()) if row.lead not in taken]
        return [*self.host.help(self.table.rules), Row(), heading(_("Keys")), *own, *shared]

    def paint_panel(self, canvas: Canvas) -> None:
        seating = self.table.seating.brief(LOG_NAME)
        log = (row for beat in reversed(self._log) for row in reversed(self.host.narrate(beat, seating)))
        draw_panel(canvas, self.coach_panel(), log)

    # A move's way from the rules to the felt

    def _make(self, seat: Seat, move: Move) -> bool:
        try:
            played = self.table.play(seat, move)
        except Problem as problem:
            self._not_saved(problem, seat, move)
            return False
        if isinstance(played, Refusal):
            self.tell(messages.refused(played, self.host), bad=True)
            return False
        beats, logged = played.beats(self.seating.viewer), self.table.seating.viewer
        self._unlogged.extend(beats if logged == self.seating.viewer else played.beats(logged))
        self.unpick()
        self.coach_rows = []
        self.drop_job("coach")
        self.director.act(beats, 0 if self.hurrying else self.room.pace)
        return True

    def _not_saved(self, problem: Problem, seat: Seat, move: Move) -> None:
        answers = [Action("enter", _("Try again"), partial(self._make, seat, move))]
        if seat not in self.table.seating.people:
            # The game cannot go on without the bot's move, and closing this would only make it try again.
            answers.append(Action("l", _("Lobby"), self.leave))
        title = _("The move could not be saved, so it was not made")
        self.app.push_screen(Dialog(title, messages.trouble(problem), answers))

    def _beat_shown(self, beat: Beat[V]) -> None:
        if self.is_news(beat):
            self.changed()
        if self._unlogged:
            self._log.append(self._unlogged.popleft())

    def _still(self) -> None:
        self._log += self._unlogged
        self._unlogged.clear()
        if self.table.bot:
            self._let_bot_think()
        else:
            self.hurrying = False
            self.settled()
            self.consult()
        self.redraw()

    def _let_bot_think(self) -> None:
        """Bots wait while another page covers the table, so that nothing happens unseen."""

        def play(move: Move) -> None:
            if seat and self.on_top:
                self._make(seat, move)

        if (seat := self.table.bot) and self.on_top and not self.director.busy:
            self.in_background("bot", partial(self.table.think, seat), play)
