"""What a seat may know. It holds no seated player's kind or name, so no bot can tell whom it faces."""

from msgspec import Struct
from msgspec.structs import replace

from rules.cards import Cards
from rules.game import Event, Seat
from rules.moves import Move
from rules.tuples import replaced
from rules.zhajinhua import events as e
from rules.zhajinhua.accounts import Account
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.legal import Cost, cost, priced_moves
from rules.zhajinhua.purses import Gone, Purse
from rules.zhajinhua.seats import Place
from rules.zhajinhua.state import Phase, State
from rules.zhajinhua.tallies import Tally


class View(Struct, frozen=True):
    rules: Rules
    # Whose view this is; None for what everyone may know.
    seat: Seat | None
    hand: int
    phase: Phase
    dealer: Seat
    turn: Seat | None
    lap: int
    # The stake in antes, and in chips: what a blind call costs.
    rung: int
    stake: int
    pot: int
    seats: tuple[Place, ...]
    # The seats still in the hand, in the order of play.
    live: tuple[Seat, ...]
    # The moves open to this seat now.
    costs: tuple[Cost, ...]
    # Once the hand is over.
    ending: e.Ending | None
    winners: tuple[Seat, ...]
    tallies: tuple[Tally, ...]
    accounts: tuple[Account, ...]
    purses: tuple[Purse, ...]
    gone: tuple[Gone, ...]

    @property
    def me(self) -> Place:
        assert self.seat is not None
        return self.seats[self.seat - 1]

    @property
    def cards(self) -> Cards | None:
        return None if self.seat is None else self.me.cards

    @property
    def rivals(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.live if seat != self.seat)

    def cost(self, move: Move) -> int:
        """What a move in a hand would cost this seat at the present stake, open or not."""
        return cost(move, self.me, self.rung, self.rules.ante)


def view(s: State, seat: Seat | None) -> View:
    seats = s.seats
    for owner, viewer in s.known:
        if viewer is None or viewer == seat:
            seats = replaced(seats, owner - 1, replace(seats[owner - 1], cards=s.hands[owner - 1]))
    return View(
        rules=s.rules,
        seat=seat,
        hand=s.number,
        phase=s.phase,
        dealer=s.dealer,
        turn=s.turn,
        lap=s.lap,
        rung=s.rung,
        stake=s.rung * s.rules.ante,
        pot=s.pot,
        seats=seats,
        live=s.live,
        costs=priced_moves(s, seat)[1],
        ending=s.ending,
        winners=s.winners,
        tallies=s.tallies,
        accounts=s.accounts,
        purses=s.purses,
        gone=s.gone,
    )


def redact(event: Event, seat: Seat | None) -> Event | None:
    match event:
        case e.Opened():
            return None
        case e.Dealt(seat=owner):
            return e.Dealt(owner)
        case e.Looked(seat=owner) if owner != seat:
            return e.Looked(owner)
        case e.Shown(to=viewers) if viewers and seat not in viewers:
            return None
    return event
