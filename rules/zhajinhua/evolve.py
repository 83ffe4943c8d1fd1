"""How each event of a hand changes the state."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules.cards import Pile, pile, still_to_come
from rules.game import Seat
from rules.tuples import replaced
from rules.zhajinhua import events as e
from rules.zhajinhua.company import between_hands
from rules.zhajinhua.memory import remembered
from rules.zhajinhua.seats import Act, Verb, after
from rules.zhajinhua.state import State, cleared, with_place


def evolve(s: State, event: e.AnyEvent) -> State:
    match event:
        case e.Called(seat=seat, chips=chips):
            return _moved(s, seat, _act(s, "call", chips))
        case e.Dealt(seat=seat, card=card):
            assert card is not None
            cards = (*s.hands[seat - 1], card)
            return replace(
                s,
                seats=with_place(s.seats, seat, held=len(cards)),
                hands=replaced(s.hands, seat - 1, cards),
                first=still_to_come(s.first, card),
            )
        case e.LapBegan(lap=lap):
            return replace(s, phase="playing", lap=lap, turn=s.live[0])
        case e.Looked(seat=seat, cards=text):
            moves = (*s.seats[seat - 1].moves, _act(s, "look"))
            seats = with_place(s.seats, seat, status="seen", looked=True, moves=moves)
            return replace(_known(s, seat, text, (seat,)), seats=seats)
        case e.Folded(seat=seat):
            return _moved(_dropped(s, seat, status="folded"), seat, _act(s, "fold"))
        case e.Shown(seat=seat, cards=text, to=to):
            purse = s.purses[seat - 1].having_shown(s.rules, "" if to else text)
            return replace(_known(s, seat, text, to or (None,)), purses=replaced(s.purses, seat - 1, purse))
        case e.Raised(seat=seat, rung=rung, chips=chips):
            return _moved(replace(s, rung=rung), seat, _act(s, "raise", chips, raised_to=rung))
        case e.Compared(seat=seat, against=against, chips=chips, loser=loser):
            act = _act(s, "compare", chips, against=against)
            s = replace(s, compared=(*s.compared, (seat, against)))
            s = _dropped(s, loser, status="beaten", beaten_by=against if loser == seat else seat)
            return _moved(s, seat, act)
        case e.WentAllIn(seat=seat, against=against, chips=chips, won=won):
            act = _act(s, "all-in", chips)
            s = replace(s, compared=(*s.compared, *[(seat, rival) for rival in against]))
            for loser in against if won else (seat,):
                s = _dropped(s, loser, status="beaten", beaten_by=seat if won else None)
            return _moved(s, seat, act)
        # The rest set a hand up, and settle it.
        case e.HandBegan(hand=number, dealer=dealer):
            return replace(cleared(s), number=number, phase="dealing", dealer=dealer)
        case e.Anted(seats=live, chips=ante):
            seats = tuple(
                replace(p, chips=p.chips - ante, paid=ante, status="blind") if p.seat in live else p
                for p in s.seats
            )
            return replace(s, seats=seats, live=after(s.dealer, live), pot=ante * len(live))
        case e.Showdown():
            return replace(s, phase="settling")
        case e.PotWon(seat=seat, chips=chips):
            seats = with_place(s.seats, seat, chips=s.seats[seat - 1].chips + chips, won=chips)
            return replace(s, seats=seats, pot=s.pot - chips)
        case e.BonusPaid(seat=payer, to=to, chips=chips):
            for seat, change in ((payer, -chips), (to, chips)):
                p = s.seats[seat - 1]
                s = replace(
                    s, seats=with_place(s.seats, seat, chips=p.chips + change, bonus=p.bonus + change)
                )
            return s
        case e.HandEnded(ending=ending, winners=winners):
            for loser in set(s.live).difference(winners):
                s = _dropped(s, loser, status="beaten")
            return replace(remembered(s), phase="between", ending=ending, winners=winners)
        case e.WentOut(seat=seat):
            return replace(s, seats=with_place(s.seats, seat, status="out"))
        case e.GameEnded():
            return replace(s, phase="over")
        case _:
            return between_hands(s, event)


def _act(
    s: State, move: Verb, chips: int = 0, raised_to: int | None = None, against: Seat | None = None
) -> Act:
    """A move by the player whose turn it is, with what that player faced."""
    pressed = any(s.seats[seat - 1].looked for seat in s.live if seat != s.turn)
    return Act(move, s.lap, s.rung, chips, raised_to, against, pressed)


def _dropped(s: State, seat: Seat, **changes: Any) -> State:
    i = s.live.index(seat)
    return replace(s, seats=with_place(s.seats, seat, **changes), live=s.live[:i] + s.live[i + 1 :])


def _moved(s: State, seat: Seat, act: Act) -> State:
    """The player pays, and the turn passes on: to nobody, if the lap is over or one hand is left."""
    if seat != s.turn:
        raise ValueError("a move out of turn")
    p = s.seats[seat - 1]
    p = replace(p, chips=p.chips - act.chips, paid=p.paid + act.chips, moves=(*p.moves, act))
    seats, pot = replaced(s.seats, seat - 1, p), s.pot + act.chips
    if len(s.live) == 1:
        return replace(s, seats=seats, pot=pot, turn=None, phase="settling")
    return replace(s, seats=seats, pot=pot, turn=_next_in_lap(s, seat))


def _next_in_lap(s: State, seat: Seat) -> Seat | None:
    """A lap ends at the dealer's seat."""
    while seat != s.dealer:
        seat = seat % len(s.seats) + 1
        if seat in s.live:
            return seat
    return None


def _known(s: State, seat: Seat, cards: Pile | None, to: Sequence[Seat | None]) -> State:
    if cards != pile(s.hands[seat - 1]):
        raise ValueError("not the cards that were dealt")
    return replace(s, known=(*s.known, *[(seat, viewer) for viewer in to]))
