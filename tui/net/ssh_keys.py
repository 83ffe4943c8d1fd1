"""What a guest's terminal sends, as Textual's events, and no faster than the room can afford."""

import asyncio
import codecs
import re
import time
from collections.abc import Callable
from math import inf

from textual import events
from textual.message import Message

from tui.internals import InputParser
from tui.net.codes import Budget
from tui.net.ssh_line import Line

BYTES_AT_ONCE, BYTES_A_SECOND = 4096, 500
#: Keys that may wait their turn: more than the longest line of chat.
MOST_WAITING = 256
# Seconds between one key and the next, in which the other guests are served.
_GAP = 0.004
# A flood is over after this many seconds of silence. Its tail must not be taken for moves.
_QUIET = 0.3
_ESCAPE_SECONDS = 0.105
_POSITION = re.compile(rb"\x1b\[[0-9]+;[0-9]+R")


class Flooded(Message):
    """Too much came at once, and was thrown away."""


class Keys:
    def __init__(self, line: Line, answered: Callable[[], None]) -> None:
        """`answered` is called whenever the terminal says where its cursor is."""
        self._line, self._answered = line, answered
        self._budget, self._waiting = Budget(BYTES_AT_ONCE, BYTES_A_SECOND), asyncio.Queue[Message]()
        self._deaf_until = self._taken_at = -inf
        self._escape: asyncio.TimerHandle | None = None
        self._start_afresh()
        line.received = self._receive

    async def next(self) -> Message:
        if (early := self._taken_at + _GAP - time.monotonic()) > 0:
            await asyncio.sleep(early)
        event = await self._waiting.get()
        self._taken_at = time.monotonic()
        return event

    def add(self, event: Message) -> None:
        self._waiting.put_nowait(event)

    def _start_afresh(self) -> None:
        self._parser, self._decode = InputParser(), codecs.getincrementaldecoder("utf-8")("ignore").decode
        # Bytes since the last event. A paste that never ends would gather them for ever.
        self._unfinished = 0

    def _receive(self, data: bytes) -> None:
        self._unfinished += len(data)
        deaf = time.monotonic() < self._deaf_until
        if deaf or self._unfinished > BYTES_AT_ONCE or not self._budget.spend(len(data)):
            self._throw_away(data)
            return
        try:
            found = self._parser.feed(self._decode(data))
        except (ValueError, OverflowError):
            self._start_afresh()
            return
        if len(found) + self._waiting.qsize() > MOST_WAITING:
            self._throw_away(data)
            return
        self._take(found)
        if self._escape:
            self._escape.cancel()
        self._escape = asyncio.get_running_loop().call_later(
            _ESCAPE_SECONDS, lambda: self._take(self._parser.give_up_waiting())
        )

    def _take(self, found: list[Message]) -> None:
        """All else is passed over, and above all a size: only the one that ssh gives is believed."""
        for event in found:
            self._unfinished = 0
            if isinstance(event, events.CursorPosition):
                self._answered()
            elif isinstance(event, events.Key | events.MouseEvent | events.Paste):
                event.time = time.monotonic()
                self.add(event)

    def _throw_away(self, data: bytes) -> None:
        rest, answers = _POSITION.subn(b"", data)
        for _ in range(answers):
            self._answered()
        if rest:
            if time.monotonic() >= self._deaf_until:
                while not self._waiting.empty():
                    self._waiting.get_nowait()
                self.add(Flooded())
            self._deaf_until = time.monotonic() + _QUIET
        self._start_afresh()
        self._line.rest(0.01)
