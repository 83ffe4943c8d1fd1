"""The app beside a bare Textual app, and long or many saves beside a short one.

python -m tests.benchmarks.app
"""

import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from statistics import median, quantiles

from rules.blackjack.game import GAME
from rules.blackjack.moves import Bet, Decline, Stand
from tests.benchmarks.homes import home
from tests.benchmarks.terminal import PAIZHUO, Terminal, report

_BARE = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    count = 0
    def compose(self):
        yield Static("Quit")
    def on_key(self):
        self.count += 1
        self.query_one(Static).update({text})

Bare().run()
"""
# One changes a single word at each key. The other changes every line, as a deal changes most of a table.
BARE = [sys.executable, "-c", _BARE.format(text='f"Quit {self.count}"')]
FULL = [sys.executable, "-c", _BARE.format(text='f"{self.count:<9} " * (self.size.area // 10)')]
RUNS, KEYS = 15, 200


def side_by_side(*measures):
    """Medians, from runs that take turns so that all meet the same machine."""
    return [
        median(times) for times in zip(*([each() for each in measures] for _ in range(RUNS)), strict=True)
    ]


def first_screen(command, folder, words="Quit", *, cold=False):
    def measure():
        if cold:
            shutil.rmtree(folder / "cache", ignore_errors=True)
        with Terminal(command, folder) as terminal:
            return terminal.until(words)

    subprocess.run([*PAIZHUO, "saves"], env={"PAIZHUO_HOME": str(folder)}, capture_output=True, check=True)
    return measure


def compare(what, measure, yardstick, target):
    ours, theirs = side_by_side(measure, yardstick)
    report(f"{what} ({ours * 1000:.0f} ms, {theirs * 1000:.0f} ms)", ours / theirs, target)


def keys_of_a_game(seed):
    """Keys that each make a move: bet 10, decline insurance, stand."""
    state = GAME.restore(GAME.start(GAME.presets["vegas"], GAME.players, seed, ()))
    for _ in range(KEYS):
        key, move = {"between": ("\r", Bet(10)), "insurance": ("n", Decline()), "playing": ("s", Stand())}[
            state.phase
        ]
        state, _events = GAME.step(state, 1, move)
        yield key


def at_the_table(size):
    where = "{}x{}".format(*size)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        shutil.copy(home() / "settings.toml", folder)
        play = [*PAIZHUO, "play", "blackjack", "--seed", "benchmark"]
        terminals = [running.enter_context(Terminal(each, folder, size)) for each in (play, BARE, FULL)]
        for terminal, words in zip(terminals, ("Lobby", "Quit", "Quit"), strict=True):
            terminal.until(words)
            terminal.until_quiet()
        times = [[each.press(key).until_quiet() for each in terminals] for key in keys_of_a_game("benchmark")]
        for name, pick in (("median", median), ("p95", lambda column: quantiles(column, n=20)[-1])):
            ours, *bare = (pick(column) * 1000 for column in zip(*times, strict=True))
            for changes, theirs in zip(("a word", "every line"), bare, strict=True):
                what = f"Key to paint, {name}, {where}; bare changes {changes}"
                target = 1.25 if (name, changes) == ("median", "every line") else 2
                report(f"{what} ({ours:.1f}, {theirs:.1f} ms)", ours / theirs, target)
        process = terminals[0].process
        report(f"Memory after {KEYS} moves, {where}", process.memory_info().rss / 1e6, 70, " MB")
        process.cpu_percent()
        time.sleep(10)
        report(f"Processor when idle, {where}", process.cpu_percent(), 1, "%")


def main():
    one, many, long = home(10), home(10, saves=1000), home(100_000)
    compare("First screen, beside a bare app", first_screen(PAIZHUO, one), first_screen(BARE, one), 1.3)
    at_the_table((80, 24))
    at_the_table((140, 45))
    for how, words in (([], "Lobby"), (["--plain"], "Moves:")):
        resume = [*PAIZHUO, "resume", *how]
        what = f"resume {' '.join(how)}: 100,000 rounds, beside 10"
        compare(what, first_screen(resume, long, words), first_screen(resume, one, words), 1.2)
    for cold in (False, True):
        what = f"Lobby, {'cold' if cold else 'warm'} cache: 1,000 saves, beside 1"
        compare(what, first_screen(PAIZHUO, many, cold=cold), first_screen(PAIZHUO, one, cold=cold), 1.2)


if __name__ == "__main__":
    main()
