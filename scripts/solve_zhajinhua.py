"""Solves Zha Jin Hua for two from nothing, and rewrites the master's table.

Run it from the project's root: python -m scripts.solve_zhajinhua
"""

import time
from pathlib import Path

from rules.zhajinhua.packing import packed
from rules.zhajinhua.solved_table import FILE
from rules.zhajinhua.solver import Solver

TABLE = Path(__file__).resolve().parent.parent / "rules" / "zhajinhua" / FILE
ROUNDS = 1000


def main() -> None:
    solver = Solver()
    while solver.rounds < ROUNDS:
        solver.improve()
        if solver.rounds % 100 == 0:
            print(f"round {solver.rounds} of {ROUNDS}, {time.process_time():.0f} s", flush=True)
    print(f"{FILE}: {TABLE.write_bytes(packed(solver.average())):,} bytes")


if __name__ == "__main__":
    main()
