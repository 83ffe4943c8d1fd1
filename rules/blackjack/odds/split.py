"""What split hands are worth.

By the usual convention a pair that comes again is split again while the rules and the chips allow, and each
hand is played knowing its own cards, the upcard and how many cards of the pair's rank are out. Cards of which
nothing is known change no odds, so a hand depends on the earlier ones only by whether each drew that rank.
"""

from typing import NamedTuple

from msgspec.structs import replace

from rules.blackjack.house_rules import DOUBLE_ON
from rules.blackjack.odds.player import solve
from rules.blackjack.odds.position import ACE, RANKS, Position, without


class OneHand(NamedTuple):
    """What one hand wins when its second card is of the pair's rank, and when it is of another. Both are
    weighted by their chance, so that they add up. `doubles` is the chance that the hand is doubled."""

    paired: float = 0.0
    unpaired: float = 0.0
    doubles: float = 0.0


class Splits:
    """The hands that start with one card of a pair."""

    def __init__(self, position: Position, rank: int) -> None:
        self.position = replace(position, hand=(rank,))
        self.rank = rank
        self._solved: dict[int, tuple[OneHand, OneHand]] = {}

    def net(self, waiting: int, hands: int, spare: int) -> float:
        """What `waiting` such hands win together, with `hands` on the table and chips for `spare` bets."""
        rules = self.position.rules
        resplits = rules.split_hands - hands if self.rank != ACE or rules.resplit_aces else 0
        return self._net(waiting, resplits, spare, 0, 0)

    def _net(self, waiting: int, resplits: int, spare: int, pairs: int, others: int) -> float:
        """The same, weighted by the chance that the second cards so far were `pairs` of the pair's rank and
        `others` of other ranks."""
        if not waiting:
            return 0.0
        hand = self._hand(pairs, others, may_double=spare > 0)
        if resplits and spare:
            now = hand.unpaired + self._net(waiting + 1, resplits - 1, spare - 1, pairs + 1, others)
            others += 1
        else:
            now = hand.unpaired + hand.paired
        later = self._net(waiting - 1, resplits, spare, pairs, others)
        if 0 < spare < waiting + 2 * resplits:
            # Chips are short, so a double here may leave a later hand without.
            poorer = self._net(waiting - 1, resplits, spare - 1, pairs, others)
            later += self._hand(0, 0, may_double=True).doubles * (poorer - later)
        return now + later

    def _hand(self, pairs: int, others: int, *, may_double: bool) -> OneHand:
        if others:
            # A card of another rank is any card at all, less a card of the pair's rank.
            anything = self._hand(pairs, others - 1, may_double=may_double)
            pair = self._hand(pairs + 1, others - 1, may_double=may_double)
            return OneHand(*(a - b for a, b in zip(anything, pair, strict=True)))
        if pairs not in self._solved:
            self._solved[pairs] = self._solve(pairs)
        return self._solved[pairs][may_double]

    def _solve(self, pairs: int) -> tuple[OneHand, OneHand]:
        """One hand after `pairs` more cards of the pair's rank: without the chips to double, and with."""
        rules, unseen, chance = self.position.rules, self.position.unseen, 1.0
        for _ in range(pairs):
            chance *= unseen[self.rank - 1] / sum(unseen)
            unseen = without(unseen, [self.rank])
            if not chance:
                return OneHand(), OneHand()
        solution = solve(replace(self.position, unseen=unseen), most_cards=2 if self.rank == ACE else 21)
        plain, doubling, doubles = [0.0, 0.0], [0.0, 0.0], 0.0
        for rank in RANKS:
            weight = chance * unseen[rank - 1] / sum(unseen)
            row = solution.after[0, rank - 1]
            net = solution.net(row)
            kept = best = net["stand"]
            if self.rank != ACE and "hit" in net:
                kept = best = max(kept, net["hit"])
                if rules.double_after_split and solution.totals[row] in DOUBLE_ON[rules.double]:
                    best = max(kept, net["double"])
            plain[rank != self.rank] += weight * kept
            doubling[rank != self.rank] += weight * best
            doubles += weight * (best > kept)
        return OneHand(*plain), OneHand(doubling[0], doubling[1], doubles)
