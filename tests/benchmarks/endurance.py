"""20,000 keys from the monkey, and the app's memory over 2,000 rounds.

python -m tests.benchmarks.endurance
"""

import asyncio
import contextlib
import os
import shutil
import tempfile
from collections import Counter

from rules.blackjack.game import GAME
from rules.blackjack.moves import Bet, Decline, Stand
from tests.benchmarks.homes import home
from tests.benchmarks.terminal import PAIZHUO, Terminal, report
from tests.tui.driving import paizhuo
from tests.tui.monkey import monkey

MONKEYS = [("en", "none"), ("zh-Hans", "fast"), ("zh-Hant", "normal"), ("en", "fast")]
KEYS, ROUNDS = 20_000, 2000


def let_monkeys_loose():
    visited = Counter()
    for language, animation in MONKEYS:
        # A reading that the monkey exports lands in the current folder.
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            os.environ["PAIZHUO_HOME"] = os.environ["HOME"] = folder
            seed, keys = f"{language} {animation}", KEYS // len(MONKEYS)
            visited += asyncio.run(monkey(seed, keys, language=language, animation=animation))
            assert paizhuo("check").status == 0
    print(f"{visited.total():,} keys on {len(visited)} kinds of screen: no crash, and every save is sound")
    print(", ".join(f"{screen} {keys}" for screen, keys in visited.most_common()))


def memory():
    rules = GAME.presets["vegas"].changed({"chips": 1_000_000})
    state, used = GAME.restore(GAME.start(rules, GAME.players, "endurance", ())), {}
    keys = {"between": ("\r", Bet(10)), "insurance": ("n", Decline()), "playing": ("s", Stand())}
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(home() / "settings.toml", folder)
        play = [*PAIZHUO, "play", "blackjack", "--seed", "endurance", "--rule", "chips=1000000"]
        with Terminal(play, folder) as terminal:
            terminal.until("Lobby")
            terminal.until_quiet()
            while state.number <= ROUNDS:
                key, move = keys[state.phase]
                state, _events = GAME.step(state, 1, move)
                while not terminal.press(key).until_quiet(0.02):
                    continue  # On a busy machine the key came before the last cards were shown.
                used[state.number] = terminal.process.memory_info().rss / 1e6
        os.environ["PAIZHUO_HOME"] = folder
        assert paizhuo("resume --json").json["view"]["round"] >= ROUNDS
    print(", ".join(f"round {number}: {used[number]:.1f} MB" for number in (100, 500, 1000, 1500, ROUNDS)))
    report(f"Memory at round {ROUNDS:,}, beside round 500", used[ROUNDS] / used[500], 1.05)


if __name__ == "__main__":
    memory()
    let_monkeys_loose()
