"""Paizhuo as a real process on a real pseudo-terminal, and killing it at a random moment. Linux only."""

import ctypes
import fcntl
import json
import os
import pty
import select
import shlex
import signal
import sys
import termios
import threading
import time
import traceback
import tty
from contextlib import suppress
from importlib import import_module

from saves import folder
from saves.chapter import Chapter
from tests.store import STORE
from tui.app import CardRoom  # noqa: F401 (imported once here, so that no child has to)
from tui.cli.main import main
from tui.cli.output import _JSON
from tui.games.catalogue import GAMES
from tui.paint.animation import Animator
from tui.text.language import set_language

PATIENCE = 60
RICH = {"blackjack": "--rule chips=1000000", "zhajinhua": "--rule chips=1000000"}
# Pressed or typed at random, these keep each game going.
KEYS = {"blackjack": "\r\r\rhss", "zhajinhua": "  cclf", "duel": "123456rm", "tarot": "eeeeeeeee\r\r"}
LINES = {
    "blackjack": ["bet 10", "bet 5", "hit", "stand", "double", "split", "decline"],
    "zhajinhua": ["deal", "look", "call", "call", "raise 2", "compare 2", "fold"],
    "duel": [*(f"play {card}" for card in "123456R"), "rematch"],
    "tarot": ["shuffle", *["swirl", "note 阿明"] * 9, "gather", "cut", "stack", "turn", "draw", "reveal"],
}


class Process:
    """A fork of this process that runs one command line, after `prepare`, on a terminal of its own."""

    def __init__(self, command, prepare=None, *, controlling=True):
        self.output, self.status = b"", None
        self._master, self._slave = pty.openpty()
        termios.tcsetwinsize(self._slave, (24, 80))
        self._modes = termios.tcgetattr(self._slave)
        self._modes[tty.LFLAG] &= ~termios.ECHO  # So that the output is all the program's own.
        termios.tcsetattr(self._slave, termios.TCSANOW, self._modes)
        os.set_blocking(self._master, False)
        self.pid = os.fork()
        if not self.pid:
            try:
                self._become(command, prepare, controlling)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(70)

    def _become(self, command, prepare, controlling):
        os.close(self._master)
        os.setsid()
        if controlling:
            fcntl.ioctl(self._slave, termios.TIOCSCTTY, 0)
        self._replaced = sys.__stdin__, sys.__stdout__, sys.__stderr__, sys.stdin, sys.stdout, sys.stderr
        for number, name in enumerate(("stdin", "stdout", "stderr")):
            os.dup2(self._slave, number)
            stream = open(number, "w" if number else "r", closefd=False)  # noqa: SIM115
            vars(sys).update({name: stream, f"__{name}__": stream})
        threading.excepthook = threading.__excepthook__
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        os.environ.update(TERM="xterm-256color", COLUMNS="80", LINES="24")
        if prepare:
            prepare()
        os._exit(main(shlex.split(command)))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.status is None:
            self.end(signal.SIGKILL)
        self.hang_up()
        os.close(self._slave)

    def send(self, keys):
        with suppress(BlockingIOError):
            os.write(self._master, keys if isinstance(keys, bytes) else keys.encode())

    def listen(self, seconds):
        until = time.monotonic() + seconds
        while select.select([self._master], [], [], max(until - time.monotonic(), 0))[0]:
            self.output += os.read(self._master, 1 << 16)

    def shows(self, text, after=""):
        """Sends these keys, if any, and waits until the text is written."""
        start, until = len(self.output) if after else 0, time.monotonic() + PATIENCE
        self.send(after)
        while text.encode() not in self.output[start:]:
            assert time.monotonic() < until, f"{text!r} never came: {self.output[-3000:]!r}"
            self.listen(0.01)

    def freeze(self):
        termios.tcflow(self._slave, termios.TCOOFF)

    def hang_up(self):
        if self._master:
            os.close(self._master)
            self._master = None

    def end(self, number=None):
        """Sends the signal, if any, and gives the exit status: negative if a signal was the end of it."""
        if number:
            os.kill(self.pid, number)
        until = time.monotonic() + PATIENCE
        while not (ended := os.waitpid(self.pid, os.WNOHANG))[0]:
            assert time.monotonic() < until, f"it did not end: {self.output[-3000:]!r}"
            self.listen(0.005) if self._master else time.sleep(0.005)
        self.status = os.waitstatus_to_exitcode(ended[1])
        if self._master:
            self.listen(0.01)
        assert b"Traceback" not in self.output, self.output[-6000:].decode(errors="replace")
        return self.status

    @property
    def left_the_terminal_usable(self):
        """Its line modes as they were; the other screen, the mouse and pasting off; the cursor on."""
        last = {
            mode: self.output.rfind(b"[?%dh" % mode) - self.output.rfind(b"[?%dl" % mode)
            for mode in (25, 1049, 1000, 1003, 1006, 2004)
        }
        return termios.tcgetattr(self._slave) == self._modes and last.pop(25) >= 0 >= max(last.values())


