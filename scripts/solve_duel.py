"""Solves the duel from nothing, and rewrites the tables in rules/duel/solved/.

Run it from the project's root: python -m scripts.solve_duel
"""

import time
from pathlib import Path

from rules.duel.position import OPENING
from rules.duel.solved_values import FILES
from rules.duel.solver import Builder

FOLDER = Path(__file__).resolve().parent.parent / "rules" / "duel" / "solved"


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for tie, name in FILES.items():
        began, builder = time.process_time(), Builder(tie)
        value, edge = builder.solve(OPENING)
        size = (FOLDER / name).write_bytes(builder.table.packed())
        seconds = time.process_time() - began
        print(f"{name}: value {value:+.9f}, {edge:+.3f} against random, {size:,} bytes, {seconds:.0f} s")


if __name__ == "__main__":
    main()
