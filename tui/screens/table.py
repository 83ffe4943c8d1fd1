"""A game in play. A move goes one way: key, move, rules, disk, and only then the screen."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from textual.containers import Container
from textual.widget import Widget

from rules.game import Seat
from rules.moves import Legal, Move
from rules.refusal import Refusal
from saves.problem import Problem
from tui import catalogue, listing, messages
from tui.history.doors import history_keys
from tui.host import Beat, Seating
from tui.screens.page import Page
from tui.table import Table
from tui.text import Row, heading
from tui.widgets.actions import Action
from tui.widgets.canvas import Canvas
from tui.widgets.director import Director
from tui.widgets.felt import Felt, Frame
from tui.widgets.painted import Painted
from tui.widgets.panel import draw_panel, place_panel
from tui.words import _

V = TypeVar("V")
LOG_BEATS = 300


class TableScreen(Page, Generic[V]):
    """A game's screen fills in `moves`, `status`, `scoreboard` and `key_help`."""

    FOOT = 3

    def __init__(self, table: Table[V]) -> None:
        super().__init__()
        self.table, self.host, self.game = table, table.host, table.host.game.name
        seating = table.seating
        self.felt: Felt[V] = catalogue.part(self.game, "felt", "FELT")(
            Frame(table.view(seating.viewer), seating)
        )
        self.director = Director(self.felt, self._beat_shown, self._still)
        self.panel = Painted(self._paint_panel)
        # The log outlasts a turn, so at a shared table it holds only what all may know.
        self._log = deque(table.recent(seating.viewer), LOG_BEATS)
        self._unlogged: deque[Beat[V]] = deque()
        self.coaching = False
        self.coach_rows: list[Row] = []
        #: Skips the animation of bots' moves until a person is to move.
        self.hurrying = False
        self._picked: int | None = None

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

    def body(self) -> list[Widget]:
        return [Container(self.felt, self.panel)]

    def cloth(self) -> catalogue.Cloth:
        return catalogue.GAMES[self.game].cloth

    def headline(self) -> tuple[str, str, str]:
        rules, score = self.scoreboard()
        mark = listing.mark(self.table.practice, self.table.daily)
        return catalogue.title(self.game), " · ".join(filter(None, (mark, rules))), score

    def prompt(self) -> Row:
        return self.status()

    def buttons(self) -> list[Action]:
        legal = self.legal()
        return self.moves(legal) if legal else []

    def picked(self) -> int | None:
        """Among several moves none is picked at first, so that one Enter too many never plays a card."""
        shown = self._shown()
        if self._picked is None:
            return 0 if len(shown) == 1 or (shown and "enter" in shown[0].keys.split()) else None
        return min(self._picked, len(shown) - 1) if shown else None

    def keys(self) -> list[Action]:
        return [
            Action("g", _("Coach"), self.toggle_coach),
            *self.more_keys(),
            *history_keys(self, self.table.entry),
            Action("? f1", _("Help"), self._help),
            Action("escape", _("Lobby") if len(self.app.screen_stack) < 3 else _("Back"), self.leave),
            Action("left shift+tab", None, partial(self._pick, -1)),
            Action("right tab", None, partial(self._pick, 1)),
            Action("enter", None, self._enter),
        ]

    def more_keys(self) -> list[Action]:
        return []

    def press(self, key: str) -> None:
        if key == "enter" and self._picked is not None:
            self._enter()
        else:
            super().press(key)

    def act(self, run: Callable[[], object], at: float) -> None:
        if self.on_top and self.roomy:
            self.director.finish()
        super().act(run, at)

    def on_mount(self) -> None:
        place_panel(self.felt, self.panel)
        if habits := self.room.habits.get(self.game):
            self.take_up(habits)
        self.changed()
        self.call_later(self._still)

    def on_resize(self) -> None:
        place_panel(self.felt, self.panel)

    def on_screen_resume(self) -> None:
        self._let_bot_think()

    def on_unmount(self) -> None:
        self.table.close()

    def leave(self) -> None:
        self.drop_job("bot")
        self.room.habits[self.game] = self.habits()
        self.table.close()  # At once, so that the lobby can open this save again.
        super().leave()

    def _shown(self) -> list[Action]:
        return [action for action in self.buttons() if action.label is not None]

    def _pick(self, by: int) -> None:
        if count := len(self._shown()):
            picked = self.picked()
            self._picked = (picked + by) % count if picked is not None else (0 if by > 0 else count - 1)

    def _enter(self) -> None:
        if (picked := self.picked()) is not None:
            self._shown()[picked].run()
        elif self.in_time:
            self._pick(1)

    def _help(self) -> None:
        from tui.screens.reader import Reader

        def rows() -> list[Row]:
            shared = [
                Row(_("Pick a move, and make it. A click does the same."), lead="← → enter"),
                Row(_("The coach, on or off."), lead="g"),
                Row(_("Replay past rounds, and try them again."), lead="y"),
                Row(_("Statistics."), lead="t"),
                Row(_("Back to the lobby. Every move is already saved."), lead="esc"),
                Row(_("Leave Paizhuo."), lead="ctrl+q"),
            ]
            own = self.key_help()
            keys = [*own, *(row for row in shared if row.lead not in {each.lead for each in own})]
            return [*self.host.help(self.table.rules), Row(), heading(_("Keys")), *keys]

        self.app.push_screen(Reader(catalogue.title(self.game), _("Help"), rows))

    def _paint_panel(self, canvas: Canvas) -> None:
        seating = self.table.seating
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
        self._picked, self.coach_rows = None, []
        self.drop_job("coach")
        self.director.act(beats, 0 if self.hurrying else self.room.pace)
        return True

    def _not_saved(self, problem: Problem, seat: Seat, move: Move) -> None:
        from tui.screens.dialogs import Dialog

        retry = Action("enter", _("Try again"), partial(self._make, seat, move))
        title = _("The move could not be saved, so it was not made")
        dialog = Dialog(title, messages.trouble(problem), [retry])
        if not self.table.seating.players[seat - 1].human:
            # The game cannot go on without the bot's move, and closing this would only make it try again.
            dialog = Dialog(title, messages.trouble(problem), [retry, Action("l", _("Lobby"), self.leave)])
        self.app.push_screen(dialog)

    def _beat_shown(self, beat: Beat[V]) -> None:
        if self.is_news(beat):
            self.changed()
        if self._unlogged:
            self._log.append(self._unlogged.popleft())
        if self.room.pace and not self.hurrying:
            self.call_later(self.redraw)

    def _still(self) -> None:
        self._log += self._unlogged
        self._unlogged.clear()
        if self.table.bot:
            self._let_bot_think()
        else:
            self.hurrying = False
            self.settled()
            self.consult()
        self.call_later(self.redraw)

    def _let_bot_think(self) -> None:
        """Bots wait while another page covers the table, so that nothing happens unseen."""

        def play(move: Move) -> None:
            if seat and self.on_top:
                self._make(seat, move)

        if (seat := self.table.bot) and self.on_top and not self.director.busy:
            self.in_background("bot", partial(self.table.think, seat), play)
