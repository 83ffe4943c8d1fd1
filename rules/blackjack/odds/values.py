"""The value of each move in first bets, put together from the figures for hands and for splits."""

from decimal import Decimal
from itertools import combinations_with_replacement

from msgspec.structs import replace

from rules.blackjack.house import NATURAL_PAYS, Rules
from rules.blackjack.legal import hand_moves
from rules.blackjack.odds.player import Solution, solve
from rules.blackjack.odds.position import (
    ACE,
    AMPLE,
    NATURAL,
    RANKS,
    TEN,
    Odds,
    Opening,
    Position,
    Rank,
    cards_of,
    full_shoe,
    hand_of,
    without,
)
from rules.blackjack.odds.split import Splits

SURRENDER = -0.5
# A pair that loses this much by one split gains nothing by more of them.
HOPELESS = 0.02


def analyse(p: Position) -> Odds:
    solution = solve(p)
    live = float(solution.live[0])
    net = _net(p, solution, 0)
    if "split" in p.moves or (p.waiting and "double" in p.moves):
        # A move that uses up chips or a free place also answers for what the waiting hands lose by it.
        splits, waiting = Splits(p, (p.waiting or p.hand)[0]), len(p.waiting)
        if "split" in p.moves:
            net["split"] = splits.net(waiting + 2, p.hands + 1, p.spare - 1)
            net["split"] -= splits.net(waiting, p.hands, p.spare)
        if "double" in p.moves and p.spare <= waiting + 2 * (p.rules.split_hands - p.hands):
            net["double"] += splits.net(waiting, p.hands, p.spare - 1)
            net["double"] -= splits.net(waiting, p.hands, p.spare)
    endings = solution.endings[0] / live
    endings[NATURAL] *= not p.peeks
    return Odds({verb: net[verb] / live for verb in p.moves}, tuple(endings.tolist()))


def openings(rules: Rules, up: Rank) -> tuple[Opening, ...]:
    """One solution from an empty hand holds every first two cards."""
    shoe = full_shoe(rules.decks)
    empty = Position(rules, (), (up,), without(shoe, [up]), hole=rules.peek)
    solution = solve(empty)
    found = []
    for hand in combinations_with_replacement(RANKS, 2):
        chance, unseen = 1.0 if hand[0] == hand[1] else 2.0, shoe
        for rank in (up, *hand):
            chance *= unseen[rank - 1] / sum(unseen)
            unseen = without(unseen, [rank])
        p = replace(empty, hand=hand, unseen=unseen)
        row = solution.after[solution.after[0, hand[0] - 1], hand[1] - 1]
        net, live = _net(p, solution, row), float(solution.live[row])
        moves = [move.verb for move in hand_moves(rules, hand_of(cards_of(hand)), 1, Decimal(0))]
        if "split" in moves:
            splits = Splits(p, hand[0])
            once = splits.net(2, rules.split_hands, AMPLE)
            if once > max(net["stand"], net["hit"]) - HOPELESS:
                net["split"] = splits.net(2, 2, AMPLE)
        ev = {verb: net[verb] / live for verb in moves if verb in net}
        peek_costs = 0 if _natural(p) else 1 - live
        found.append(Opening(hand, chance, live * max(ev.values()) - peek_costs, ev))
    return tuple(found)


def _net(p: Position, solution: Solution, row: int) -> dict[str, float]:
    if _natural(p):
        return {"stand": float(NATURAL_PAYS[p.rules.payout]) * float(1 - solution.endings[row, NATURAL])}
    return solution.net(row) | {"surrender": SURRENDER * float(solution.live[row])}


def _natural(p: Position) -> bool:
    return p.rules.casino and p.hands == 1 and p.hand == (ACE, TEN)
