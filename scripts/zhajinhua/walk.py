"""One step of Monte Carlo counterfactual regret minimisation.

Only the rivals' public moves are sampled. The learner tries all its choices, with all its buckets at once.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from rules.zhajinhua import summary as s
from rules.zhajinhua.general_table import BUCKETS
from rules.zhajinhua.house_rules import MOST_SEATS
from rules.zhajinhua.solver import NEXT_DEAL
from rules.zhajinhua.summary import CHOICES, LEVELS
from scripts.zhajinhua import ranges as r
from scripts.zhajinhua.ranges import ANY_HAND, NOBODY, TINY, add, compiled, copy, fill, scale, total
from scripts.zhajinhua.rows import find_chances, finest_row, lean, row_to_learn

NODES = 4000
# How often a wanderer strays from its policy, and the least that a start which it led to counts for.
WANDERING, LEAST_WEIGHT = 0.35, 0.08
# The most that one turn counts for in the average policy, however many faint lines it stands for.
MOST_WEIGHT = 3.0


class Manner(NamedTuple):
    """How a hand is walked."""

    learning: bool = True
    #: A choice that the learner never makes is still followed up, as if it had this chance.
    curiosity: float = 0.45
    #: A line that matters less than this is followed only now and then. Otherwise its row's values stand in.
    faint: float = 0.1
    #: The chance that a rival makes any one choice with any hand.
    slips: float = 0.001
    #: How many visits a row remembers, and how soft its choices stay for good. See `rows.lean`.
    window: float = 1000.0
    softness: float = 0.005


class Walk(NamedTuple):
    """The learner's decisions in one hand, each after its parent. The last one holds the hand's value."""

    hands: np.ndarray
    ranges: np.ndarray
    #: By bucket: the chance that rivals and compares let the learner come here, and that it chooses to.
    weight: np.ndarray
    reach: np.ndarray
    #: How many faint lines this one stands for.
    boost: np.ndarray
    parent: np.ndarray
    led_by: np.ndarray
    row: np.ndarray
    choices: np.ndarray
    chances: np.ndarray
    values: np.ndarray
    #: Which player's table each seat uses.
    owners: np.ndarray
    # The rest is room to work in.
    keys: np.ndarray
    parts: np.ndarray
    shares: np.ndarray
    spare: np.ndarray


def new_walk():
    def floats(*shape):
        return np.zeros(shape, np.float32)

    return Walk(
        np.zeros(NODES, r.HAND),
        floats(NODES, MOST_SEATS, BUCKETS),
        *floats(2, NODES, BUCKETS),
        floats(NODES),
        *np.zeros((4, NODES), np.int64),
        *floats(2, NODES, CHOICES, BUCKETS),
        owners=np.zeros(MOST_SEATS, np.int64),
        keys=np.zeros(LEVELS, np.int64),
        parts=floats(CHOICES, BUCKETS),
        shares=floats(CHOICES),
        spare=floats(2, BUCKETS),
    )


@compiled
def split_range(tables, walk, hand, held, slips, counts):
    """Fills `parts` with the part of a range that makes each choice, and `shares` with their sums.

    The average policy is kept here, where it does not depend on how much the learner likes to come.
    """
    choices, owner, parts = s.open_choices(hand), walk.owners[hand.turn], walk.parts
    s.summarise(hand, choices, walk.keys)
    row, _level = finest_row(tables.index[owner], walk.keys)
    find_chances(tables.policy[owner, row], choices, parts, walk.spare[0])
    for choice in range(CHOICES):
        walk.shares[choice] = 0
        if choices >> choice & 1:
            part = parts[choice]
            for b in range(len(held)):
                part[b] *= held[b]
            if counts and row:
                add(tables.played[owner, row, choice], part, counts)
            add(part, held, slips)
            walk.shares[choice] = total(part)


@compiled
def narrow(walk, held, choice):
    copy(walk.parts[choice], held)
    scale(held, 1 / walk.shares[choice])


@compiled
def sum_endings(walk, hand, weight, value):
    """With two left, the rival's moves that end the hand are summed and taken out of `shares`."""
    shares, spare, whole = walk.shares, walk.spare[1], total(walk.shares)
    if not s.may_look(hand):
        add(value, weight, shares[s.LOOK_OR_FOLD] / whole * (hand.pot + NEXT_DEAL))
        shares[s.LOOK_OR_FOLD] = 0
    chips = hand.chips[hand.turn]
    meeting = s.CALL if chips < s.call_price(hand) else s.COMPARE_STRONGEST
    if shares[meeting]:
        copy(weight, spare)
        r.keep_winners(spare, walk.parts[meeting])
        add(value, spare, (hand.pot + min(chips, 2 * s.call_price(hand)) + NEXT_DEAL) / whole)
        shares[meeting] = 0
    scale(weight, total(shares) / whole)


