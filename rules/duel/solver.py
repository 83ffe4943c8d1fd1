"""The duel, solved backwards from its end.

A turn is a matrix game: my cards are the rows, theirs the columns, and each cell is the value of the position
that the two cards lead to. Beside its value, each position has an edge: what it is worth against a player who
picks cards at random. Of the mixes that guarantee the value, the solver takes the one with the best edge.
"""

from functools import cache, lru_cache
from math import fsum
from typing import NamedTuple

from rules.duel import matrix
from rules.duel.cards import POINTS, REVERSE
from rules.duel.house_rules import Ties
from rules.duel.position import OPENING, Position, round_number, turns_left
from rules.duel.rounds import Role, favour, match_result, round_result
from rules.duel.solved_values import SIZES, SolvedValues, Worth, shipped

# Positions kept in memory. Forgetting one costs time and changes no result.
REMEMBERED = 200_000


class Turn(NamedTuple):
    """A turn as a matrix game: the value of each pair of cards, and the edge of each of mine."""

    values: list[list[float]]
    edges: list[float]


def distinct(hand: str) -> list[str]:
    """A hand's cards in the order of a turn's rows or columns."""
    return list(dict.fromkeys(hand))


class Solver:
    """Solves positions for the side to which a tie is worth `tie`, as far ahead as the table's next entry."""

    def __init__(self, tie: int, table: SolvedValues, remembered: int | None = REMEMBERED) -> None:
        self.tie, self.table = tie, table
        self._worth = lru_cache(remembered)(self._look_up_or_solve)

    def worth(self, at: Position) -> Worth:
        return self._worth(*at)

    def solve(self, at: Position) -> Worth:
        """Works one turn out, even where the table has the answer."""
        values, edges = self.turn(at)
        value, mix = matrix.solve(values, edges)
        return value, matrix.average(mix, edges)

    def mix(self, at: Position) -> dict[str, float]:
        """How often to play each card in hand. In the opening, variety comes before the edge."""
        values, edges = self.turn(at)
        mix = matrix.varied(values) if at == OPENING else matrix.solve(values, edges)[1]
        return dict(zip(distinct(at.mine), mix, strict=True))

    def turn(self, at: Position) -> Turn:
        mine, theirs, lead, margin, low_wins = at
        worth, replies = self._worth, _plays(theirs)
        last = turns_left(mine) == 1
        endings = _endings(lead, round_number(mine))
        values, edges = [], []
        for points, reverses, kept, _ in _plays(mine):
            row, edge = [], []
            for their_points, they_reverse, they_kept, chance in replies:
                ahead, low = margin + points - their_points, low_wins ^ reverses ^ they_reverse
                if last:
                    won = round_result(ahead, low, self.tie)
                    after = endings[won] or worth(kept, they_kept, lead + won, 0, False)
                else:
                    after = worth(kept, they_kept, lead, ahead, low)
                row.append(after[0])
                edge.append(after[1] * chance)
            values.append(row)
            edges.append(fsum(edge))
        return Turn(values, edges)

    def _look_up_or_solve(self, mine: str, theirs: str, lead: int, margin: int, low_wins: bool) -> Worth:
        at = Position(mine, theirs, lead, margin, low_wins)
        return self._entry(at) if len(mine) in SIZES else self.solve(at)

    def _entry(self, at: Position) -> Worth:
        return self.table.get(at.mine, at.theirs, at.lead)


class Builder(Solver):
    """A solver that starts with an empty table, and fills in each entry as it comes to need it."""

    def __init__(self, tie: int) -> None:
        super().__init__(tie, SolvedValues(), remembered=None)

    def _entry(self, at: Position) -> Worth:
        self.table.put(at.mine, at.theirs, at.lead, self.solve(at))
        return super()._entry(at)


def solver_for(ties: Ties, role: Role) -> Solver:
    return _solver(favour(ties, role))


@cache
def _solver(tie: int) -> Solver:
    return Solver(tie, shipped(tie))


@cache
def _plays(hand: str) -> list[tuple[int, bool, str, float]]:
    """For each card: its points, whether it reverses, the hand that it leaves, and its share of the hand."""
    return [
        (POINTS[card], card == REVERSE, hand.replace(card, "", 1), hand.count(card) / len(hand))
        for card in distinct(hand)
    ]


@cache
def _endings(lead: int, number: int) -> dict[int, Worth | None]:
    """For each result of this round, what the match is worth if it ends there."""
    results = {won: match_result(lead + won, number) for won in (1, 0, -1)}
    return {won: None if result is None else (result, result) for won, result in results.items()}
