"""What a learned best response wins at four seats, from three masters and from three experts. Needs Numba.

python -m tests.benchmarks.zhajinhua_learner [--bot master|expert] [--lessons N] [--hands N] [--seed TEXT]

The learner is the trainer's exploiter. It starts from the master's table, and may tell far more histories
apart. Against the master it trains on the shipped table itself. The expert is too slow for that, so it trains
on a table that copies the expert's moves, as seen in real hands against the learner. Either way it then plays
the real bots through the real rules. What it wins in training is what the table alone gives up: a real
master may leave the table once it is ahead. A better learner might win more.
"""

import argparse
from collections import defaultdict

import numpy as np

from rules.chance import Dice
from rules.zhajinhua import general_table, master
from rules.zhajinhua.bots import BOTS
from rules.zhajinhua.general_table import BUCKETS
from rules.zhajinhua.moves import Deal
from rules.zhajinhua.summary import CHOICES, LEVELS, open_choices, summarise
from scripts.zhajinhua.deals import standard_hands
from scripts.zhajinhua.trainer import EXPLOITER, MASTER, Trainer
from scripts.zhajinhua.walk import Manner
from tests.benchmarks.zhajinhua_styles import winnings

THRESHOLDS = (1, 30, 50, 100, 100)
LESSON = 50_000
# The expert's copy is made anew this many times, as the expert answers the learner's changing play, and the
# learner keeps whichever of its tables did best.
COPIES = 3
LEARNING = Manner(curiosity=0.2, faint=0.2, slips=1e-9, window=500.0, softness=0.002)
EXACTLY = Manner(learning=False, curiosity=1e-9, faint=1e-3, slips=1e-9)


def shipped():
    rows = {key: row for n in range(general_table.PAGES) for key, row in general_table.page(n).items()}
    policy = np.frombuffer(b"".join(rows.values()), np.uint8).reshape(-1, CHOICES, BUCKETS) ** np.float32(2)
    return dict(zip(rows, policy / policy.sum(axis=1, keepdims=True), strict=True))


def position(view, legal):
    """The keys from the coarsest to the finest, and the move for each choice."""
    (hand, places), keys = master.retraced(view), [0] * LEVELS
    summarise(hand, open_choices(hand), keys)
    return keys, master.open_moves(hand, places, legal)


def finest(table, keys):
    return next((table[key] for key in reversed(keys) if key in table), np.ones((CHOICES, BUCKETS)) / CHOICES)


def playing(table):
    def bot(view, legal, dice):
        if view.turn is None:
            return Deal()
        keys, moves = position(view, legal)
        weights = finest(table, keys)[list(moves), master.general_bucket(view)] + 1e-12
        return dice.weighted(list(moves.values()), weights)

    return bot


class Copy:
    """Watches the expert, and makes a table of its moves."""

    def __init__(self):
        self._counts, self._coarser = defaultdict(lambda: np.zeros((CHOICES, BUCKETS))), {}

    def __call__(self, view, legal, dice):
        move = BOTS["expert"](view, legal, dice)
        if view.turn:
            keys, moves = position(view, legal)
            # The table cannot name every rival to compare with, so another's compare will do.
            alike = sorted(moves, key=lambda choice: (moves[choice] != move, moves[choice].verb != move.verb))
            held = master.general_bucket(view) if view.cards else slice(None)
            for level, key in enumerate(keys):
                self._counts[key][alike[0], held] += 1
                self._coarser[key] = keys[:level]
        return move

    def table(self, start):
        """A bucket with few counts borrows from its neighbours, and then from the coarser row."""
        near = 0.25 ** abs(np.arange(BUCKETS)[:, None] - np.arange(BUCKETS))
        table = {}
        for key in sorted(self._counts, key=lambda key: len(self._coarser[key])):
            coarser = self._coarser[key]
            guess = table[coarser[-1]] if coarser else finest(start, [key])
            counts = self._counts[key] @ near + 0.3 * guess
            table[key] = counts / counts.sum(axis=0)
        return table


def learned(trainer, rivals, lessons):
    """The learner's table after some more lessons against these rivals."""
    trainer.set_policy(MASTER, list(rivals), np.array(list(rivals.values())))
    hands = standard_hands(np.full(LESSON, 4))
    for _ in range(lessons):
        trainer.walk(hands, EXPLOITER, manner=LEARNING)
    worth = trainer.walk(hands[:20_000], EXPLOITER, manner=EXACTLY)
    print(
        f"in training it wins {worth.mean():.2f} ± {1.96 * worth.std() / len(worth) ** 0.5:.2f}", flush=True
    )
    keys, policy = trainer.rows("keys", EXPLOITER), trainer.rows("policy", EXPLOITER)
    return dict(zip(keys[1:].tolist(), policy[1:].copy(), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", choices=("master", "expert"), default="master")
    parser.add_argument("--lessons", type=int, default=30, help=f"of {LESSON:,} hands each")
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--seed", default="benchmark")
    args = parser.parse_args()

    trainer, table = Trainer([THRESHOLDS] * 2, Dice(args.seed, "learner").below(2**31)), shipped()
    trainer.set_policy(EXPLOITER, list(table), np.array(list(table.values())))
    # It believes in the table's choices for the first few visits.
    trainer.rows("won", EXPLOITER)[:, :CHOICES] = 0.5 * trainer.rows("policy", EXPLOITER)
    trainer.rows("won", EXPLOITER)[:, CHOICES] = trainer.rows("visits", EXPLOITER)[:, None] = 5
    if args.bot == "master":
        BOTS["learner"] = playing(learned(trainer, table, args.lessons))
    else:
        BOTS["watched"], tried = Copy(), {}
        for turn in range(COPIES + 1):
            rivals = BOTS["watched"].table(table)
            bot = BOTS["learner"] = playing(
                learned(trainer, rivals, args.lessons // COPIES) if turn else table
            )
            tried[bot], margin = winnings(
                ("learner", *["watched"] * 3), f"{args.seed}/{turn}", args.hands // 4
            )
            print(f"after {turn} copies it wins {tried[bot]:.2f} ± {margin:.2f}", flush=True)
        BOTS["learner"] = max(tried, key=tried.get)
    mean, margin = winnings(("learner", *[args.bot] * 3), args.seed, args.hands)
    target = " (must 1.5, aim 0.5)" + "  MISSED" * (mean > 1.5) if args.bot == "master" else ""
    print(f"the learner wins {mean:.2f} ± {margin:.2f} from three of {args.bot}{target}")


if __name__ == "__main__":
    main()