@compiled
def play_on(tables, walk, manner, node, me, value):
    """The rivals move until the learner is to. Gives whether it comes to that."""
    hand, ranges, weight = walk.hands[node], walk.ranges[node], walk.weight[node]
    while hand.turn != me:
        counts = manner.learning * min(weight[-1] * walk.boost[node], MOST_WEIGHT)
        split_range(tables, walk, hand, ranges[hand.turn], manner.slips, counts)
        if hand.left == 2:
            sum_endings(walk, hand, weight, value)
        going_on = total(walk.shares)
        if going_on < 1e-12:
            return False
        choice = r.draw(walk.shares, going_on)
        narrow(walk, ranges[hand.turn], choice)
        if not r.make(hand, ranges, me, weight, value, choice, walk.spare[1]):
            return False
    return True


@compiled
def wander(tables, walk, manner, me, moves):
    """Plays the first moves of the hand with one rival who often strays, so that the learner also meets what
    good players never do. Gives whether the learner is still in."""
    hand, ranges, unused = walk.hands[0], walk.ranges[0], walk.spare[0]
    wanderer = (me + np.random.randint(1, hand.seats)) % hand.seats
    likelihood = 1.0
    for _ in range(moves):
        split_range(tables, walk, hand, ranges[hand.turn], manner.slips, 0.0)
        choice = r.draw(walk.shares, total(walk.shares))
        if hand.turn == wanderer and np.random.random() < WANDERING:
            choice = s.CALL if np.random.random() < 0.5 else np.random.randint(CHOICES)
            choice = choice if walk.shares[choice] else s.CALL
            likelihood *= walk.shares[choice]
        leaves = choice >= s.COMPARE_STRONGEST or (choice == s.LOOK_OR_FOLD and not s.may_look(hand))
        if leaves and (hand.turn == me or hand.left == 2):
            # The start would be wasted.
            choice = s.CALL
            likelihood *= walk.shares[choice]
        narrow(walk, ranges[hand.turn], choice)
        if not r.make(hand, ranges, NOBODY, unused, unused, choice, walk.spare[1]) or not hand.live[me]:
            return False
    reach = walk.reach[0]
    for b in range(len(reach)):
        reach[b] = ranges[me, b] / ANY_HAND[b] + np.float32(1e-3)
    scale(reach, 1 / r.greatest(reach, walk.weight[0]))
    fill(walk.weight[0], max(likelihood, LEAST_WEIGHT))
    return True


