"""Asking a terminal which pictures it can show.

Nothing waits for the answer. It comes in among the keys, whenever it likes, and is sifted out of them.
"""

import os
import re
import time
from threading import Event
from typing import Literal

from textual.geometry import Size

Protocol = Literal["sixel", "kitty", "old kitty"]

# Its name, the size of a cell, how many colours a Sixel picture may have, and its features. Every terminal
# answers the last, so that answer ends the enquiry.
QUESTION = "\x1b[>0q\x1b[16t\x1b[?1;1;0S\x1b[c"

_ANSWER = re.compile(
    r"\x1bP>\|(?P<name>[^\x1b]*)\x1b\\"
    r"|\x1b\[6;(?P<high>\d{1,4});(?P<wide>\d{1,4})t"
    r"|\x1b\[\?1;(?:0;(?P<colours>\d{1,9})|[\d;]*)S"
    r"|\x1b\[\?(?P<features>[\d;]*)c"
)
_UNFINISHED = re.compile(r"\x1b(?:P(?:>(?:\|[^\x1b]{0,200}\x1b?)?)?|\[(?:[?6][\d;]{0,200})?)?\Z")
# How long the start of an answer is kept for its end. An Escape alone is more likely a key.
_PATIENCE, _PATIENCE_WITH_ESCAPE = 5.0, 0.05


def in_a_multiplexer() -> bool:
    """tmux and screen paint their panes again from cells alone."""
    return bool(os.environ.get("TMUX")) or os.environ.get("TERM", "").startswith(("tmux", "screen"))


class Enquiry:
    def __init__(self) -> None:
        self.asked, self.answered = False, Event()
        self.name, self.cell, self.colours, self.sixel = "", Size(0, 0), 256, False
        self._held, self._held_at = "", 0.0

    def sift(self, text: str) -> str:
        """The terminal's input, less any answers, and less what may be the start of one."""
        if not self.asked or self.answered.is_set():
            return text
        text, self._held = _ANSWER.sub(self._note, self._held + text), ""
        if not self.answered.is_set() and (start := _UNFINISHED.search(text)):
            text, self._held, self._held_at = text[: start.start()], start[0], time.monotonic()
        return text

    def overdue(self) -> str:
        """What was held back, once it has turned out to be no answer."""
        escape = self._held == "\x1b"
        if time.monotonic() - self._held_at < (_PATIENCE_WITH_ESCAPE if escape else _PATIENCE):
            return ""
        self._held = ""
        return "\x1b" * escape

    def _note(self, answer: re.Match[str]) -> str:
        if answer["name"]:
            self.name = answer["name"].lower()
        elif answer["high"]:
            self.cell = Size(int(answer["wide"]), int(answer["high"]))
        elif answer["colours"]:
            self.colours = int(answer["colours"])
        elif answer["features"] is not None:
            self.sixel = "4" in answer["features"].split(";")[1:]
            self.answered.set()
        return ""

    def protocol(self, setting: str) -> Protocol | None:
        """The way to show pictures, given the setting `pictures`. With None, they are shown in cells."""
        version = re.match(r"kitty\((\d+)\.(\d+)", self.name)
        kitty: Protocol = "old kitty" if version and (int(version[1]), int(version[2])) < (0, 28) else "kitty"
        if setting != "auto":
            return kitty if setting == "kitty" else "sixel" if setting == "sixel" else None
        if not self.answered.is_set() or self.name.startswith(("tmux", "zellij")):
            return None
        return kitty if self.name.startswith(("kitty", "ghostty")) else "sixel" if self.sixel else None
