"""What three cards are worth."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import Literal

from rules.cards import RANKS, Cards
from rules.game import Seat
from rules.zhajinhua.house_rules import Rules

Kind = Literal["high-card", "pair", "straight", "flush", "straight-flush", "trips"]
# The kind's place in `order`, then the ranks that break a tie. The greater tuple is the stronger hand.
Strength = tuple[float, ...]

HANDS = 22_100
_VALUE = {rank: value for value, rank in enumerate(RANKS, 2)}
_ACE = _VALUE["A"]
# A-2-3 is ranked among the straights as if this were its top card.
_A23_TOP = {"low": 3, "second": _ACE - 0.5}
_TWO_THREE_FIVE: Strength = (0, 5, 3, 2)


def order(rules: Rules) -> tuple[Kind, ...]:
    """The kinds of hand at this table, worst first."""
    if rules.flush_beats_straight:
        return ("high-card", "pair", "straight", "flush", "straight-flush", "trips")
    return ("high-card", "pair", "flush", "straight", "straight-flush", "trips")


def strength(rules: Rules, cards: Cards) -> Strength:
    """A sort key that is right but for 2-3-5 against trips: `beats` has the last word."""
    a, b, c = cards
    high, middle, low = sorted((_VALUE[a[0]], _VALUE[b[0]], _VALUE[c[0]]), reverse=True)
    return _strength(rules, high, middle, low, suited=a[1] == b[1] == c[1])


def _strength(rules: Rules, high: int, middle: int, low: int, *, suited: bool) -> Strength:
    place = order(rules).index
    if high == low:
        return (place("trips"), high)
    if middle in (high, low):
        kicker = low if middle == high else high
        return (place("pair"), middle, kicker)
    run = "straight-flush" if suited else "straight"
    if high - low == 2:
        return (place(run), high)
    if (high, middle, low) == (_ACE, 3, 2) and rules.a23 != "none":
        return (place(run), _A23_TOP[rules.a23])
    return (place("flush" if suited else "high-card"), high, middle, low)


def kind(rules: Rules, cards: Cards) -> Kind:
    """
    >>> kind(Rules(), ("As", "2d", "3c")), kind(Rules(), ("Ks", "Ad", "2c"))
    ('straight', 'high-card')
    """
    return order(rules)[int(strength(rules, cards)[0])]


def is_special(rules: Rules, cards: Cards) -> bool:
    """Whether this is a 2-3-5 that is no flush, at a table where that beats some trips."""
    return rules.two_three_five != "off" and strength(rules, cards) == _TWO_THREE_FIVE


def upsets(rules: Rules, cards: Cards, other: Cards) -> bool:
    """Whether `cards` is a 2-3-5, and `other` is trips that it beats."""
    if not other[0][0] == other[1][0] == other[2][0]:
        return False
    return is_special(rules, cards) and (rules.two_three_five == "trips" or other[0][0] == "A")


def beats(rules: Rules, cards: Cards, other: Cards) -> bool:
    """Whether `cards` wins outright.

    >>> beats(Rules(), ("2s", "3d", "5c"), ("As", "Ad", "Ac"))
    True
    """
    if upsets(rules, other, cards):
        return False
    return upsets(rules, cards, other) or strength(rules, cards) > strength(rules, other)


def best(rules: Rules, hands: Mapping[Seat, Cards]) -> tuple[Seat, ...]:
    """The winners of a showdown. A 2-3-5 first removes the trips that it beats."""
    left = {
        seat: strength(rules, cards)
        for seat, cards in hands.items()
        if not any(upsets(rules, other, cards) for other in hands.values())
    }
    return tuple(seat for seat in left if left[seat] == max(left.values()))


@lru_cache(maxsize=64)
def percentile(rules: Rules, cards: Cards) -> float:
    """The share of all hands that are weaker, with equal hands counted as half."""
    return _percentiles(rules.a23, rules.flush_beats_straight)[strength(rules, cards)]


@cache
def _percentiles(a23: Literal["low", "second", "none"], flush_beats_straight: bool) -> dict[Strength, float]:
    rules = Rules(a23=a23, flush_beats_straight=flush_beats_straight)
    ways: Counter[Strength] = Counter()
    for low, middle, high in combinations_with_replacement(_VALUE.values(), 3):
        # How many ways the suits can fall, mixed and all alike, with one, two or three different ranks.
        mixed, suited = {1: (4, 0), 2: (24, 0), 3: (60, 4)}[len({low, middle, high})]
        ways[_strength(rules, high, middle, low, suited=False)] += mixed
        ways[_strength(rules, high, middle, low, suited=True)] += suited
    weaker, table = 0, {}
    for key in sorted(ways):
        table[key] = (weaker + ways[key] / 2) / HANDS
        weaker += ways[key]
    return table
