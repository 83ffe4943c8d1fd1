"""A program on a real pseudo-terminal, timed from outside. Linux and macOS only."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time

import psutil

PAIZHUO = [sys.executable, "-m", "tui"]


class Terminal:
    def __init__(self, command, home, size=(80, 24)):
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        variables = {
            "PAIZHUO_HOME": str(home),
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "LANG": "C.UTF-8",
            "PYTHONDONTWRITEBYTECODE": "",  # An installed package has its bytecode.
        }
        self.began = time.perf_counter()
        self._child = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=os.environ | variables,
            start_new_session=True,
        )
        os.close(slave)
        self.process = psutil.Process(self._child.pid)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._child.kill()
        self._child.wait()
        os.close(self._master)

    def press(self, keys):
        self.began = time.perf_counter()
        os.write(self._master, keys.encode())
        return self

    def until(self, words, patience=600):
        """Seconds from the start, or the last key, until these words are written."""
        seen = b""
        while words.encode() not in seen:
            if not select.select([self._master], [], [], patience)[0]:
                raise TimeoutError(f"{words!r} never came: {seen[-2000:]!r}")
            seen = seen[-200:] + os.read(self._master, 1 << 16)
        return time.perf_counter() - self.began

    def until_quiet(self, gap=0.1):
        """Seconds until the last byte of the painting that follows."""
        last = None
        while select.select([self._master], [], [], gap if last else 0.5)[0]:
            os.read(self._master, 1 << 16)
            last = time.perf_counter()
        return last and last - self.began


def report(what, figure, target, unit="x"):
    verdict = "ok" if figure <= target else f"MISSED by {figure - target:.2f}"
    print(f"{what:<72} {figure:7.2f}{unit:<3} target {target:g}{unit:<3} {verdict}", flush=True)
