"""How fast the blackjack rules run, and whether perfect play through them loses the computed house edge.

python -m tests.benchmarks.blackjack_play [--rounds 5000000] [--workers N] [--table vegas]
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from msgspec.structs import replace

from rules.blackjack.coach import house_edge
from rules.blackjack.house_rules import PRESETS
from rules.blackjack.simulate import BATCH, play_out
from rules.game import Player


def sums(rules, bot, batch):
    nets = [net for ((_bet, net),) in play_out(rules, (Player(bot),), "benchmark", batch, BATCH)]
    return sum(nets), sum(net * net for net in nets)


def speed(rules, batches=10):
    began = time.process_time()
    for batch in range(batches):
        sums(rules, "basic", batch)
    rate = batches * BATCH / (time.process_time() - began)
    print(f"basic, penetration {rules.penetration}: {rate:,.0f} rounds a second on one core (target 5,000)")


def agreement(rules, batches, workers):
    began, rounds = time.perf_counter(), batches * BATCH
    with ProcessPoolExecutor(workers) as pool:
        won, squares = map(sum, zip(*pool.map(partial(sums, rules, "perfect"), range(batches)), strict=True))
    mean = won / rounds
    error = 100 * ((squares / rounds - mean**2) / rounds) ** 0.5
    played, computed = -100 * mean, house_edge(rules)
    print(
        f"perfect, {rounds:,} rounds in {time.perf_counter() - began:.0f} s: "
        f"the house kept {played:.3f}% ± {1.96 * error:.3f} (95%), against {computed:.3f}% computed; "
        f"{abs(played - computed) / error:.2f} standard errors apart (target under 1.96)"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5_000_000)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--table", choices=PRESETS, default="vegas")
    options = parser.parse_args()
    table = PRESETS[options.table]
    fresh = replace(table, penetration=0.0)
    house_edge(table)
    speed(table)
    speed(fresh)
    agreement(fresh, max(options.rounds // BATCH, 1), options.workers)
