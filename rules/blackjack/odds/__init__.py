"""The exact odds of a hand, from the cards that the player has not seen. See docs/blackjack-odds.md.

This is the way in. The arithmetic needs NumPy, so it is imported when a figure is first asked for. Nothing is
changed once it is cached, and every cache is bounded, so any thread may call at any time.
"""

from functools import lru_cache

from rules.blackjack.house import Rules
from rules.blackjack.odds.position import RANKS, Odds, Opening, Position, Rank, essentials


# Enough for nearly every position that a fresh shoe gives.
@lru_cache(maxsize=1 << 15)
def analyse(position: Position) -> Odds:
    """What each open move is worth, and how the dealer ends if the player stands."""
    from rules.blackjack.odds import values

    return values.analyse(position)


@lru_cache(maxsize=320)
def _openings(rules: Rules, up: Rank) -> tuple[Opening, ...]:
    from rules.blackjack.odds import values

    return values.openings(rules, up)


def openings(rules: Rules, up: Rank) -> tuple[Opening, ...]:
    """Every two cards that a full shoe may deal against an upcard."""
    return _openings(essentials(rules), up)


def house_edge(rules: Rules) -> float:
    """What the house keeps of a flat first bet, in percent, against best play from a full shoe."""
    return -100 * sum(hand.chance * hand.value for up in RANKS for hand in openings(rules, up))
