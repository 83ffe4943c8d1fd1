"""A terminal window with Paizhuo running in it, and ways to read what that saved."""

import codecs
import fcntl
import json
import multiprocessing
import os
import pty
import re
import select
import shlex
import signal
import subprocess
import sys
import tempfile
import termios
import time
import tomllib
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from rich.cells import cell_len

PATIENCE = 30
ROOT = Path(__file__).parents[2]
ENTER, ESCAPE, QUIT, SUSPEND = "\r", "\x1b", "\x11", "\x1a"
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")

_TOKEN = re.compile(r"\x1b\[([0-?]*)[ -/]*([@-~])|\x1b\][^\a]*\a|\x1b[^\[\]]|([^\x1b])")


def command_line(arguments, first=""):
    """`first` is Python to run before Paizhuo starts, such as to slow the disk down."""
    start = f"{first}\nimport runpy; runpy.run_module('tui', run_name='__main__', alter_sys=True)"
    words = shlex.split(arguments) if isinstance(arguments, str) else arguments
    return [sys.executable, "-c", start, *words]


def paizhuo(arguments, typed=b"", first="", **variables):
    """Runs a command with pipes for its input and output, which are bytes."""
    return subprocess.run(
        command_line(arguments, first),
        input=typed,
        capture_output=True,
        env=os.environ | variables,
        cwd=ROOT,
        timeout=PATIENCE,
    )


def saved_view():
    return json.loads(paizhuo("resume --json").stdout)["view"]


def saved_moves(seat=None):
    """From the chapters of every save, oldest first."""
    chapters = sorted(Path(os.environ["PAIZHUO_HOME"]).glob("saves/[!.]*/[0-9]*.toml"))
    records = [move for path in chapters for move in tomllib.loads(path.read_text("utf-8")).get("move", [])]
    return [record["move"] for record in records if seat in (None, record["seat"])]


class Late(Exception):
    """The machine was too busy to keep the timing that a test meant, so the case is played again."""


def side_by_side(play, *cases):
    """Calls `play(*case)` for all the cases at once, each with saves of its own. They mostly wait."""
    with ProcessPoolExecutor(len(cases), multiprocessing.get_context("fork")) as pool:
        in_time = list(pool.map(_apart, [play] * len(cases), cases))
    if not all(in_time):
        pytest.skip("this machine is too busy to press keys on time")


def _apart(play, case):
    usual, deadline = Path(os.environ["PAIZHUO_HOME"]), time.monotonic() + 2 * PATIENCE
    while time.monotonic() < deadline:
        os.environ["PAIZHUO_HOME"] = tempfile.mkdtemp(dir=usual.parent)
        set_animation("none")
        try:
            play(*case)
        except Late:
            continue
        except AssertionError as error:
            raise AssertionError(f"with {case}: {error}") from error
        finally:
            os.environ["PAIZHUO_HOME"] = str(usual)
        return True
    return False


def set_animation(speed):
    Path(os.environ["PAIZHUO_HOME"], "settings.toml").write_text(f'animation = "{speed}"\n')


class Window:
    """Runs Paizhuo, or with `program` something else, on a pseudo-terminal of its own."""

    def __init__(
        self, arguments="", *, first="", program=None, controlling=True, encoding="utf-8", **variables
    ):
        self.output, self.encoding = b"", encoding
        self._decode = codecs.getincrementaldecoder(encoding)("replace").decode
        self._cells, self._x, self._y, self._unread = {}, 0, 0, ""
        self._master, self._slave = pty.openpty()
        self.resize(80, 24)
        self._modes = termios.tcgetattr(self._slave)
        inherited = {name: value for name, value in os.environ.items() if name != "COLORTERM"}

        def take_the_terminal():
            for number in (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP):
                signal.signal(number, signal.SIG_DFL)  # Whatever runs the tests may ignore them.
            if controlling:
                fcntl.ioctl(0, termios.TIOCSCTTY, 0)

        self.process = subprocess.Popen(
            program or command_line(arguments, first),
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env=inherited | {"TERM": "xterm-256color", "INPUTRC": os.devnull} | variables,
            cwd=ROOT,
            start_new_session=True,
            preexec_fn=take_the_terminal,
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()
        self.process.kill()
        self.process.wait()
        os.close(self._slave)

    # What a person does

    def send(self, keys):
        os.write(self._master, keys if isinstance(keys, bytes) else keys.encode(self.encoding))

    def resize(self, columns, rows):
        termios.tcsetwinsize(self._slave, (rows, columns))

    def freeze(self):
        termios.tcflow(self._slave, termios.TCOOFF)

    def thaw(self):
        termios.tcflow(self._slave, termios.TCOON)

    def close(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None

    # Waiting

    def listen(self, seconds):
        until = time.monotonic() + seconds
        watched = [] if self._master is None else [self._master]
        while select.select(watched, [], [], max(until - time.monotonic(), 0))[0]:
            self.output += (data := os.read(self._master, 1 << 16))
            self._unread += self._decode(data)
            if time.monotonic() > until:
                break

    def until(self, condition, what="it"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"{what} never came:\n{self.screen}"
            self.listen(0.01)

    def shows(self, text, after=""):
        """Sends these keys, if any, and waits until the text is on the screen."""
        if after:
            self.send(after)
        self.until(lambda: text in self.screen, repr(text))

    def wait_until_read(self):
        """The system throws away what a program has not yet read from a terminal that closes."""
        deadline = time.monotonic() + PATIENCE
        while select.select([self._slave], [], [], 0)[0]:
            assert time.monotonic() < deadline, "the keys were never read"
            time.sleep(0.001)

    def end(self, number=None):
        """Sends the signal, if any, and gives the exit status."""
        if number:
            self.process.send_signal(number)
        self.until(lambda: self.process.poll() is not None, "the end")
        with suppress(OSError):
            while self._master is not None and select.select([self._master], [], [], 0)[0]:
                self.listen(0)
        return self.process.returncode

    # What a person sees

    @property
    def screen(self):
        """The text in the window. Only what moves the cursor or clears is acted on, and nothing scrolls."""
        done = 0
        while token := _TOKEN.match(self._unread, done):
            self._act_on(*token.groups())
            done = token.end()
        self._unread = self._unread[done:]
        rows = [self._cells.get(y, {}) for y in range(max(self._cells, default=0) + 1)]
        return "\n".join("".join(row.get(x, " ") for x in range(max(row, default=0) + 1)) for row in rows)

    def _act_on(self, numbers, command, char):
        if command == "H":
            self._y, self._x = (int(number) - 1 for number in (numbers or "1;1").split(";"))
        elif numbers == "?1049":  # To the other screen, or back.
            self._cells, self._x, self._y = {}, 0, 0
        elif char == "\r":
            self._x = 0
        elif char == "\n":
            self._y += 1
        elif char and char >= " ":
            for part in [char, ""][: cell_len(char)]:
                self._cells.setdefault(self._y, {})[self._x] = part
                self._x += 1

    @property
    def usable(self):
        """Its line modes as they were; the other screen, the mouse and pasting off; the cursor on."""
        last = {
            mode: self.output.rfind(b"[?%dh" % mode) - self.output.rfind(b"[?%dl" % mode)
            for mode in (25, 1049, 1000, 1003, 1006, 2004)
        }
        return not self.raw and last.pop(25) >= 0 >= max(last.values())

    @property
    def raw(self):
        return termios.tcgetattr(self._slave) != self._modes
