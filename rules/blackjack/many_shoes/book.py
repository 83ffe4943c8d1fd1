"""The rules and the players' moves, written out as tables of numbers.

Hands that are played and paid alike share a number, and so do the dealer's. The empty hand is 0.
"""

from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace

from rules.blackjack.decide import dealer_draws, outcome, stands_by_itself
from rules.blackjack.hands import POINTS, Hand, count
from rules.blackjack.house_rules import NATURAL_PAYS, Rules
from rules.blackjack.indices import Index, indexed_move, insures
from rules.blackjack.legal import hand_moves
from rules.blackjack.many_shoes.rounds import DOUBLE, NATURAL, SURRENDER, VERBS, Book, Strategy
from rules.blackjack.moves import Hit, Stand
from rules.blackjack.odds.position import ACE, BUST, RANKS, TEN, cards_of
from rules.blackjack.survey import COUNTS
from rules.cards import Card, Cards
from rules.moves import Move

T = TypeVar("T")
_CARDS = cards_of(RANKS)


class Held(NamedTuple):
    """A hand, and how many hands its spot has."""

    hand: Hand
    hands: int = 1


class Numbered(Generic[T]):
    """Gives one number to all things with the same key, and keeps the first of them to stand for the rest."""

    def __init__(self, empty: T, key: Callable[[T], Hashable]) -> None:
        self.things, self._key, self._numbers = [empty], key, {key(empty): 0}

    def __call__(self, thing: T) -> int:
        number = self._numbers.setdefault(self._key(thing), len(self.things))
        if number == len(self.things):
            self.things.append(thing)
        return number


def book_for(rules: Rules, seats: Sequence[tuple[Index, ...]]) -> Book:
    """Each seat follows the chart, with its own index plays."""
    hands = Numbered(Held(Hand(bet=1)), lambda held: _key(rules, held))
    dealers = Numbered[Cards](
        (), lambda cards: (count(cards), len(cards) if rules.banker else min(len(cards), 3))
    )
    lone = [
        [hands(Held(Hand((card,), *count((card,)), bet=1, split=True), n)) for card in _CARDS]
        for n in range(rules.split_hands + 1)
    ]
    # Both lists grow as they are read, until every hand that can come is in them.
    after = [
        (
            [hands(_drawn(rules, held, card)) for card in _CARDS],
            [hands(_staked(rules, held, move)) for move in range(len(VERBS))],
        )
        for held in hands.things
    ]
    dealer_drawn = [
        [dealers((*cards, card) if _dealer_draws(rules, cards, 21) else cards) for card in _CARDS]
        for cards in dealers.things
    ]
    strategies = {plays: _strategy(rules, hands.things, plays) for plays in set(seats)}
    return Book(
        rules=rules,
        seats=[strategies[plays] for plays in seats],
        drawn=np.array([drawn for drawn, _ in after]),
        staked=np.array([staked for _, staked in after]),
        lone=np.array(lone),
        is_over=np.array([_legal(rules, held) == (Stand(),) for held in hands.things]),
        to_beat=np.array([_to_beat(rules, held.hand) for held in hands.things]),
        dealer_drawn=np.array(dealer_drawn),
        dealer_draws=np.array(
            [[_dealer_draws(rules, cards, n) for n in range(BUST)] for cards in dealers.things]
        ),
        dealer_natural=np.array([rules.casino and len(d) == 2 and count(d)[0] == 21 for d in dealers.things]),
        tenths=np.array([[_tenths(rules, held.hand, d) for d in dealers.things] for held in hands.things]),
    )


def _legal(rules: Rules, held: Held) -> tuple[Move, ...]:
    """A hand that waits for a card can only hit, and one that is over can only stand."""
    hand = held.hand
    if len(hand.cards) < 2:
        return (Hit(),)
    over = hand.outcome or hand.total > 21 or (hand.doubled and len(hand.cards) > 2)
    return (Stand(),) if over or stands_by_itself(rules, hand) else hand_moves(rules, *held, Decimal(1))


def _key(rules: Rules, held: Held) -> Hashable:
    hand = held.hand
    if len(hand.cards) < 2:
        return held
    size = len(hand.cards) if rules.banker else min(len(hand.cards), 3)
    first_two = (hand.split, hand.pair, _legal(rules, held)) if size == 2 else ()
    return min(hand.total, BUST), hand.soft, size, hand.doubled, hand.outcome, first_two


def _drawn(rules: Rules, held: Held, card: Card) -> Held:
    if _legal(rules, held) == (Stand(),):
        return held
    total, soft = count(cards := (*held.hand.cards, card))
    return Held(replace(held.hand, cards=cards, total=total, soft=soft), held.hands)


def _staked(rules: Rules, held: Held, move: int) -> Held:
    if move in (DOUBLE, SURRENDER) and VERBS[move] in [each.verb for each in _legal(rules, held)]:
        hand = replace(held.hand, doubled=True) if move == DOUBLE else replace(held.hand, outcome="surrender")
        return Held(hand, held.hands)
    return held


def _strategy(rules: Rules, hands: list[Held], plays: Sequence[Index]) -> Strategy:
    moves = np.empty((len(COUNTS), len(RANKS), len(hands)), dtype=np.int8)
    choices = [(held.hand, _legal(rules, held)) for held in hands]
    for up in RANKS:
        here = [play for play in plays if play.up == up]
        # A move holds from one index up to the next.
        for at in sorted({COUNTS[0], *(play.index for play in here)}):
            moves[COUNTS.index(at) :, up - 1] = [
                VERBS.index((indexed_move(rules, here, hand, up, legal, at) if legal[1:] else legal[0]).verb)
                for hand, legal in choices
            ]
    return Strategy(moves if plays else moves[:1], np.array([insures(plays, at) for at in COUNTS]))


def _to_beat(rules: Rules, hand: Hand) -> int:
    if hand.outcome or hand.total > 21:
        return 0
    return NATURAL if outcome(rules, hand, ()) == "natural" else hand.total


def _dealer_draws(rules: Rules, cards: Cards, to_beat: int) -> bool:
    if to_beat == NATURAL:
        return len(cards) == 1 and POINTS[cards[0]] in (ACE, TEN)
    return bool(to_beat) and dealer_draws(rules, cards, to_beat)


def _tenths(rules: Rules, hand: Hand, dealer: Cards) -> int:
    """What a hand wins, in tenths of the first bet."""
    result = hand.outcome or ("bust" if hand.total > 21 else outcome(rules, hand, dealer))
    pays = {"natural": int(10 * NATURAL_PAYS[rules.payout]), "win": 10, "push": 0, "surrender": -5}
    return pays.get(result, -10) * (1 + hand.doubled)
