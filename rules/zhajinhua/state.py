"""The state of a table, and how each event changes it."""

from collections.abc import Sequence
from typing import Any, Literal, assert_never

from msgspec.structs import replace

from rules import game
from rules.cards import DECK, Cards, Pile, pile, still_to_come, unpile
from rules.game import Player, Seat
from rules.tuples import replaced
from rules.zhajinhua import events as e
from rules.zhajinhua.accounts import Account, is_solved
from rules.zhajinhua.hands import percentile
from rules.zhajinhua.house_rules import MOST_SEATS, RUNGS, Rules
from rules.zhajinhua.seats import Act, Place, Verb, after
from rules.zhajinhua.tallies import BLANK, Tally, due, merged, noted, restored, stored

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
    # The hand in play, or the last one, which stays on the table until the next begins.
    # `live` is in the order of play, from the seat after the dealer.
    live: tuple[Seat, ...] = ()
    turn: Seat | None = None
    lap: int = 0
    rung: int = RUNGS[0]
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
    def in_game(self) -> tuple[Seat, ...]:
        return tuple(place.seat for place in self.seats if place.status != "out")


def game_over(players: Sequence[Player], left: Sequence[Seat]) -> bool:
    people = {seat for seat, player in enumerate(players, 1) if player.human}
    return len(left) < 2 or (bool(people) and people.isdisjoint(left))


def seated(rules: Rules, stacks: Sequence[int]) -> tuple[Place, ...]:
    return tuple(
        Place(n, chips, "out" if chips < rules.ante else "waiting") for n, chips in enumerate(stacks, 1)
    )


def restore(o: e.Opened) -> State:
    seats, hands = seated(o.rules, o.chips), ((),) * len(o.chips)
    accounts = o.accounts or (Account(),) * len(seats)
    memory = tuple(map(restored, o.tallies)), tuple(map(restored, o.recent)), accounts
    s = State(o.rules, o.players, o.seed, o.hand, "between", o.dealer, seats, hands, unpile(o.first), *memory)
    return replace(s, phase="over") if game_over(s.players, s.in_game) else s


def snapshot(s: State) -> e.Opened | None:
    if s.phase not in ("between", "over"):
        return None
    memory = tuple(map(stored, s.tallies)), tuple(map(stored, s.recent))
    opened = e.Opened(s.rules, s.players, s.seed, s.number, s.next_dealer, s.stacks, *memory, pile(s.first))
    return opened if set(s.accounts) == {Account()} else replace(opened, accounts=s.accounts)


def evolve(s: State, event: e.AnyEvent) -> State:
    match event:
        case e.Called(seat=seat, chips=chips):
            return _moved(s, seat, _act(s, "call", chips))
        case e.Dealt(seat=seat, card=card):
            assert card is not None
            cards = (*s.hands[seat - 1], card)
            return replace(
                s,
                seats=_with(s.seats, seat, held=len(cards)),
                hands=replaced(s.hands, seat - 1, cards),
                first=still_to_come(s.first, card),
            )
        case e.LapBegan(lap=lap):
            return replace(s, phase="playing", lap=lap, turn=s.live[0])
        case e.Looked(seat=seat, cards=text):
            moves = (*s.seats[seat - 1].moves, _act(s, "look"))
            seats = _with(s.seats, seat, status="seen", looked=True, moves=moves)
            return replace(_known(s, seat, text, (seat,)), seats=seats)
        case e.Folded(seat=seat):
            return _moved(_dropped(s, seat, status="folded"), seat, _act(s, "fold"))
        case e.Shown(seat=seat, cards=text, to=to):
            return _known(s, seat, text, to or (None,))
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
            seats, hands = seated(s.rules, s.stacks), ((),) * len(s.seats)
            lasting = s.first, s.tallies, s.recent, s.accounts
            return State(s.rules, s.players, s.seed, number, "dealing", dealer, seats, hands, *lasting)
        case e.Anted(seats=live, chips=ante):
            seats = tuple(
                replace(p, chips=p.chips - ante, paid=ante, status="blind") if p.seat in live else p
                for p in s.seats
            )
            return replace(s, seats=seats, live=after(s.dealer, live), pot=ante * len(live))
        case e.Showdown():
            return replace(s, phase="settling")
        case e.PotWon(seat=seat, chips=chips):
            seats = _with(s.seats, seat, chips=s.seats[seat - 1].chips + chips, won=chips)
            return replace(s, seats=seats, pot=s.pot - chips)
        case e.BonusPaid(seat=payer, to=to, chips=chips):
            for seat, change in ((payer, -chips), (to, chips)):
                p = s.seats[seat - 1]
                s = replace(s, seats=_with(s.seats, seat, chips=p.chips + change, bonus=p.bonus + change))
            return s
        case e.HandEnded(ending=ending, winners=winners):
            for loser in set(s.live).difference(winners):
                s = _dropped(s, loser, status="beaten")
            return replace(_remembered(s), phase="between", ending=ending, winners=winners)
        case e.WentOut(seat=seat):
            return replace(s, seats=_with(s.seats, seat, status="out"))
        case e.GameEnded():
            return replace(s, phase="over")
        case _:
            assert_never(event)


