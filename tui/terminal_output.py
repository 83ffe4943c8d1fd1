"""Writing to a terminal that may freeze or vanish, without ever holding the app up for long."""

import os
import time
from collections import deque
from contextlib import suppress
from threading import Condition, Thread

# A terminal that has taken nothing for this many seconds counts as frozen.
_FROZEN_AFTER = 1.0
# Painting may run this many writes ahead of a terminal that is only slow.
_MOST_AHEAD = 30
# Bytes in one write, so that a slow line is seen to make progress.
_PIECE = 16_384


class TerminalOutput:
    """Textual's own writer stops the whole app while the terminal takes nothing, and for good once it is
    closed. No key would be handled then, and so no typed word saved."""

    def __init__(self, descriptor: int) -> None:
        #: Whether `drain` waits even for a frozen terminal.
        self.patient = True
        self._descriptor = descriptor
        self._waiting = deque[bytes]()
        self._changed = Condition()
        self._moved_at = time.monotonic()
        Thread(target=self._pass_on, name="terminal output", daemon=True).start()

    @property
    def frozen(self) -> bool:
        return bool(self._waiting) and time.monotonic() - self._moved_at > _FROZEN_AFTER

    def write(self, text: str) -> None:
        with self._changed:
            if not self._waiting:
                self._moved_at = time.monotonic()
            self._waiting.append(text.encode(errors="replace"))
            self._changed.notify_all()
            while len(self._waiting) > _MOST_AHEAD and not self.frozen:
                self._changed.wait(0.1)

    def drain(self) -> None:
        with self._changed:
            while self._waiting and (self.patient or not self.frozen):
                self._changed.wait(0.1)

    def _pass_on(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                count, rest = len(self._waiting), memoryview(b"".join(self._waiting))
            with suppress(OSError):  # Closed: there is nobody to show it to.
                while rest:
                    rest = rest[os.write(self._descriptor, rest[:_PIECE]) :]
                    self._moved_at = time.monotonic()
            with self._changed:
                for _ in range(count):
                    self._waiting.popleft()
                self._changed.notify_all()
