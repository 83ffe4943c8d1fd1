"""The tables that the master trains at: how many seats, and how many chips."""

import numpy as np

from rules.zhajinhua.house_rules import MOST_RUNGS, MOST_SEATS, Rules
from rules.zhajinhua.master import DEEP_STACK
from scripts.zhajinhua.ranges import HAND

# Few hands are for two, since that game has a table of its own.
SEATS = {2: 0.08, 3: 0.17, 4: 0.57, 5: 0.09, 6: 0.09}
# Antes: the most that a hand for two can take, and more than any hand can.
ENOUGH, ENDLESS = 111, 100_000


def standard_hands(seats):
    """A hand about to begin for each count of seats, under the standard rules and with chips to spare."""
    hands, rules = np.zeros(len(seats), HAND), Rules()
    hands["seats"] = hands["left"] = hands["pot"] = seats
    hands["live"] = np.arange(MOST_SEATS) < seats[:, None]
    for key in ("laps", "blind_laps", "compare_from", "compare_blind"):
        hands[key] = getattr(rules, key)
    hands["stakes"] = (*rules.rungs, *rules.rungs[-1:] * (MOST_RUNGS - len(rules.rungs)))
    hands["rung"], hands["lap"], hands["chips"] = 1, 1, ENDLESS
    return hands


def varied_hands(rng, count):
    """In a tenth of them, some players may run out of chips."""
    hands = standard_hands(rng.choice(list(SEATS), count, p=list(SEATS.values())))
    short = rng.random(count) < 0.1
    stacks = rng.integers(DEEP_STACK - 1, ENOUGH, (count, MOST_SEATS))
    hands["chips"][short] = np.where(rng.random((count, MOST_SEATS)) < 0.6, stacks, ENDLESS)[short]
    return hands
