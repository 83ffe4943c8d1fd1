"""Acts events out on a felt, one after another. Every game's animation is this one loop."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from textual.timer import Timer

from rules.game import Beat
from tui.widgets.felt import Felt, Frame

V = TypeVar("V")
FRAMES_A_SECOND = 30


class Director(Generic[V]):
    def __init__(
        self, felt: Felt[V], on_beat: Callable[[Beat[V]], object], on_still: Callable[[], object]
    ) -> None:
        """`on_beat` is called as each event ends, and `on_still` after the last."""
        self._felt, self._on_beat, self._on_still = felt, on_beat, on_still
        self._beats: deque[Beat[V]] = deque()
        self._before: V = felt.frame.view
        self._pace = self._began = 0.0
        self._timer: Timer | None = None

    @property
    def busy(self) -> bool:
        return bool(self._beats)

    def act(self, beats: Iterable[Beat[V]], pace: float) -> None:
        """`pace` stretches each event's time; at 0 nothing is acted, and the last view is shown at once."""
        self._beats.extend(beats)
        self._before, self._pace, self._began = self._felt.frame.view, pace, time.monotonic()
        self._tick()
        if self.busy and not self._timer:
            self._timer = self._felt.set_interval(1 / FRAMES_A_SECOND, self._on_timer)

    def finish(self) -> None:
        if self.busy:
            self._pace = 0.0
            self._tick()

    def _on_timer(self) -> None:
        if self.busy:
            self._tick()

    def _tick(self) -> None:
        seating = self._felt.frame.seating
        while self._beats:
            beat = self._beats[0]
            length, spent = self._felt.seconds(beat) * self._pace, time.monotonic() - self._began
            if spent < length:
                self._felt.frame = Frame(beat.view, seating, beat.event, self._before, spent / length)
                return
            self._began += length
            self._before = self._beats.popleft().view
            self._on_beat(beat)
        # An idle table has no timer, and so uses no processor.
        if self._timer:
            self._timer.stop()
            self._timer = None
        self._felt.frame = Frame(self._before, seating)
        self._on_still()
