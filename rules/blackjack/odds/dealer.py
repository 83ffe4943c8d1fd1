"""How the dealer ends, for many shoes at once.

Every order of the same cards is equally likely. So the ways to end are listed once, as sets of cards, each
with the number of orders in which the dealer would draw it. A shoe need only give the chance of one order.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.blackjack.decide import dealer_draws
from rules.blackjack.hands import is_natural, total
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


class Level(NamedTuple):
    """The sets of one size. Each is a set of the level before, and one more card of its highest rank."""

    parent: Ints
    # That card, as a row of `Tree.cards`.
    card: Ints
    # For each ending and set, in how many orders the dealer draws just that set and ends so.
    orders: Floats


class Tree(NamedTuple):
    endings: list[int]
    # Rows of a rank's index, and how many of that rank were drawn before.
    cards: Ints
    levels: list[Level]


def endings(rules: Rules, held: Ranks, against: int, shoes: Ints, discards: Counts) -> Floats:
    """For each row of `shoes`, the chance of each ending of a dealer who holds `held` and faces a total."""
    style = Rules(table=rules.table, soft17=rules.soft17)
    chances = np.zeros((len(shoes), ENDINGS))
    if not dealer_draws(style, cards_of(held), against):
        chances[:, _ending(style, held)] = 1
        return chances
    tree = _tree(style, held, against)
    batch = SMALL_PRODUCT // max(level.orders.size for level in tree.levels)
    for i in range(0, len(shoes), batch):
        chances[i : i + batch, tree.endings] = _weigh(tree, shoes[i : i + batch].T).T
    if not any(discards):
        return chances
    # What is missing is the chance that the dealer takes the whole shoe, and goes on with the discards.
    missing = 1 - chances.sum(axis=1)
    for row in np.flatnonzero(missing > 1e-9):
        more = tuple(sorted(held + ranks_in(shoes[row])))
        chances[row] += missing[row] * endings(rules, more, against, np.array([discards]), ())[0]
    return chances


def _weigh(tree: Tree, shoes: Ints) -> Floats:
    """A column for each shoe. The chance of one order is a falling product over a falling product."""
    left = (shoes[tree.cards[:, 0]] - tree.cards[:, 1:]).astype(np.float64)
    size = shoes.sum(axis=0)
    ways = np.ones((1, len(size)))
    by_level = np.empty((len(tree.levels), len(tree.endings), len(size)))
    for level, ended in zip(tree.levels, by_level, strict=True):
        ways = ways.take(level.parent, axis=0)
        ways *= left.take(level.card, axis=0)
        np.dot(level.orders, ways, out=ended)
    all_ways = np.maximum(size - np.arange(len(tree.levels))[:, None], 1.0).cumprod(axis=0)
    chances: Floats = (by_level / all_ways[:, None]).sum(axis=0)
    return chances


@lru_cache(maxsize=512)
def _tree(rules: Rules, held: Ranks, against: int) -> Tree:
    orders = _last_draws(rules, held, against)
    ending = {drawn: _ending(rules, held + drawn) for drawn in orders}
    possible = sorted(set(ending.values()))
    cards: dict[tuple[int, int], int] = {}
    levels = []
    places: dict[Ranks, int] = {(): 0}
    for size in range(1, max(map(len, orders)) + 1):
        sets = sorted({drawn[:size] for drawn in orders if len(drawn) >= size})
        parent = [places[drawn[:-1]] for drawn in sets]
        card = [cards.setdefault((drawn[-1] - 1, drawn.count(drawn[-1]) - 1), len(cards)) for drawn in sets]
        places = {drawn: i for i, drawn in enumerate(sets)}
        table = np.zeros((len(possible), len(sets)))
        for drawn in places.keys() & orders.keys():
            table[possible.index(ending[drawn]), places[drawn]] = orders[drawn]
        levels.append(Level(np.array(parent), np.array(card), table))
    return Tree(possible, np.array(list(cards)), levels)


def _last_draws(rules: Rules, held: Ranks, against: int) -> Counter[Ranks]:
    """Each set of cards with which the dealer may end, and in how many orders."""
    ended: Counter[Ranks] = Counter()
    reached: Counter[Ranks] = Counter({(): 1})
    while reached:
        following: Counter[Ranks] = Counter()
        for drawn, orders in reached.items():
            if dealer_draws(rules, cards_of(held + drawn), against):
                for rank in RANKS:
                    following[tuple(sorted((*drawn, rank)))] += orders
            else:
                ended[drawn] = orders
        reached = following
    return ended


def _ending(rules: Rules, held: Ranks) -> int:
    cards = cards_of(held)
    return NATURAL if rules.casino and is_natural(cards) else min(total(cards), BUST)
