"""Drills in counting: keeping the running count through a deck, and making a true count of it."""

from fractions import Fraction
from math import floor

from msgspec import Struct

from rules.blackjack.counting import tag
from rules.blackjack.house_rules import Rules
from rules.cards import DECK, Cards
from rules.chance import Dice

# The true counts that are asked, with most of those at which a bet or a move changes.
TRUE_COUNTS = (-4, -3, -2, -1, -1, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8)


class Tray(Struct, frozen=True):
    """A discard tray, and the running count of the cards in it."""

    decks: int
    # A tray is read to a half deck; in a game of one or two decks, to a quarter.
    step: Fraction
    discarded: Fraction
    running: int

    @property
    def decks_left(self) -> Fraction:
        return self.decks - self.discarded

    @property
    def answer(self) -> int:
        """
        >>> [Tray(6, Fraction(1, 2), Fraction(4), running).answer for running in (7, -3)]
        [3, -2]
        """
        return floor(self.running / self.decks_left)


def tray(rules: Rules, dice: Dice) -> Tray:
    """Filled no deeper than this table deals or, if it deals hardly any, than most tables do."""
    step = Fraction(1, 2 if rules.decks > 2 else 4)
    depth = rules.penetration if rules.penetration >= 0.5 else 0.75
    discarded = step * (1 + dice.below(floor(depth * rules.decks / step)))
    running = round((dice.pick(TRUE_COUNTS) + dice.random()) * (rules.decks - discarded))
    return Tray(rules.decks, step, discarded, running)


def countdown(dice: Dice) -> Cards:
    """A deck's worth of cards. They come from two decks, since one whole deck always counts to 0."""
    return dice.shuffled(DECK * 2)[: len(DECK)]


def running_count(cards: Cards) -> int:
    return sum(map(tag, cards))
