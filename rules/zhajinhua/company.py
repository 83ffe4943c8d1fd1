"""How the events between hands change the state: rebuys, and who sits where."""

from typing import Any, TypeVar, assert_never

from msgspec.structs import replace

from rules.game import NOBODY, Player, Seat
from rules.tuples import replaced
from rules.zhajinhua import events as e
from rules.zhajinhua.accounts import Account
from rules.zhajinhua.purses import Gone, Purse, numbered, returning
from rules.zhajinhua.state import State, idle_place, with_place
from rules.zhajinhua.tallies import BLANK

T = TypeVar("T")


def between_hands(s: State, event: e.SeatEvent) -> State:
    if s.phase != "between":
        raise ValueError("a change of seats during a hand")
    match event:
        case e.BoughtIn(seat=seat, chips=chips):
            s = _with_purse(s, seat, bought=s.purses[seat - 1].bought + chips, resting=False)
            return _at_ease(s, seat, s.stacks[seat - 1] + chips)
        case e.SatOut(seat=seat) | e.SatIn(seat=seat):
            return _at_ease(
                _with_purse(s, seat, resting=isinstance(event, e.SatOut)), seat, s.stacks[seat - 1]
            )
        case e.Renamed(seat=seat, name=name):
            return replace(s, players=replaced(s.players, seat - 1, replace(s.players[seat - 1], name=name)))
        case e.Left(seat=seat, player=player):
            s = replace(s, gone=_with_leaver(s, seat, player))
            return _chair_for(s, seat, Player(NOBODY), Purse(), 0)
        case e.ChairAdded(seat=seat):
            return _chair_for(s, seat, Player(NOBODY), Purse(), 0)
        case e.Joined(seat=seat, player=player, chips=chips):
            was = returning(s.gone, player) or Gone(seat, player, 0, Purse())
            s = replace(s, gone=tuple(each for each in s.gone if each != was))
            return _chair_for(
                s, seat, player, Purse(was.purse.bought + chips, was.purse.best), was.chips + chips
            )
        case _:
            assert_never(event)


def _with_purse(s: State, seat: Seat, **changes: Any) -> State:
    return replace(s, purses=replaced(s.purses, seat - 1, replace(s.purses[seat - 1], **changes)))


def _at_ease(s: State, seat: Seat, chips: int) -> State:
    return replace(s, seats=with_place(s.seats, seat, chips=chips, status=idle_place(s, seat, chips).status))


def _with_leaver(s: State, seat: Seat, player: Player) -> tuple[Gone, ...]:
    """Namesakes share a line of the scoreboard. Someone who has changed nothing needs none."""
    chips, purse = s.stacks[seat - 1], s.purses[seat - 1]
    if (chips, purse.bought, purse.best) == (s.rules.chips, s.rules.chips, ""):
        return s.gone
    was = returning(s.gone, player) or Gone(seat, player, 0, Purse())
    purse = Purse(was.purse.bought + purse.bought, was.purse.best).having_shown(s.rules, purse.best)
    return (*(each for each in s.gone if each != was), Gone(seat, player, was.chips + chips, purse))


def _chair_for(s: State, seat: Seat, player: Player, purse: Purse, chips: int) -> State:
    """Nothing of the last occupant stays with the chair: no card, no habit and no win."""

    def put(each: tuple[T, ...], value: T) -> tuple[T, ...]:
        return (*each[: seat - 1], value, *each[seat:])

    s = replace(s, players=put(numbered(s.players), player), purses=put(s.purses, purse))
    return replace(
        s,
        seats=put(
            tuple(replace(p, beaten_by=None) if p.beaten_by == seat else p for p in s.seats),
            idle_place(s, seat, chips),
        ),
        hands=put(s.hands, ()),
        tallies=put(s.tallies, BLANK),
        recent=put(s.recent, BLANK),
        accounts=put(s.accounts, Account()),
        known=tuple(pair for pair in s.known if seat not in pair),
        compared=tuple(pair for pair in s.compared if seat not in pair),
        dealer=s.next_dealer if seat in s.winners else s.dealer,
        winners=() if seat in s.winners else s.winners,
    )
