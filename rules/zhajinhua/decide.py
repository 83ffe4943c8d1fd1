"""The rule book: what follows from each move."""

from collections.abc import Iterator, Sequence

from rules.cards import DECK, pile, stacked
from rules.chance import Dice
from rules.game import Event, Events, Script, Seat
from rules.moves import Move, allows
from rules.refusal import Refusal
from rules.zhajinhua import between
from rules.zhajinhua import events as e
from rules.zhajinhua import moves as m
from rules.zhajinhua.evolve import evolve
from rules.zhajinhua.hands import beats, best, kind
from rules.zhajinhua.house_rules import BONUS_ANTES
from rules.zhajinhua.legal import cost, legal, why_not
from rules.zhajinhua.seats import after
from rules.zhajinhua.state import State

Table = Script[State]


def decide(s: State, seat: Seat, move: Move) -> Events | Refusal:
    if not allows(legal(s, seat), move):
        return why_not(s, seat, move)
    if isinstance(move, m.Deal):
        return tuple(_deal(s))
    if s.phase == "between":
        decided = between.decide(s, seat, move)
        return decided if isinstance(decided, Refusal) else (decided,)
    event = _play(s, seat, move)
    # Most moves put nobody out and end no lap, and then nothing follows from them.
    if isinstance(event, e.Looked) or (isinstance(event, e.Called | e.Raised) and seat != s.live[-1]):
        return (event,)
    table = Script(s, evolve)
    table.add(event)
    if len(table.state.live) == 1:
        return _settle(table, event)
    if table.state.turn is not None:
        return table.events
    if s.lap < s.rules.laps:
        return (event, e.LapBegan(s.lap + 1))
    table.add(e.Showdown(table.state.live))
    return _settle(table, table.events[-1])


def _deal(s: State) -> Iterator[Event]:
    playing = between.dealt_in(s)
    dealer = s.next_dealer if s.next_dealer in playing else after(s.next_dealer, playing)[0]
    number, seats = s.number + 1, after(dealer, playing)
    yield from between.new_bots(s)
    yield e.HandBegan(number, dealer)
    yield e.Anted(seats, s.rules.ante)
    yield from map(e.Dealt, seats * 3, stacked(DECK, s.first, Dice(s.seed, "deal", number)))
    yield e.LapBegan(1)


def _play(s: State, seat: Seat, move: Move) -> Event:
    chips, cards = cost(move, s.seats[seat - 1], s.rung, s.rules.ante), s.hands[seat - 1]
    match move:
        case m.Call():
            return e.Called(seat, chips)
        case m.Look():
            return e.Looked(seat, pile(cards))
        case m.Fold():
            return e.Folded(seat)
        case m.Raise(rung=rung):
            return e.Raised(seat, rung, chips)
        case m.Compare(seat=rival):
            # A tie goes against the challenger.
            loser = rival if beats(s.rules, cards, s.hands[rival - 1]) else seat
            return e.Compared(seat, rival, chips, loser)
        case m.AllIn():
            rivals = tuple(rival for rival in s.live if rival != seat)
            won = all(beats(s.rules, cards, s.hands[rival - 1]) for rival in rivals)
            return e.WentAllIn(seat, rivals, chips, won)
    raise TypeError(move)


def _settle(table: Table, last: Event) -> Events:
    s = table.state
    ending, face_up = _ending(last)
    winners = best(s.rules, {seat: s.hands[seat - 1] for seat in s.live})
    bonuses = tuple(_bonuses(s, winners))
    # A winner who collects a bonus shows the hand that earned it.
    face_up = tuple(dict.fromkeys((*face_up, *(bonus.to for bonus in bonuses))))
    for seat in face_up:
        table.add(e.Shown(seat, pile(s.hands[seat - 1])))
    for seat, viewers in _private_showings(s):
        if seat not in face_up:
            table.add(e.Shown(seat, pile(s.hands[seat - 1]), viewers))
    share, odd = divmod(s.pot, len(winners))
    for seat in winners:
        table.add(e.PotWon(seat, share + odd if seat == winners[0] else share))
    for bonus in bonuses:
        table.add(bonus)
    return (*table.events, *_close(table.state, ending, winners))


def _ending(last: Event) -> tuple[e.Ending, tuple[Seat, ...]]:
    """How the hand ended, and the hands that everyone sees for it."""
    match last:
        case e.Compared(seat=seat, against=rival):
            return "compare", (seat, rival)
        case e.WentAllIn(seat=seat, against=rivals):
            return "all-in", (seat, *rivals)
        case e.Showdown(seats=seats):
            return "showdown", seats
    return "folds", ()


def _private_showings(s: State) -> Iterator[tuple[Seat, tuple[Seat, ...]]]:
    """Each hand, and who sees it now: its owner, if still blind, and all who compared with it."""
    for place in s.seats:
        viewers = {seat for pair in s.compared if place.seat in pair for seat in pair} - {place.seat}
        if place.held and not place.looked:
            viewers.add(place.seat)
        if viewers:
            yield place.seat, tuple(sorted(viewers))


def _bonuses(s: State, winners: Sequence[Seat]) -> Iterator[e.BonusPaid]:
    """Winners who split a pot hold equal hands, so what they owe each other cancels out."""
    hand = kind(s.rules, s.hands[winners[0] - 1])
    if not s.rules.bonus or (hand != "trips" and hand != "straight-flush"):
        return
    purses = {place.seat: place.chips for place in s.seats if place.held and place.seat not in winners}
    for winner in winners:
        for payer in after(s.dealer, list(purses)):
            if chips := min(purses[payer], BONUS_ANTES[hand] * s.rules.ante):
                purses[payer] -= chips
                yield e.BonusPaid(payer, winner, chips, hand)


def _close(s: State, ending: e.Ending, winners: tuple[Seat, ...]) -> Iterator[Event]:
    blind = tuple(place.seat for place in s.seats if place.held and not place.looked)
    yield e.HandEnded(ending, winners, tuple(place.net for place in s.seats), blind)
    yield from (e.WentOut(place.seat) for place in s.seats if place.held and place.seat not in s.in_game)
    people = any(player.human for player in s.players)
    decided = len(s.in_game) < 2 or (people and not s.people_among(s.in_game))
    if s.number == s.rules.hands or (decided and not s.rules.rebuys):
        yield e.GameEnded(s.in_game)
