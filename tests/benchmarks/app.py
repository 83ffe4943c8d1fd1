"""The app beside a bare Textual app, and long or many saves beside a short one.

python -m tests.benchmarks.app
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from rules.blackjack.game import GAME
from rules.blackjack.moves import Bet, Decline, Stand
from tests.benchmarks.homes import home
from tests.benchmarks.terminal import PAIZHUO, Terminal, report

BARE = [
    sys.executable,
    "-c",
    """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    count = 0
    def compose(self):
        yield Static("Quit")
    def on_key(self):
        self.count += 1
        self.query_one(Static).update(f"Quit {self.count}")

Bare().run()
""",
]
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
    state = GAME.begin(GAME.start(GAME.tables["vegas"], GAME.players, seed, ()))
    for _ in range(KEYS):
        key, move = {"between": ("\r", Bet(10)), "insurance": ("n", Decline()), "playing": ("s", Stand())}[
            state.phase
        ]
        state, _events = GAME.step(state, 1, move)
        yield key


def at_the_table(size):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(home() / "settings.toml", folder)
        command = [*PAIZHUO, "play", "blackjack", "--seed", "benchmark"]
        with Terminal(command, Path(folder), size) as ours, Terminal(BARE, folder, size) as bare:
            for terminal, words in ((ours, "Lobby"), (bare, "Quit")):
                terminal.until(words)
                terminal.until_quiet()
            times = [
                [each.press(key).until_quiet() for each in (ours, bare)]
                for key in keys_of_a_game("benchmark")
            ]
            p95, bare_p95 = (quantiles(column, n=20)[-1] for column in zip(*times, strict=True))
            where = "{}x{}".format(*size)
            report(
                f"Key to paint with the save, p95, {where} ({p95 * 1e3:.1f} ms, {bare_p95 * 1e3:.1f} ms)",
                p95 / bare_p95,
                2,
            )
            report(f"Memory after {KEYS} moves, {where}", ours.process.memory_info().rss / 1e6, 70, " MB")
            ours.process.cpu_percent()
            time.sleep(10)
            report(f"Processor when idle, {where}", ours.process.cpu_percent(), 1, "%")


def main():
    one, many, long = home(10), home(10, saves=1000), home(100_000)
    compare("First screen, beside a bare app", first_screen(PAIZHUO, one), first_screen(BARE, one), 1.4)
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
