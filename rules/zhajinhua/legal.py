"""Which moves are open, what they cost, and why one is not."""

from functools import lru_cache

from msgspec import Struct

from rules.game import Seat
from rules.moves import Legal, Move
from rules.refusal import Refusal
from rules.zhajinhua.house_rules import RUNGS
from rules.zhajinhua.moves import AllIn, Call, Compare, Deal, Fold, Look, Raise
from rules.zhajinhua.seats import Place
from rules.zhajinhua.state import State


class Cost(Struct, frozen=True):
    """An open move as it is typed, and the chips that it takes."""

    move: str
    chips: int


def to_move(s: State) -> tuple[Seat, ...]:
    if s.phase == "between":
        return s.people_among(s.in_game) or (s.next_dealer,)
    return () if s.turn is None else (s.turn,)


def legal(s: State, seat: Seat) -> Legal:
    return priced_moves(s, seat)[0]


def priced_moves(s: State, seat: Seat | None) -> tuple[Legal, tuple[Cost, ...]]:
    """The moves open to a seat, and their costs in the same order."""
    if seat is None or seat != s.turn:
        return ((Deal(),), (Cost(Deal.verb, s.rules.ante),)) if seat in to_move(s) else ((), ())
    place = s.seats[seat - 1]
    unit = _unit(place, s.rules.ante)
    may_look = not place.looked and s.lap > s.rules.blind_laps
    # No move costs more than a compare at the top stake, so deeper stacks all have the same moves.
    chips = min(place.chips, 2 * RUNGS[-1] * unit)
    return _turn_options(seat, may_look, s.live if _compare_open(s) else (), s.rung, unit, chips)


@lru_cache(maxsize=4096)
def _turn_options(
    seat: Seat, may_look: bool, rivals: tuple[Seat, ...], rung: int, unit: int, chips: int
) -> tuple[Legal, tuple[Cost, ...]]:
    moves: list[Move] = [Look()] if may_look else []
    moves.append(Call() if chips >= rung * unit else AllIn())
    moves += [Raise(higher) for higher in RUNGS if higher > rung]
    moves += [Compare(rival) for rival in sorted(rivals) if rival != seat]
    moves.append(Fold())
    costs = {move: price for move in moves if (price := _price(move, rung, unit, chips)) <= chips}
    return tuple(costs), tuple(Cost(str(move), price) for move, price in costs.items())


def cost(move: Move, place: Place, rung: int, ante: int) -> int:
    """What a move takes from this player at this stake."""
    return _price(move, rung, _unit(place, ante), place.chips)


def _unit(place: Place, ante: int) -> int:
    """What each ante of the stake costs. One who has looked pays double."""
    return 2 * ante if place.looked else ante


def _price(move: Move, rung: int, unit: int, chips: int) -> int:
    match move:
        case Call():
            return rung * unit
        case Raise(rung=higher):
            return higher * unit
        case Compare():
            return 2 * rung * unit
        case AllIn():
            return chips
    return 0


def _compare_open(s: State) -> bool:
    return s.lap > 1 or len(s.live) == 2


def why_not(s: State, seat: Seat, move: Move) -> Refusal:
    if s.phase == "over":
        return Refusal("game-over")
    if seat != s.turn or isinstance(move, Deal):
        return Refusal("not-now", (move.verb,))
    place = s.seats[seat - 1]
    higher = [rung for rung in RUNGS if rung > s.rung]
    rivals = sorted(set(s.live) - {seat})
    match move:
        case Look() if place.looked:
            return Refusal("already-looked")
        case Look():
            return Refusal("look-too-early", (s.rules.blind_laps + 1,))
        case AllIn():
            return Refusal("can-still-call", (cost(Call(), place, s.rung, s.rules.ante),))
        case Raise() if not higher:
            return Refusal("stake-at-top")
        case Raise(rung=rung) if rung not in higher:
            return Refusal("bad-raise", (", ".join(map(str, higher)),))
        case Compare() if not _compare_open(s):
            return Refusal("compare-too-early")
        case Compare(seat=rival) if rival not in rivals:
            return Refusal("bad-compare", (", ".join(map(str, rivals)),))
    return Refusal("not-enough-chips", (cost(move, place, s.rung, s.rules.ante),))
