"""How much the expert wins, and how fast it plays.

python -m tests.benchmarks.zhajinhua [--hands N] [--batch N] [--seed TEXT] [--against KIND,...]
"""

import argparse
import statistics
import time

from rules.chance import Dice
from rules.game import Player
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house import Rules
from rules.zhajinhua.simulate import BATCH, play_out

# Antes a hand, against one and against three. The lower end of the 95% interval must pass them.
TARGETS = {
    "caller": (6.0, 13.5),
    "random": (2.0, 6.0),
    "tight": (0.9, 2.0),
    "raiser": (6.5, 15.0),
    **dict.fromkeys(("rock", "bluffer", "novice", "cautious", "bold"), (0.0, 0.0)),
}
HANDS_A_SECOND = 500
DECISION_MS = 20


def winnings(kinds, seed, hands, batch):
    """The expert's mean, its 95% interval, and hands a CPU second. It starts each batch knowing nobody."""
    players, started = tuple(map(Player, ("expert", *kinds))), time.process_time()
    nets = [net[0] for i in range(hands // batch) for net in play_out(Rules(), players, seed, i, batch)]
    speed = len(nets) / (time.process_time() - started)
    return statistics.fmean(nets), 1.96 * statistics.stdev(nets) / len(nets) ** 0.5, speed


def decision_times(rules, kinds, seed, hands):
    """The milliseconds of CPU time in each of the expert's decisions at a new table."""
    state = GAME.begin(GAME.start(rules, tuple(map(Player, ("expert", *kinds))), seed, ()))
    dice = Dice(seed, "bots")
    while GAME.to_move(state) and state.number <= hands:
        (seat,), started = GAME.to_move(state), time.process_time()
        move = GAME.bot_move(state, seat, dice)
        if seat == state.turn == 1:
            yield 1000 * (time.process_time() - started)
        state, _events = GAME.step(state, seat, move)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--batch", type=int, default=BATCH)
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--against", default=",".join(TARGETS))
    args = parser.parse_args()

    for kind in args.against.split(","):
        for count, target in zip((1, 3), TARGETS[kind], strict=True):
            mean, margin, speed = winnings([kind] * count, args.seed, args.hands, args.batch)
            missed = mean - margin <= target or (count == 3 and speed < HANDS_A_SECOND)
            print(
                f"{count} {kind:9}{mean:6.2f} ± {margin:.2f} antes a hand (target {target:4})"
                f"{speed:6.0f} hands/s (target {HANDS_A_SECOND}){'  MISSED' * missed}",
                flush=True,
            )
    characters = ["novice", "cautious", "bold"]
    mean, margin, speed = winnings(characters, args.seed, args.hands, args.batch)
    print(f"the characters together {mean:.2f} ± {margin:.2f} antes a hand, {speed:.0f} hands/s")
    for rules, kinds in (
        (Rules(), characters),
        (Rules(laps=30, chips=5000), [*characters, "caller", "random"]),
    ):
        times = list(decision_times(rules, kinds, args.seed, 200))
        print(
            f"{len(kinds) + 1} seats, {rules.laps} laps: a decision takes {statistics.median(times):.2f} ms,"
            f" at most {max(times):.1f} ms (target {DECISION_MS})"
        )


if __name__ == "__main__":
    main()
