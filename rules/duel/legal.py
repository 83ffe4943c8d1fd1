"""Which moves are open, and why one is not."""

from rules.duel.moves import Play, Rematch
from rules.duel.state import State
from rules.game import Seat
from rules.moves import Legal, Move
from rules.refusal import Refusal


def to_move(s: State) -> tuple[Seat, ...]:
    """Those with no card down, the host first. A rematch is for the people to ask, if there are any."""
    seats = s.host, s.guest
    if s.winner is None:
        return tuple(seat for seat in seats if s.down[seat - 1] is None)
    return s.people_among(seats) or seats


def legal(s: State, seat: Seat) -> Legal:
    if seat not in to_move(s):
        return ()
    if s.winner is not None:
        return (Rematch(),)
    return tuple(Play(card) for card in dict.fromkeys(s.hands[seat - 1]))


def why_not(s: State, seat: Seat, move: Move) -> Refusal:
    if isinstance(move, Play) and s.winner is None and seat in (s.host, s.guest):
        if s.down[seat - 1] is not None:
            return Refusal("already-played")
        return Refusal("not-in-hand", (move.card, " ".join(s.hands[seat - 1])))
    return Refusal("not-now", (move.verb,))
