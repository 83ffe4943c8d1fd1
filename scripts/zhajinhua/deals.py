"""The tables that the master trains at: how many seats, which rules, and how many chips."""

import numpy as np

from rules.zhajinhua.house_rules import MOST_RUNGS, MOST_SEATS, Rules, ladder
from scripts.zhajinhua.ranges import HAND

SEATS = {2: 0.2, 3: 0.16, 4: 0.46, 5: 0.09, 6: 0.09}
LADDERS = "1 1-2 1-2-3 1-2-4 1-2-3-4-5 1-2-4-8 1-2-5-10 1-2-5-10 1-2-5-10-20 1-5-10 2-4-10 5-10-20 1-10-100"
ENDLESS = 100_000


def padded(rungs):
    return (*rungs, *rungs[-1:] * (MOST_RUNGS - len(rungs)))


HOUSE_RULES = {
    "stakes": [padded(ladder(text)) for text in LADDERS.split()],
    "laps": (3, 4, 5, 6, 8, 15, 20),
    "blind_laps": (1, 1, 2, 3),
    "compare_from": (1, 3, 3, 4, 5),
    "compare_blind": (0,),
}


def standard_hands(seats):
    """A hand about to begin for each count of seats, under the standard rules and with chips to spare."""
    hands, rules = np.zeros(len(seats), HAND), Rules()
    hands["seats"] = hands["left"] = hands["pot"] = seats
    hands["live"] = np.arange(MOST_SEATS) < seats[:, None]
    for key in ("laps", "blind_laps", "compare_from", "compare_blind"):
        hands[key] = getattr(rules, key)
    hands["stakes"], hands["rung"], hands["lap"], hands["chips"] = padded(rules.rungs), 1, 1, ENDLESS
    return hands


def varied_hands(rng, count):
    """Most are standard. Fewer of those for two are, since that game has a table of its own."""
    seats = rng.choice(list(SEATS), count, p=list(SEATS.values()))
    hands = standard_hands(seats)
    housed, short = rng.random((2, count)) < np.where(seats == 2, 0.45, 0.13)
    for key, values in HOUSE_RULES.items():
        changed = housed & (rng.random(count) < 0.35)
        hands[key][changed] = rng.choice(values, changed.sum())
    hands["rung"] = hands["stakes"][:, 0]
    stacks = np.exp(rng.uniform(0, np.log(100), (count, MOST_SEATS))).astype(int) - 1
    alike, some = rng.random((count, 1)) < 0.4, rng.random((count, MOST_SEATS)) < 0.5
    hands["chips"][short] = np.where(alike, stacks[:, :1], np.where(some, stacks, ENDLESS))[short]
    return hands
