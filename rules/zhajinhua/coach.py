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
from rules.zhajinhua import hands
from rules.zhajinhua.expert import prize, steals, values
from rules.zhajinhua.habits import ANY_HAND, Range
from rules.zhajinhua.house_rules import RUNGS, Rules
from rules.zhajinhua.moves import AllIn, Call, Compare, Fold, Look
from rules.zhajinhua.ranges import likely_hands
from rules.zhajinhua.tallies import EDGES, band
from rules.zhajinhua.view import View


class Odds(Struct, frozen=True, omit_defaults=True):
    """How a hand ranks. `beats` is the share of the hands from the other 49 cards that it beats outright."""

    kind: hands.Kind
    beats: float
    result: Literal["win", "lose", "tie"] | None = None


class Reason(Struct, frozen=True):
    """Why the advice is what it is. Some reasons rest on a chance, and `dear-showdown` on a price too."""

    why: Literal[
        # To fold: the chance is under the pot odds; or under what it takes to get as far as the cards; or
        # only better hands would stay.
        "long-odds",
        "dear-showdown",
        "outplayed",
        # To call or raise.
        "ahead",
        "scare",
        "half-price",
        "pot-odds",
        # To look, to compare, and to go all in.
        "free-look",
        "settle",
        "last-chips",
    ]
    chance: float = 0.0
    chips: int = 0


class Advice(Struct, frozen=True):
    #: None while the player is blind.
    hand: Odds | None
    #: The estimated chance of holding the best hand of those still in, and of beating each one.
    chance: float
    against: tuple[tuple[Seat, float], ...]
    #: The chips that staying in takes now, and the chance at which that payment alone would break even.
    price: int
    pot_odds: float
    #: On the player's turn: what the expert would do and why, and each open move's estimated worth in chips
    #: over folding now, the best first.
    best: Move | None
    reason: Reason | None
    worth: tuple[tuple[Move, float], ...]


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
    worth = [(move, antes * view.rules.ante) for move, antes in _ranked(view, legal)] if legal else []
    return Advice(
        hand=hand,
        chance=chance,
        against=tuple(zip(view.rivals, each, strict=True)),
        price=price,
        pot_odds=price / (view.pot + price),
        best=worth[0][0] if worth else None,
        reason=_reason(view, legal, worth[0][0], chance) if worth else None,
        worth=tuple(worth),
    )


def _reason(view: View, legal: Legal, best: Move, chance: float) -> Reason:
    match best:
        case Fold():
            return _reason_to_fold(view, legal, chance)
        case Look():
            return Reason("free-look")
        case Compare():
            return Reason("settle")
        case AllIn():
            return Reason("last-chips")
    if view.cards and chance >= 0.5:
        return Reason("ahead")
    if (scared := steals(view, legal, best)) > chance:
        return Reason("scare", scared)
    return Reason("pot-odds" if view.cards else "half-price")


def _reason_to_fold(view: View, legal: Legal, chance: float) -> Reason:
    """Pot odds flatter a hand in this game, since a call buys one lap and no sight of the rivals' cards."""
    call = min(view.cost(Call()), view.me.chips)
    if chance < call / (view.pot + call):
        return Reason("long-odds")
    compares = sum(view.cost(Compare(seat)) for seat in view.rivals)
    must_wait = not any(isinstance(move, Compare) for move in legal)
    chips = min(compares + must_wait * call, view.me.chips)
    needed = chips / (view.pot + chips)
    return Reason("dear-showdown", needed, chips) if chance < needed else Reason("outplayed")


def verdict(view: View, legal: Legal, move: Move) -> Verdict | None:
    """The expert's move, and the antes that this one gave away at the least.

    The expert's values may count on a bluff that works, or on rivals who pay for ten more laps. Those are
    guesses, good enough to choose a move by but not to charge anyone with. So here no move is worth more than
    the hand's share of the pot, once each rival has paid one more call at the top stake.
    """
    if view.phase != "playing" or move not in legal:
        return None
    worth = _ranked(view, legal)
    best, most = worth[0]
    ceiling = _rough_chance(view) * (prize(view) + 2 * RUNGS[-1] * len(view.rivals))
    return Verdict(best, max(0.0, min(most, ceiling) - dict(worth)[move]))


def _ranked(view: View, legal: Legal) -> list[tuple[Move, float]]:
    # The expert does not weigh folding blind when a look is free.
    worth = values(view, legal) | {Fold(): 0.0}
    if view.cards and max(worth.values()) == 0:
        # The expert ignores which cards its own take from the deck. That can tip a close fold, which would
        # then be at odds with the chance shown beside it, so a move that ends the hand is priced by that.
        for move in worth:
            price = view.cost(move) / view.rules.ante
            ends = isinstance(move, AllIn) or (isinstance(move, Compare) and len(view.rivals) == 1)
            if ends and worth[move] > -price / 5:
                chance = prod(
                    _chance(view.rules, view.cards, likely_hands(view, seat)) for seat in view.rivals
                )
                worth[move] = chance * prize(view) - (1 - chance) * price
    return sorted(worth.items(), key=lambda entry: -entry[1])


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
