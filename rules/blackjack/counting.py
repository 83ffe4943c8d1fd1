"""Hi-Lo card counting."""

from msgspec import Struct

from rules.blackjack.hands import POINTS
from rules.blackjack.view import View
from rules.cards import DECK, Card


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
    points = POINTS[card]
    return -1 if points in (1, 10) else int(points <= 6)


def hi_lo(view: View) -> Count:
    """The count of all cards seen since the last shuffle."""
    seen = view.discards + view.face_up
    running = sum(map(tag, seen))
    decks_left = view.rules.decks - len(seen) / len(DECK)
    return Count(running, running / decks_left if decks_left else 0.0, decks_left)
