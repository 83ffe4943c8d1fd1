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
_HUNG_UP = 129


async def run(app: App[None]) -> None:
    loop = asyncio.get_running_loop()

    def leave(*_: object) -> None:
        with suppress(RuntimeError):  # The loop has closed, so we are leaving already.
            loop.call_soon_threadsafe(app.exit)

    for name in _ENDINGS:
        if number := getattr(signal, name, None):
            signal.signal(number, leave)
    if sys.platform != "win32":  # There a console takes its processes with it, and gives text, not bytes.
        threading.Thread(target=_end_with_the_terminal, name="terminal", daemon=True).start()
        _forgive_bad_bytes()
    await app.run_async()


def _end_with_the_terminal() -> None:
    """With its terminal gone, Textual spins on reading and waits for ever to write. There is nothing left to
    restore and every move is on disk, so the process just ends."""
    while os.isatty(0):
        time.sleep(_WATCH_SECONDS)
    os._exit(_HUNG_UP)


def _forgive_bad_bytes() -> None:
    """Textual crashes on input that is not UTF-8, such as Chinese from a terminal that is set to GBK."""
    from textual.drivers import linux_driver

    lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
    vars(linux_driver)["getincrementaldecoder"] = lambda _encoding: lenient
