"""Reading typed lines, from a person at a terminal or from a pipe."""

import io
import os
import signal
import sys
import threading
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from importlib import import_module

from tui.cli.output import complain, is_utf8, not_text, undecodable

LONGEST_LINE = 20_000


def lines(*, json: bool) -> Iterator[str | None]:
    """Each line of input, or None for one that is too long. It blocks, and Ctrl+C passes through it.

    A line that cannot be decoded is named on standard error and comes as an empty one, which is no move.
    """
    if not sys.stdin:  # Closed before we began.
        return
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=_encoding(json), errors="surrogateescape", newline=None)
    by_hand = not json and sys.stdin.isatty() and sys.stdout.isatty()
    for line in _edited() if by_hand else _piped():
        if len(line) > LONGEST_LINE:
            yield None
        elif undecodable(line):
            complain(not_text(sys.stdin.encoding.removesuffix("-sig")))
            yield ""
        else:
            yield line


def _encoding(json: bool) -> str:
    """The locale's, but UTF-8 from a program that speaks JSON or begins with a byte order mark."""
    assert isinstance(sys.stdin, io.TextIOWrapper)
    if json or sys.platform == "win32" or is_utf8(sys.stdin):
        return "utf-8-sig"
    source = sys.stdin.buffer
    marked = isinstance(source, io.BufferedReader) and not source.isatty() and source.peek()[:3] == BOM_UTF8
    return "utf-8-sig" if marked else sys.stdin.encoding


def _piped() -> Iterator[str]:
    """A line that is too long is cut just past the limit, and is never held in memory whole."""
    while line := sys.stdin.readline(LONGEST_LINE + 1):
        yield line.removesuffix("\n")
        while len(line) > LONGEST_LINE and not line.endswith("\n"):
            line = sys.stdin.readline(LONGEST_LINE + 1)


def _edited() -> Iterator[str]:
    """With the arrow keys and history. A Windows console has its own, and no readline."""
    readline = None
    with suppress(ImportError):
        readline = import_module("readline")
        # In the C locale, readline would take the bytes of a Chinese character for editing keys.
        for setting in ("convert-meta off", "input-meta on", "output-meta on"):
            readline.parse_and_bind(f"set {setting}")
    with suppress(EOFError):
        while True:
            with ExitStack() as undo:
                if readline and threading.current_thread() is threading.main_thread():
                    _mind_signals(undo)
                line = input()
            yield line


def _mind_signals(undo: ExitStack) -> None:
    """Readline changes the terminal's modes. Python neither puts them back when a signal ends it, nor sets
    them again after Ctrl+Z and `fg`."""
    if sys.platform == "win32":
        return
    import termios
    import tty

    def in_foreground() -> bool:
        """From the background, setting modes would stop us."""
        with suppress(OSError):
            return os.tcgetpgrp(0) == os.getpgrp()
        return True

    def end(number: int, _frame: object) -> None:
        with suppress(termios.error):  # The terminal is closed.
            if in_foreground():
                termios.tcsetattr(0, termios.TCSANOW, usual)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    def go_on(_number: int, _frame: object) -> None:
        with suppress(termios.error):
            if in_foreground():
                tty.setcbreak(0, termios.TCSANOW)

    try:
        usual = termios.tcgetattr(0)
    except termios.error:
        raise EOFError from None
    handlers = {signal.SIGTERM: end, signal.SIGHUP: end, signal.SIGQUIT: end, signal.SIGCONT: go_on}
    for number, handler in handlers.items():
        if signal.getsignal(number) == signal.SIG_DFL:
            undo.callback(signal.signal, number, signal.signal(number, handler))
    # A signal that comes just before readline starts to wait is noticed only when another one does.
    undo.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, lambda *_: None))
    undo.callback(signal.setitimer, signal.ITIMER_REAL, 0)
    signal.setitimer(signal.ITIMER_REAL, 0.5, 0.5)
