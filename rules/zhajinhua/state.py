"""The state of a table, its snapshot between hands, and what must always be true of it."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec.structs import replace

from rules import game
from rules.cards import DECK, Cards, pile, unpile
from rules.game import NOBODY, Seat
from rules.tuples import replaced
from rules.zhajinhua import events as e
from rules.zhajinhua.accounts import Account
from rules.zhajinhua.house_rules import MOST_SEATS, Rules
from rules.zhajinhua.purses import Gone, Purse
from rules.zhajinhua.seats import Place
from rules.zhajinhua.tallies import Tally, restored, stored

Phase = Literal["between", "dealing", "playing", "settling", "over"]


class State(game.State, frozen=True):
    rules: Rules
    phase: Phase
    dealer: Seat
    # The public side of each seat, and the cards that lie face down there.
    seats: tuple[Place, ...]
    hands: tuple[Cards, ...]
    first: Cards
    tallies: tuple[Tally, ...]
    recent: tuple[Tally, ...]
    accounts: tuple[Account, ...]
    purses: tuple[Purse, ...]
    gone: tuple[Gone, ...]
    # The hand in play, or the last one, which stays on the table until the next begins.
    # `live` is in the order of play, from the seat after the dealer.
    live: tuple[Seat, ...] = ()
    turn: Seat | None = None
    lap: int = 0
    rung: int = 1
    pot: int = 0
    # Whose cards are known, and to whom: a seat, or None for everyone.
    known: tuple[tuple[Seat, Seat | None], ...] = ()
    # Each pair that has compared, in an all-in too: they see each other's cards when the hand ends.
    compared: tuple[tuple[Seat, Seat], ...] = ()
    ending: e.Ending | None = None
    winners: tuple[Seat, ...] = ()

    @property
    def next_dealer(self) -> Seat:
        return self.winners[0] if self.winners else self.dealer

    @property
    def stacks(self) -> tuple[int, ...]:
        return tuple(place.chips for place in self.seats)

    @property
    def vacant(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, player in enumerate(self.players, 1) if player.kind == NOBODY)

    @property
    def in_game(self) -> tuple[Seat, ...]:
        """Those who can pay the ante."""
        return tuple(place.seat for place in self.seats if place.chips >= self.rules.ante)


def seated(rules: Rules, stacks: Sequence[int]) -> tuple[Place, ...]:
    return tuple(
        Place(n, chips, "out" if chips < rules.ante else "waiting") for n, chips in enumerate(stacks, 1)
    )


def cleared(s: State) -> State:
    """The table with nothing of the last hand on it."""
    seats = tuple(idle_place(s, seat, chips) for seat, chips in enumerate(s.stacks, 1))
    lasting = s.first, s.tallies, s.recent, s.accounts, s.purses, s.gone
    hands, rung = ((),) * len(seats), s.rules.rungs[0]
    return State(
        s.rules, s.players, s.seed, s.number, s.phase, s.next_dealer, seats, hands, *lasting, rung=rung
    )


def idle_place(s: State, seat: Seat, chips: int) -> Place:
    if s.players[seat - 1].kind == NOBODY:
        return Place(seat, chips, "empty")
    resting = s.purses[seat - 1].resting
    return Place(seat, chips, "resting" if resting else "out" if chips < s.rules.ante else "waiting")


def restore(o: e.Opened) -> State:
    seats, count = seated(o.rules, o.chips), len(o.chips)
    memory = (
        tuple(map(restored, o.tallies)),
        tuple(map(restored, o.recent)),
        o.accounts or (Account(),) * count,
    )
    company = o.purses or (Purse(o.rules.chips),) * count, o.gone
    phase: Phase = "over" if o.over else "between"
    s = State(
        o.rules, o.players, o.seed, o.hand, phase, o.dealer, seats, (), unpile(o.first), *memory, *company
    )
    return replace(cleared(s), hands=tuple(map(unpile, o.unshown or ("",) * count)))


def snapshot(s: State) -> e.Opened | None:
    if s.phase not in ("between", "over"):
        return None
    memory = tuple(map(stored, s.tallies)), tuple(map(stored, s.recent))
    unshown = tuple(pile(hand) if may_show(s, seat) else "" for seat, hand in enumerate(s.hands, 1))
    return e.Opened(
        *(s.rules, s.players, s.seed, s.number, s.next_dealer, s.stacks, *memory, pile(s.first)),
        accounts=() if set(s.accounts) == {Account()} else s.accounts,
        purses=() if set(s.purses) == {Purse(s.rules.chips)} else s.purses,
        gone=s.gone,
        unshown=unshown if any(unshown) else (),
        over=s.phase == "over",
    )


def may_show(s: State, seat: Seat) -> bool:
    return s.players[seat - 1].human and bool(s.hands[seat - 1]) and (seat, None) not in s.known


def with_place(seats: tuple[Place, ...], seat: Seat, **changes: Any) -> tuple[Place, ...]:
    return replaced(seats, seat - 1, replace(seats[seat - 1], **changes))


def check(s: State) -> game.Fault | None:
    count = len(s.players)
    by_seat = s.seats, s.hands, s.tallies, s.recent, s.accounts, s.purses
    if not 2 <= count <= MOST_SEATS or set(map(len, by_seat)) != {count}:
        return "position"
    cards = [card for hand in s.hands for card in hand]
    if len(set(cards).intersection(DECK)) != len(cards):
        return "cards"
    idle = (0,) if s.phase == "playing" else (0, 3)  # Cards may wait to be shown at a table that is cleared.
    if any(len(hand) not in ((3,) if p.paid else idle) for hand, p in zip(s.hands, s.seats, strict=True)):
        return "cards"
    purses = (*s.purses, *(each.purse for each in s.gone))
    if any(len(set(best).intersection(DECK)) != 3 for best in (unpile(p.best) for p in purses if p.best)):
        return "cards"
    held = sum(s.stacks) + s.pot + sum(each.chips for each in s.gone)
    if min(s.stacks) < 0 or held != sum(purse.bought for purse in purses):
        return "chips"
    return None if _reachable(s) else "position"


def _reachable(s: State) -> bool:
    if any(s.stacks[seat - 1] for seat in s.vacant) or s.dealer > len(s.seats):
        return False
    if s.phase == "playing":
        return len(s.live) > 1 and s.turn in s.live and 1 <= s.lap <= s.rules.laps
    return s.pot == 0 and s.phase in ("between", "over")
