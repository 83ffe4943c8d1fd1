"""What a player may know: everything but which card the other has face down."""

from msgspec import Struct

from rules.duel import events as e
from rules.duel.cards import HAND, Card, Cards, without
from rules.duel.house_rules import Rules
from rules.duel.rounds import TURNS, Role, Round, Winner, cards_played, wins
from rules.duel.state import State
from rules.game import Event, Seat


class Side(Struct, frozen=True):
    seat: Seat
    # A card that lies face down still counts as in hand for all but its owner, or the list would tell.
    hand: Cards
    down: bool
    # Which card is down, for its owner only.
    card: Card | None
    # The running score: matches won by this player, as host or as guest.
    score: int


class View(Struct, frozen=True):
    rules: Rules
    # All three count from 1. When the match is over they stay at its last turn.
    match: int
    round: int
    turn: int
    # Rounds won by the host and by the guest.
    wins: tuple[int, int]
    # The viewer's side; None in the public view.
    you: Role | None
    host: Side
    guest: Side
    earlier: tuple[Round, ...]
    current: Round
    # Who took the match; None while it is in play.
    winner: Winner | None
    draws: int

    @property
    def rounds(self) -> tuple[Round, ...]:
        return (*self.earlier, self.current)

    def sides(self, role: Role) -> tuple[Side, Side]:
        """That side, and then the other."""
        return (self.host, self.guest) if role == "host" else (self.guest, self.host)


def view(s: State, seat: Seat | None) -> View:
    def side(owner: Seat, face_up: Cards) -> Side:
        down = s.down[owner - 1]
        card = down if owner == seat else None
        hand = without(HAND, (*face_up, card) if card else face_up)
        return Side(owner, hand, down is not None, card, s.score[owner - 1])

    hosts, guests = cards_played(s.rounds)
    roles: dict[Seat | None, Role] = {s.host: "host", s.guest: "guest"}
    return View(
        rules=s.rules,
        match=s.number or 1,
        round=len(s.rounds),
        turn=min(len(s.rounds[-1].host) + 1, TURNS),
        wins=wins(s.rounds),
        you=roles.get(seat),
        host=side(s.host, hosts),
        guest=side(s.guest, guests),
        earlier=s.rounds[:-1],
        current=s.rounds[-1],
        winner=s.winner,
        draws=s.draws,
    )


def redact(event: Event, seat: Seat | None) -> Event | None:
    match event:
        case e.Opened():
            return None
        case e.CardPlayed(seat=owner) if owner != seat:
            return e.CardPlayed(owner)
    return event
