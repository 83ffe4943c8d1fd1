"""How much can be won from the master heads-up, what it wins itself, and how fast it moves.

python -m tests.benchmarks.zhajinhua_master [--hands N] [--seed TEXT]

The winner deals, and all that is learned and won is kept throughout.
"""

import argparse
import time

from rules.chance import Dice
from rules.game import Player
from rules.zhajinhua import solved_table
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.packing import unpacked
from rules.zhajinhua.solver import NEXT_DEAL, best_response
from tests.benchmarks.zhajinhua import DECISION_MS
from tests.benchmarks.zhajinhua_styles import STYLES, search, winnings

WEAK = ("caller", "raiser", "random", "tight", "rock", "bluffer", "novice", "cautious", "bold")


def exploitability(strategy):
    """The most that anyone can win a hand in the long run, between two bounds.

    Whatever worth is put on the next deal, the long run lies between what the two seats make of a hand once
    that worth is taken out again (the bounds of relative value iteration). They meet at its true worth.
    """
    next_deal = NEXT_DEAL
    for _ in range(3):
        first = best_response(strategy, 0, next_deal) + next_deal / 2
        dealer = best_response(strategy, 1, next_deal) - next_deal / 2
        next_deal += dealer - first
    return sorted((first, dealer))


def slowest_decision(seed, hands):
    """In milliseconds of CPU time. The first includes loading the table."""
    state, dice = GAME.new_game(Rules(chips=5000), (Player("master"),) * 2, seed), Dice(seed, "bots")
    slowest = 0.0
    while state.number <= hands:
        (seat,), started = GAME.to_move(state), time.process_time()
        move = GAME.bot_move(state, seat, dice)
        slowest = max(slowest, 1000 * (time.process_time() - started))
        state, _events = GAME.step(state, seat, move)
    return slowest


def report(text, met):
    print(f"{text}{'' if met else '  MISSED'}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--seed", default="benchmark")
    args = parser.parse_args()

    def won(*kinds):
        return winnings(kinds, args.seed, args.hands)

    slowest = slowest_decision(args.seed, 500)
    report(f"the slowest decision takes {slowest:.1f} ms (target {DECISION_MS})", slowest < DECISION_MS)
    low, high = exploitability(unpacked(solved_table.page))
    report(f"a best response to the table wins {low:.4f} to {high:.4f} (must 0.03, aim 0.01)", high <= 0.03)
    mean, margin = won("master", "expert")
    report(f"master wins {mean:.2f} ± {margin:.2f} from expert (must win, aim 0.6)", mean > margin)
    rivals = {kind: won(kind, "master") for kind in ("limpet", "lurker")}
    style, *rivals["the best style"] = search(["master"], args.seed, STYLES, args.hands)
    for name, (mean, margin) in rivals.items():
        report(f"{name} wins {mean:.2f} ± {margin:.2f} from master (must 0, aim -0.2)", mean + margin <= 0)
    print(style)
    for kind in WEAK:
        (mean, margin), (experts, its_margin) = won("master", kind), won("expert", kind)
        report(
            f"{kind:9}master wins {mean:5.2f} ± {margin:.2f}, expert {experts:5.2f} ± {its_margin:.2f}:"
            f" {mean / experts:.0%} (must 50%, aim 85%)",
            mean >= experts / 2,
        )


if __name__ == "__main__":
    main()
