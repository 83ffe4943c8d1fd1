"""Hi-Lo card counting."""

from collections.abc import Sequence

from msgspec import Struct

from rules.blackjack.hands import POINTS
from rules.blackjack.view import View
from rules.cards import DECK, Card, Cards

# From the ace to the ten.
TAGS = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)
_TAG_OF = {card: TAGS[points - 1] for card, points in POINTS.items()}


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
    return _TAG_OF[card]


def true_count(unseen: Sequence[int]) -> float:
    """From how many cards of each value are not yet seen, aces first.

    >>> true_count((4, 4, 4, 4, 0, 4, 4, 4, 4, 20))
    8.0
    """
    return -sum(tag * copies for tag, copies in zip(TAGS, unseen, strict=True)) * len(DECK) / sum(unseen)


def hi_lo(view: View) -> Count:
    """The count for the cards about to be dealt."""
    running, unseen = _counted(view)
    return Count(running, running * len(DECK) / unseen, unseen / len(DECK))


def whole_count(view: View) -> int:
    """The true count rounded down, by which a counter bets and plays."""
    running, unseen = _counted(view)
    return running * len(DECK) // unseen


def _counted(view: View) -> tuple[int, int]:
    """The count of all cards seen that no shuffle will return first, and how many others there are."""
    if view.shuffle_due and (view.phase == "between" or not view.face_up):
        seen: Cards = ()
    else:
        seen = view.discards + view.face_up if view.shoe else view.face_up
    # A crowded single deck can lie on the table whole. Its count is 0.
    return sum(map(_TAG_OF.__getitem__, seen)), max(view.rules.decks * len(DECK) - len(seen), 1)
