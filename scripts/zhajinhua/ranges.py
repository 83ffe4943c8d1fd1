"""A hand of Zha Jin Hua with no cards dealt, compiled with Numba.

Each rival holds a *range*: a chance for each bucket of hands. The learner holds all buckets at once, each
with a *weight*, the chance that the hand has come so far, and a *value*, what it has won on the way. A
compare puts its loser out, so the ranges of those still in stay independent, and a showdown is a product of
sums. Ties, and the cards that one hand takes from another, are left out.

Loops run over `len(...)`, not `BUCKETS`: a loop of known length is unrolled, and then not vectorised.
"""

import inspect
from dataclasses import fields

import numpy as np
from numba import njit
from numba.extending import register_jitable

from rules.zhajinhua import summary as s
from rules.zhajinhua.general_table import widths
from rules.zhajinhua.house_rules import MOST_SEATS
from rules.zhajinhua.solver import NEXT_DEAL

# Nothing here allocates, and counting references to arrays would take most of the time.
OPTIONS = {"fastmath": True, "error_model": "numpy", "_nrt": False}
compiled = njit(forceinline=True, **OPTIONS)
for _name, function in inspect.getmembers(s, inspect.isfunction):
    if function.__module__ == s.__name__:
        register_jitable(**OPTIONS)(function)

# `summary.Hand` as a record. A short ladder of stakes is padded with its top.
HAND = np.dtype(
    [(f.name, np.int64) if f.type is int else (f.name, np.int64, MOST_SEATS) for f in fields(s.Hand)]
)
ANY_HAND = np.float32(widths())
NOBODY = -1
TINY = np.float32(1e-20)


@compiled
def total(weights):
    result = np.float32(0)
    for i in range(len(weights)):
        result += weights[i]
    return result


@compiled
def greatest(weights, factors):
    """The greatest product."""
    result = np.float32(0)
    for b in range(len(weights)):
        result = max(result, weights[b] * factors[b])
    return result


@compiled
def fill(weights, value):
    for b in range(len(weights)):
        weights[b] = value


@compiled
def scale(weights, factor):
    for b in range(len(weights)):
        weights[b] *= np.float32(factor)


@compiled
def copy(source, target):
    for b in range(len(source)):
        target[b] = source[b]


@compiled
def add(target, source, factor):
    for b in range(len(source)):
        target[b] += np.float32(factor) * source[b]


@compiled
def keep_winners(weights, rival):
    """Each bucket keeps the share of its weight that beats a range."""
    below = np.float32(0)
    for b in range(len(weights)):
        weights[b] *= below + np.float32(0.5) * rival[b]
        below += rival[b]


@compiled
def draw(weights, among):
    left, chosen = np.random.random() * among, 0
    for i in range(len(weights)):
        if weights[i] > 0:
            chosen = i
            left -= weights[i]
            if left < 0:
                break
    return chosen


@compiled
def show_down(hand, ranges, me, weight, value):
    for seat in range(hand.seats):
        if seat != me and hand.live[seat]:
            keep_winners(weight, ranges[seat])
    add(value, weight, hand.pot + NEXT_DEAL)


@compiled
def compare(hand, ranges, me, weight, rival, spare):
    """The learner's compares are followed where it wins, since it has no more to gain where it loses."""
    winner, loser = (rival, hand.turn) if rival == me else (hand.turn, rival)
    if winner == me:
        keep_winners(weight, ranges[loser])
    else:
        copy(ranges[winner], spare)
        keep_winners(spare, ranges[loser])
        if np.random.random() >= total(spare):
            winner, loser = loser, winner
        keep_winners(ranges[winner], ranges[loser])
        scale(ranges[winner], 1 / max(total(ranges[winner]), 1e-30))
    s.beat(hand, winner, loser)


@compiled
def rival_goes_all_in(hand, ranges, me, weight):
    """Losing to someone unnamed would tie the ranges together, so here the rivals' cards are dealt."""
    best, most = NOBODY, -1.0
    for seat in range(hand.seats):
        if seat != me and hand.live[seat]:
            held = draw(ranges[seat], 1.0)
            fill(ranges[seat], 0)
            ranges[seat, held] = 1
            strength = held + np.random.random()
            if strength > most:
                best, most = seat, strength
    if best == hand.turn:
        keep_winners(weight, ranges[best])
    s.drop(hand, hand.turn)


@compiled
def make(hand, ranges, me, weight, value, choice, spare):
    """Plays a choice for whoever is to move, and gives whether the hand goes on for the learner."""
    seat = hand.turn
    if choice == s.LOOK_OR_FOLD:
        if s.may_look(hand):
            s.look(hand)
            return True
        if seat == me:
            return False
        s.drop(hand, seat)
    else:
        all_in, compares = hand.chips[seat] < s.call_price(hand), choice >= s.COMPARE_STRONGEST
        rival = s.challenged(hand, choice) if compares else NOBODY
        price = s.pay(hand, s.stake_after(hand, choice), compares)
        if seat == me:
            add(value, weight, -price)
        if compares:
            compare(hand, ranges, me, weight, rival, spare)
        elif all_in and seat == me:
            show_down(hand, ranges, me, weight, value)
            return False
        elif all_in:
            rival_goes_all_in(hand, ranges, me, weight)
    s.pass_turn(hand)
    if hand.left > 1 and hand.lap <= hand.laps:
        return True
    show_down(hand, ranges, me, weight, value)
    return False
