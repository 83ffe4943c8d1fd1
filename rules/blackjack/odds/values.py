"""The value of each move in first bets, put together from the figures for hands and for splits."""

from decimal import Decimal
from functools import lru_cache

from msgspec.structs import replace

from rules.blackjack.house_rules import NATURAL_PAYS, Rules
from rules.blackjack.legal import hand_moves
from rules.blackjack.odds.last_cards import FEW_CARDS, LastCards
from rules.blackjack.odds.player import Solution, solve
from rules.blackjack.odds.position import (
    ACE,
    AMPLE,
    NATURAL,
    TEN,
    Counts,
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
from rules.blackjack.odds.short_shoe import SHORT_SHOE, ShortShoe
from rules.blackjack.odds.split import Splits

SURRENDER = -0.5
# This, divided by the square of the number of cards in the shoe, is more than `Splits` has been seen to fall
# short. Only where the two best moves are closer than that is a slower method worth its time.
CLOSE = 12


def analyse(p: Position) -> Odds:
    solution = solve(p)
    live = float(solution.live[0])
    net = _net(p, solution, 0)
    if "split" in p.moves or p.waiting or p.stood:
        net |= _with_other_hands(p, net, solution)
    endings = solution.endings[0] / live
    endings[NATURAL] *= not p.peeks
    return Odds({verb: net[verb] / live for verb in p.moves}, tuple(endings.tolist()))


def _with_other_hands(p: Position, alone: dict[str, float], solution: Solution) -> dict[str, float]:
    """A move that uses up chips, a free place or the last cards answers for what the other hands lose."""
    rank, played = (p.waiting or p.hand)[0], [verb for verb in p.moves if verb != "surrender"]
    if p.shoe <= FEW_CARDS:
        return dict(zip(played, map(LastCards(p, rank).net, played), strict=True))
    net = alone | _with_alike_hands(p, Splits(p, rank, solution), alone)
    best, *others = sorted((net[verb] / solution.live[0] for verb in p.moves), reverse=True)
    if p.shoe <= SHORT_SHOE and others and best - others[0] < CLOSE / p.shoe**2:
        return dict(zip(played, map(ShortShoe(p, rank).net, played), strict=True))
    return net


def _with_alike_hands(p: Position, splits: Splits, alone: dict[str, float]) -> dict[str, float]:
    waiting, net = len(p.waiting), {}
    if "split" in p.moves:
        with_split = splits.net(waiting + 2, p.hands + 1, p.spare - 1)
        net["split"] = with_split - splits.net(waiting, p.hands, p.spare)
    if "double" in p.moves and waiting and p.spare <= waiting + 2 * (p.rules.split_hands - p.hands):
        lost = splits.net(waiting, p.hands, p.spare) - splits.net(waiting, p.hands, p.spare - 1)
        net["double"] = alone["double"] - lost
    return net


def opening(rules: Rules, hand: Ranks, up: Rank, shoe: Counts) -> Opening:
    chance, unseen = 1.0 if hand[0] == hand[1] else 2.0, shoe
    for rank in (up, *hand):
        chance *= unseen[rank - 1] / sum(unseen)
        unseen = without(unseen, [rank])
    if not chance:
        return Opening(0.0, 0.0, {})
    before, solution = _from_no_cards(rules, up, shoe)
    moves = _first_moves(rules, hand)
    p = replace(before, hand=hand, unseen=unseen, moves=moves)
    if p.sought and unseen[p.sought - 1] == sum(unseen):
        return Opening(chance, 0.0 if _natural(p) else -1.0, {})
    row = solution.after.item(solution.after.item(0, hand[0] - 1), hand[1] - 1)
    net, live = _net(p, solution, row), solution.live.item(row)
    if "split" in moves:
        net["split"] = _first_split(p, net, solution)
    ev = {verb: net[verb] / live for verb in moves if verb in net}
    lost_to_the_peek = 0 if _natural(p) else 1 - live
    return Opening(chance, live * max(ev.values()) - lost_to_the_peek, ev)


@lru_cache(maxsize=1024)
def _first_moves(rules: Rules, hand: Ranks) -> tuple[str, ...]:
    return tuple(move.verb for move in hand_moves(rules, hand_of(cards_of(hand)), 1, Decimal(0)))


def _first_split(p: Position, net: dict[str, float], known: Solution) -> float:
    if p.shoe <= FEW_CARDS:
        return LastCards(p, p.hand[0]).net("split")
    split = Splits(p, p.hand[0], known).net(2, 2, AMPLE)
    if p.shoe <= SHORT_SHOE and split > max(net["stand"], net["hit"]) - CLOSE / p.shoe**2:
        return ShortShoe(p, p.hand[0]).net("split")
    return split


@lru_cache(maxsize=10)
def _from_no_cards(rules: Rules, up: Rank, shoe: Counts) -> tuple[Position, Solution]:
    """One solution holds every first two cards against an upcard."""
    discards = tuple(max(full - left, 0) for full, left in zip(full_shoe(rules.decks), shoe, strict=True))
    p = Position(rules, (), (up,), without(shoe, [up]), rules.peek, discards)
    return p, solve(p)


def _net(p: Position, solution: Solution, row: int) -> dict[str, float]:
    if _natural(p):
        return {"stand": float(NATURAL_PAYS[p.rules.payout]) * float(1 - solution.endings[row, NATURAL])}
    return solution.net(row) | {"surrender": SURRENDER * solution.live.item(row)}


def _natural(p: Position) -> bool:
    return p.rules.casino and p.hands == 1 and p.hand == (ACE, TEN)
