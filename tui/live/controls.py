"""What a game offers at its table: the status line, the score, the buttons and the felt. No widget is here,
so any front end can show them. A game's controls also hold what a person is making up, such as a bet."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from rules.moves import Legal, Move
from tui.live.keys import Action
from tui.paint.felt import Felt
from tui.text.language import _
from tui.text.layout import Row
from tui.text.seating import Seating

if TYPE_CHECKING:
    from tui.live.sitting import Sitting

V = TypeVar("V")


class Field(NamedTuple):
    """A text that a person may write, and the move that keeps it."""

    key: str
    label: str
    text: str
    longest: int
    move: Callable[[str], Move]


class Controls(ABC, Generic[V]):
    def __init__(self, sitting: "Sitting[V]") -> None:
        self.sitting = sitting
        #: What is switched on here. It is remembered for the next table of this game.
        self.modes = sitting.profile.modes(sitting.info.game)
        #: How wide the row of buttons may be. The front end keeps this up to date.
        self.columns = 80
        #: In a browser there may be no keyboard, so each choice needs a button, and no words may name a key.
        self.on_page = False

    @abstractmethod
    def moves(self, legal: Legal) -> list[Action]:
        """A button for each open move, most of them made by `self.move`."""

    @abstractmethod
    def status(self) -> Row:
        """What is awaited, or how the round ended."""

    @abstractmethod
    def scoreboard(self) -> tuple[str, str]:
        """For the title bar: this table's rules in brief, and the score."""

    @abstractmethod
    def key_help(self) -> list[Row]:
        """This game's keys, for the help page."""

    # What a game may add to

    def felt(self) -> Felt[V]:
        """The felt, with whatever marks the person has made on it."""
        return self.sitting.plugin.felt()

    def buttons(self) -> list[Action]:
        return self.moves(legal) if (legal := self.sitting.legal) else []

    def keys(self) -> list[Action]:
        """Those that make no move, for the quieter row under the buttons."""
        return [Action("g", _("Coach"), self.toggle_coach, "coach")] if self.has_coach else []

    def describe(self) -> list[Row]:
        """For a screen reader: what the felt shows."""
        return self.sitting.plugin.narration.describe(self.view, self.sitting.seating)

    def fields(self) -> list[Field]:
        """For a browser. At a terminal, a game's own screen sees to its writing."""
        return []

    def pointed_at(self) -> int | None:
        """The button to light, where the game does its own picking. That is a question to answer first."""
        return None

    def is_finished(self) -> bool:
        """Whether nobody is waited for, although a move such as a note may still be open."""
        return False

    def hides_history(self) -> bool:
        """Whether the log and the replay are out of sight for now, as they would answer a quiz."""
        return False

    def types(self, key: str) -> bool:
        """Whether this key is for typing a number here, so that it may come again at any speed."""
        return False

    def play(self, move: Move) -> bool:
        return self.sitting.play(move)

    def touched(self) -> None:
        """Called at any key or tap, before it does anything; and on coming back from another page."""

    def answered(self, move: Move, *, made: bool) -> None:
        """Called when the table has taken a move from this keyboard, or has not."""

    def settled(self) -> None:
        """Called whenever the table comes to rest with no bot to move."""

    # The coach

    @property
    def has_coach(self) -> bool:
        """In a room there is none unless the host allows it, and none for a watcher."""
        sitting = self.sitting
        return bool(
            sitting.plugin.coach and sitting.seating.here and (not sitting.company or sitting.company.coach)
        )

    @property
    def coaching(self) -> bool:
        return self.has_coach and self.modes.get("coach", "off") != "off"

    def toggle_coach(self) -> None:
        self.modes["coach"] = "off" if self.coaching else "on"

    def coach_job(self) -> "partial[list[Row]] | None":
        """What the coach should work out now. The front end runs it on a thread whenever it is a new one."""
        coach, sitting = self.sitting.plugin.coach, self.sitting
        if coach and self.coaching and not sitting.waiting:
            return partial(coach.advice, self.view, sitting.legal, sitting.seating)
        return None

    def coach_panel(self, advice: list[Row], *, alone: bool) -> list[Row] | None:
        """What the coach's part of the panel shows, given the answer to that job, or None to leave it out.
        Where it would stand `alone`, it takes the log's place."""
        return advice if self.coaching else None

    # What a game may use

    @property
    def view(self) -> V:
        return self.sitting.frame.view

    @property
    def seating(self) -> Seating:
        return self.sitting.frame.seating

    def move(self, keys: str, label: str | None, move: Move) -> Action:
        if self.sitting.company and move == self.sitting.plugin.ready_move:
            label = _("Ready")
        return Action(keys, label, partial(self.play, move), move.verb)
