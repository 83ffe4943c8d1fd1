"""The expert: prices a few plans for the rest of the hand, and makes the first move of the best.

`habits` learns how each player plays, `ranges` infers what they hold now, and `forecast` plays that forward
against one of them. Here the players are put together. Values are in antes, over and above folding now.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, repeat
from math import inf, prod
from operator import mul
from typing import Literal, NamedTuple

from rules.chance import Dice
from rules.game import Seat
from rules.moves import Legal, Move
from rules.zhajinhua.forecast import Prospect, Twist, prospects
from rules.zhajinhua.habits import ANY_HAND, Habits, Range
from rules.zhajinhua.hands import kind, percentile
from rules.zhajinhua.house_rules import BONUS_ANTES
from rules.zhajinhua.moves import AllIn, Call, Compare, Fold, Look, Raise
from rules.zhajinhua.ranges import habits_of, likely_hands
from rules.zhajinhua.seats import Act
from rules.zhajinhua.tallies import EDGES, band, spot_after
from rules.zhajinhua.view import View

# The most laps that a plan looks ahead; and at a crowded table, where a long forecast takes too long.
HORIZON = 10
CROWD, CROWDED_HORIZON = 4, 4
# Moves whose values are within this share of the pot are mixed, so that no move gives the hand away.
MIXING = 0.04
# A hand to fold is raised instead this often, times the chance that all would give up. That costs a little,
# but one who never bluffs is easy to read, and never finds out who would have folded.
DARING = 0.3
LOOK, FOLD = Look(), Fold()

#: The chance of each move that a player may make.
Mix = dict[Move, float]
# How a plan goes for one hand of mine: the chance that I am beaten, my expected winnings, and the stakes that
# I pay after this turn if I am beaten. If I win, those come back with the pot.
Outcome = tuple[float, float, float]


class Rival(NamedTuple):
    seat: Seat
    habits: Habits
    hands: Range
    looked: bool
    last: Act | None
    # Whether a third player has looked and is still in.
    pressed: bool
    # The lap of this player's next turn.
    lap: int
    stack: float
    # Whether the rules keep me from challenging this player once I have looked.
    shielded: bool


class Position(NamedTuple):
    """All that a decision rests on, but for my cards."""

    legal: Legal
    # The likeliest to beat me first.
    rivals: tuple[Rival, ...]
    lap: int
    laps: int
    rung: int
    top: int
    # The laps after the next in which compares are still closed to three or more.
    wait: int
    pot: float
    stack: float
    # When I see my cards. Rivals answer a look, so each of these has a forecast of its own.
    look: Literal["by now", "next turn", "never"] = "by now"

    @property
    def reach(self) -> int:
        """How many turns I can plan to stay for: no more than my chips would last at the top stake."""
        horizon = HORIZON if len(self.rivals) < CROWD else CROWDED_HORIZON
        return max(1, min(horizon, int(self.stack / (2 * self.top))))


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
    return drawn(mix(view, legal), dice)


def drawn(moves: Mix, dice: Dice) -> Move:
    return dice.weighted(list(moves), list(moves.values()))


def mix(view: View, legal: Legal) -> Mix:
    worth = values(view, legal)
    chances = _blurred(worth, MIXING * view.pot / view.rules.ante)
    bluff = max((move for move in legal if isinstance(move, Raise)), key=worth.__getitem__, default=None)
    if bluff and FOLD in chances and (dared := chances[FOLD] * DARING * steals(view, legal, bluff)):
        chances[FOLD] -= dared
        chances[bluff] = chances.get(bluff, 0.0) + dared
    return chances


def _blurred(worth: dict[Move, float], blur: float) -> Mix:
    """The chance that each move is the best, once each but a fold has gained up to `blur` at random."""
    best = max(worth.values())
    close = {move: value for move, value in worth.items() if move != FOLD and value + blur > best}
    floor = worth.get(FOLD, -inf)
    if len(close) == 1 and max(close.values()) > floor:
        return dict.fromkeys(close, 1.0)

    def all_below(level: float, but: Move) -> float:
        return prod(min(max((level - value) / blur, 0), 1) for move, value in close.items() if move != but)

    chances: Mix = {FOLD: all_below(floor, FOLD) if FOLD in worth else 0.0}
    for move, value in close.items():
        levels = (value + blur * (step + 0.5) / 10 for step in range(10))
        chances[move] = sum(all_below(level, move) for level in levels if level > floor) / 10
    return {move: chance / sum(chances.values()) for move, chance in chances.items() if chance}


def values(view: View, legal: Legal) -> dict[Move, float]:
    """What each open move is worth."""
    position = _position(view, legal)
    if view.cards is None:
        return _blind_values(position, likely_hands(view, view.me.seat))
    return _seen_values(position._replace(pot=prize(view)), percentile(view.rules, view.cards))


def prize(view: View) -> float:
    """The antes to be won as things stand: the pot, and any bonus that my cards would collect."""
    bonus = BONUS_ANTES.get(kind(view.rules, view.cards), 0) if view.rules.bonus and view.cards else 0
    purses = [place.chips for place in view.seats if place.held and place.seat != view.seat]
    return (view.pot + sum(min(bonus * view.rules.ante, purse) for purse in purses)) / view.rules.ante


def steals(view: View, legal: Legal, move: Move) -> float:
    """The chance that a move has everyone fold before my next turn."""
    position = _position(view, legal)._replace(look="by now" if view.cards else "never")
    return next((option.steals for option in _options(position) if option.move == move), 0.0)


def _position(view: View, legal: Legal) -> Position:
    me, ante, rivals = view.me, view.rules.ante, []
    for seat in view.rivals:
        place = view.seats[seat - 1]
        has_moved = view.live.index(seat) < view.live.index(me.seat)
        lap = view.lap + 1 if has_moved else view.lap
        habits, hands = habits_of(view, seat), likely_hands(view, seat)
        pressed = any(view.seats[other - 1].looked for other in view.rivals if other != seat)
        stack, shielded = place.chips / ante, not (view.rules.compare_blind or place.looked)
        rivals.append(Rival(seat, habits, hands, place.looked, place.last, pressed, lap, stack, shielded))
    rivals.sort(key=lambda rival: -sum(map(mul, rival.hands, EDGES)))
    pot, stack = view.pot / ante, me.chips / ante
    top, wait = view.rules.rungs[-1], max(0, view.rules.compare_from - view.lap - 1)
    return Position(legal, tuple(rivals), view.lap, view.rules.laps, view.rung, top, wait, pot, stack)


def _seen_values(p: Position, mine: float) -> dict[Move, float]:
    edge = band(mine)
    part = (mine - EDGES[edge]) / ANY_HAND[edge]
    worth: dict[Move, float] = {FOLD: 0.0}
    for option in _options(p):
        outcomes = [[_outcome(p, plan, edge, part)] for plan in option.plans]
        (worth[option.move],) = _best(p, option, outcomes, 2 * option.price)
    return worth


@lru_cache(maxsize=128)
def _blind_values(p: Position, mine: Range) -> dict[Move, float]:
    """Looking lets each hand choose its own plan, at double the price. Staying blind is worth the better of
    looking next turn and never looking."""
    weights = [(below + above) / 2 for below, above in pairwise((0.0, *mine, 0.0))]

    def mean(by_edge: Iterable[float]) -> float:
        return sum(map(mul, weights, by_edge), 0.0)

    # A look is no news to rivals who are pressed already.
    moot = all(rival.pressed for rival in p.rivals)
    soon = p if moot else p._replace(look="next turn")
    worth = {o.move: mean(_best(p, o, plans, o.price)) for o, plans in _for_all_hands(soon)}
    # Never looking needs a forecast of its own, which would take too long against several rivals.
    if moot or len(p.rivals) == 1:
        for o, plans in _for_all_hands(p if moot else p._replace(look="never")):
            worth[o.move] = max(worth[o.move], *[mean(_played(p, plan, o.price, 1)) for plan in plans])
    if LOOK in p.legal:
        seen = [_best(p, option, plans, 2 * option.price) for option, plans in _for_all_hands(p)]
        worth[LOOK] = mean(map(max, repeat(0.0), *seen))
    else:
        worth[FOLD] = 0.0
    return worth


@lru_cache(maxsize=1)
def _for_all_hands(p: Position) -> list[tuple[Option, list[list[Outcome]]]]:
    """Each option, and how each of its plans goes for a hand on each of `EDGES`."""
    edges = range(len(EDGES))
    return [(o, [[_outcome(p, plan, edge, 0.0) for edge in edges] for plan in o.plans]) for o in _options(p)]


def _best(p: Position, option: Option, plans: list[list[Outcome]], price: float) -> list[float]:
    """A move's worth to each hand, if seen by my next turn: that of its best plan, or of folding then."""
    given_up = option.steals * p.pot - (1 - option.steals) * min(price, p.stack)
    return list(map(max, repeat(given_up), *[_played(p, plan, price, 2) for plan in plans]))


