"""The expert: prices a few plans for the rest of the hand, and makes the first move of the best.

`habits` learns how each player plays, `ranges` infers what they hold now, and `forecast` plays that forward
against one of them. Here the players are put together. Values are in antes, over and above folding now.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import mul
from typing import NamedTuple

from rules.chance import Dice
from rules.game import Seat
from rules.moves import Legal, Move
from rules.zhajinhua.forecast import TOP, Prospect, prospects
from rules.zhajinhua.habits import ANY_HAND, Habits, Range
from rules.zhajinhua.hands import kind, percentile
from rules.zhajinhua.house_rules import BONUS_ANTES
from rules.zhajinhua.moves import AllIn, Call, Compare, Fold, Look, Raise
from rules.zhajinhua.ranges import habits_of, likely_hands
from rules.zhajinhua.tallies import EDGES, band
from rules.zhajinhua.view import View

# The most laps that a plan looks ahead.
HORIZON = 10
# Moves whose values are within this share of the pot are mixed, so that no move gives the hand away.
MIXING = 0.04
# A hand to fold is raised instead this often, times the chance that all would give up. That costs a little,
# but one who never bluffs is easy to read, and never finds out who would have folded.
DARING = 0.3
LOOK, FOLD = Look(), Fold()


class Rival(NamedTuple):
    seat: Seat
    habits: Habits
    hands: Range
    looked: bool
    # The lap of this player's next turn.
    lap: int
    stack: float


class Position(NamedTuple):
    """All that a decision rests on, but for my cards."""

    legal: Legal
    # The likeliest to beat me first.
    rivals: tuple[Rival, ...]
    lap: int
    laps: int
    rung: int
    pot: float
    stack: float

    @property
    def reach(self) -> int:
        """How many turns I can plan to stay for: no more than my chips would last at the top stake."""
        return max(1, min(HORIZON, int(self.stack / (2 * TOP))))


class Leg(NamedTuple):
    """A plan's part against one rival: my prospects, and the stakes that I pay at its end."""

    prospects: Sequence[Prospect]
    closing: int
    stack: float


class Option(NamedTuple):
    """A move, its blind price, and the ways to go on from it."""

    move: Move
    price: float
    plans: list[list[Leg]]
    # The chance that everyone folds before my next turn.
    steals: float = 0.0


def expert(view: View, legal: Legal, dice: Dice) -> Move:
    worth, blur = values(view, legal), MIXING * view.pot / view.rules.ante
    move = max(worth, key=lambda move: 0.0 if move == FOLD else worth[move] + blur * dice.random())
    if move == FOLD and (luck := dice.random()) < DARING:
        raises = [option for option in _options(_position(view, legal)) if isinstance(option.move, Raise)]
        bluff = max(raises, key=lambda option: worth[option.move], default=None)
        if bluff and luck < DARING * bluff.steals:
            return bluff.move
    return move


def values(view: View, legal: Legal) -> dict[Move, float]:
    """What each open move is worth."""
    position = _position(view, legal)
    if view.cards is None:
        return _blind_values(position, likely_hands(view, view.me.seat))
    if view.rules.bonus and (bonus := BONUS_ANTES.get(kind(view.rules, view.cards))):
        purses = [place.chips / view.rules.ante for place in view.seats if place.held and place != view.me]
        position = position._replace(pot=position.pot + sum(min(bonus, purse) for purse in purses))
    return _seen_values(position, percentile(view.rules, view.cards))


def _position(view: View, legal: Legal) -> Position:
    me, ante, rivals = view.me, view.rules.ante, []
    for seat in view.rivals:
        place = view.seats[seat - 1]
        has_moved = view.live.index(seat) < view.live.index(me.seat)
        lap = view.lap + 1 if has_moved else view.lap
        habits, hands = habits_of(view, seat), likely_hands(view, seat)
        rivals.append(Rival(seat, habits, hands, place.looked, lap, place.chips / ante))
    rivals.sort(key=lambda rival: -sum(map(mul, rival.hands, EDGES)))
    pot, stack = view.pot / ante, me.chips / ante
    return Position(legal, tuple(rivals), view.lap, view.rules.laps, view.rung, pot, stack)


def _seen_values(p: Position, mine: float) -> dict[Move, float]:
    edge = band(mine)
    part = (mine - EDGES[edge]) / ANY_HAND[edge]
    worth: dict[Move, float] = {FOLD: 0.0}
    for move, price, plans, steals in _options(p):
        price = min(2 * price, p.stack)
        outcomes = [_outcome(p, plan, edge, part) for plan in plans]
        played = max(gain - beaten * min(price + 2 * later, p.stack) for beaten, gain, later in outcomes)
        worth[move] = max(played, steals * p.pot - (1 - steals) * price)
    return worth


