"""The NumPy players: their speed beside the real rules, and three ramps beside another simulator's figures.

python -m tests.benchmarks.blackjack_ramps [--rounds 100000000] [--spawn] [--cores N]
"""

import argparse
import json
import subprocess
import sys
import time
from contextlib import suppress
from math import hypot

import psutil

from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.indices import indices
from rules.blackjack.ramp import Ramp
from rules.blackjack.simulate import batches, play_out
from rules.game import Player
from rules.sums import Z_95
from tests.benchmarks.blackjack_odds import timed
from tests.rules.blackjack import published

TABLES = [
    ("vegas", Rules(), "basic"),
    ("vegas", Rules(), "counter"),
    ("european", PRESETS["european"], "counter"),
    ("vegas, shuffled every round", Rules(penetration=0.0), "basic"),
    ("one deck dealt to the end", Rules(decks=1, penetration=0.9), "counter"),
    ("vegas", Rules(), "basic,counter,basic,counter,basic"),
]


def speed(name, rules, kinds):
    """On one core, with the chart and the indices worked out beforehand."""
    players, ramp = tuple(map(Player, kinds.split(","))), Ramp(unit=1)
    size, play = batches(rules, players, ramp, indices(rules))
    few = 6000 // len(players)
    real = few / timed(list, play_out(rules, players, "speed", 0, few, ramp))[1]
    quick = size / timed(play, "speed", 0, size)[1]
    print(
        f"{name}, {kinds}: {quick:,.0f} rounds a second, {quick / real:.0f} times the real rules (target 150)"
    )


def command(words, options):
    """Its JSON, and the most memory that its processes held together, with shared pages counted once."""
    code = "import multiprocessing, sys, tui.cli.cores, tui.__main__\n"
    code += "multiprocessing.set_start_method('spawn')\n" * options.spawn
    code += f"tui.cli.cores.cores = lambda: {options.cores}\n" * bool(options.cores)
    code += "sys.exit(tui.__main__.run())"
    process, most = psutil.Popen([sys.executable, "-c", code, *words.split()], stdout=subprocess.PIPE), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            most = max(most, sum(each.memory_full_info().pss for each in family))
        time.sleep(0.1)
    return json.load(process.stdout), most


def agreement(options, bets, selection, mean, error, sd, average_bet):
    ramp, began = ",".join(map(str, bets)), time.perf_counter()
    words = (
        f"simulate blackjack --players counter --ramp {ramp} --indices {selection} --rounds {options.rounds}"
    )
    result, memory = command(words + " --seed benchmark --json", options)
    (seat,) = result["seats"]
    apart = abs(seat["mean"] - mean) / hypot(error, seat["ci95"] / Z_95)
    print(
        f"{ramp}, {selection}: {seat['mean']:+.5f} ± {seat['ci95']:.5f} against {mean:+.5f}, "
        f"{apart:.2f} standard errors apart (target under 1.96); sd {seat['sd']:.4f} against {sd}; "
        f"average bet {seat['average_bet']:.4f} against {average_bet}; "
        f"{time.perf_counter() - began:.0f} s and {memory / 1e6:.0f} MB (target 200)"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000_000)
    parser.add_argument("--spawn", action="store_true", help="start workers as Windows and macOS do")
    parser.add_argument("--cores", type=int, help="start so many workers, to see what memory they take")
    options = parser.parse_args()
    for table in TABLES:
        speed(*table)
    for figures in published.RAMPS:
        agreement(options, *figures)
