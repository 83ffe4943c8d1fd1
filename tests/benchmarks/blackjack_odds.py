"""How right and how fast the blackjack coach is. Times are CPU time.

python -m tests.benchmarks.blackjack_odds
"""

import time
from statistics import median, quantiles

from rules.blackjack import chart, coach, odds
from rules.blackjack.game import GAME
from rules.blackjack.house_rules import PRESETS, Rules
from rules.chance import Dice
from rules.game import Player
from tests.rules.blackjack import published
from tests.rules.blackjack.farmer import farmers_split
from tests.rules.blackjack.staged import appraised, play, rules_of, sight

ROUNDS = 5000


def timed(function, *arguments):
    began = time.process_time()
    return function(*arguments), time.process_time() - began


def forget():
    from rules.blackjack.odds import values

    for cached in (odds.analyse, odds.opening, odds.house_edge, values._from_no_cards, chart.cell):
        cached.cache_clear()


def first_advice():
    _, seconds = timed(appraised, Rules(decks=8, soft17="hit"), "2 2", "2")
    print(
        f"first advice, on 2,2 against a 2, with NumPy's import and nothing cached: {1000 * seconds:.0f} ms"
    )


def hand_values():
    cases = [(Rules(), *row) for row in published.SIX_DECKS]
    cases += [(rules_of(decks=d, soft17=s, peek=p), *row) for d, s, p, *row in published.HANDS]
    errors = {"stand": [], "hit": [], "double": [], "split": []}
    for rules, hand, up, *expected in cases:
        ev = appraised(rules, hand, up).ev
        if len(expected) == len(errors):
            ev = {**ev, "split": farmers_split(hand, up)}
        for verb, value in zip(errors, expected, strict=False):
            errors[verb].append(abs(ev[verb] - value))
    for verb, found in errors.items():
        target = "5e-4" if verb == "split" else "2e-6"
        print(f"{verb}: worst error {max(found):.1e} in {len(found)} published values (target {target})")


def house_edges():
    errors = [abs(coach.house_edge(rules) - percent) for rules, percent in published.HOUSE_EDGES]
    print(f"house edge: worst error {max(errors):.4f} points in {len(errors)} published (target 0.005)")
    for name, rules in {**PRESETS, "8 decks, hits soft 17": Rules(decks=8, soft17="hit")}.items():
        forget()
        percent, seconds = timed(coach.house_edge, rules)
        print(f"house edge, {name}: {percent:.4f}% in {seconds:.2f} s (target 4 s, on the way to 1 s)")


def advice(name, rules):
    """Every decision of a long game, so that hands come as often as they are dealt. No answer is reused, and
    the chart is worked out on the way."""
    forget()
    state, dice, times = (
        GAME.restore(GAME.start(rules, (Player("basic"),), "odds", ())),
        Dice("odds", "bot"),
        [],
    )
    while state.number <= ROUNDS:
        if state.phase in ("playing", "insurance"):
            odds.analyse.cache_clear()
            times.append(1000 * timed(coach.advise, *sight(state))[1])
        state = play(state, GAME.bot_move(state, 1, dice))
    print(
        f"advice, {name}, {len(times)} decisions: median {median(times):.2f} ms (target 5), "
        f"p95 {quantiles(times, n=20)[-1]:.1f} ms (target 50), worst {max(times):.0f} ms (target 300)"
    )


if __name__ == "__main__":
    first_advice()
    hand_values()
    house_edges()
    advice("8 decks", Rules(decks=8))
    advice("1 deck dealt to the end", Rules(decks=1, penetration=0.9))
