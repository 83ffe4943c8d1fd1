"""Standing, hitting and doubling, for a hand and for every hand that it can become."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from rules.blackjack.decide import compare
from rules.blackjack.house_rules import BANKER_MOST_CARDS, Rules
from rules.blackjack.odds import dealer
from rules.blackjack.odds.dealer import Floats, Ints
from rules.blackjack.odds.position import (
    ACE,
    ENDINGS,
    NATURAL,
    RANKS,
    Position,
    Ranks,
    ranks_in,
    tally,
)


class Draws(NamedTuple):
    """The sets of cards that a hand can take without busting, smallest first. Row 0 is no card at all."""

    counts: Ints
    # How many cards each set has, and their sum with an ace as 1.
    cards: Ints
    points: Ints
    # The row that each row becomes with a card of each rank; for a bust, one past the last.
    after: Ints
    # The rows of each size.
    levels: list[slice]


class Solution(NamedTuple):
    """Figures for each row of `Draws`. A move's figure is what comes back for each chip staked: 2 for a win,
    1 for a push, and 0 for a loss or a dealer's natural. Less `live`, that is the net result."""

    after: Ints
    totals: Ints
    endings: Floats
    # The chance that the hand is played at all: that no peek ends the round.
    live: Floats
    stand: Floats
    hit: Floats
    double: Floats

    def net(self, row: int) -> dict[str, float]:
        """What each move wins, counting a round that the peek ends as 0. On 21 one can only stand."""
        live = self.live[row]
        net = {"stand": float(self.stand[row] - live)}
        if self.totals[row] < 21:
            net |= {"hit": float(self.hit[row] - live), "double": float(2 * (self.double[row] - live))}
        return net

    def endings_without(self, rank: int) -> Floats:
        """Each row's endings if a card of this rank had left the shoe; zeros where those are not at hand."""
        return np.vstack([self.endings, np.zeros(ENDINGS)])[self.after[:, rank - 1]]


def solve(p: Position, most_cards: int = 21, known: Floats | None = None) -> Solution:
    """Works back from the longest hands: a hit is worth the mean of the best that can follow it.

    Nearly all the time goes on the dealer's endings, so those that are `known` are not worked out again.
    """
    room = 21 - sum(p.hand)
    most_cards = BANKER_MOST_CARDS if p.rules.banker else most_cards
    draws = _draws(room, min(room, most_cards - len(p.hand)))
    hard = sum(p.hand) + draws.points
    totals = np.where((hard <= 11) & ((ACE in p.hand) | (draws.counts[:, 0] > 0)), hard + 10, hard)
    unseen = np.array(p.unseen) - draws.counts
    size = sum(p.unseen) - draws.cards
    possible = (unseen >= 0).all(axis=1) & (size >= p.hole)

    endings = np.zeros((len(totals), ENDINGS)) if known is None else known
    wanted = possible if known is None else possible & ~known.any(axis=1)
    # Only at `banker` does the dealer mind the player's total, and there only from 17 to 20.
    against = totals.clip(16, 20) if p.rules.banker else np.zeros_like(totals)
    for points in set(against[wanted].tolist()):
        rows = wanted & (against == points)
        endings[rows] = dealer.endings(p.rules, p.dealer, points, unseen[rows], p.discards)

    # One more row, which stays 0, for all busts.
    stand, best, hit, double = np.zeros((4, len(totals) + 1))
    stand[:-1] = _by_row(endings, returns(p.rules)[totals])
    shoe_empty = possible & (size == p.hole)
    if any(p.discards):
        for row in np.flatnonzero(shoe_empty & (totals < 21)):
            hand = p.hand + ranks_in(draws.counts[row])
            onward = solve(replace(p, hand=hand, unseen=tuple(unseen[row].tolist())).refilled(), most_cards)
            hit[row], double[row] = onward.hit[0], onward.double[0]
    if p.insured:
        for row in np.flatnonzero(possible & (size == 1) & (totals < 21)):
            gain = p.last_card_gain(tuple(unseen[row].tolist()))
            hit[row], double[row] = gain, gain / 2

    next_card = unseen * ((possible & ~shoe_empty & (totals < 21)) / np.maximum(size, 1))[:, None]
    for level in reversed(draws.levels):
        hit[level] += _by_row(next_card[level], best[draws.after[level]])
        best[level] = np.maximum(stand[level], hit[level])
    double[:-1] += _by_row(next_card, stand[draws.after])
    live = 1 - endings[:, NATURAL] * p.peeks
    return Solution(draws.after, totals, endings, live, stand, hit, double)


def _by_row(chances: Floats, values: Floats) -> Floats:
    """Each row's mean value. This is quicker than multiplying and then adding."""
    means: Floats = np.einsum("ij,ij->i", chances, values)
    return means


@lru_cache(maxsize=128)
def _draws(room: int, most_cards: int) -> Draws:
    sets: list[Ranks] = [()]
    levels = [slice(0, 1)]
    for _ in range(most_cards):
        last = sets[levels[-1]]
        sets += [(*s, rank) for s in last for rank in RANKS[max(s, default=1) - 1 : room - sum(s)]]
        levels.append(slice(levels[-1].stop, len(sets)))
    rows = {drawn: row for row, drawn in enumerate(sets)}
    after = np.full((len(sets), len(RANKS)), len(sets))
    for drawn, row in rows.items():
        for rank in set(drawn):
            i = drawn.index(rank)
            after[rows[drawn[:i] + drawn[i + 1 :]], rank - 1] = row
    counts = np.array([tally(drawn) for drawn in sets])
    return Draws(counts, counts.sum(axis=1), counts @ np.array(RANKS), after, levels)


@lru_cache(maxsize=16)
def returns(rules: Rules) -> Floats:
    """What a chip brings back, by the player's total and the dealer's ending."""
    back = {"win": 2.0, "push": 1.0, "lose": 0.0}
    return np.array([[*(back[compare(rules, own, end)] for end in range(NATURAL)), 0.0] for own in range(22)])
