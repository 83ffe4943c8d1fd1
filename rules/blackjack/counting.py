"""Hi-Lo card counting."""

from collections.abc import Sequence

from msgspec import Struct

from rules.blackjack.hands import POINTS
from rules.blackjack.view import View
from rules.cards import DECK, Card, Cards

# From the ace to the ten.
TAGS = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)


class Count(Struct, frozen=True):
    running: int
    # The running count for each deck not yet seen.
    true: float
    decks_left: float


def tag(card: Card) -> int:
    """What a card adds to the count.

    >>> [tag(card) for card in ("2s", "6h", "7d", "9c", "Ks", "Ah")]
    [1, 1, 0, 0, -1, -1]
    """
    return TAGS[POINTS[card] - 1]


def true_count(unseen: Sequence[int]) -> float:
    """From how many cards of each value are not yet seen, aces first.

    >>> true_count((4, 4, 4, 4, 0, 4, 4, 4, 4, 20))
    8.0
    """
    return -sum(tag * copies for tag, copies in zip(TAGS, unseen, strict=True)) * len(DECK) / sum(unseen)


def hi_lo(view: View) -> Count:
    """The count for the cards about to be dealt: that of all cards seen that no shuffle will return first."""
    if view.shuffle_due and (view.phase == "between" or not view.face_up):
        seen: Cards = ()
    else:
        seen = view.discards + view.face_up if view.shoe else view.face_up
    running = sum(map(tag, seen))
    decks_left = view.rules.decks - len(seen) / len(DECK)
    return Count(running, running / decks_left, decks_left)
