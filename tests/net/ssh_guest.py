"""A guest who comes by real OpenSSH, in a terminal window of their own.

async with ssh_guest(room.ssh) as mei:
    await mei.shows("I am ready")
    await mei.shows("Your move", after=ENTER)
"""

import asyncio
import os
import shlex
import shutil
import signal
import time
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.net.served import PATIENCE, guest
from tests.outside.window import ENTER, Window

#: Where everything must be tested, a missing ssh is not skipped, and so the test fails.
needs_ssh = pytest.mark.skipif(
    not shutil.which("ssh") and os.environ.get("PAIZHUO_TEST_ALL") != "1",
    reason="OpenSSH's ssh is not installed",
)
TWO = "zhajinhua --players human,human --seed ssh"
_ASKED = b"\x1b[6n"


def ssh_words(command, *options, program="ssh"):
    """A room's `ssh` command, made to use nobody's settings, keys or known hosts."""
    known = Path(os.environ["PAIZHUO_HOME"]).with_name("known_hosts")
    settings = (
        *(f"UserKnownHostsFile={known}", "GlobalKnownHostsFile=/dev/null", "StrictHostKeyChecking=no"),
        *("IdentityAgent=none", "PubkeyAuthentication=no", "LogLevel=INFO"),
        "SendEnv=LANG LC_* COLORTERM NO_COLOR TEXTUAL_ANIMATIONS",
    )
    own = [word for setting in settings for word in ("-o", setting)]
    return [program, "-F", "/dev/null", *own, *options, *shlex.split(command)[1:]]


class SshGuest(Window):
    """Its `screen`, `output`, `usable` and `send` are a Window's. What waits is a coroutine here, so that the
    room may be in this process. Like a real terminal it says where its cursor is, if it `answers`."""

    def __init__(self, words, size, answers, variables):
        self._size, self.answers, self._answered, self._heard_at = size, answers, 0, 0.0
        super().__init__(program=words, **variables)
        os.set_blocking(self._master, False)
        self.read_on()

    def resize(self, columns, rows):
        if started := hasattr(self, "process"):
            self._size = columns, rows
        super().resize(*self._size)
        if started:
            self.process.send_signal(signal.SIGWINCH)

    def read_on(self):
        asyncio.get_running_loop().add_reader(self._master, self._read)

    def stop_reading(self):
        asyncio.get_running_loop().remove_reader(self._master)

    def close(self):
        if self._master is not None:
            self.stop_reading()
        super().close()

    def _read(self):
        try:
            while True:
                self.output += (data := os.read(self._master, 1 << 16))
                self._unread += self._decode(data)
        except BlockingIOError:
            self._heard_at = time.monotonic()
        while self.answers and (at := self.output.find(_ASKED, self._answered)) >= 0:
            self._answered = at + 1
            self.send(b"\x1b[1;1R")

    async def paste(self, text):
        """However long it is."""
        rest = text.encode()
        while rest:
            try:
                rest = rest[os.write(self._master, rest) :]
            except BlockingIOError:
                await asyncio.sleep(0.001)

    async def until(self, condition, what="it"):
        """A frame comes in pieces, so this also waits for a pause in which to look."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < self._heard_at + 0.02 or not condition():
            assert time.monotonic() < deadline, f"{what} never came:\n{self.screen}"
            await asyncio.sleep(0.01)

    async def shows(self, text, after=""):
        """Sends these keys, if any, and waits until the text is on the screen."""
        if after:
            self.send(after)
        await self.until(lambda: text in self.screen, repr(text))

    async def end(self):
        """Waits for ssh to end, and gives its exit status."""
        await self.until(lambda: self.process.poll() is not None, "the end")
        self._read()
        return self.process.returncode


@asynccontextmanager
async def ssh_guest(command, *options, size=(80, 24), answers=True, **variables):
    """`variables` are for ssh's environment, such as LANG. Nothing is animated unless they say so."""
    variables = {"TEXTUAL_ANIMATIONS": "none"} | variables
    with SshGuest(ssh_words(command, *options), size, answers, variables) as one:
        yield one


@asynccontextmanager
async def seated(room, command=None, **how):
    """At a table of `TWO`: an SSH guest whose move it is in the first hand, and a guest that speaks JSON."""
    async with ssh_guest(command or room.ssh, **how) as first:
        await first.shows("I am ready")
        async with guest(room.url) as second:
            first.send(ENTER)
            await second.play("deal")
            await first.shows("Your move.")
            yield first, second


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.02)


def apps():
    """The guests' apps that are running in this process."""
    frames = (task.get_coro().cr_frame for task in asyncio.all_tasks())
    return [each.f_locals["self"] for each in frames if each and each.f_code.co_name == "run_among_others"]
