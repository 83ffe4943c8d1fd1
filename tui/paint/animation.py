"""Acting events out, one after another. Every game's animation, live or replayed, is this one loop."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from rules.game import Beat, Event
from tui.text.seating import Seating

V = TypeVar("V")
FRAMES_A_SECOND = 30


class Frame(NamedTuple, Generic[V]):
    """What to paint. While an event is being acted out, `view` is the view just after it, `before` the
    one just before, and `progress` runs from 0 to 1."""

    view: V
    seating: Seating
    event: Event | None = None
    before: V | None = None
    progress: float = 1.0


class Animator(Generic[V]):
    """It has no timer. Whoever shows its frame calls `advance` for as long as it is busy."""

    def __init__(self, frame: Frame[V]) -> None:
        self.frame = frame
        self._beats: deque[tuple[Beat[V], float]] = deque()
        self._before, self._began = frame.view, 0.0

    @property
    def busy(self) -> bool:
        return bool(self._beats)

    def add(self, beats: Iterable[Beat[V]], seconds: Callable[[Beat[V]], float]) -> None:
        if not self.busy:
            self._before, self._began = self.frame.view, time.monotonic()
        self._beats.extend((beat, seconds(beat)) for beat in beats)

    def advance(self, *, to_the_end: bool = False) -> list[Beat[V]]:
        """Brings the frame up to the present, and returns the beats that have ended on the way."""
        ended: list[Beat[V]] = []
        while self._beats:
            (beat, length), spent = self._beats[0], time.monotonic() - self._began
            if spent < length and not to_the_end:
                self.frame = Frame(beat.view, self.frame.seating, beat.event, self._before, spent / length)
                break
            ended.append(self._beats.popleft()[0])
            self._before, self._began = beat.view, self._began + length
            self.frame = Frame(beat.view, self.frame.seating)
        return ended
