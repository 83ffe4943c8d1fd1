"""Running the app on a real terminal, which may vanish, and among signals, which may come at any moment."""

import asyncio
import codecs
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from functools import partial

from textual.app import App

# Left alone, these would end the process with the terminal still in raw mode. Each system has some of them.
_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
_WATCH_SECONDS = 0.5
_GRACE_SECONDS = 5
_HUNG_UP = 129


async def run(app: App[None]) -> None:
    loop, signalled = asyncio.get_running_loop(), list[int]()

    def leave(number: int, _frame: object) -> None:
        signalled.append(number)
        with suppress(RuntimeError):  # The loop has closed, so we are leaving already.
            loop.call_soon_threadsafe(app.exit)

    for name in _ENDINGS:
        if number := getattr(signal, name, None):
            signal.signal(number, leave)
    if sys.platform != "win32":  # There a console takes its processes with it, and gives text, not bytes.
        threading.Thread(
            target=_end_with_the_terminal, args=(signalled,), name="terminal", daemon=True
        ).start()
        _forgive_bad_bytes()
    await app.run_async()


def _end_with_the_terminal(signalled: list[int]) -> None:
    """Textual spins on reading a terminal that is gone, and waits for ever to write to one that is gone or
    frozen. There is nothing that could be restored and every move is on disk, so the process just ends."""
    while os.isatty(0) and not signalled:
        time.sleep(_WATCH_SECONDS)
    deadline = time.monotonic() + _GRACE_SECONDS
    while os.isatty(0) and time.monotonic() < deadline:
        time.sleep(_WATCH_SECONDS)
    os._exit(_HUNG_UP)


def _forgive_bad_bytes() -> None:
    """Textual crashes on input that is not UTF-8, such as Chinese from a terminal that is set to GBK."""
    from textual.drivers import linux_driver

    lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
    vars(linux_driver)["getincrementaldecoder"] = lambda _encoding: lenient
