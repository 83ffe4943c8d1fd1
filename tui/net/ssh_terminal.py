"""A guest's terminal, which is far away: it may be slow, stop reading, or be any size."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from textual import events
from textual.geometry import Size

from tui.net.codes import Budget
from tui.net.ssh_colours import colours_of, reduced
from tui.net.ssh_keys import Keys
from tui.net.ssh_line import Line
from tui.widgets.room_app import SMALLEST

LARGEST = Size(250, 70)
#: With more bytes than this unsent, frames are dropped.
MOST_UNSENT = 65_536
_RESTING_SECONDS = 0.1
# After this long, the terminal's answer is taken to be lost.
_ANSWER_SECONDS = 3
# The other screen, no cursor, no wrapping, marked pastes, and the mouse. Its mere moves are not asked for:
# they would use up the guest's budget.
_TAKE_OVER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h"
_GIVE_BACK = b"\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
_WHERE_IS_THE_CURSOR = "\x1b[6n"


class GuestTerminal:
    def __init__(self, line: Line) -> None:
        self._line, self._loop = line, asyncio.get_running_loop()
        self._colours, self.size = colours_of(line.environment), self._allowed_size()
        self.keys = Keys(line, self._answered)
        #: Set by the app on show. It is called when frames were dropped, and there is room for more again.
        self.needs_repaint: Callable[[GuestTerminal], object] = lambda _terminal: None
        self._reading = asyncio.Event()
        self._reading.set()
        self._held: list[str] | None = None
        # Whether it is known to say where its cursor is, how many answers it owes, and who waits for them.
        self._answers, self._owed = False, 0
        self._arrival: asyncio.Future[float] | None = None
        self._resizing: asyncio.TimerHandle | None = None
        self._resizes = Budget(4, 0.5)
        line.resized = self._resized

    def take_over(self, first_words: str) -> None:
        """The words stay on the terminal's own screen, where they outlast even a lost connection."""
        self._line.write((f"{first_words}\r\n".encode() if first_words else b"") + _TAKE_OVER)

    def give_back(self) -> None:
        self._line.write(_GIVE_BACK)

    def write(self, text: str) -> None:
        if self._held is not None:
            self._held.append(text)
        elif self._reading.is_set():
            self._line.write(reduced(text, self._colours))
            if self._line.unsent > MOST_UNSENT:
                self._reading.clear()
                self._look_again()

    def _look_again(self) -> None:
        if not (self._reading.is_set() or self._line.gone.done()):
            self._loop.call_later(0.2, self._look_again)
            if not self._line.unsent:
                self.needs_repaint(self)

    def repaint(self, whole_screen: str) -> None:
        self._reading.set()
        self.write(whole_screen)

    # Lag

    async def round_trip(self, paint: Callable[[], None]) -> float:
        """Paints, and returns the time from which keys were pressed by someone who had that before them.

        A terminal answers a question in order with its keys. If this one does not, ssh's own answer serves.
        """
        while not self._reading.is_set():
            await self._reading.wait()
        if not self._answers:
            # The ping goes first, so that no key which follows the frame can come before its answer.
            asking = self._loop.call_soon(self._paint_and_ask, paint)
            try:
                await self._line.ping()
            finally:
                asking.cancel()
            return time.monotonic()
        self._paint_and_ask(paint)
        self._arrival = arrival = asyncio.Future[float]()
        with suppress(TimeoutError):
            async with asyncio.timeout(_ANSWER_SECONDS):
                return await arrival
        await self._line.ping()
        self._answers, self._owed = False, 0
        return time.monotonic()

    def _paint_and_ask(self, paint: Callable[[], None]) -> None:
        """In one packet, so that the question is never far behind the frame."""
        self._held = held = list[str]()
        try:
            paint()
        finally:
            self._held = None
        self._owed += self._reading.is_set()
        self.write("".join(held) + _WHERE_IS_THE_CURSOR)

    def _answered(self) -> None:
        self._answers, self._owed = True, max(self._owed - 1, 0)
        if not self._owed and self._arrival and not self._arrival.done():
            self._arrival.set_result(time.monotonic())

    # Its size

    def _allowed_size(self) -> Size:
        """An ssh that has no window to measure says 0."""
        columns, rows = self._line.size
        return Size(
            min(columns or SMALLEST.width, LARGEST.width), min(rows or SMALLEST.height, LARGEST.height)
        )

    def _resized(self) -> None:
        """A window that is being dragged has dozens of sizes a second. Only where it rests is painted."""
        if self._resizing:
            self._resizing.cancel()
        self._resizing = self._loop.call_later(_RESTING_SECONDS, self._resize)

    def _resize(self) -> None:
        if (size := self._allowed_size()) == self.size or self._line.gone.done():
            return
        if self._resizes.spend():
            self.size = size
            self.keys.add(events.Resize(size, size))
        else:
            self._resized()
