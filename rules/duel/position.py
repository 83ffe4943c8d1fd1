"""A match as one side sees it, cut down to what bears on the rest of play."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.duel.cards import HAND, without
from rules.duel.rounds import TURNS, Role, Round, cards_played, wins


class Position(NamedTuple):
    """The hands are sorted strings, such as "1235R". Their length tells the round and the turn."""

    mine: str
    theirs: str
    # My rounds less theirs, and my sum in this round less theirs.
    lead: int = 0
    margin: int = 0
    low_wins: bool = False


OPENING = Position("".join(HAND), "".join(HAND))


def position(rounds: Sequence[Round], role: Role) -> Position:
    """Made from the cards shown, so a card that lies face down is still in its hand."""
    host, guest = ("".join(without(HAND, cards)) for cards in cards_played(rounds))
    won, lost = wins(rounds)
    current = rounds[-1]
    margin = current.sums[0] - current.sums[1]
    if role == "host":
        return Position(host, guest, won - lost, margin, current.low_wins)
    return Position(guest, host, lost - won, -margin, current.low_wins)


def round_number(hand: str) -> int:
    return (len(HAND) - len(hand)) // TURNS + 1


def turns_left(hand: str) -> int:
    """In this round, counting the turn in play."""
    return TURNS - (len(HAND) - len(hand)) % TURNS
