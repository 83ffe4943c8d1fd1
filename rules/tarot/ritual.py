"""What the hands do to the deck. Index 0 is the bottom, and every card points some way."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.chance import Dice
from rules.tarot.deck import Card

Way = Literal["clockwise", "counterclockwise"]
Hand = Literal["left", "right"]
HANDS: tuple[Hand, ...] = ("left", "right")

# A direction is where the top of a card points, in degrees clockwise.
UP, RIGHT, DOWN, LEFT, CIRCLE = 0, 90, 180, 270, 360


class Lying(NamedTuple):
    card: Card
    direction: int = UP

    def rotated(self, degrees: int) -> "Lying":
        return Lying(self.card, (self.direction + degrees) % CIRCLE)


Deck = tuple[Lying, ...]


def compass(directions: int) -> range:
    return range(0, CIRCLE, CIRCLE // directions)


def shuffle(deck: Deck, dice: Dice) -> Deck:
    """An ordinary shuffle and a cut, which turn no card."""
    mixed, lifted = dice.shuffled(deck), 1 + dice.below(len(deck) - 1)
    return mixed[lifted:] + mixed[:lifted]


def swirl(deck: Deck, way: Way, directions: int, dice: Dice) -> Deck:
    """Any card may end anywhere, pointing any way, so that even one swirl is a fair one."""
    sign = 1 if way == "clockwise" else -1
    angles = compass(directions)
    return tuple(lying.rotated(sign * dice.pick(angles)) for lying in dice.shuffled(deck))


def push(lying: Lying, hand: Hand) -> Lying:
    """A hand turns a card that points up or down by a quarter. Any other goes to the nearer side."""
    if lying.direction in (UP, DOWN):
        return lying.rotated(90 if hand == "left" else -90)
    return Lying(lying.card, RIGHT if lying.direction < DOWN else LEFT)


def gather(deck: Deck, dice: Dice) -> Deck:
    return tuple(push(lying, dice.pick(HANDS)) for lying in deck)


def smallest_pile(cards: int) -> int:
    return max(5, cards // 5)


def cuts(cards: int) -> dict[int, range]:
    """For each size of pile 1, the sizes of pile 2 that leave enough for pile 3.

    >>> cuts(22)[7]
    range(5, 11)
    """
    least = smallest_pile(cards)
    return {first: range(least, cards - first - least + 1) for first in range(least, cards - 2 * least + 1)}


def stack(deck: Deck, first: int, second: int) -> Deck:
    """Pile 1, cut from the bottom, goes on top; pile 2 under it; and pile 3 at the bottom."""
    return deck[first + second :] + deck[first : first + second] + deck[:first]


def turn(deck: Deck) -> Deck:
    """A quarter counterclockwise: what pointed right is upright, and what pointed left is reversed."""
    return tuple(lying.rotated(-90) for lying in deck)


def pack(deck: Iterable[Lying]) -> str:
    """Cards in one string, which keeps a stored deck on one line.

    >>> pack([Lying("fool"), Lying("ten-of-cups", LEFT)])
    'fool ten-of-cups:270'
    """
    return " ".join(f"{card}:{direction}" if direction else card for card, direction in deck)


def unpack(text: str) -> Deck:
    words = (word.partition(":") for word in text.split())
    return tuple(Lying(card, int(direction or UP)) for card, _, direction in words)
