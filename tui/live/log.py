"""The log at a table. It outlasts a turn, so it is given only what everyone at the keyboard may know."""

from collections import deque
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Generic, TypeVar

from rules.game import Beat
from tui.live.plugin import GamePlugin
from tui.text.layout import Row
from tui.text.seating import Seating

V = TypeVar("V")
#: The most cells that a name takes in the log.
LOG_NAME = 24
LOG_ROWS = 1000


class Log(Generic[V]):
    """Where a method takes a seating, it is of who sits where after all that is still to be told."""

    def __init__(self, plugin: GamePlugin[V], past: Iterable[Beat[V]]) -> None:
        self._plugin = plugin
        self.rows: tuple[Row, ...] = ()
        #: Beats wait here until they have been acted out.
        self.untold = deque(past)
        self._recent = deque[Beat[V] | Row](maxlen=60)

    def tell(self, seating: Seating, count: int | None = None) -> None:
        """So many of the beats that are waiting, or all."""
        count = len(self.untold) if count is None else min(count, len(self.untold))
        self.write([self.untold.popleft() for _ in range(count)], seating)

    def write(self, entries: Sequence[Beat[V] | Row], seating: Seating) -> None:
        self._recent += entries
        self.rows += self._in_words(entries, seating)
        if len(self.rows) > 2 * LOG_ROWS:
            self.rows = self.rows[-LOG_ROWS:]

    def retell(self, seating: Seating) -> None:
        """Writes the end again, when the language has changed."""
        self.rows = self._in_words(self._recent, seating)

    def _in_words(self, entries: Sequence[Beat[V] | Row], seating: Seating) -> tuple[Row, ...]:
        seatings, brief = self._plugin.seatings([*entries, *self.untold], seating), cache(Seating.brief)
        rows: list[Row] = []
        for each, then in zip(entries, seatings, strict=False):
            rows += [each] if isinstance(each, Row) else self._plugin.narrate(each, brief(then, LOG_NAME))
        return tuple(rows)
