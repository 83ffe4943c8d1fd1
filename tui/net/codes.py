"""The codes that open a room's doors, and the limits that keep anyone from wearing it out."""

import base64
import hmac
import re
import secrets
import time
from collections.abc import Callable
from urllib.parse import unquote

from tui.text.layout import fold

#: How many connections may be yet to present a code.
MOST_UNKNOWN = 64
# No code has these digits, so whoever types one has misread a letter.
_MISREAD = str.maketrans("018", "olb")


def new_code() -> str:
    """80 bits, in letters and digits that survive both a link and an SSH user name."""
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


def same_code(typed: str, code: str | None) -> bool:
    """In constant time, so that how long it takes tells nothing of the code. What a chat has put around
    it does not count.

    >>> same_code("AB10%E3%80%82", "ablo"), same_code("abloo", "ablo")
    (True, False)
    """
    found = re.search("[a-z0-9]+", fold(unquote(typed[:200])))
    return bool(code and found and hmac.compare_digest(found[0].translate(_MISREAD), code))


class Budget:
    """So much at once, and so much more each second: a token bucket."""

    def __init__(self, at_once: float, a_second: float) -> None:
        self._most, self._rate = at_once, a_second
        self._left, self._at = at_once, time.monotonic()

    def spend(self, amount: float = 1) -> bool:
        """Whether there was enough. A negative amount gives some back."""
        now = time.monotonic()
        self._left, self._at = min(self._left + (now - self._at) * self._rate, self._most), now
        if amount > self._left:
            return False
        self._left -= amount
        return True


class Hallway:
    """Connections that have yet to present a code, through any door. Behind a tunnel they all have one
    address, so they are limited together. The oldest gives way, so a crowd cannot shut a real guest out."""

    def __init__(self) -> None:
        self._waiting: dict[Callable[[], object], None] = {}

    def enter(self, drop: Callable[[], object]) -> None:
        self._waiting[drop] = None
        if len(self._waiting) > MOST_UNKNOWN:
            oldest = next(iter(self._waiting))
            self.leave(oldest)
            oldest()

    def leave(self, drop: Callable[[], object]) -> None:
        self._waiting.pop(drop, None)
