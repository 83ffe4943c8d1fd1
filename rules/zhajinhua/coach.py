"""The coach's figures. All come from a view alone, so none can tell a blind player anything of the cards."""

from functools import lru_cache
from itertools import combinations
from math import prod
from operator import mul
from typing import Literal

from msgspec import Struct

from rules.cards import DECK, Cards, surplus
from rules.game import Seat, Verdict
from rules.moves import Legal, Move
from rules.refusal import Refusal
from rules.zhajinhua import hands, master
from rules.zhajinhua.expert import Mix, prize, values
from rules.zhajinhua.habits import ANY_HAND, Range
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.moves import IN_A_HAND, Call, Fold
from rules.zhajinhua.ranges import likely_hands
from rules.zhajinhua.reasons import Reason, reason_for
from rules.zhajinhua.tallies import EDGES, band
from rules.zhajinhua.view import View

PROBABLY_BEST = 0.55


class Odds(Struct, frozen=True, omit_defaults=True):
    """How a hand ranks. `beats` is the share of the hands from the other 49 cards that it beats outright."""

    kind: hands.Kind
    beats: float
    result: Literal["win", "lose", "tie"] | None = None


class Advice(Struct, frozen=True):
    #: None while the player is blind.
    hand: Odds | None
    #: The estimated chance of holding the best hand of those still in, and of beating each one.
    chance: float
    against: tuple[tuple[Seat, float], ...]
    #: The chips that staying in takes now, and the chance at which that payment alone would break even.
    price: int
    pot_odds: float
    #: On the player's turn: the chance of each of the master's moves, the likeliest first, and why that one.
    mix: tuple[tuple[Move, float], ...]
    reason: Reason | None

    @property
    def best(self) -> Move | None:
        return self.mix[0][0] if self.mix else None


def odds(rules: Rules, hand: Cards, against: Cards | None = None) -> Odds | Refusal:
    """
    >>> odds(Rules(), ("As", "Ah", "Ad"), ("2s", "3d", "5c")).result
    'lose'
    """
    for cards in (hand,) if against is None else (hand, against):
        if len(cards) != 3:
            return Refusal("need-three-cards", (len(cards),))
    return surplus(hand + (against or ()), 1) or _odds(rules, hand, against)


def _odds(rules: Rules, hand: Cards, against: Cards | None = None) -> Odds:
    beaten, possible = _census(rules, hand)
    kind, share = hands.kind(rules, hand), sum(beaten) / sum(possible)
    if against is None:
        return Odds(kind, share)
    if hands.beats(rules, hand, against):
        return Odds(kind, share, "win")
    return Odds(kind, share, "lose" if hands.beats(rules, against, hand) else "tie")


def advise(view: View, legal: Legal) -> Advice | None:
    """None unless the view is that of a player who is still in a hand."""
    if view.phase != "playing" or view.seat not in view.live:
        return None
    ranges = [likely_hands(view, seat) for seat in view.rivals]
    if view.cards is None:
        hand, mine = None, likely_hands(view, view.me.seat)
        chance, each = _blind_chance(mine, ranges), [_blind_chance(mine, [theirs]) for theirs in ranges]
    else:
        hand = _odds(view.rules, view.cards)
        each = [_chance(view.rules, view.cards, theirs) for theirs in ranges]
        chance = prod(each)
    price = min(view.cost(Call()), view.me.chips)
    mix = _ranked(_advised(view, legal)) if legal else ()
    return Advice(
        hand=hand,
        chance=chance,
        against=tuple(zip(view.rivals, each, strict=True)),
        price=price,
        pot_odds=price / (view.pot + price),
        mix=mix,
        reason=reason_for(view, legal, mix[0][0], chance) if mix else None,
    )


def verdict(view: View, legal: Legal, move: Move) -> Verdict | None:
    """The master's likeliest move, and the antes that this one gave away at the least.

    A move that the master makes at times costs nothing, whether from its table or exploiting.
    The tables hold no values, so any other move is priced by the expert. Its values may count on a bluff that
    works, or on rivals who pay for ten more laps: guesses good enough to choose a move by, but not to charge
    anyone with. So here the master's play is worth no more than the hand's share of the pot, once each rival
    has paid one more call at the top stake.
    """
    if view.phase != "playing" or move not in legal or not isinstance(move, IN_A_HAND):
        return None
    mix = _advised(view, legal)
    best = _ranked(mix)[0][0]
    if move in mix or move in master.table_mix(view, legal):
        return Verdict(best, 0.0)
    # The expert does not weigh folding blind when a look is free.
    worth = values(view, legal) | {Fold(): 0.0}
    masters = sum(chance * worth[each] for each, chance in mix.items())
    top = min(view.rules.rungs[-1], master.STEEPEST * view.rung)
    ceiling = _rough_chance(view) * (prize(view) + 2 * top * len(view.rivals))
    return Verdict(best, max(0.0, min(masters, ceiling) - worth[move]))


def _advised(view: View, legal: Legal) -> Mix:
    """The tables assume good rivals. Where they fold a hand that is probably best against the rivals who are
    really here, the coach gives the master's exploiting play."""
    mix = master.mix(view, legal)
    wary = view.cards and _ranked(mix)[0][0] == Fold() and _rough_chance(view) >= PROBABLY_BEST
    return master.exploiting_mix(view, legal) if wary else mix


def _ranked(mix: Mix) -> tuple[tuple[Move, float], ...]:
    return tuple(sorted(mix.items(), key=lambda entry: -entry[1]))


def _rough_chance(view: View) -> float:
    """Of holding the best hand, as the expert sees it. With no census, a long game is quick to grade."""
    ranges = [likely_hands(view, seat) for seat in view.rivals]
    if view.cards is None:
        return _blind_chance(likely_hands(view, view.me.seat), ranges)
    rank = hands.percentile(view.rules, view.cards)
    i = band(rank)
    return prod(sum(theirs[:i]) + theirs[i] * (rank - EDGES[i]) / ANY_HAND[i] for theirs in ranges)


@lru_cache(maxsize=8)
def _census(rules: Rules, hand: Cards) -> tuple[list[int], list[int]]:
    """For each band, how many hands from the other cards this one beats, and how many there are."""
    beaten, possible = [0] * len(ANY_HAND), [0] * len(ANY_HAND)
    # Hands with the same ranks are alike but for being a flush, so one of each sort stands for them all.
    sorts: dict[tuple[str, bool], list[Cards]] = {}
    for a, b, c in combinations(sorted(set(DECK).difference(hand)), 3):
        sorts.setdefault((a[0] + b[0] + c[0], a[1] == b[1] == c[1]), []).append((a, b, c))
    for alike in sorts.values():
        i = band(hands.percentile(rules, alike[0]))
        possible[i] += len(alike)
        beaten[i] += len(alike) * hands.beats(rules, hand, alike[0])
    return beaten, possible


def _chance(rules: Rules, hand: Cards, theirs: Range) -> float:
    """Of beating a range, counting only the hands that my own cards leave possible."""
    beaten, possible = _census(rules, hand)
    likelihood = [weight / width for weight, width in zip(theirs, ANY_HAND, strict=True)]
    return sum(map(mul, likelihood, beaten)) / sum(map(mul, likelihood, possible))


def _blind_chance(mine: Range, ranges: list[Range]) -> float:
    """That a hand from my range is above one from each of the others, by Simpson's rule over each band."""
    return sum(
        weight * simpson * prod(sum(theirs[:i]) + part * theirs[i] for theirs in ranges)
        for i, weight in enumerate(mine)
        for part, simpson in ((0, 1 / 6), (0.5, 4 / 6), (1, 1 / 6))
    )
