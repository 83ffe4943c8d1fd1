"""How long `perfect` thinks from cold, table loading included: python -m tests.benchmarks.duel_speed

Each move is timed in a new process. The slowest are at the start of round 2 with every kind of card in hand.
"""

import statistics
import subprocess
import sys
import time

from rules.chance import Dice
from rules.duel.cards import HAND
from rules.duel.game import GAME
from rules.duel.rounds import match_winner, scored
from tests.rules.duel.table import played

WIDEST = [("123", "123"), ("12R", "13R"), ("23R", "123"), ("123", "12R")]


def one_move(ties, host, guest):
    state = played(host, guest, ties=ties, players=("perfect", "perfect"))
    began = time.process_time()
    GAME.bot_move(state, 1, Dice("speed", "bot"))
    print(1000 * (time.process_time() - began))


def main():
    dice = Dice("speed", "positions")
    for ties in ("void", "guest"):
        drawn = [(dice.shuffled(HAND)[:n], dice.shuffled(HAND)[:n]) for n in [*range(9)] * 3]
        going_on = [map("".join, cards) for cards in drawn if not match_winner(scored(ties, *cards))]
        times = [
            float(subprocess.check_output([sys.executable, "-m", __spec__.name, ties, *cards]))
            for cards in WIDEST + going_on
        ]
        print(
            f"ties={ties}, {len(times)} cold moves: median {statistics.median(times):.0f} ms of CPU,"
            f" slowest {max(times):.0f} ms (target: under 150 ms)"
        )


if __name__ == "__main__":
    one_move(*sys.argv[1:]) if sys.argv[1:] else main()
