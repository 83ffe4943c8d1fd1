"""What a finished spread shows as a whole."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb

from msgspec import Struct

from rules.moves import kebab
from rules.tarot.deck import CARDS, COURTS, FACTS, MAJORS, PIPS, RANKS, SUITS, Card, Face, Suit
from rules.tarot.view import View

# A count is worth a remark when chance reaches it in at most this share of spreads.
UNUSUAL = 0.2
# In a smaller spread, most readings lack a suit or two.
BIG_SPREAD = 7


class Remark(Struct, frozen=True, tag_field="remark", tag=kebab): ...


class ManyMajors(Remark, frozen=True):
    count: int
    # How many a spread of this size has on average.
    expected: float


class LeadingSuit(Remark, frozen=True):
    suit: Suit
    count: int


class MissingSuit(Remark, frozen=True):
    suit: Suit


class RepeatedNumber(Remark, frozen=True):
    """The same number, from ace 1 to 10, in several suits."""

    number: int
    cards: tuple[Card, ...]


class ManyCourts(Remark, frozen=True):
    count: int


class MostlyReversed(Remark, frozen=True):
    count: int


def overview(view: View) -> tuple[Remark, ...]:
    """Nothing until the last card is face up, and nothing about a spread in which nothing stands out."""
    if not view.finished:
        return ()
    # With the majors alone, there are no suits, and many majors are no news.
    mix = _mix([face.card for face in view.faces]) if view.rules.deck == "full" else ()
    return (*mix, *_reversals(view.faces))


def _mix(cards: Sequence[Card]) -> Iterator[Remark]:
    size, facts = len(cards), [FACTS[card] for card in cards]

    majors = sum(fact.major for fact in facts)
    if _many(majors, len(MAJORS), size):
        yield ManyMajors(majors, size * len(MAJORS) / len(CARDS))

    suits = Counter({suit: sum(fact.suit == suit for fact in facts) for suit in SUITS})
    (leader, most), (_, next_most) = suits.most_common(2)
    if most > next_most and _many(most, len(RANKS), size):
        yield LeadingSuit(leader, most)
    if size >= BIG_SPREAD:
        yield from (MissingSuit(suit) for suit in SUITS if not suits[suit])

    for number, pip in enumerate(PIPS, 1):
        alike = tuple(card for card in cards if FACTS[card].rank == pip)
        if len(alike) > 1:
            yield RepeatedNumber(number, alike)

    courts = sum(fact.court for fact in facts)
    if _many(courts, len(COURTS) * len(SUITS), size):
        yield ManyCourts(courts)


def _many(count: int, in_deck: int, size: int) -> bool:
    """Whether it is unusual for `size` cards to hold this many, or more, of a kind. One is never many."""
    ways = sum(comb(in_deck, n) * comb(len(CARDS) - in_deck, size - n) for n in range(count, size + 1))
    return count > 1 and ways <= UNUSUAL * comb(len(CARDS), size)


def _reversals(faces: Sequence[Face]) -> Iterator[Remark]:
    size, count = len(faces), sum(face.reversed for face in faces)
    if sum(comb(size, n) for n in range(count, size + 1)) <= UNUSUAL * 2**size:
        yield MostlyReversed(count)
