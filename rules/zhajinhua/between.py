"""The rules between hands: who is dealt in, rebuys, showing a hand, and coming and going."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.cards import pile
from rules.game import HUMAN, NOBODY, Event, Player, Seat
from rules.moves import Choice, Legal, Move
from rules.names import LONGEST_NAME, is_unsafe, tidy
from rules.refusal import Refusal
from rules.zhajinhua import events as e
from rules.zhajinhua import moves as m
from rules.zhajinhua.company import between_hands
from rules.zhajinhua.house_rules import CHARACTERS, MOST_SEATS
from rules.zhajinhua.purses import new_bot, numbered, returning
from rules.zhajinhua.state import State, may_show

# The scoreboard keeps everyone who has left, and is stored in every chapter.
MOST_GONE = 200


def dealt_in(s: State) -> tuple[Seat, ...]:
    """Who plays the next hand. A bot that is broke gives way to another as it is dealt."""
    return tuple(
        seat
        for seat in _occupied(s)
        if not s.purses[seat - 1].resting and (not _broke(s, seat) or _gives_way(s, seat))
    )


def may_deal(s: State, seat: Seat) -> bool:
    """Someone who could rebuy has a say too, so that a room does not deal before they have chosen."""
    playing = dealt_in(s)
    if len(playing) < 2 or not s.players[seat - 1].human:
        return len(playing) > 1
    return bool(s.people_among(playing)) and (seat in playing or is_undecided(s, seat))


def _may_rebuy(s: State, seat: Seat) -> bool:
    return s.rules.rebuys and _broke(s, seat)


def is_undecided(s: State, seat: Seat) -> bool:
    return _may_rebuy(s, seat) and not s.purses[seat - 1].resting


def legal(s: State, seat: Seat) -> Legal:
    moves: list[Move | Choice] = [m.Deal()] if may_deal(s, seat) else []
    if not s.players[seat - 1].human:
        return tuple(moves)
    moves = [m.Rebuy(), *moves] if _may_rebuy(s, seat) else moves
    moves += [m.Show()] if may_show(s, seat) else []
    occupied, alone = _occupied(s), len(s.people_among(_occupied(s))) == 1
    resting = [other for other in occupied if s.purses[other - 1].resting]
    others = [other for other in occupied if other != seat or not alone]  # The last person has to stay.
    for kind, seats in (
        (m.SitIn, resting),
        (m.SitOut, [other for other in others if other not in resting]),
        (m.Leave, others),
    ):
        if seats:
            moves.append(Choice(kind, among=tuple(map(kind, (None, *seats) if seat in seats else seats))))
    if len(occupied) < MOST_SEATS and len(s.gone) < MOST_GONE:
        bots = tuple(m.Add(kind, chair) for kind in CHARACTERS for chair in (None, *s.vacant))
        moves += [Choice(m.Join), Choice(m.Add, among=bots), *([] if s.vacant else [m.AddChair()])]
    return (*moves, Choice(m.Rename), *([m.End()] if s.number else []))


def decide(s: State, seat: Seat, move: Move) -> Event | Refusal:
    """For a move that is open."""
    match move:
        case m.Show():
            return e.Shown(seat, pile(s.hands[seat - 1]))
        case m.Rebuy():
            return e.BoughtIn(seat, s.rules.chips)
        case m.SitOut(seat=other):
            return e.SatOut(other or seat)
        case m.SitIn(seat=other):
            return e.SatIn(other or seat)
        case m.Leave(seat=other):
            return _left(s, other or seat)
        case m.Add(kind=kind, seat=chair):
            return _joined(s, new_bot(kind, numbered(s.players), s.gone), chair)
        case m.AddChair():
            return e.ChairAdded(len(s.seats) + 1)
        case m.Join(name=typed) | m.Rename(name=typed):
            chair = next((each for each in s.vacant if typed.startswith(f"{each}:")), None)
            typed = typed[2:] if chair and isinstance(move, m.Join) else typed
            name = tidy("".join(" " if is_unsafe(char) else char for char in typed))
            if len(name) > LONGEST_NAME:
                return Refusal("name-too-long", (LONGEST_NAME,))
            return (
                _joined(s, Player(HUMAN, name), chair) if isinstance(move, m.Join) else e.Renamed(seat, name)
            )
        case m.End():
            return e.GameEnded(s.in_game)
    raise TypeError(move)


def new_bots(s: State) -> Iterator[Event]:
    """What comes before a deal: each bot that is broke gives its chair to another of its kind."""
    for seat in dealt_in(s):
        if _gives_way(s, seat):
            yield (left := _left(s, seat))
            s = between_hands(s, left)
            yield (joined := _joined(s, new_bot(left.player.kind, s.players, s.gone), seat))
            s = between_hands(s, joined)


def why_not(s: State, seat: Seat, move: Move) -> Refusal:
    match move:
        case m.Deal() if s.purses[seat - 1].resting:
            return Refusal("you-sit-out")
        case m.Deal():
            return Refusal("broke" if _broke(s, seat) else "too-few-players")
        case m.Rebuy():
            return Refusal("not-broke" if s.rules.rebuys else "no-rebuys")
        case m.Show():
            return Refusal("nothing-to-show")
        case m.SitOut(seat=other) | m.SitIn(seat=other) | m.Leave(seat=other):
            if (whose := seat if other is None else other) not in _occupied(s):
                return Refusal("bad-seat", (", ".join(map(str, _occupied(s))),))
            if isinstance(move, m.SitIn):
                return Refusal("not-sitting-out")
            resting = isinstance(move, m.SitOut) and s.purses[whose - 1].resting
            return Refusal("sitting-out" if resting else "last-person")
        case m.Add(kind=kind) if kind not in CHARACTERS:
            return Refusal("unknown-player", (kind, ", ".join(CHARACTERS)))
        case m.Add(seat=int()) | m.AddChair() if len(_occupied(s)) < MOST_SEATS and len(s.gone) < MOST_GONE:
            return Refusal("chair-is-free" if isinstance(move, m.AddChair) else "chair-not-free")
        case m.Add() | m.Join() | m.AddChair():
            return Refusal("no-chair") if len(s.gone) < MOST_GONE else Refusal("too-many-gone", (MOST_GONE,))
    return Refusal("not-begun")


def _occupied(s: State) -> tuple[Seat, ...]:
    return tuple(seat for seat, player in enumerate(s.players, 1) if player.kind != NOBODY)


def _broke(s: State, seat: Seat) -> bool:
    return s.seats[seat - 1].chips < s.rules.ante


def _gives_way(s: State, seat: Seat) -> bool:
    return _may_rebuy(s, seat) and not s.players[seat - 1].human


def _left(s: State, seat: Seat) -> e.Left:
    """A person with no name goes by their seat, and no newcomer is taken for them."""
    player = numbered(s.players)[seat - 1]
    return e.Left(
        seat, replace(player, number=seat) if player == Player(HUMAN) else player, s.stacks[seat - 1]
    )


def _joined(s: State, player: Player, chair: Seat | None) -> e.Joined:
    """Coming back is no rebuy, except for a bot."""
    was = returning(s.gone, player)
    buys = was is None or (was.chips < s.rules.ante and not player.human)
    return e.Joined(chair or min(s.vacant, default=len(s.seats) + 1), player, s.rules.chips if buys else 0)
