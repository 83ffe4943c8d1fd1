"""How the dealer ends, for many shoes at once.

Every order of the same cards is equally likely. So the ways to end are listed once, as sets of cards, each
with the number of orders in which the dealer would draw it. A shoe need only give the chance of one order.
"""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.blackjack.decide import dealer_draws
from rules.blackjack.hands import count, is_natural, total
from rules.blackjack.house_rules import Rules
from rules.blackjack.odds.position import (
    BUST,
    ENDINGS,
    NATURAL,
    RANKS,
    Counts,
    Ranks,
    cards_of,
    ranks_in,
)

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# BLAS keeps a product of up to this many multiplications on the calling thread, and it fits the CPU's cache.
SMALL_PRODUCT = 1 << 18
_POINTS, _DEPTHS = np.array(RANKS), np.arange(21.0)[:, None]
_BY_TOTAL = {count(cards_of(hand)): hand for hand in combinations_with_replacement(RANKS, 2)}


class Level(NamedTuple):
    """The sets of one size. Each is a set of the level before, and one more card of its highest rank."""

    parent: Ints
    # That card, as a place in `Tree.ranks`.
    card: Ints
    # For each ending and set, in how many orders the dealer draws just that set and ends so.
    orders: Floats


class Tree(NamedTuple):
    """The sets with which the dealer stands. Nearly as many bust, and they are what is left over."""

    endings: list[int]
    # A rank's index, and how many of that rank were drawn before.
    ranks: Ints
    earlier: Floats
    levels: list[Level]
    # How many shoes to weigh at a time.
    batch: int
    # The sets after which the dealer draws again, and in how many orders each is reached.
    unfinished: dict[Ranks, int]


def endings(rules: Rules, held: Ranks, against: int, shoes: Ints, discards: Counts) -> Floats:
    """For each row of `shoes`, the chance of each ending of a dealer who holds `held` and faces a total."""
    style = Rules(table=rules.table, soft17=rules.soft17)
    held = stand_in(style, held)
    chances = np.zeros((len(shoes), ENDINGS))
    if not _draws(style, held, against):
        chances[:, _ending(style, held)] = 1
        return chances
    tree, sizes = _tree(style, held, against), shoes.sum(axis=1)
    for i in range(0, len(shoes), tree.batch):
        part = slice(i, i + tree.batch)
        stands = _weigh(tree, shoes[part].T, sizes[part])
        chances[part, tree.endings] = stands.T
        chances[part, BUST] = 1 - stands.sum(axis=0)
    if sizes.min() <= len(tree.levels):
        # The dealer may take the whole shoe, and go on with the discards.
        for row in np.flatnonzero(shoes @ _POINTS + sum(held) <= 20).tolist():
            shoe = shoes[row].tolist()
            if orders := tree.unfinished.get(drawn := ranks_in(shoe)):
                chance = orders * prod(map(factorial, shoe)) / factorial(len(drawn))
                chances[row, BUST] -= chance
                if any(discards):
                    chances[row] += chance * _after_shuffle(
                        style, stand_in(style, held + drawn), against, discards
                    )
    # Where no bust can come, the subtraction leaves only its rounding.
    chances[:, BUST] *= chances[:, BUST] > 1e-14
    return chances


@lru_cache(maxsize=256)
def _after_shuffle(rules: Rules, held: Ranks, against: int, discards: Counts) -> Floats:
    chances: Floats = endings(rules, held, against, np.array([discards]), ())[0]
    return chances


def _weigh(tree: Tree, shoes: Ints, sizes: Ints) -> Floats:
    """A column for each shoe. The chance of one order is a falling product over a falling product."""
    left = shoes.take(tree.ranks, axis=0) - tree.earlier
    levels = tree.levels[: sizes.max()]
    ways = np.ones((1, len(sizes)))
    by_level = np.empty((len(levels), len(tree.endings), len(sizes)))
    for (parent, card, orders), ended in zip(levels, by_level, strict=True):
        ways = ways.take(parent, axis=0)
        ways *= left.take(card, axis=0)
        orders.dot(ways, out=ended)
    by_level /= np.maximum(sizes - _DEPTHS[: len(levels)], 1).cumprod(axis=0)[:, None]
    chances: Floats = by_level.sum(axis=0)
    return chances


@lru_cache(maxsize=512)
def _tree(rules: Rules, held: Ranks, against: int) -> Tree:
    standing, unfinished = _sets(rules, held, against)
    ending = {drawn: _ending(rules, held + drawn) for drawn in standing}
    possible = sorted(set(ending.values()))
    cards: dict[tuple[int, int], int] = {}
    levels = []
    places: dict[Ranks, int] = {(): 0}
    for size in range(1, max(map(len, standing)) + 1):
        sets = sorted({drawn[:size] for drawn in standing if len(drawn) >= size})
        parent = [places[drawn[:-1]] for drawn in sets]
        card = [cards.setdefault((drawn[-1] - 1, drawn.count(drawn[-1]) - 1), len(cards)) for drawn in sets]
        places = {drawn: i for i, drawn in enumerate(sets)}
        table = np.zeros((len(possible), len(sets)))
        for drawn in places.keys() & standing.keys():
            table[possible.index(ending[drawn]), places[drawn]] = standing[drawn]
        levels.append(Level(np.array(parent), np.array(card), table))
    ranks, earlier = np.array(list(cards)).T
    batch = SMALL_PRODUCT // max(level.orders.size for level in levels)
    return Tree(possible, ranks.copy(), earlier[:, None].astype(np.float64), levels, batch, unfinished)


def _sets(rules: Rules, held: Ranks, against: int) -> tuple[Counter[Ranks], Counter[Ranks]]:
    """The sets of cards with which the dealer stands, and draws again, each with its number of orders."""
    standing: Counter[Ranks] = Counter()
    unfinished: Counter[Ranks] = Counter()
    reached: Counter[Ranks] = Counter({(): 1})
    while reached:
        following: Counter[Ranks] = Counter()
        for drawn, orders in reached.items():
            if dealer_draws(rules, cards_of(held + drawn), against):
                unfinished[drawn] = orders
                for rank in RANKS[: 21 - sum(held + drawn)]:
                    following[tuple(sorted((*drawn, rank)))] += orders
            else:
                standing[drawn] = orders
        reached = following
    return standing, unfinished


@lru_cache(maxsize=1024)
def stand_in(rules: Rules, held: Ranks) -> Ranks:
    """From the second card on only the total matters, so hands that are drawn to alike share one tree."""
    if rules.banker or len(held) < 2 or not _draws(rules, held, 0):
        return tuple(sorted(held))
    return _BY_TOTAL[count(cards_of(held))]


@lru_cache(maxsize=1024)
def _draws(rules: Rules, held: Ranks, against: int) -> bool:
    return dealer_draws(rules, cards_of(held), against)


def _ending(rules: Rules, held: Ranks) -> int:
    cards = cards_of(held)
    return NATURAL if rules.casino and is_natural(cards) else min(total(cards), BUST)