@compiled
def expand(tables, walk, manner, node, count, me):
    """Tries each choice at a node. Gives the count of nodes, with the decisions that these lead to."""
    hand, chances, weight, owner = walk.hands[node], walk.chances[node], walk.weight[node], walk.owners[me]
    choices = s.open_choices(hand)
    s.summarise(hand, choices, walk.keys)
    matters = walk.boost[node] * r.greatest(weight, walk.reach[node])
    follows = np.random.random() * manner.faint < matters and count + CHOICES < NODES
    if follows and manner.learning:
        row = walk.row[node] = row_to_learn(tables, owner, walk.keys)
    else:
        row, walk.row[node] = finest_row(tables.index[owner], walk.keys)[0], 0
    if follows and matters < manner.faint:
        walk.boost[node] *= manner.faint / matters
    walk.choices[node] = choices
    find_chances(tables.policy[owner, row], choices, chances, walk.spare[0])
    for choice in range(CHOICES):
        value, won = walk.values[node, choice], tables.won[owner, row]
        fill(value, 0)
        if not choices >> choice & 1 or (choice == s.LOOK_OR_FOLD and not s.may_look(hand)):
            continue
        if not follows:
            for b in range(len(value)):
                value[b] = np.float32(hand.pot) * weight[b] * won[choice, b] / (won[CHOICES, b] + TINY)
            continue
        walk.hands[count], walk.boost[count] = hand, walk.boost[node]
        walk.parent[count], walk.led_by[count] = node, choice
        for seat in range(hand.seats):
            copy(walk.ranges[node, seat], walk.ranges[count, seat])
        copy(weight, walk.weight[count])
        for b in range(len(value)):
            walk.reach[count, b] = walk.reach[node, b] * max(chances[choice, b], np.float32(manner.curiosity))
        if r.make(
            walk.hands[count], walk.ranges[count], me, walk.weight[count], value, choice, walk.spare[1]
        ):
            count += play_on(tables, walk, manner, count, me, value)
    return count


@compiled
def learn(tables, walk, manner, node, me):
    """Histories that share a row count by how often the learner's own play leads to them."""
    hand, owner, row, reach = walk.hands[node], walk.owners[me], walk.row[node], walk.reach[node]
    won, per_pot = tables.won[owner, row], np.float32(1 / hand.pot)
    tables.visits[owner, row] += 1
    if tables.visits[owner, row] > manner.window:
        tables.visits[owner, row] *= 0.9
        for line in range(CHOICES + 1):
            scale(won[line], 0.9)
    scale(reach, walk.boost[node])
    for b in range(len(reach)):
        won[CHOICES, b] += reach[b] * walk.weight[node, b]
    for choice in range(CHOICES):
        if walk.choices[node] >> choice & 1:
            for b in range(len(reach)):
                won[choice, b] += per_pot * reach[b] * walk.values[node, choice, b]
    lean(tables, owner, row, walk.choices[node], hand.looked[me], walk.spare[1], manner.softness)


@compiled
def walk_hand(tables, walk, manner, me, moves_first):
    """Plays out the hand at node 0. Gives what it is worth to the learner."""
    fill(walk.weight[0], 1)
    fill(walk.reach[0], 1)
    for seat in range(MOST_SEATS):
        copy(ANY_HAND, walk.ranges[0, seat])
    walk.parent[0], walk.led_by[0], walk.boost[0] = NODES - 1, 0, 1
    result = walk.values[NODES - 1, 0]
    fill(result, 0)
    node = count = 0
    if not moves_first or wander(tables, walk, manner, me, moves_first):
        count += play_on(tables, walk, manner, 0, me, result)
    while node < count:
        count = expand(tables, walk, manner, node, count, me)
        node += 1
    for node in range(count - 1, -1, -1):
        worth = walk.values[walk.parent[node], walk.led_by[node]]
        for choice in range(CHOICES):
            if walk.choices[node] >> choice & 1:
                for b in range(len(worth)):
                    worth[b] += walk.chances[node, choice, b] * walk.values[node, choice, b]
        if walk.row[node]:
            learn(tables, walk, manner, node, me)
    won = -1 - NEXT_DEAL / walk.hands[0].seats
    for b in range(len(result)):
        won += ANY_HAND[b] * result[b]
    return won


@njit(**r.OPTIONS)
def walk_hands(tables, walk, manner, hands, owners, learners, moves_first, seed, results):
    """Walks each of the hands, and writes what it was worth."""
    np.random.seed(seed)
    for i in range(len(hands)):
        walk.hands[0] = hands[i]
        copy(owners[i], walk.owners)
        results[i] = walk_hand(tables, walk, manner, learners[i], moves_first[i])
