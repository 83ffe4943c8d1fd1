"""Which moves are open, what they cost, and why one is not."""

from functools import lru_cache

from msgspec import Struct

from rules.game import Seat
from rules.moves import Legal, Move
from rules.refusal import Refusal
from rules.zhajinhua import between
from rules.zhajinhua.moves import IN_A_HAND, AllIn, Call, Compare, Deal, Fold, Look, Raise
from rules.zhajinhua.seats import Place
from rules.zhajinhua.state import State


class Cost(Struct, frozen=True):
    """An open move as it is typed, and the chips that it takes."""

    move: str
    chips: int


def to_move(s: State) -> tuple[Seat, ...]:
    """Between hands, first whoever could rebuy, and then whoever could deal."""
    if s.phase == "between":
        people = s.people_among(range(1, len(s.seats) + 1))
        order = {seat: (not between.is_undecided(s, seat), not between.may_deal(s, seat)) for seat in people}
        return tuple(sorted(people, key=order.__getitem__)) or (s.next_dealer,)
    return () if s.turn is None else (s.turn,)


def legal(s: State, seat: Seat) -> Legal:
    if s.phase == "between":
        return between.legal(s, seat) if seat in to_move(s) else ()
    return priced_moves(s, seat)[0]


def priced_moves(s: State, seat: Seat | None) -> tuple[Legal, tuple[Cost, ...]]:
    """The moves in a hand that are open to a seat, and their costs in the same order."""
    if seat is None or seat != s.turn:
        deals = seat in to_move(s) and seat and between.may_deal(s, seat)
        return ((Deal(),), (Cost(Deal.verb, s.rules.ante),)) if deals else ((), ())
    place, rungs = s.seats[seat - 1], s.rules.rungs
    unit = _unit(place, s.rules.ante)
    may_look = not place.looked and s.lap > s.rules.blind_laps
    # No move costs more than a compare at the top stake, so deeper stacks all have the same moves.
    chips = min(place.chips, 2 * rungs[-1] * unit)
    rivals = _open_to_challenge(s, place) if _compare_open(s) else ()
    return _turn_options(seat, may_look, rivals, rungs, s.rung, unit, chips)


@lru_cache(maxsize=4096)
def _turn_options(
    seat: Seat,
    may_look: bool,
    rivals: tuple[Seat, ...],
    rungs: tuple[int, ...],
    rung: int,
    unit: int,
    chips: int,
) -> tuple[Legal, tuple[Cost, ...]]:
    moves: list[Move] = [Look()] if may_look else []
    moves.append(Call() if chips >= rung * unit else AllIn())
    moves += [Raise(higher) for higher in rungs if higher > rung]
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
    return s.lap >= s.rules.compare_from or len(s.live) == 2


def _open_to_challenge(s: State, place: Place) -> tuple[Seat, ...]:
    if s.rules.compare_blind or not place.looked:
        return s.live
    return tuple(seat for seat in s.live if s.seats[seat - 1].looked)


def why_not(s: State, seat: Seat, move: Move) -> Refusal:
    if s.phase == "over":
        return Refusal("game-over")
    if not isinstance(move, IN_A_HAND):
        now = s.phase == "between" and seat in to_move(s)
        return between.why_not(s, seat, move) if now else Refusal("not-now", (move.verb,))
    if seat != s.turn:
        return Refusal("not-now", (move.verb,))
    place = s.seats[seat - 1]
    higher = [rung for rung in s.rules.rungs if rung > s.rung]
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
            return Refusal("compare-too-early", (s.rules.compare_from,))
        case Compare(seat=rival) if rival not in rivals:
            return Refusal("bad-compare", (", ".join(map(str, rivals)),))
        case Compare(seat=rival) if rival not in _open_to_challenge(s, place):
            return Refusal("still-blind")
    return Refusal("not-enough-chips", (cost(move, place, s.rung, s.rules.ante),))
