"""Trains the master's general table from nothing, and rewrites it. Needs Numba: pip install -e ".[train]"

Run it from the project's root: python -m scripts.train_zhajinhua [--checkpoints FOLDER]
With a folder, it saves there every ten rounds, and goes on from the newest that it finds.
"""

import argparse
import time
from pathlib import Path

from rules.zhajinhua.general_table import FILE
from scripts.zhajinhua.deals import standard_hands, varied_hands
from scripts.zhajinhua.trainer import EXPLOITER, MASTER, Trainer
from scripts.zhajinhua.walk import Manner

TABLE = Path(__file__).resolve().parent.parent / "rules" / "zhajinhua" / FILE
ROUNDS = 400
# At first the master learns alone and forgets quickly: an exploiter of nonsense would teach it nonsense.
FIRST_ROUNDS, AT_FIRST = 40, Manner(curiosity=0.3, faint=0.05, window=200.0, softness=0.01)
# How often a summary of each level must come up to get a row: the master's, and the exploiter's.
THRESHOLDS = (1, 150, 500, 1000, 2000), (1, 100, 200, 300, 400)
# The seats at the exploiter's tables.
CONTESTED = (3, 4, 4, 4, 4, 5)


def play_round(trainer, number):
    """A tenth of the hands teach the exploiter, and in another tenth the master faces it."""
    rng, alone = trainer.rng, number <= FIRST_ROUNDS
    if not alone and number % 10 == 1:
        trainer.fork()
    for _ in range(20):
        trainer.walk(varied_hands(rng, 800), MASTER, wandering=0.7, manner=AT_FIRST if alone else Manner())
        if not alone:
            trainer.walk(standard_hands(rng.choice(CONTESTED, 100)), EXPLOITER)
            trainer.walk(standard_hands(rng.choice(CONTESTED, 100)), MASTER, rival=EXPLOITER)
    # So a round counts in the average by the square of its number.
    trainer.rows("played", MASTER)[:] *= (number / (number + 1)) ** 2


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkpoints", type=Path)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    args = parser.parse_args()

    folder, done = args.checkpoints, 0
    if folder:
        folder.mkdir(exist_ok=True)
        done = max((int(path.stem) for path in folder.glob("[0-9]*.npz")), default=0)
    trainer = Trainer(THRESHOLDS, seed=done)
    if done:
        trainer.load(folder / f"{done}.npz")
    for number in range(done + 1, args.rounds + 1):
        play_round(trainer, number)
        if number % 10 == 0:
            rows = trainer.tables.size[MASTER]
            print(f"round {number} of {args.rounds}, {rows:,} rows, {time.process_time():.0f} s", flush=True)
            if folder:
                trainer.save(folder / "next.npz")
                (folder / "next.npz").rename(folder / f"{number}.npz")
                (folder / f"{number - 10}.npz").unlink(missing_ok=True)
    print(f"{FILE}: {TABLE.write_bytes(trainer.table()):,} bytes")


if __name__ == "__main__":
    main()
