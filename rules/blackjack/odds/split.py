"""What split hands are worth.

Each hand is played knowing its own cards, the upcard and how many cards of the pair's rank are out. Cards of
which nothing is known change no odds, so a hand depends on the earlier ones only by whether each drew that
rank, and by the places and chips that they left. To split again, and to double, are choices: each is made
only where it wins more than it takes from the later hands.
"""

import numpy as np
from msgspec.structs import replace

from rules.blackjack.house_rules import DOUBLE_ON
from rules.blackjack.odds.dealer import Floats
from rules.blackjack.odds.player import Solution, solve
from rules.blackjack.odds.position import ACE, RANKS, Position, without

# A pair that loses by one split gains by another only if the few cards dealt meanwhile turn that loss round.
# They cannot where the loss is more than this, divided by the number of cards in the shoe.
HOPELESS = 5


class Splits:
    """The hands that start with one card of a pair.

    Inside, `pairs` and `others` count the second cards so far that were of the pair's rank and of any other,
    and every figure is weighted by the chance of that, so that figures can simply be added.
    """

    def __init__(self, position: Position, rank: int, known: Solution | None = None) -> None:
        self.position = replace(position, hand=(rank,), insured=False)
        self.rank, self._known = rank, known
        self._solutions: list[Solution] = []
        self._hands: dict[tuple[int, int], Floats] = {}
        self._nets: dict[tuple[int, ...], float] = {}

    def net(self, waiting: int, hands: int, spare: int) -> float:
        """What `waiting` such hands win together, with `hands` on the table and chips for `spare` bets."""
        rules = self.position.rules
        resplits = rules.split_hands - hands if self.rank != ACE or rules.resplit_aces else 0
        if resplits and waiting and self._hopeless():
            resplits = 0
        # With few chips the figures are not quite exact, and a lower limit may give a better one.
        limits = range(resplits + 1) if spare < waiting + 2 * resplits else [resplits]
        return max(self._net(waiting, limit, spare, 0, 0) for limit in limits)

    def choose(self, keep: float, resplit: float) -> float:
        """What a pair that has come again is worth."""
        return max(keep, resplit)

    def _hopeless(self) -> bool:
        """Whether a pair that comes again will surely be kept, which saves solving four more shoes."""
        cards, unseen = self._hand(0, 0), self.position.unseen
        # Both are weighted by the chance of the pair.
        keep = cards[self.rank - 1, 1]
        split = 2 * cards[:, 1:].max(axis=1).sum() + HOPELESS / sum(unseen)
        return bool(self.choose(keep, split * unseen[self.rank - 1] / sum(unseen)) == keep)

    def _net(self, waiting: int, resplits: int, spare: int, pairs: int, others: int) -> float:
        if not waiting:
            return 0.0
        # Chips that no hand could spend make no difference.
        key = (waiting, min(resplits, spare), min(spare, waiting + 2 * resplits), pairs, others)
        if key not in self._nets:
            self._nets[key] = self._next_hand(*key)
        return self._nets[key]

    def _next_hand(self, waiting: int, resplits: int, spare: int, pairs: int, others: int) -> float:
        def played(cards: list[list[float]], pairs: int, others: int) -> float:
            """The hand with one of these second cards, and the hands after it."""
            later = self._net(waiting - 1, resplits, spare, pairs, others)
            chance = sum(card[0] for card in cards)
            if not spare or chance <= 0:
                return later + sum(kept for _, kept, _ in cards)
            price = (later - self._net(waiting - 1, resplits, spare - 1, pairs, others)) / chance
            return later + sum(max(kept, doubled - share * price) for share, kept, doubled in cards)

        cards = self._hand(pairs, others).tolist()
        if not resplits:
            return played(cards, pairs, others)
        keep = played([cards.pop(self.rank - 1)], pairs + 1, others)
        resplit = self._net(waiting + 1, resplits - 1, spare - 1, pairs + 1, others)
        return played(cards, pairs, others + 1) + self.choose(keep, resplit)

    def _hand(self, pairs: int, others: int) -> Floats:
        """A row for each second card: its chance, what the hand wins without a double, and with one."""
        if (pairs, others) not in self._hands:
            # A card of another rank is any card at all, less a card of the pair's rank.
            self._hands[pairs, others] = (
                self._hand(pairs, others - 1) - self._hand(pairs + 1, others - 1)
                if others
                else self._after_pairs(pairs)
            )
        return self._hands[pairs, others]

    def _after_pairs(self, pairs: int) -> Floats:
        rules, unseen, chance = self.position.rules, self.position.unseen, 1.0
        for _ in range(pairs):
            chance *= unseen[self.rank - 1] / sum(unseen)
            unseen = without(unseen, [self.rank])
            if not chance:
                return np.zeros((len(RANKS), 3))
        solution = self._solution(pairs)
        # A card that the shoe lacks has no row, and no chance.
        rows = solution.after[0] % len(solution.after)
        live, totals = solution.live[rows], solution.totals[rows]
        kept = doubled = solution.stand[rows] - live
        if self.rank != ACE:
            kept = doubled = np.maximum(kept, solution.hit[rows] - live)
            if rules.double_after_split:
                allowed = [total in DOUBLE_ON[rules.double] for total in totals.tolist()]
                doubled = np.where(allowed, 2 * (solution.double[rows] - live), kept)
        weighted: Floats = np.array([live, kept, doubled]) * np.array(unseen) * (chance / sum(unseen))
        return weighted.T

    def _solution(self, pairs: int) -> Solution:
        """One hand, when `pairs` more cards of the pair's rank are out."""
        for out in range(len(self._solutions), pairs + 1):
            position = replace(self.position, unseen=without(self.position.unseen, [self.rank] * out))
            # The dealer meets the same shoe whether such a card went to this hand or to another.
            known = self._solutions[-1] if out else self._known
            self._solutions.append(solve(position, 2 if self.rank == ACE else 21, known))
        return self._solutions[pairs]
