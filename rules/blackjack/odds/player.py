"""Standing, hitting and doubling, for a hand and for every hand that it can become."""

from functools import lru_cache
from itertools import accumulate, pairwise, starmap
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
    Counts,
    Position,
    Ranks,
    ranks_in,
    tally,
)

# A shoe is known by its counts as the digits of one number. No two that are compared differ by 33 of a rank.
_DIGITS = 33 ** np.arange(len(RANKS), dtype=np.int64)


class Draws(NamedTuple):
    """The sets of cards that a hand can take without busting, smallest first. Row 0 is no card at all."""

    counts: Ints
    # How many cards each set has, and their sum with an ace as 1.
    cards: Ints
    points: Ints
    # The row that each row becomes with a card of each rank; for a bust, one past the last.
    after: Ints

    def out_of(self, unseen: Counts, most_cards: int) -> "Draws":
        """Those that a shoe holds. In a short one they are few."""
        rows = np.flatnonzero((self.counts <= np.array(unseen)).all(axis=1) & (self.cards <= most_cards))
        if len(rows) == len(self.cards):
            return self
        places = np.full(len(self.cards) + 1, len(rows))
        places[rows] = np.arange(len(rows))
        return Draws(self.counts[rows], self.cards[rows], self.points[rows], places[self.after[rows]])

    @property
    def levels(self) -> list[slice]:
        """The rows of each size."""
        return [*starmap(slice, pairwise([0, *accumulate(np.bincount(self.cards).tolist())]))]


class Solution(NamedTuple):
    """Figures for each row of `Draws`. A move's figure is what comes back for each chip staked: 2 for a win,
    1 for a push, and 0 for a loss or a dealer's natural. Less `live`, that is the net result."""

    after: Ints
    totals: Ints
    # The cards that are left unseen, as one number, and how the dealer ends with them.
    shoes: Ints
    endings: Floats
    # The chance that the hand is played at all: that no peek ends the round.
    live: Floats
    stand: Floats
    hit: Floats
    double: Floats

    def net(self, row: int) -> dict[str, float]:
        """What each move wins, counting a round that the peek ends as 0. On 21 one can only stand."""
        live = self.live.item(row)
        net = {"stand": self.stand.item(row) - live}
        if self.totals.item(row) < 21:
            net |= {"hit": self.hit.item(row) - live, "double": 2 * (self.double.item(row) - live)}
        return net


def solve(p: Position, most_cards: int = 21, known: Solution | None = None) -> Solution:
    """Works back from the longest hands: a hit is worth the mean of the best that can follow it.

    Most of the time goes on the dealer's endings, so they are taken from a `known` solution against the same
    dealer wherever that met the same shoe.
    """
    room = 21 - sum(p.hand)
    most_cards = BANKER_MOST_CARDS if p.rules.banker else most_cards
    draws = _draws(room, min(room, most_cards - len(p.hand))).out_of(p.unseen, p.shoe)
    hard = sum(p.hand) + draws.points
    totals = hard + 10 * ((hard <= 11) & (ACE in p.hand or draws.counts[:, 0] > 0))
    unseen = np.array(p.unseen) - draws.counts
    size, shoes = sum(p.unseen) - draws.cards, unseen @ _DIGITS
    endings = _endings(p, unseen, totals) if known is None else _reused(p, unseen, totals, shoes, known)

    # One more row, which stays 0, for all busts.
    stand, best, hit, double = np.zeros((4, len(totals) + 1))
    stand[:-1] = _by_row(endings, returns(p.rules).take(totals, axis=0))
    may_draw = totals < 21
    if p.insured:
        for row in np.flatnonzero(may_draw & (size == 1) & (size > p.hole)):
            gain = p.last_card_gain(tuple(unseen[row].tolist()))
            hit[row], double[row] = gain, gain / 2
    if size[-1] == p.hole:
        for row in np.flatnonzero(may_draw & (size == p.hole)) if any(p.discards) else ():
            hand = p.hand + ranks_in(draws.counts[row])
            onward = solve(replace(p, hand=hand, unseen=tuple(unseen[row].tolist())).refilled(), most_cards)
            hit[row], double[row] = onward.hit[0], onward.double[0]
        may_draw &= size > p.hole

    next_card = unseen * (may_draw / np.maximum(size, 1))[:, None]
    for level in reversed(draws.levels):
        hits = hit[level]
        hits += _by_row(next_card[level], best.take(draws.after[level]))
        np.maximum(stand[level], hits, out=best[level])
    double[:-1] += _by_row(next_card, stand.take(draws.after))
    live = 1 - endings[:, NATURAL] * p.peeks
    return Solution(draws.after, totals, shoes, endings, live, stand, hit, double)


def _endings(p: Position, unseen: Ints, totals: Ints) -> Floats:
    if not p.rules.banker:
        return dealer.endings(p.rules, p.dealer, 0, unseen, p.discards)
    # Only here does the dealer mind the player's total, and only from 17 to 20.
    endings, against = np.empty((len(totals), ENDINGS)), totals.clip(16, 20)
    for points in set(against.tolist()):
        rows = against == points
        endings[rows] = dealer.endings(p.rules, p.dealer, points, unseen[rows], p.discards)
    return endings


def _reused(p: Position, unseen: Ints, totals: Ints, shoes: Ints, known: Solution) -> Floats:
    order = known.shoes.argsort()
    nearest = order.take(known.shoes.searchsorted(shoes, sorter=order), mode="clip")
    endings = known.endings.take(nearest, axis=0)
    if (new := np.flatnonzero(known.shoes.take(nearest) != shoes)).size:
        endings[new] = _endings(p, unseen[new], totals[new])
    return endings


def _by_row(chances: Floats, values: Floats) -> Floats:
    """Each row's mean value. This is quicker than multiplying and then adding."""
    means: Floats = np.einsum("ij,ij->i", chances, values)
    return means


@lru_cache(maxsize=128)
def _draws(room: int, most_cards: int) -> Draws:
    sets: list[Ranks] = [()]
    last = sets[:]
    for _ in range(most_cards):
        last = [(*s, rank) for s in last for rank in RANKS[max(s, default=1) - 1 : room - sum(s)]]
        sets += last
    rows = {drawn: row for row, drawn in enumerate(sets)}
    after = np.full((len(sets), len(RANKS)), len(sets))
    for drawn, row in rows.items():
        for rank in set(drawn):
            i = drawn.index(rank)
            after[rows[drawn[:i] + drawn[i + 1 :]], rank - 1] = row
    # NumPy is quicker along columns this long than along rows of ten.
    counts = np.array([tally(drawn) for drawn in sets], order="F")
    return Draws(counts, counts.sum(axis=1), counts @ np.array(RANKS), after)


@lru_cache(maxsize=16)
def returns(rules: Rules) -> Floats:
    """What a chip brings back, by the player's total and the dealer's ending."""
    back = {"win": 2.0, "push": 1.0, "lose": 0.0}
    return np.array([[*(back[compare(rules, own, end)] for end in range(NATURAL)), 0.0] for own in range(22)])
