"""The value of each move in first bets, put together from the figures for hands and for splits."""

from decimal import Decimal
from functools import lru_cache

from rules.blackjack.house_rules import NATURAL_PAYS, Rules
from rules.blackjack.legal import hand_moves
from rules.blackjack.odds.last_cards import FEW_CARDS, LastCards
from rules.blackjack.odds.player import Solution, solve
from rules.blackjack.odds.position import (
    ACE,
    AMPLE,
    NATURAL,
    TEN,
    Odds,
    Opening,
    Position,
    Rank,
    Ranks,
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
    if "split" in p.moves or p.waiting:
        net |= _with_other_hands(p, net)
    endings = solution.endings[0] / live
    endings[NATURAL] *= not p.peeks
    return Odds({verb: net[verb] / live for verb in p.moves}, tuple(endings.tolist()))


def _with_other_hands(p: Position, alone: dict[str, float]) -> dict[str, float]:
    """A move that uses up chips, a free place or the last cards answers for what the waiting hands lose."""
    rank, waiting = (p.waiting or p.hand)[0], len(p.waiting)
    if p.shoe <= FEW_CARDS:
        last_cards = LastCards(p, rank)
        return {verb: last_cards.net(verb) for verb in p.moves if verb != "surrender"}
    splits, net = Splits(p, rank), {}
    if "split" in p.moves:
        with_split = splits.net(waiting + 2, p.hands + 1, p.spare - 1)
        net["split"] = with_split - splits.net(waiting, p.hands, p.spare)
    if "double" in p.moves and p.spare <= waiting + 2 * (p.rules.split_hands - p.hands):
        lost = splits.net(waiting, p.hands, p.spare) - splits.net(waiting, p.hands, p.spare - 1)
        net["double"] = alone["double"] - lost
    return net


def opening(rules: Rules, hand: Ranks, up: Rank) -> Opening:
    chance, unseen = 1.0 if hand[0] == hand[1] else 2.0, full_shoe(rules.decks)
    for rank in (up, *hand):
        chance *= unseen[rank - 1] / sum(unseen)
        unseen = without(unseen, [rank])
    p, solution = Position(rules, hand, (up,), unseen, hole=rules.peek), _from_no_cards(rules, up)
    row = solution.after[solution.after[0, hand[0] - 1], hand[1] - 1]
    net, live = _net(p, solution, row), float(solution.live[row])
    moves = [move.verb for move in hand_moves(rules, hand_of(cards_of(hand)), 1, Decimal(0))]
    if "split" in moves:
        splits = Splits(p, hand[0])
        once = splits.net(2, rules.split_hands, AMPLE)
        if once > max(net["stand"], net["hit"]) - HOPELESS:
            net["split"] = splits.net(2, 2, AMPLE)
    ev = {verb: net[verb] / live for verb in moves if verb in net}
    lost_to_the_peek = 0 if _natural(p) else 1 - live
    return Opening(chance, live * max(ev.values()) - lost_to_the_peek, ev)


@lru_cache(maxsize=10)
def _from_no_cards(rules: Rules, up: Rank) -> Solution:
    """One solution holds every first two cards against an upcard."""
    return solve(Position(rules, (), (up,), without(full_shoe(rules.decks), [up]), hole=rules.peek))


def _net(p: Position, solution: Solution, row: int) -> dict[str, float]:
    if _natural(p):
        return {"stand": float(NATURAL_PAYS[p.rules.payout]) * float(1 - solution.endings[row, NATURAL])}
    return solution.net(row) | {"surrender": SURRENDER * float(solution.live[row])}


def _natural(p: Position) -> bool:
    return p.rules.casino and p.hands == 1 and p.hand == (ACE, TEN)
