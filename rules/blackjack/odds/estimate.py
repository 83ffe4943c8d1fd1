"""A quick estimate of what a round is worth, for grading a long history of bets.

The first three cards leave the shoe exactly. All later cards are drawn with replacement, so a hand is only a
total, and all 550 deals are played side by side, one to a column. The play still fits the shoe, which is what
a count times a constant misses.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from rules.blackjack.house_rules import DOUBLE_ON, NATURAL_PAYS, Rules
from rules.blackjack.odds import FIRST_HANDS, house_edge
from rules.blackjack.odds.dealer import Ints
from rules.blackjack.odds.player import returns
from rules.blackjack.odds.position import ACE, AMPLE, BUST, RANKS, TEN, Counts, full_shoe, tally

# In so few cards replacement is far out, but the exact figure is quick, unless it has to follow splits.
EXACT_UP_TO, EXACT_BUT_FOR_SPLITS = 8, 14

# By the lowest hard total that the player can have, so that a low total concerns only the first columns.
_DEALS = sorted(((up, *hand) for up in RANKS for hand in FIRST_HANDS), key=lambda deal: sum(set(deal[1:])))
_UP, _LOW, _HIGH = np.array(_DEALS).T
_TAKEN = np.array([tally(deal) for deal in _DEALS], dtype=np.float32).T.copy()
_ALL, _PAIRS = np.arange(len(_DEALS)), np.flatnonzero(_LOW == _HIGH)
_UP_ACE, _UP_TEN, _NATURAL = _UP == ACE, _UP == TEN, (_LOW == ACE) & (_HIGH == TEN)
# A hand is known by whether it holds an ace, and by its hard total. This is its best total; 22 is a bust.
_HARD = np.arange(31)
_TOTALS = np.minimum([_HARD, np.where(_HARD <= 11, _HARD + 10, _HARD)], BUST)
_CONCERNED = [sum(sum(set(hand)) <= hard for _up, *hand in _DEALS) for hard in _HARD]
_CARD = np.array(RANKS)[:, None]

# Seven digits are plenty for an estimate, and take less time.
Singles = NDArray[np.float32]


class Hands(NamedTuple):
    """Some hands, as places in a flattened array of figures by ace, hard total and deal."""

    totals: Ints
    places: Ints
    # The same after a card of each rank, one to a row.
    onward: Ints


def _hands(first: Ints, second: Ints, deals: Ints) -> Hands:
    ace, hard, shape = (first == ACE) | (second == ACE), first + second, (*_TOTALS.shape, len(_DEALS))
    card = _CARD.reshape(-1, *[1] * hard.ndim)
    return Hands(
        _TOTALS[ace.astype(int), hard],
        np.ravel_multi_index((ace, hard, deals), shape),
        np.ravel_multi_index((ace | (card == ACE), hard + card, deals), shape),
    )


_FIRST, _SPLIT = _hands(_LOW, _HIGH, _ALL), _hands(_LOW[_PAIRS], _CARD, _PAIRS)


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
    counts, size = np.array(shoe, dtype=np.float32), sum(shoe)
    ways = counts[_UP - 1] * (counts[_LOW - 1] - (_LOW == _UP)) * (2 - (_LOW == _HIGH))
    ways *= counts[_HIGH - 1] - (_HIGH == _UP) - (_HIGH == _LOW)
    draw = np.maximum(counts[:, None] - _TAKEN, 0) / np.float32(size - 3)
    natural = draw[TEN - 1] * _UP_ACE + draw[ACE - 1] * _UP_TEN
    live = 1 - natural * rules.peek

    # As in the analyser, figures are what comes back for a chip, and a round that the peek ends counts as 0.
    stand = (_returns(rules) @ _dealer(rules, draw, natural)).take(_TOTALS, axis=0)
    best = _player(stand, draw)
    value = best.take(_FIRST.places) - live
    if spare:
        value = _or_double(rules, value, _FIRST, stand, draw, live)
    if spare and rules.split_hands > 1:
        value[_PAIRS] = np.maximum(
            value[_PAIRS], _split(rules, stand, best, draw[:, _PAIRS], live[_PAIRS], spare)
        )
    if rules.surrender:
        value = np.maximum(value, -live / 2)
    value = np.where(_NATURAL, float(NATURAL_PAYS[rules.payout]) * (1 - natural), value - (1 - live))
    if may_insure:
        value += np.maximum(3 * natural - 1, 0) / 2 * _UP_ACE
    return float(ways @ value / ways.sum())


@lru_cache(maxsize=16)
def _returns(rules: Rules) -> Singles:
    """By the player's total up to a bust, and the dealer's from 17 to a bust."""
    return np.vstack([returns(rules)[:, 17:23], np.zeros(6)]).astype(np.float32)


def _dealer(rules: Rules, draw: Singles, natural: Singles) -> Singles:
    """The chances of 17 to 21, not counting a natural, and of a bust."""
    reached = np.zeros((2, BUST + 1, len(_DEALS)), dtype=np.float32)
    plain, with_ace = reached
    reached[_UP_ACE.astype(int), _UP, _ALL] = 1
    last_soft = 7 if rules.soft17 == "hit" else 6
    for hard in range(1, 11):
        if hard <= last_soft:
            with_ace[hard + 1 : hard + 11] += with_ace[hard] * draw
        following = plain[hard] * draw
        with_ace[hard + 1] += following[0]
        plain[hard + 2 : hard + 11] += following[1:]
    # From 12 on an ace can only count 1.
    plain[12:] += with_ace[12:]
    for hard in range(11, 17):
        plain[hard + 1 : BUST] += plain[hard] * draw[: 21 - hard]
    ends = plain[17:]
    ends[last_soft - 6 : -1] += with_ace[last_soft + 1 : 12]
    ends[-1] = 1 - ends[:-1].sum(axis=0)
    ends[-2] -= natural
    chances: Singles = ends
    return chances


def _player(stand: Singles, draw: Singles) -> Singles:
    """For each hand, the better of stand and hit."""
    best = stand.copy()
    plain, with_ace = best
    for hard in range(20, 10, -1):
        np.maximum(plain[hard], (plain[hard + 1 : BUST] * draw[: 21 - hard]).sum(axis=0), out=plain[hard])
    with_ace[12:] = plain[12:]
    for hard in range(10, 1, -1):
        hands, cards = best[:, hard:, : _CONCERNED[hard]], draw[:, : _CONCERNED[hard]]
        hit = (hands[:, 2:11] * cards[1:]).sum(axis=1) + hands[1, 1] * cards[0]
        np.maximum(hands[:, 0], hit, out=hands[:, 0])
    return best


def _or_double(
    rules: Rules, value: Singles, hands: Hands, stand: Singles, draw: Singles, live: Singles
) -> Singles:
    double = 2 * ((stand.take(hands.onward) * draw).sum(axis=0) - live)
    totals = DOUBLE_ON[rules.double]
    return np.where(
        (hands.totals >= totals[0]) & (hands.totals <= totals[-1]) & (double > value), double, value
    )


def _split(rules: Rules, stand: Singles, best: Singles, draw: Singles, live: Singles, spare: int) -> Singles:
    """Two hands from each pair, each of which may pair again. A row is a second card."""
    rank, played = _LOW[_PAIRS], best.take(_SPLIT.places) - live
    if rules.double_after_split and spare > 1:
        played = _or_double(rules, played, _SPLIT, stand, draw[:, None], live)
    values = np.where(rank == ACE, stand.take(_SPLIT.places) - live, played)
    split: Singles = 2 * (values * draw).sum(axis=0)
    if spare > 1 and rules.split_hands > 2:
        paired = rank - 1, np.arange(len(rank))
        again = 2 * draw[paired] * ((rank != ACE) | rules.resplit_aces)
        split += again * np.maximum(split - values[paired], 0)
    return split
