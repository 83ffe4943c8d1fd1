"""20,000 keys from the monkey and 200 more from each kind of screen, and the app's memory over 2,000 rounds.

python -m tests.benchmarks.endurance
"""

import asyncio
import contextlib
import os
import shutil
import tempfile
from collections import Counter
from unittest import mock

from rules.blackjack.game import GAME
from rules.blackjack.moves import Bet, Decline, Stand
from tests.benchmarks.homes import home
from tests.benchmarks.terminal import PAIZHUO, Terminal, report
from tests.tui.driving import at, paizhuo
from tests.tui.monkey import monkey, monkey_on_tour
from tests.tui.tour import ROUTES, start_of, take

MONKEYS = [("en", "none"), ("zh-Hans", "fast"), ("zh-Hant", "normal"), ("en", "fast")]
KEYS, ROUNDS = 20_000, 2000
# These routes damage a save on purpose.
DAMAGING = ("repair", "conflict")


@contextlib.contextmanager
def new_home():
    """A reading that the monkey exports lands in the current folder, or the home."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["PAIZHUO_HOME"] = os.environ["HOME"] = folder
        yield


async def ways_in():
    """For each kind of screen, the first route that comes to it, and the count of steps."""
    ways = {}
    for route in ROUTES:
        with new_home():
            app, steps = start_of(route, "en")
            async with at(app) as you:
                for count, step in enumerate(steps, 1):
                    await take(you, step)
                    ways.setdefault(type(you.screen), (route, count))
    return ways.values()


# The ramp's page would play a hundred million rounds before it came to rest.
@mock.patch("tui.games.blackjack.surveyor.Surveyor.ENOUGH", 100_000)
def let_monkeys_loose():
    visited, ways = Counter(), asyncio.run(ways_in())
    for language, animation in MONKEYS:
        seed = f"{language} {animation}"
        with new_home():
            visited += asyncio.run(monkey(seed, KEYS // len(MONKEYS), language=language, animation=animation))
            assert paizhuo("check").status == 0
        for route, steps in ways:
            with new_home():
                visited += asyncio.run(monkey_on_tour(f"{seed} {route} {steps}", route, steps, language))
                assert route in DAMAGING or paizhuo("check").status == 0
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