def _act(
    s: State, move: Verb, chips: int = 0, raised_to: int | None = None, against: Seat | None = None
) -> Act:
    """A move by the player whose turn it is, with what that player faced."""
    pressed = any(s.seats[seat - 1].looked for seat in s.live if seat != s.turn)
    return Act(move, s.lap, s.rung, chips, raised_to, against, pressed)


def _with(seats: tuple[Place, ...], seat: Seat, **changes: Any) -> tuple[Place, ...]:
    return replaced(seats, seat - 1, replace(seats[seat - 1], **changes))


def _dropped(s: State, seat: Seat, **changes: Any) -> State:
    i = s.live.index(seat)
    return replace(s, seats=_with(s.seats, seat, **changes), live=s.live[:i] + s.live[i + 1 :])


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


def _remembered(s: State) -> State:
    if is_solved(s.rules, s.seats):
        pairs = zip(s.accounts, s.seats, strict=True)
        s = replace(s, accounts=tuple(a.after(p.net, s.rules.ante) if p.held else a for a, p in pairs))
    recent = tuple(
        noted(tally, place.moves, percentile(s.rules, cards) if (place.seat, None) in s.known else None)
        for tally, place, cards in zip(s.recent, s.seats, s.hands, strict=True)
    )
    if due(s.number):
        return replace(s, tallies=tuple(map(merged, s.tallies, recent)), recent=(BLANK,) * len(recent))
    return replace(s, recent=recent)


def check(s: State) -> game.Fault | None:
    count = len(s.players)
    by_seat = s.seats, s.tallies, s.recent, s.accounts
    if not 2 <= count <= MOST_SEATS or set(map(len, by_seat)) != {count}:
        return "position"
    cards = [card for hand in s.hands for card in hand]
    if len(set(cards).intersection(DECK)) != len(cards):
        return "cards"
    if any(len(hand) != (3 if place.paid else 0) for hand, place in zip(s.hands, s.seats, strict=True)):
        return "cards"
    if min(s.stacks) < 0 or sum(s.stacks) + s.pot != s.rules.chips * count:
        return "chips"
    return None if _reachable(s) else "position"


def _reachable(s: State) -> bool:
    if s.phase == "playing":
        return len(s.live) > 1 and s.turn in s.live and 1 <= s.lap <= s.rules.laps and s.dealer in s.in_game
    settled = s.pot == 0 and all((place.status == "out") == (place.chips < s.rules.ante) for place in s.seats)
    phase = "over" if game_over(s.players, s.in_game) else "between"
    return settled and s.phase == phase and s.next_dealer in s.in_game
