"""What every drill has. A drill holds no widget: the page shows its felt, its words and its buttons."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, Generic, TypeVar

from rules.blackjack.drill_scores import SET, Answer, Record, Score
from rules.blackjack.house_rules import Rules
from rules.chance import Dice
from tui.games.blackjack import _
from tui.live.keys import Action
from tui.text.layout import Row
from tui.text.notation import amount
from tui.widgets.canvas_view import CanvasView

Q = TypeVar("Q")
# An answer that took longer is counted as this long, for the player was called away.
MOST_SECONDS = 30.0


class Exercise(ABC, Generic[Q]):
    #: How many answers make one bar in the chart of progress.
    SET_SIZE: ClassVar[int] = SET

    def __init__(self, name: str, rules: Rules) -> None:
        self.name, self.rules = name, rules
        #: The question on the felt, when it was put, and whether it awaits an answer or has been missed.
        self.question: Q | None = None
        self.asked_at = 0.0
        self.open = self.missed = False
        self.right = self.asked = self.streak = 0
        #: The page's ends of things: to keep an answer, and to have the next question made.
        self.keep: Callable[[Answer], object] = lambda _answer: None
        self.go_on: Callable[[], object] = lambda: None

    @abstractmethod
    def make(self, record: Record, dice: Dice) -> Q | None:
        """The next question, if this table has any. It runs on a thread, so it may be slow."""

    @abstractmethod
    def show(self, felt: CanvasView) -> None: ...

    @abstractmethod
    def status(self) -> Row: ...

    @abstractmethod
    def buttons(self) -> list[Action]: ...

    @abstractmethod
    def verdict(self) -> list[Row]:
        """The word on the last answer or, before the first, how to answer."""

    @abstractmethod
    def about(self) -> str: ...

    def scores(self, record: Record) -> list[Score]:
        return [record.scores.get(self.name, Score())]

    def standing(self, record: Record) -> list[Row]:
        """The record, in a few lines."""
        scores = self.scores(record)
        hits, misses = sum(score.hits for score in scores), sum(score.misses for score in scores)
        return [
            Row(_("Right in a row"), right=amount(self.streak)),
            Row(_("All time"), right=f"{amount(hits)}/{amount(hits + misses)}"),
        ]

    def put(self, question: Q | None) -> None:
        self.question, self.asked_at = question, time.monotonic()
        self.open, self.missed = question is not None, False

    def mark(self, key: str, *, right: bool, seconds: float | None = None) -> None:
        seconds = min(time.monotonic() - self.asked_at, MOST_SECONDS) if seconds is None else seconds
        self.right, self.asked = self.right + right, self.asked + 1
        self.streak = self.streak + 1 if right else 0
        self.open, self.missed = False, not right
        self.keep(Answer(self.name, key, right, seconds, self.SET_SIZE))


def seconds_text(seconds: float) -> str:
    return _("{seconds} s").format(seconds=f"{seconds:,.1f}")
