"""Split hands in a short shoe, where each card that one hand takes tells much about the next.

Every hand is played knowing all the cards before it, as in `last_cards.py`. Two things make that quick enough
for a longer shoe: each figure is worked out at once for every set of cards that may be left, and a later hand
is played with no regard for those that have stood.
"""

from decimal import Decimal
from functools import cache, partial, reduce
from math import prod
from typing import NamedTuple
from weakref import proxy

import numpy as np
from msgspec.structs import replace

from rules.blackjack.legal import hand_moves
from rules.blackjack.odds import dealer
from rules.blackjack.odds.dealer import Floats
from rules.blackjack.odds.last_cards import onward, split_hand, with_card
from rules.blackjack.odds.player import returns
from rules.blackjack.odds.position import BUST, NATURAL, RANKS, TIE, Position, Ranks
from rules.blackjack.odds.split import Splits

# The work doubles with every two or three cards.
SHORT_SHOE = 16


class Later(NamedTuple):
    """How many hands wait, how many there are in all, and how many more bets the chips cover."""

    waiting: int
    hands: int
    spare: int


class ShortShoe:
    """A figure here is an array with a column for each set of unseen cards, the whole set last.

    Row 0 is what the hands still to be played win. The others are what a finished hand wins, by its total,
    which depends on what those hands leave for the dealer.
    """

    def __init__(self, p: Position, rank: int) -> None:
        self.position, self.rank = p, rank
        shape = [copies + 1 for copies in p.unseen]
        unseen = np.indices(shape).reshape(len(RANKS), -1)
        size = unseen.sum(axis=0)
        self._chances = unseen / np.maximum(size, 1)
        # Taking a card of a rank leads this many columns to the left.
        self._steps = {rank: prod(shape[rank:]) for rank in RANKS if p.unseen[rank - 1]}

        endings = dealer.endings(p.rules, p.dealer, 0, unseen.T, p.discards).T
        self._all_played = np.zeros((_row(BUST) + 1, len(size)))
        self._all_played[1:-1] = returns(p.rules)[16:] @ endings
        self._all_played[1:] -= 1 - endings[NATURAL] * p.peeks

        # Where the shoe is empty, play goes on with the discards.
        self._splits = {
            column: Splits(replace(p, unseen=tuple(unseen[:, column].tolist())).refilled(), rank)
            for column in np.flatnonzero(size == p.hole).tolist()
        }
        # Bound methods would make a cycle, and so keep these large arrays until the next full collection.
        self._best = cache(partial(ShortShoe._find_best, proxy(self)))
        self._next_hand = cache(partial(ShortShoe._find_next_hand, proxy(self)))

    def net(self, verb: str) -> float:
        """What a move adds to what the other hands would win by themselves."""
        p = self.position
        later = Later(len(p.waiting), p.hands, p.spare)
        gain = (self._move(p.hand, later, verb) - self._next_hand(later))[:, -1]
        return float(gain[0] + sum(gain[_row(total)] for total in p.stood))

    def _move(self, hand: Ranks, later: Later, verb: str) -> Floats:
        match verb:
            case "stand":
                return self._finish(hand, later, bets=1)
            case "split":
                return self._next_hand(Later(later.waiting + 2, later.hands + 1, later.spare - 1))
            case "double":
                return self._draw(hand, later._replace(spare=later.spare - 1), verb)
        return self._draw(hand, later, verb)

    def _draw(self, hand: Ranks, later: Later, verb: str) -> Floats:
        mean = np.zeros_like(self._all_played)
        for rank, step in self._steps.items():
            drawn = with_card(hand, rank)
            after = self._finish(drawn, later, bets=2) if verb == "double" else self._best(drawn, later)
            mean[:, step:] += self._chances[rank - 1, step:] * after[:, :-step]
        for column, splits in self._splits.items():
            mean[:, column] = self._all_played[:, column]
            if len(hand) == 1:
                mean[0, column] = splits.net(later.waiting + 1, later.hands, later.spare)
            else:
                mean[0, column] = onward(splits.position, hand)[verb] + splits.net(*later)
        return mean

    def _find_best(self, hand: Ranks, later: Later) -> Floats:
        if split_hand(hand).total >= 21:
            return self._finish(hand, later, bets=1)
        moves = hand_moves(self.position.rules, split_hand(hand), later.hands, Decimal(later.spare))
        figures = (self._move(hand, later, move.verb) for move in moves)
        return reduce(lambda one, other: np.where(one[0] >= other[0] - TIE, one, other), figures)

    def _finish(self, hand: Ranks, later: Later, bets: int) -> Floats:
        won = self._next_hand(later).copy()
        won[0] += bets * won[_row(split_hand(hand).total)]
        return won

    def _find_next_hand(self, later: Later) -> Floats:
        if not later.waiting:
            return self._all_played
        waiting, hands, spare = later
        spare = min(spare, waiting + 2 * (self.position.rules.split_hands - hands))
        after = Later(waiting - 1, hands, spare)
        # Each way to play a hand can take a megabyte, so only those of one hand are kept at a time.
        self._next_hand(after)
        self._best.cache_clear()
        won = self._draw((self.rank,), after, "hit")
        self._best.cache_clear()
        return won


def _row(total: int) -> int:
    """All totals below 17 fare alike, and so do all busts."""
    return min(max(total, 16), BUST) - 15
