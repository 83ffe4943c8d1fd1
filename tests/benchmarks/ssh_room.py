"""A room of six players and 44 watchers, all by real OpenSSH on loopback, beside the same game played alone.

python -m tests.benchmarks.ssh_room [crowd] [nuisances] [reconnects]
"""

import asyncio
import json
import os
import select
import shlex
import signal
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle, islice
from statistics import median
from threading import Event, Thread

import asyncssh
import psutil

from rules.game import Player
from rules.zhajinhua import moves as m
from rules.zhajinhua.game import GAME
from tests.benchmarks.terminal import PAIZHUO, Terminal, report
from tests.net.ssh_guest import ssh_words

SEATS, WATCHERS, MOVES, RECONNECTS = 6, 44, 30, 1000
TABLE = ["zhajinhua", "--players", ",".join(["human"] * SEATS), "--seed", "benchmark"]
ASKED, ANSWER = b"\x1b[6n", b"\x1b[1;1R"


class Screen(Terminal):
    """It says where its cursor is, as a real terminal does, and notes when it was last painted on."""

    painted_at = 0.0

    def fileno(self):
        return self._master

    def read(self):
        data = os.read(self._master, 1 << 16)
        if data.replace(ASKED, b"").strip(b"\a"):
            self.painted_at = time.perf_counter()
        os.write(self._master, ANSWER * data.count(ASKED))
        return data

    def paste(self, data):
        """ssh takes no more while what it has to show is not read."""
        os.set_blocking(self._master, False)
        while data:
            with suppress(BlockingIOError):
                data = data[os.write(self._master, data) :]
            settle([self], 0.001)
        os.set_blocking(self._master, True)

    def resize(self, columns, rows):
        termios.tcsetwinsize(self._master, (rows, columns))
        self.process.send_signal(signal.SIGWINCH)


def settle(screens, gap=0.15):
    while ready := select.select(screens, [], [], gap)[0]:
        for screen in ready:
            screen.read()


def arrive(screen, others=()):
    seen = b""
    while b"Help" not in seen:
        ready = select.select([screen, *others], [], [], 60)[0]
        assert ready, f"no table came: {seen[-500:]!r}"
        seen += b"".join([data for each in ready if (data := each.read()) and each is screen])
    return screen


def key_to_paint(mover, key, screens):
    """Seconds until the last byte of the painting that follows, on each screen."""
    began = mover.press(key).began
    while min(screen.painted_at for screen in screens) < began:
        ready = select.select(screens, [], [], 20)[0]
        assert ready, f"{key!r} painted nothing"
        for screen in ready:
            screen.read()
    settle(screens)
    return {screen: screen.painted_at - began for screen in screens}


def turns():
    """Who moves, when everyone calls until the hand ends. None is for a deal."""
    state = GAME.restore(
        GAME.start(next(iter(GAME.presets.values())), (Player("human"),) * SEATS, "benchmark", ())
    )
    while True:
        seat = GAME.view(state, None).turn
        yield seat
        state, _events = GAME.step(state, seat or 1, m.Call() if seat else m.Deal())


@contextmanager
def room():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        os.environ.update(PAIZHUO_HOME=f"{folder}/room", TEXTUAL_ANIMATIONS="none")
        child = subprocess.Popen([*PAIZHUO, "serve", *TABLE, "--json"], stdout=subprocess.PIPE)
        running.callback(child.wait)
        running.callback(child.kill)
        invitation = json.loads(child.stdout.readline())

        def come(way, size=(80, 24)):
            return running.enter_context(Screen(ssh_words(invitation[way]), folder, size))

        yield psutil.Process(child.pid), come, invitation


def megabytes(process):
    return process.memory_info().rss / 1e6


def fill(come, way, sizes, present):
    came = []
    for size in sizes:
        came.append(arrive(come(way, size), [*present, *came]))
    settle([*present, *came], 0.5)
    return came


def moves(players, others):
    """Each move's times: the mover's, and the last of the others'."""
    everyone = [*players, *others]
    for seat in turns():
        if seat is None:
            for player in players:
                player.press("\r")
            settle(everyone, 1)
        else:
            times = key_to_paint(players[seat - 1], "c", everyone)
            yield times[players[seat - 1]], max(times[each] for each in others or players)


def local_moves(folder, size):
    """The same hand at one keyboard, where the cover must be lifted whenever it is down."""
    with Screen([*PAIZHUO, "play", *TABLE], folder, size) as screen:
        settle([arrive(screen)], 0.5)
        for seat in turns():
            screen.press("i")
            settle([screen])
            seconds = key_to_paint(screen, "c" if seat else " ", [screen])[screen]
            if seat:
                yield seconds


