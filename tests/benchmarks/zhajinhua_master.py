"""How much can be won from the master, what it wins itself, and how fast it moves.

python -m tests.benchmarks.zhajinhua_master [--hands N] [--seed TEXT] [--parts NAME,...]

The winner deals, and all that is learned and won is kept throughout.
"""

import argparse
import time
from functools import partial

from rules.chance import Dice
from rules.game import Player
from rules.zhajinhua import general_table, solved_table
from rules.zhajinhua.archives import archive
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.packing import unpacked
from rules.zhajinhua.solver import NEXT_DEAL, best_response
from tests.benchmarks.zhajinhua import DECISION_MS
from tests.benchmarks.zhajinhua_styles import ODDITIES, STYLES, search, winnings

WEAK = ("caller", "raiser", "random", "tight", "rock", "bluffer", "novice", "cautious", "bold")
HOUSES = (
    {"chips": 5},
    {"chips": 20},
    {"chips": 60},
    {"a23": "second", "flush_beats_straight": False, "bonus": True},
    {"stakes": "2-4"},
    {"stakes": "1-2-5-10-20", "chips": 500},
    {"compare_blind": False},
    {"blind_laps": 2, "compare_from": 4},
)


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


def slowest_decision(rules, seats, seed, hands):
    """In milliseconds of CPU time. The first includes loading a table."""
    state, dice = GAME.new_game(rules, (Player("master"),) * seats, seed), Dice(seed, "bots")
    slowest = 0.0
    while state.number <= hands:
        (seat,), started = GAME.to_move(state), time.process_time()
        move = GAME.bot_move(state, seat, dice)
        slowest = max(slowest, 1000 * (time.process_time() - started))
        state, _events = GAME.step(state, seat, move)
    return slowest


def report(text, met):
    print(f"{text}{'' if met else '  MISSED'}", flush=True)


def speed(seed, hands):
    for seats in (2, 4, 6):
        slowest = slowest_decision(Rules(chips=5000), seats, seed, 500)
        report(
            f"{seats} seats: a decision takes at most {slowest:.1f} ms ({DECISION_MS})", slowest < DECISION_MS
        )
    size = sum(len(archive(table.FILE).fp.getvalue()) for table in (solved_table, general_table)) / 1e6
    report(f"the tables take {size:.2f} MB (5)", size < 5)


def exact(seed, hands):
    low, high = exploitability(unpacked(solved_table.page))
    report(f"a best response to the table wins {low:.4f} to {high:.4f} (must 0.03, aim 0.01)", high <= 0.03)


def experts(seed, hands, rivals):
    mean, margin = winnings(("master", *["expert"] * rivals), seed, 2 * hands)
    aim = {1: 0.6, 3: 1.5}[rivals]
    report(f"master wins {mean:.2f} ± {margin:.2f} from {rivals} expert (must win, aim {aim})", mean > margin)


def styles(seed, hands, rivals):
    masters, (must, aim) = ["master"] * rivals, {1: (0, -0.2), 3: (0.15, 0)}[rivals]

    def tell(name, mean, margin):
        text = f"{name} wins {mean:.2f} ± {margin:.2f} from {rivals} master (must {must}, aim {aim})"
        report(text, mean + margin <= must)

    for kind in ("limpet", "lurker"):
        tell(kind, *winnings((kind, *masters), seed, hands))
    tell(*search(masters, seed, STYLES, 2 * hands))
    for kind in (*ODDITIES, "switcher", "hustler"):
        tell(kind, *winnings((kind, *masters), seed, hands // 4))


def weak(seed, hands):
    for kind in WEAK:
        (mean, margin), (its, its_margin) = (
            winnings((bot, kind), seed, hands) for bot in ("master", "expert")
        )
        report(
            f"{kind:9}master wins {mean:5.2f} ± {margin:.2f}, expert {its:5.2f} ± {its_margin:.2f}:"
            f" {mean / its:.0%} (must 50%, aim 85%)",
            mean >= its / 2,
        )


def house(seed, hands):
    for keys in HOUSES:
        cells = [
            (
                f"{rivals} {kind}",
                *winnings(("master", *[kind] * rivals), seed, hands // 8, rules=Rules(**keys)),
            )
            for rivals, kind in ((1, "expert"), (1, "lurker"), (3, "lurker"), (3, "cautious"))
        ]
        text = ", ".join(f"{name} {mean:.2f} ± {margin:.2f}" for name, mean, margin in cells)
        report(f"{keys}: master wins from {text}", all(mean + margin > 0 for _, mean, margin in cells))


PARTS = {
    "speed": speed,
    "exact": exact,
    "expert": partial(experts, rivals=1),
    "experts": partial(experts, rivals=3),
    "styles-2": partial(styles, rivals=1),
    "styles-4": partial(styles, rivals=3),
    "weak": weak,
    "house": house,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--parts", default=",".join(PARTS))
    args = parser.parse_args()
    for part in args.parts.split(","):
        PARTS[part](args.seed, args.hands)


if __name__ == "__main__":
    main()