def _played(p: Position, plan: list[Outcome], price: float, rate: int) -> list[float]:
    """A plan's worth to each hand, if I pay `price` now and `rate` times the stake from then on."""
    stack = p.stack
    return [gain - beaten * min(price + rate * later, stack) for beaten, gain, later in plan]


def _outcome(p: Position, plan: list[Leg], edge: int, part: float) -> Outcome:
    """For a hand `part` of the way up from an edge."""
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
    if rung == p.rung < p.top:
        plans.append([_leg(p, rival, rung, p.reach, 2, lift=True) for rival in p.rivals])
    for rival in p.rivals:
        # Even my worst hand is not beaten by one that folds.
        steals *= 1 - _leg(p, rival, rung, 1, 0).prospects[0][0]
    return Option(move, rung, plans, steals)


def _ways(p: Position, rivals: Sequence[Rival], rung: int) -> Iterator[list[Leg]]:
    """Call for as long as I can, or compare with one rival each turn, at a stake more than a call."""
    yield [_leg(p, rival, rung, p.reach, 2) for rival in rivals]
    waits = [p.reach if rival.shielded and p.look != "never" else 0 for rival in rivals]
    first = 1 + p.wait * (len(rivals) > 1)
    yield [_leg(p, rival, rung, max(first + i, waits[i]), i + 2) for i, rival in enumerate(rivals)]


def _leg(p: Position, rival: Rival, rung: int, turns: int, closing: int, lift: bool = False) -> Leg:
    if turns > p.laps - p.lap:
        # The showdown comes first. I call once more after the last turn of a rival who sits before me.
        turns = p.laps - rival.lap + 1
        closing = int(rival.lap > p.lap and turns > 0)
    # A rival who runs out of chips goes all in, and then our cards meet at no more cost to me.
    affords = int(rival.stack / (rung * (2 if rival.looked else 1)))
    if turns > affords:
        turns, closing = affords + 1, 0
    spot = spot_after(rival.last, rival.looked, rival.pressed or p.look == "by now", rival.lap, rung)
    twist = Twist(lift, look=p.look == "next turn" and not spot.pressed)
    return Leg(prospects(rival.habits, rival.hands, spot, turns, twist), closing, rival.stack)
