"""The duel bots' strength, summed exactly over the whole game: python -m tests.benchmarks.duel_strength"""

from rules.duel.bots import STYLES, perfect, random
from rules.duel.position import OPENING
from rules.duel.solver import solver_for
from tests.rules.duel.exact import held_to, results
from tests.rules.duel.table import SIDES

PAIRS = [("tricky", "random"), ("greedy", "random"), ("tricky", "greedy"), ("perfect", "tricky")]


def main():
    for ties, role in SIDES:
        value, _edge = solver_for(ties, role).solve(OPENING)
        gain = value - held_to(perfect, ties, role)
        print(f"ties={ties}, perfect as {role}: a best response gains {gain:.1e} (target: under 1e-4)")
    for ties, role in SIDES:
        won, lost = results(perfect, random, ties, role)
        target = " (target: wins 80%)" if ties == "void" else ""
        print(f"ties={ties}, perfect as {role} against random: wins {won:.2%}, loses {lost:.2%}{target}")
    for bot, rival in PAIRS:
        won, lost = results(STYLES[bot], STYLES[rival], "void", "host")
        print(f"ties=void, {bot} against {rival}: wins {won:.2%}, loses {lost:.2%}")


if __name__ == "__main__":
    main()