def beside(what, ours, theirs, target):
    ours, theirs = median(ours) * 1000, median(theirs) * 1000
    report(f"{what} ({ours:.1f}, {theirs:.1f} ms)", ours / theirs, target)


def crowd():
    for size in ((80, 24), (140, 45)):
        print("{}x{}".format(*size))
        _crowd(size)


def _crowd(size):
    with room() as (process, come, _invitation), tempfile.TemporaryDirectory() as alone:
        players = fill(come, "ssh", [size], [])
        with_one = megabytes(process)
        players += fill(come, "ssh", [size] * (SEATS - 1), players)
        with_six = megabytes(process)
        watchers = fill(come, "watch_ssh", [size] * WATCHERS, players)
        everyone = [*players, *watchers]
        pairs = list(islice(zip(moves(players, watchers), local_moves(alone, size), strict=False), MOVES))
        local = [seconds for _times, seconds in pairs]
        beside("The mover's key to paint, beside local play", [times[0] for times, _ in pairs], local, 1.75)
        beside("The last watcher's, beside local play", [times[1] for times, _ in pairs], local, 10)
        report("Memory for each player after the first", (with_six - with_one) / (SEATS - 1), 3, " MB")
        report("Memory for each of 49 guests, after play", (megabytes(process) - with_one) / 49, 3, " MB")
        report(f"Memory in all, after {MOVES} moves", megabytes(process), 160, " MB")
        process.cpu_percent()
        time.sleep(16)  # Long enough for a keepalive to each guest.
        report("Processor when idle", process.cpu_percent(), 1, "%")
        for watcher in watchers:
            watcher.press("z")
            settle(everyone, 0.05)
        settle(everyone, 1)
        report("Memory in all, once every watcher has pressed a key", megabytes(process), 160, " MB")


def nuisances():
    """There is no set figure for being held up. The yardstick here is three times an undisturbed move."""

    sizes = cycle([(1000, 500), (100, 30), (240, 65), (140, 45), (200, 60)])

    def pastes(screen):
        screen.paste(b"\x1b[200~" + b"paste " * 3400 + b"\x1b[201~")

    def pastes_keys(screen):
        screen.paste(b"zq" * 10_000)

    def resizes(screen):
        screen.resize(*next(sizes))

    def pester(screen, habit, stop):
        while not stop.wait(0.15 if habit is resizes else 0.4):
            habit(screen)
            settle([screen], 0.001)

    with room() as (_process, come, _invitation):
        players = fill(come, "ssh", [(80, 24)] * SEATS, [])
        playing = moves(players, [])

        def timed():
            return [times[0] for times in islice(playing, 18)]

        calm = timed()
        for what, habit in (("pastes", pastes), ("pastes unmarked", pastes_keys), ("resizes", resizes)):
            (pest,), stop = fill(come, "watch_ssh", [(80, 24)], players), Event()
            (thread := Thread(target=pester, args=(pest, habit, stop))).start()
            times = timed()
            stop.set()
            thread.join()
            pest.process.kill()
            settle(players, 0.5)
            beside(f"A move while a guest {what}; slowest {max(times) * 1000:.0f} ms", times, calm, 3)
        (pest,) = fill(come, "watch_ssh", [(250, 70)], players)
        pest.process.suspend()
        times = timed()
        beside(f"A move while a guest reads nothing; slowest {max(times) * 1000:.0f} ms", times, calm, 3)


def reconnects():
    """By asyncssh, which starts sooner. Every tenth guest vanishes before anything is painted."""

    async def come_and_go(command, count):
        _ssh, _option, port, address = shlex.split(command)
        code, host = address.split("@")
        options = {"known_hosts": None, "config": None, "client_keys": None, "agent_path": None}
        for number in range(count):
            connection = await asyncssh.connect(host, int(port), username=code, **options)
            shell = await connection.create_process(term_type="xterm-256color", term_size=(80, 24))
            if number % 10 != 9:
                seen = await asyncio.wait_for(shell.stdout.readuntil("Help"), 60)
                with suppress(IndexError):
                    code = seen.split(f"-p {port} ")[1].partition("@")[0]
            connection.abort()
        await asyncio.sleep(1)
        return f"ssh -p {port} {code}@{host}"

    with room() as (process, _come, invitation):
        way_back = asyncio.run(come_and_go(invitation["ssh"], 10))
        before = megabytes(process)
        asyncio.run(come_and_go(way_back, RECONNECTS))
        report(f"Memory growth after {RECONNECTS:,} reconnects", megabytes(process) - before, 10, " MB")


if __name__ == "__main__":
    for part in (crowd, nuisances, reconnects):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
