"""The tables while they are learned: a row for each summary that has come up often enough."""

from typing import NamedTuple

import numpy as np

from rules.zhajinhua.general_table import BUCKETS
from rules.zhajinhua.summary import CHOICES, LEVELS
from scripts.zhajinhua.ranges import ANY_HAND, TINY, add, compiled, copy, fill

ROWS, SLOTS, COUNTERS = 300_000, 1 << 20, 1 << 25
# A new row starts from the coarser one that it leaves, which counts as this many visits.
INHERITED = 100
# A row with few visits is softer, by this much over the root of their count, since its values are noisy.
CAUTION = 0.2


class Tables(NamedTuple):
    """Two players' tables: the first axis of each array is the player."""

    #: An open-addressed index from a summary's key to its row: key and row, or zeros.
    index: np.ndarray
    #: The key of each row. Row 0 is blank, and stands for a summary that has none.
    keys: np.ndarray
    size: np.ndarray
    #: By row, choice and bucket: the weight of each choice now, and in all the play so far.
    policy: np.ndarray
    played: np.ndarray
    #: What each choice has won, in pots. One more line holds the weight of the visits, to divide by.
    won: np.ndarray
    visits: np.ndarray
    #: How often the summaries without a row have come up, by the low bits of their keys.
    wanted: np.ndarray
    #: How often a summary of each level must come up to get a row.
    thresholds: np.ndarray


def new_tables(thresholds):
    return Tables(
        index=np.zeros((2, SLOTS, 2), np.int64),
        keys=np.zeros((2, ROWS), np.int64),
        size=np.ones(2, np.int64),
        policy=np.zeros((2, ROWS, CHOICES, BUCKETS), np.float32),
        played=np.zeros((2, ROWS, CHOICES, BUCKETS), np.float32),
        won=np.zeros((2, ROWS, CHOICES + 1, BUCKETS), np.float32),
        visits=np.zeros((2, ROWS), np.float32),
        wanted=np.zeros((2, COUNTERS), np.uint16),
        thresholds=np.array(thresholds, np.int64),
    )


@compiled
def slot_of(index, key):
    slot = key % SLOTS
    while index[slot, 1] and index[slot, 0] != key:
        slot = (slot + 1) % SLOTS
    return slot


@compiled
def add_row(tables, owner, key):
    row, slot = tables.size[owner], slot_of(tables.index[owner], key)
    tables.size[owner] += 1
    tables.index[owner, slot, 0], tables.index[owner, slot, 1] = key, row
    tables.keys[owner, row] = key
    return row


@compiled
def finest_row(index, keys):
    for level in range(LEVELS - 1, -1, -1):
        row = index[slot_of(index, keys[level]), 1]
        if row:
            return row, level
    return 0, -1


@compiled
def row_to_learn(tables, owner, keys):
    """The finest row that there is. A finer summary gets its own once it has come up often enough."""
    row, level = finest_row(tables.index[owner], keys)
    if level + 1 == LEVELS or tables.size[owner] == ROWS:
        return row
    key = keys[level + 1]
    tables.wanted[owner, key % COUNTERS] += 1
    if tables.wanted[owner, key % COUNTERS] < tables.thresholds[owner, level + 1]:
        return row
    tables.wanted[owner, key % COUNTERS] = 0
    new, share = add_row(tables, owner, key), INHERITED / max(INHERITED, tables.visits[owner, row])
    tables.visits[owner, new] = share * tables.visits[owner, row]
    for choice in range(CHOICES):
        copy(tables.policy[owner, row, choice], tables.policy[owner, new, choice])
        add(tables.played[owner, new, choice], tables.played[owner, row, choice], share / 10)
    for line in range(CHOICES + 1):
        add(tables.won[owner, new, line], tables.won[owner, row, line], share)
    return new


@compiled
def find_chances(policy, choices, chances, totals):
    """Fills `chances` in proportion to a row's policy, or evenly where that is blank."""
    fill(totals, 0)
    for choice in range(CHOICES):
        if choices >> choice & 1:
            for b in range(len(totals)):
                chances[choice, b] = max(policy[choice, b], TINY)
                totals[b] += chances[choice, b]
    for b in range(len(totals)):
        totals[b] = np.float32(1) / totals[b]
    for choice in range(CHOICES):
        if choices >> choice & 1:
            for b in range(len(totals)):
                chances[choice, b] *= totals[b]


@compiled
def lean(tables, owner, row, choices, seen, best, softness):
    """Sets a row's policy by Hedge: a choice is e times as likely as one that is `softness` pots worse.

    Soft choices and a short memory damp the swings between bluffing and calling, which regret matching would
    take far longer to average out.
    """
    won, policy = tables.won[owner, row], tables.policy[owner, row]
    weight = won[CHOICES]
    fill(best, -1e30)
    for choice in range(CHOICES):
        if choices >> choice & 1:
            sums, means = won[choice], policy[choice]
            if seen:
                for b in range(len(best)):
                    means[b] = sums[b] / (weight[b] + TINY)
            else:
                gain = whole = TINY
                for b in range(len(best)):
                    gain += ANY_HAND[b] * sums[b]
                    whole += ANY_HAND[b] * weight[b]
                fill(means, gain / whole)
            for b in range(len(best)):
                best[b] = max(best[b], means[b])
    softness += CAUTION / tables.visits[owner, row] ** 0.5
    # (1 + x/16) ** 16 is near enough to exp(x), is far quicker, and reaches 0.
    slope = np.float32(1 / softness / 16)
    for choice in range(CHOICES):
        if choices >> choice & 1:
            means = policy[choice]
            for b in range(len(best)):
                x = max(np.float32(1) + slope * (means[b] - best[b]), np.float32(0))
                for _ in range(4):
                    x *= x
                means[b] = x