@lru_cache(maxsize=128)
def _blind_values(p: Position, mine: Range) -> dict[Move, float]:
    """Looking lets each hand choose its own plan, at double the price. Staying blind is worth the better of
    looking next turn and never looking."""
    weights = [(below + above) / 2 for below, above in pairwise((0.0, *mine, 0.0))]
    worth: dict[Move, float] = {}
    look_now = [0.0] * len(EDGES)
    for move, price, plans, steals in _options(p):
        double, never = min(2 * price, p.stack), []
        look_next = [steals * p.pot - (1 - steals) * price] * len(EDGES)
        for plan in plans:
            blind = 0.0
            for edge, weight in enumerate(weights):
                beaten, gain, later = _outcome(p, plan, edge, 0.0)
                blind += weight * (gain - beaten * min(price + later, p.stack))
                look_next[edge] = max(look_next[edge], gain - beaten * min(price + 2 * later, p.stack))
                look_now[edge] = max(look_now[edge], gain - beaten * min(double + 2 * later, p.stack))
            never.append(blind)
        worth[move] = max(*never, sum(map(mul, weights, look_next)))
    if LOOK in p.legal:
        worth[LOOK] = sum(map(mul, weights, look_now))
    else:
        worth[FOLD] = 0.0
    return worth


def _outcome(p: Position, plan: list[Leg], edge: int, part: float) -> tuple[float, float, float]:
    """For a hand `part` of the way up from an edge: the chance that I am beaten, my expected winnings, and
    the stakes that I pay after this turn if I am beaten. If I win, those come back with the pot."""
    wins, pot, threats, stakes = 1.0, p.pot, 1e-12, 0.0
    for table, closing, stack in plan:
        beaten, paid, calls, stake = table[edge]
        if part:
            beaten_above, paid_above, calls_above, stake_above = table[edge + 1]
            beaten += part * (beaten_above - beaten)
            paid += part * (paid_above - paid)
            calls += part * (calls_above - calls)
            stake += part * (stake_above - stake)
        if beaten < 1:
            pot += min(paid / (1 - beaten), stack)
        wins *= 1 - beaten
        threats += beaten
        stakes += calls + closing * stake
    return 1 - wins, wins * pot, stakes / threats


@lru_cache(maxsize=128)
def _options(p: Position) -> list[Option]:
    options = []
    for move in p.legal:
        match move:
            case Call():
                options.append(_paying(p, move, p.rung))
            case Raise(rung=rung):
                options.append(_paying(p, move, rung))
            case Compare(seat=seat):
                first = [_leg(p, rival, p.rung, 0, 0) for rival in p.rivals if rival.seat == seat]
                others = [rival for rival in p.rivals if rival.seat != seat]
                plans = [first + rest for rest in _ways(p, others, p.rung)] if others else [first]
                options.append(Option(move, 2 * p.rung, plans))
            case AllIn():
                options.append(Option(move, p.stack, [[_leg(p, rival, p.rung, 0, 0) for rival in p.rivals]]))
    return options


def _paying(p: Position, move: Move, rung: int) -> Option:
    plans, steals = list(_ways(p, p.rivals, rung)), 1.0
    if rung == p.rung < TOP:
        plans.append([_leg(p, rival, rung, p.reach, 2, lift=True) for rival in p.rivals])
    for rival in p.rivals:
        # Even my worst hand is not beaten by one that folds.
        steals *= 1 - _leg(p, rival, rung, 1, 0).prospects[0][0]
    return Option(move, rung, plans, steals)


def _ways(p: Position, rivals: Sequence[Rival], rung: int) -> Iterator[list[Leg]]:
    """Call for as long as I can, or compare with one rival each turn, at a stake more than a call."""
    yield [_leg(p, rival, rung, p.reach, 2) for rival in rivals]
    yield [_leg(p, rival, rung, turn, turn + 1) for turn, rival in enumerate(rivals, 1)]


def _leg(p: Position, rival: Rival, rung: int, turns: int, closing: int, lift: bool = False) -> Leg:
    if turns > p.laps - p.lap:
        # The showdown comes first. I call once more after the last turn of a rival who sits before me.
        turns = p.laps - rival.lap + 1
        closing = int(rival.lap > p.lap and turns > 0)
    table = prospects(rival.habits, rival.hands, rival.looked, rival.lap, rung, turns, lift)
    return Leg(table, closing, rival.stack)
