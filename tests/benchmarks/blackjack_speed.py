"""The coach's processor time in this checkout, as a share of another checkout's.

git worktree add ../released 1aacb06
python -m tests.benchmarks.blackjack_speed ../released
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean, median

ROUNDS, TURNS = 1000, 3


def timed(function, *arguments):
    began = time.process_time()
    function(*arguments)
    return 1000 * (time.process_time() - began)


def moves_of(rules, seed):
    from rules.blackjack.game import GAME
    from rules.chance import Dice
    from rules.game import Player

    state, dice, moves = GAME.new_game(rules, (Player("basic"),), seed), Dice(seed, "bot"), []
    while state.number <= ROUNDS:
        move = GAME.bot_move(state, 1, dice)
        moves.append((GAME.view(state, 1), GAME.legal(state, 1), move))
        state = GAME.step(state, 1, move)[0]
    return moves


def measure():
    """Milliseconds for each job. It uses only names that both checkouts have."""
    import numpy  # noqa: F401 (so that its import is not timed)

    from rules.blackjack import coach, odds, stats

    times = {
        "the first house edge": timed(coach.house_edge, coach.Rules()),
        "a later house edge": timed(coach.house_edge, coach.Rules(decks=8)),
    }
    for name, rules in {
        "6 decks": coach.Rules(),
        "1 deep deck": coach.Rules(decks=1, penetration=0.9),
    }.items():
        # What is worked out once for a table, such as its chart and its indices, is left out.
        for move in moves_of(rules, "warm"):
            stats.grade(*move)
        moves = moves_of(rules, "speed")
        odds.analyse.cache_clear()
        times[f"grading a round, {name}"] = sum(timed(stats.grade, *move) for move in moves) / ROUNDS
        odds.analyse.cache_clear()
        advice = [timed(coach.advise, view, legal) for view, legal, _ in moves if view.phase == "playing"]
        times |= {f"median advice, {name}": median(advice), f"mean advice, {name}": fmean(advice)}
    return times


def measure_in(checkout):
    environment = os.environ | {"PYTHONPATH": str(checkout), "OPENBLAS_NUM_THREADS": "1"}
    return json.loads(subprocess.check_output([sys.executable, "-P", __file__, "--measure"], env=environment))


def compare(other):
    """The two take turns, and each is judged by its best."""
    turns = [(measure_in(other), measure_in(Path(__file__).parents[2])) for _ in range(TURNS)]
    for job in turns[0][0]:
        theirs, ours = (min(times[job] for times in side) for side in zip(*turns, strict=True))
        print(f"{job}: {ours:.2f} ms against {theirs:.2f}, {ours / theirs:.2f} times (target 1 or less)")


if __name__ == "__main__":
    if sys.argv[1:] == ["--measure"]:
        print(json.dumps(measure()))
    else:
        compare(Path(sys.argv[1]).resolve())
