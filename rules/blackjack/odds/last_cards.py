"""Split hands in the last few cards of a shoe.

Here the hands are not alike: the first may take the last card, and leave the next to the shuffled discards.
But so few cards can be followed one by one, with the best move at each turn, until the round or shoe ends.
"""

from collections.abc import Mapping
from decimal import Decimal
from functools import cache, lru_cache, partial
from itertools import combinations_with_replacement
from typing import NamedTuple
from weakref import proxy

import numpy as np
from msgspec.structs import replace

from rules.blackjack.hands import Hand, count
from rules.blackjack.house_rules import Rules
from rules.blackjack.legal import hand_moves
from rules.blackjack.odds import dealer
from rules.blackjack.odds.player import returns, solve
from rules.blackjack.odds.position import (
    BUST,
    NATURAL,
    RANKS,
    Counts,
    Position,
    Ranks,
    cards_of,
    hand_of,
    without,
)
from rules.blackjack.odds.split import Splits

# Any longer shoe holds the second cards of all hands, which is what `Splits` takes for granted.
FEW_CARDS = 8
_BY_TOTAL = {
    count(cards_of(hand)): hand for size in (2, 3) for hand in combinations_with_replacement(RANKS, size)
}


class Table(NamedTuple):
    unseen: Counts
    hand: Ranks
    waiting: int
    hands: int
    spare: int
    # The totals of the hands that are over, once for each bet on them.
    over: tuple[int, ...] = ()


class LastCards:
    """What all the hands win together, counting a round that the peek ends as 0."""

    def __init__(self, position: Position, rank: int) -> None:
        self.position, self.rank = position, rank
        p = position
        self.start = Table(p.unseen, p.hand, len(p.waiting), p.hands, p.spare, p.stood)
        # Bound methods would make a cycle, and so keep all this until the next full collection.
        self.move = cache(partial(LastCards._move, proxy(self)))
        self._results = cache(partial(LastCards._find_results, proxy(self)))
        self._splits = cache(lambda unseen: Splits(replace(p, unseen=unseen).refilled(), rank))

    def net(self, verb: str) -> float:
        """What a move adds to what the other hands would win by themselves."""
        return self.move(self.start, verb) - self._next_hand(self.start)

    def _move(self, t: Table, verb: str) -> float:
        match verb:
            case "stand":
                return self._finish(t, bets=1)
            case "split":
                return self._next_hand(
                    t._replace(waiting=t.waiting + 2, hands=t.hands + 1, spare=t.spare - 1)
                )
            case "double":
                return self._draw(t._replace(spare=t.spare - 1), verb)
        return self._draw(t, verb)

    def _draw(self, t: Table, verb: str) -> float:
        size = sum(t.unseen)
        if size == self.position.hole:
            return self._after_shuffle(t, verb)
        won = self.position.last_card_gain(t.unseen) if size == 1 else 0.0
        for rank, copies in zip(RANKS, t.unseen, strict=True):
            if copies:
                drawn = Table(without(t.unseen, [rank]), with_card(t.hand, rank), *t[2:])
                won += copies / size * self._turn(drawn, verb)
        return won

    def _turn(self, t: Table, last_verb: str) -> float:
        hand = split_hand(t.hand)
        if last_verb == "double" or hand.total >= 21:
            return self._finish(t, bets=2 if last_verb == "double" else 1)
        moves = hand_moves(self.position.rules, hand, t.hands, Decimal(t.spare))
        return max(self.move(t, move.verb) for move in moves)

    def _finish(self, t: Table, bets: int) -> float:
        # All totals below 17 fare alike, and so do all busts.
        total = min(max(split_hand(t.hand).total, 16), 22)
        return self._next_hand(Table(*t[:-1], over=tuple(sorted(t.over + (total,) * bets))))

    def _next_hand(self, t: Table) -> float:
        if not t.waiting:
            return self._settle(t)
        # Chips that no hand could spend make no difference.
        spare = min(t.spare, t.waiting + 2 * (self.position.rules.split_hands - t.hands))
        return self.move(Table(t.unseen, (self.rank,), t.waiting - 1, t.hands, spare, t.over), "hit")

    def _after_shuffle(self, t: Table, verb: str) -> float:
        """The new shoe is long, so that from here each hand can be valued by itself."""
        splits = self._splits(t.unseen)
        if len(t.hand) == 1:
            return self._settle(t) + splits.net(t.waiting + 1, t.hands, t.spare)
        in_play = onward(splits.position, t.hand)[verb]
        return self._settle(t) + in_play + splits.net(t.waiting, t.hands, t.spare)

    def _settle(self, t: Table) -> float:
        return sum(map(self._results(t.unseen).__getitem__, t.over))

    def _find_results(self, unseen: Counts) -> list[float]:
        """What a bet wins on each total up to 22, when the dealer draws from these cards."""
        p = self.position
        (endings,) = dealer.endings(p.rules, p.dealer, 0, np.array([unseen]), p.discards)
        live = float(1 - endings[NATURAL] * p.peeks)
        return [back - live for back in (*(returns(p.rules) @ endings).tolist(), 0.0)]


def onward(refilled: Position, hand: Ranks) -> Mapping[str, float]:
    """What each move wins once the discards are shuffled. Only the two totals matter then, and many deals
    from one shoe come to the same two."""
    held = dealer.stand_in(refilled.rules, refilled.dealer)
    return _onward(refilled.rules, split_hand(hand).total, split_hand(hand).soft, held, refilled.unseen)


@lru_cache(maxsize=1024)
def _onward(rules: Rules, total: int, soft: bool, held: Ranks, shoe: Counts) -> Mapping[str, float]:
    return solve(Position(rules, _BY_TOTAL[total, soft], held, shoe, hole=False)).net(0)


@lru_cache(maxsize=1024)
def split_hand(ranks: Ranks) -> Hand:
    return replace(hand_of(cards_of(ranks)), bet=1, split=True)


@lru_cache(maxsize=1024)
def with_card(hand: Ranks, rank: int) -> Ranks:
    """From the third card on only the total matters, so one hand stands for all with that total. All
    busts are alike too."""
    total, soft = count(cards_of((*hand, rank)))
    return (*hand, rank) if len(hand) == 1 else _BY_TOTAL[min(total, BUST), soft]
