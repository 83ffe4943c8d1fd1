"""The card of the day."""

from rules.chance import Dice
from rules.tarot.deck import CARDS, Face


def card_of_the_day(date: str, salt: str) -> Face:
    """One of all 78 for a date such as `2027-01-31`. The salt gives each person a card of their own."""
    dice = Dice(salt, f"daily {date}")
    return Face(dice.pick(CARDS), dice.pick((False, True)))