def as_anyone():
    """Gives up root's privileges, so that a folder's permissions count. `nobody` might not reach Python."""
    if os.geteuid() == 0:
        version_3, none = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(version_3, none) == 0


def warm_up(game):
    """Imports here what each child would import again."""
    set_language("en")
    import_module("tui.cli.plain")
    import_module("tui.screens.table")
    import_module(f"tui.games.{game}.screen")
    import_module(f"tui.games.{game}.controls")
    GAMES.plugin(game).felt()
    GAMES.plugin("blackjack").thumbnail()


def saved_events(name):
    """All that the player can have seen of a save, read from every chapter, each of which must be sound."""
    told = []
    for part in folder.read_all(entry.path, STORE.games) if (entry := STORE.find(name)) else ():
        assert isinstance(part, Chapter), part
        game = STORE.games(entry.game)
        events = [event for record in part.records for event in record.events]
        told += [beat.event for beat in game.beats(game.restore(part.opening), events, 1)]
    return json.loads(_JSON.encode(told))


def _tell_what_is_shown():
    """The felt shows only what the animator is handed. Each handing goes to the terminal at once, as JSON."""
    add = Animator.add

    def add_and_tell(animator, beats, seconds):
        os.write(1, b"\n%s\n" % _JSON.encode({"events": [beat.event for beat in beats]}))
        add(animator, beats, seconds)

    Animator.add = add_and_tell


def kill_in_play(game, name, dice, *, plain, ending=signal.SIGKILL):
    """Starts or resumes a save, plays, and is ended by a signal or, with None, by closing the terminal.

    Returns how many events were shown, and how many more than that were saved. Fails unless every one that
    was shown is there, after all that was there before.
    """
    before = saved_events(name)
    command = f"resume {name}" if before else f"play {game} --name {name} {RICH.get(game, '')}"
    with Process(command + " --json" * plain, None if plain else _tell_what_is_shown) as process:
        process.shows('"legal"' if plain else "Help")
        until = time.monotonic() + dice.uniform(0, 0.05 if plain else 0.4)
        while (left := until - time.monotonic()) > 0:
            process.send(dice.choice(LINES[game]) + "\n" if plain else dice.choice(KEYS[game]))
            process.listen(min(left, dice.uniform(0, 0.002 if plain else 0.02)))
        if ending is None:
            process.hang_up()
            process.end()
        else:
            assert process.end(ending) in (
                (-ending,) if ending == signal.SIGKILL else (0, 130, -ending * plain)
            )
            assert ending == signal.SIGKILL or process.left_the_terminal_usable
    lines = [line for line in process.output.split(b"\r\n")[:-1] if line.startswith(b'{"events"')]
    shown = [event for line in lines for event in json.loads(line)["events"]]
    after = saved_events(name)
    if not after:  # A bot may open the game, but there is no save until the person has moved.
        assert all(event.get("seat", 1) != 1 for event in shown)
        return 0, 0
    assert after[: len(before) + len(shown)] == before + shown
    return len(shown), len(after) - len(before) - len(shown)
