"""The exact odds of a hand, from the cards that the player has not seen. See docs/blackjack-odds.md.

This is the way in. The arithmetic needs NumPy, so it is imported when a figure is first asked for. Nothing is
changed once it is cached, and every cache is bounded, so any thread may call at any time.
"""

from functools import lru_cache
from itertools import combinations_with_replacement

from rules.blackjack.house_rules import Rules
from rules.blackjack.odds.position import (
    RANKS,
    Counts,
    Odds,
    Opening,
    Position,
    Rank,
    Ranks,
    essentials,
    full_shoe,
    next_shoe,
)
from rules.blackjack.view import View

FIRST_HANDS = tuple(combinations_with_replacement(RANKS, 2))
# Two for the player, and two for the dealer.
FIRST_CARDS = 4


# Enough for the positions that a fresh shoe often gives, in some 17 MB. Those of a dealt shoe never return.
@lru_cache(maxsize=1 << 13)
def analyse(position: Position) -> Odds:
    """What each open move is worth, and how the dealer ends if the player stands."""
    from rules.blackjack.odds import values

    return values.analyse(position)


@lru_cache(maxsize=1 << 14)
def opening(rules: Rules, hand: Ranks, up: Rank, shoe: Counts) -> Opening:
    """One of `FIRST_HANDS` against an upcard, dealt from `shoe`."""
    from rules.blackjack.odds import values

    return values.opening(rules, hand, up, shoe)


@lru_cache(maxsize=256)
def house_edge(rules: Rules, shoe: Counts | None = None) -> float:
    """What the house keeps of a first bet, in percent, against best play with no insurance.

    The round is dealt from a full shoe, or from `shoe`, which holds at least `FIRST_CARDS`.
    """
    rules, shoe = essentials(rules), shoe or full_shoe(rules.decks)
    ranks = [rank for rank in RANKS if shoe[rank - 1]]
    deals = (
        opening(rules, hand, up, shoe) for up in ranks for hand in combinations_with_replacement(ranks, 2)
    )
    return -100 * sum(deal.chance * deal.value for deal in deals)


def next_edge(view: View) -> float:
    """Before a deal: the player's edge in percent, with the cards about to be dealt."""
    shoe = next_shoe(view)
    return -house_edge(essentials(view.rules), shoe)
