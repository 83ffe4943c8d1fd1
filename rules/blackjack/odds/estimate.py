"""A quick estimate of what a round is worth, for grading a long history of bets.

The first three cards leave the shoe exactly. All later cards are drawn with replacement, so a hand is only a
total, and all 550 deals are played side by side, one to a column. The play still fits the shoe, which is what
a count times a constant misses.
"""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from rules.blackjack.house_rules import DOUBLE_ON, NATURAL_PAYS, Rules
from rules.blackjack.odds import FIRST_HANDS, house_edge
from rules.blackjack.odds.dealer import Floats
from rules.blackjack.odds.player import returns
from rules.blackjack.odds.position import ACE, AMPLE, BUST, RANKS, TEN, Counts, full_shoe, tally

# In so few cards replacement is far out, but the exact figure is quick, unless it has to follow splits.
EXACT_UP_TO, EXACT_BUT_FOR_SPLITS = 8, 14

_DEALS = [(up, *hand) for up in RANKS for hand in FIRST_HANDS]
_UP, _LOW, _HIGH = np.array(_DEALS).T
_TAKEN = np.array([tally(deal) for deal in _DEALS], dtype=float).T
_ALL, _PAIRS = np.arange(len(_DEALS)), np.flatnonzero(_LOW == _HIGH)
# A hand is known by whether it holds an ace, and by its hard total. This is its best total; 22 is a bust.
_HARD = np.arange(32)
_TOTALS = np.minimum([_HARD, np.where(_HARD <= 11, _HARD + 10, _HARD)], BUST)


@lru_cache(maxsize=64)
def round_value(rules: Rules, shoe: Counts, spare: int = AMPLE, *, may_insure: bool = True) -> float:
    """What best play wins for each chip bet, with chips for `spare` more bets."""
    if not rules.casino:
        return -house_edge(rules) / 100
    size, full = sum(shoe), full_shoe(rules.decks)
    if size <= EXACT_BUT_FOR_SPLITS:
        error = _error(rules if size <= EXACT_UP_TO else replace(rules, split_hands=1), shoe)
    else:
        # What replacement gets wrong on the full shoe grows as the shoe shrinks.
        error = _error(rules, full) * sum(full) / size
    return _with_replacement(rules, shoe, spare, may_insure) + error


@lru_cache(maxsize=64)
def _error(rules: Rules, shoe: Counts) -> float:
    return -house_edge(rules, shoe) / 100 - _with_replacement(rules, shoe, AMPLE, may_insure=False)


def _with_replacement(rules: Rules, shoe: Counts, spare: int, may_insure: bool) -> float:
    counts, size = np.array(shoe, dtype=float), sum(shoe)
    ways = counts[_UP - 1] * (counts[_LOW - 1] - (_LOW == _UP)) * (2 - (_LOW == _HIGH))
    ways *= counts[_HIGH - 1] - (_HIGH == _UP) - (_HIGH == _LOW)
    draw = np.maximum(counts[:, None] - _TAKEN, 0) / (size - 3)
    natural = draw[TEN - 1] * (_UP == ACE) + draw[ACE - 1] * (_UP == TEN)
    live = 1 - natural * rules.peek

    # As in the analyser, a round that the peek ends counts as 0 until the last step.
    stand = np.vstack([returns(rules)[:, 17:23] @ _dealer(rules, draw, natural), 0 * live])[_TOTALS] - live
    best, double = _player(rules, stand, draw)
    first = (_LOW == ACE).astype(int), _LOW + _HIGH, _ALL
    value = np.maximum(best[first], double[first]) if spare else best[first]
    if spare and rules.split_hands > 1:
        after_split = np.maximum(best, double) if rules.double_after_split and spare > 1 else best
        value[_PAIRS] = np.maximum(value[_PAIRS], _split(rules, stand, after_split, draw, spare))
    if rules.surrender:
        value = np.maximum(value, -live / 2)
    value -= 1 - live
    value = np.where((_LOW == ACE) & (_HIGH == TEN), float(NATURAL_PAYS[rules.payout]) * (1 - natural), value)
    if may_insure:
        value += np.maximum(3 * natural - 1, 0) / 2 * (_UP == ACE)
    return float(ways @ value / ways.sum())


def _dealer(rules: Rules, draw: Floats, natural: Floats) -> Floats:
    """The chances of 17 to 21, not counting a natural, and of a bust."""
    reached = np.zeros((*_TOTALS.shape, len(_DEALS)))
    reached[(_UP == ACE).astype(int), _UP, _ALL] = 1
    last_soft = 7 if rules.soft17 == "hit" else 6
    for hard in range(1, 17):
        if hard > 11:
            # By now an ace can only count 1.
            reached[0, hard] += reached[1, hard]
        elif hard <= last_soft:
            reached[1, hard + 1 : hard + 11] += reached[1, hard] * draw
        following = reached[0, hard] * draw
        reached[1, hard + 1] += following[0]
        reached[0, hard + 2 : hard + 11] += following[1:]
    made = reached[:, 17:22].sum(axis=0)
    made[last_soft - 6 :] += reached[1, last_soft + 1 : 12]
    made[-1] -= natural
    return np.vstack([made, reached[:, BUST:].sum(axis=(0, 1))])


def _player(rules: Rules, stand: Floats, draw: Floats) -> tuple[Floats, Floats]:
    """For each hand, the better of stand and hit; and a double, which is never best where it is closed."""

    def one_card(values: Floats, ace: int, hard: int) -> Floats:
        mean: Floats = np.einsum("rd,rd->d", values[ace, hard + 2 : hard + 11], draw[1:])
        mean += values[1, hard + 1] * draw[0]
        return mean

    best, double = stand.copy(), np.full_like(stand, -2)
    for hard in range(20, 11, -1):
        best[:, hard] = np.maximum(stand[0, hard], one_card(best, 0, hard))
    for hard in range(11, 1, -1):
        for ace in (0, 1):
            total = int(_TOTALS[ace, hard])
            if total < 21:
                best[ace, hard] = np.maximum(stand[ace, hard], one_card(best, ace, hard))
            if total in DOUBLE_ON[rules.double]:
                double[ace, hard] = 2 * one_card(stand, ace, hard)
    return best, double


def _split(rules: Rules, stand: Floats, played: Floats, draw: Floats, spare: int) -> Floats:
    """Two hands from each pair, each of which may pair again."""
    rank, second = _LOW[_PAIRS], np.array(RANKS)[:, None]
    hands = ((rank == ACE) | (second == ACE)).astype(int), rank + second, _PAIRS
    values = np.where(rank == ACE, stand[hands], played[hands])
    split: Floats = 2 * (values * draw[:, _PAIRS]).sum(axis=0)
    if spare > 1 and rules.split_hands > 2:
        again = 2 * draw[rank - 1, _PAIRS] * ((rank != ACE) | rules.resplit_aces)
        split += again * np.maximum(split - values[rank - 1, np.arange(len(rank))], 0)
    return split
