"""Running the app on a real terminal, which may vanish, and among signals, which may come at any moment.

However the end comes, the app handles the keys already typed and then shuts down as it does for Ctrl+Q.
That is when a page saves the text in its field.
"""

import asyncio
import os
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress

from tui.internals import GuardedApp, caught_up

# Left alone, these would end the process with the terminal still in raw mode. Each system has some of them.
_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
_WATCH_SECONDS = 0.2
# How long a shutdown may go on with nothing being saved before it counts as stuck.
_GRACE_SECONDS = 10
_STUCK = 129


async def run(app: GuardedApp) -> None:
    await _Terminal(app).run()


class _Terminal:
    def __init__(self, app: GuardedApp) -> None:
        self._app, self._loop = app, asyncio.get_running_loop()
        self._signalled = False

    @property
    def _ending(self) -> bool:
        """A terminal that is closed does not always send a signal."""
        return self._signalled or not os.isatty(0)

    async def run(self) -> None:
        for name in _ENDINGS:
            if number := getattr(signal, name, None):
                signal.signal(number, self._on_ending)
        if sys.platform != "win32":
            self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        threading.Thread(target=self._end_if_stuck, name="terminal", daemon=True).start()
        watching = asyncio.create_task(self._watch())
        try:
            await self._app.run_async()
        finally:
            watching.cancel()

    def _on_ending(self, _number: int, _frame: object) -> None:
        self._signalled = True
        if self._app.terminal_output:
            self._app.terminal_output.patient = False

    async def _watch(self) -> None:
        app = self._app
        while not self._ending:
            await asyncio.sleep(_WATCH_SECONDS)
            if (output := app.terminal_output) and output.frozen:
                with app.batch_update():  # Keys are still handled, but no frames pile up.
                    while output.frozen and not self._ending:
                        await asyncio.sleep(_WATCH_SECONDS)
                app.refresh(layout=True)
        self._on_ending(0, None)
        app.read_last_keys()
        await _keys_handled(app)
        app.exit()

    def _suspend(self) -> None:
        """Gives the terminal back to the shell until `fg`."""
        if sys.platform == "win32" or self._ending or not self._app.is_running:
            return
        with self._app.suspend():
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            while True:
                # The whole job, as a terminal does it: the shell may be waiting for a launcher of ours.
                os.killpg(0, signal.SIGTSTP)
                time.sleep(0.05)  # A signal that came meanwhile may be on its way through another thread.
                if self._ending or not _in_background():
                    break
            if _in_background():  # Told to end while the terminal is the shell's, so keep off it.
                null = os.open(os.devnull, os.O_RDWR)
                for descriptor in (0, 1, 2):
                    os.dup2(null, descriptor)
            self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)

    def _end_if_stuck(self) -> None:
        """The last resort. It counts its own naps, not the clock, which runs on while a job is stopped."""
        idle = 0.0
        while idle <= _GRACE_SECONDS:
            time.sleep(_WATCH_SECONDS)
            idle = idle + _WATCH_SECONDS if self._ending and not _saving() else 0
        os._exit(_STUCK)


async def _keys_handled(app: GuardedApp) -> None:
    """Follows the last key on its way: from the app to the widget in focus, and back up to the app."""
    await asyncio.sleep(0.01)  # The thread that reads keys posts them through the event loop.
    focused = app.focused if app.screen_stack else None
    for node in (app, *(focused.ancestors_with_self if focused else ())):
        await caught_up(node)


def _in_background() -> bool:
    if sys.platform != "win32":
        with suppress(OSError):  # A terminal that is closed, or is not this session's, has no foreground.
            return os.tcgetpgrp(0) != os.getpgrp()
    return False


def _saving() -> bool:
    """Whether any thread is inside `saves`, the only package that writes to disk."""
    return any(
        frame.f_globals.get("__name__", "").startswith("saves.")
        for innermost in sys._current_frames().values()
        for frame, _line in traceback.walk_stack(innermost)
    )
