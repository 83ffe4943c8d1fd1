"""The state of a duel, and how each event changes it."""

from typing import TypeVar, assert_never

from msgspec.structs import replace

from rules import game
from rules.duel import events as e
from rules.duel.cards import HAND, Card, Cards, without
from rules.duel.house_rules import Rules
from rules.duel.rounds import Round, Winner, cards_played, match_winner, scored, shown
from rules.game import Seat

T = TypeVar("T")


class State(game.State, frozen=True):
    """Pairs go by seat: the players keep their seats, and take turns to be host."""

    rules: Rules
    score: tuple[int, int]
    draws: int
    host: Seat
    hands: tuple[Cards, Cards] = (HAND, HAND)
    down: tuple[Card | None, Card | None] = (None, None)
    # The last of these is on the table: it is in play, or it ended the match.
    rounds: tuple[Round, ...] = (Round(),)
    winner: Winner | None = None

    @property
    def guest(self) -> Seat:
        return 3 - self.host


def host_of(match: int) -> Seat:
    """Seat 1 hosts the first match, even before it has a number, and then every other one."""
    return 2 if match and match % 2 == 0 else 1


def restore(o: e.Opened) -> State:
    s = State(o.rules, o.players, o.seed, o.match, o.score, o.draws, host_of(o.match))
    if not o.rounds:
        return s
    first, second = (without(HAND, cards) for cards in _shown_by_seat(s.host, o.rounds))
    return replace(s, hands=(first, second), rounds=o.rounds, winner=match_winner(o.rounds))


def snapshot(s: State) -> e.Opened | None:
    if s.number and s.winner is None:
        return None
    return e.Opened(s.rules, s.players, s.seed, s.number, s.score, s.draws, s.rounds if s.number else ())


def evolve(s: State, event: e.AnyEvent) -> State:
    earlier, current = s.rounds[:-1], s.rounds[-1]
    match event:
        case e.CardPlayed(seat=seat, card=card):
            assert card is not None
            hands = _with(s.hands, seat, without(s.hands[seat - 1], [card]))
            return replace(s, number=s.number or 1, hands=hands, down=_with(s.down, seat, card))
        case e.CardsShown(host=host, guest=guest):
            current = shown((*current.host, host), (*current.guest, guest))
            return replace(s, down=(None, None), rounds=(*earlier, current))
        case e.RoundSettled(winner=winner, sums=sums, low_wins=low_wins):
            current = replace(current, winner=winner, sums=sums, low_wins=low_wins)
            return replace(s, rounds=(*earlier, current))
        case e.RoundBegan(round=number):
            return replace(s, rounds=(*s.rounds[: number - 1], Round()))
        case e.MatchEnded(winner=winner):
            if winner == "nobody":
                return replace(s, winner=winner, draws=s.draws + 1)
            seat = s.host if winner == "host" else s.guest
            return replace(s, winner=winner, score=_with(s.score, seat, s.score[seat - 1] + 1))
        case e.MatchBegan(match=number, host=seat):
            return State(s.rules, s.players, s.seed, number, s.score, s.draws, seat)
        case _:
            assert_never(event)


def _with(pair: tuple[T, T], seat: Seat, item: T) -> tuple[T, T]:
    return (item, pair[1]) if seat == 1 else (pair[0], item)


def _shown_by_seat(host: Seat, rounds: tuple[Round, ...]) -> tuple[Cards, Cards]:
    hosts, guests = cards_played(rounds)
    return (hosts, guests) if host == 1 else (guests, hosts)


def check(s: State) -> game.Fault | None:
    for hand, down, face_up in zip(s.hands, s.down, _shown_by_seat(s.host, s.rounds), strict=True):
        if tuple(sorted((*hand, *face_up, *filter(None, [down])))) != HAND:
            return "cards"
    hosts, guests = cards_played(s.rounds)
    over = s.winner is not None
    finished = s.number if over else max(s.number - 1, 0)
    awaits_a_move = not any(s.down) if over else not all(s.down)
    possible = (
        len(s.players) == 2
        and s.host == host_of(s.number)
        and (s.number > 0 or s.hands == (HAND, HAND))
        and len(hosts) == len(guests)
        and s.rounds == scored(s.rules.ties, hosts, guests)
        and s.winner == match_winner(s.rounds)
        and awaits_a_move
        and sum(s.score) + s.draws == finished
    )
    return None if possible else "position"
