"""What a game is: a handful of pure functions over immutable states, and the events that pass between them.

    move ──decide──▶ events ──evolve──▶ state ──view──▶ what one seat may know

Events hold outcomes, and only events are stored. Loading a game folds `evolve` over them and judges nothing,
so neither a later rule fix nor a better bot can change a stored game.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Meta, Struct

from rules.cards import Cards
from rules.chance import Dice
from rules.house_rules import Rules
from rules.moves import Legal, Move, kebab
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.stats import Scoring

# Seats count from 1: in code, in saves and on screen alike.
Seat = int
HUMAN = "human"
# The kind of player in a chair that someone has left.
NOBODY = "nobody"

# Which invariant a state breaks: a card is lost or doubled, chips do not add up, or no play could lead here.
Fault = Literal["cards", "chips", "position"]


class Player(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Who sits in a seat: a person, or the bot of this kind."""

    kind: str
    name: str = ""
    #: Tells apart those with no name, once players have come and gone: which bot of its kind this is.
    number: Annotated[int, Meta(ge=0, le=99)] = 0

    @property
    def human(self) -> bool:
        return self.kind == HUMAN


def lone_person(players: Sequence[Player]) -> Seat | None:
    """The seat of a person who has only bots for company. Where people share a table there is none."""
    people = [seat for seat, player in enumerate(players, 1) if player.human]
    return people[0] if len(people) == 1 else None


def viewer_of(then: Sequence[Player], now: Sequence[Player]) -> Seat | None:
    """Whose cards a past round may show: those of a person who played alone, and still does. They may have
    given their name since."""
    seat = lone_person(then)
    same = seat and seat == lone_person(now) and then[seat - 1].name in ("", now[seat - 1].name)
    return seat if same else None


class Event(
    Struct, frozen=True, tag_field="event", tag=kebab, omit_defaults=True, forbid_unknown_fields=True
):
    """A fact. Its name, fields and defaults are the save format. TOML has no null, so a stored field that
    may be None must default to it."""


class MovedFor(Event, frozen=True):
    """Told just before a move that a room made for someone absent. No game owns it; it changes no state."""

    seat: Seat


class Reseated(Event, frozen=True):
    """Told just before an event that changes who sits where. No game owns this either."""

    was: tuple[Player, ...]
    now: tuple[Player, ...]


class State(Struct, frozen=True):
    """What every game's state has. Never stored, and never shown to a screen or a bot."""

    rules: Rules
    players: tuple[Player, ...]
    seed: str
    # Which round, hand or match is in play or was last finished; 0 before the first.
    number: int

    def people_among(self, seats: Iterable[Seat]) -> tuple[Seat, ...]:
        return tuple(seat for seat in seats if self.players[seat - 1].human)


R = TypeVar("R", bound=Rules)
S = TypeVar("S", bound=State)
V = TypeVar("V")

Events = tuple[Event, ...]
Bot = Callable[[V, Legal, Dice], Move]
#: Turns one stored event, as plain data with its tag under "event", into its shape in the next save format.
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


class Beat(NamedTuple, Generic[V]):
    """One event as a seat saw it, and that seat's view just after."""

    event: Event
    view: V


class Simulation(NamedTuple, Generic[R]):
    """How bots play a game out with nothing saved."""

    #: Rounds in one job. It is fixed, so that a seed gives the same result on any number of cores.
    batch: int
    #: From rules, players, a seed, the job's number and its rounds: each round's net result by seat.
    play_out: Callable[[R, tuple[Player, ...], str, int, int], Iterable[Sequence[float]]]


@dataclass(frozen=True, kw_only=True)
class Game(Generic[R, S, V]):
    """The protocol that each game fills in, with its rules `R`, its state `S` and its view `V`."""

    name: str
    #: The preset rules by name, the default first.
    presets: Mapping[str, R]
    #: How many may sit down, and who does by default.
    seats: range
    players: tuple[Player, ...]
    bots: Mapping[str, Bot[V]]
    moves: tuple[type[Move], ...]
    #: The stored events: the one that opens a chapter, and all the others.
    opening: type[Event]
    events: tuple[type[Event], ...]
    #: By the save format that it upgrades from, a step that is given every event, the opening too. It must
    #: return what `decide` would write today, for a chapter that was edited by hand is checked against that.
    upgrades: Mapping[int, Upgrade] = field(default_factory=dict)
    #: What an older format stored for a move, where no step could make that into today's events.
    formerly: Callable[[S, Move], Events | None] = lambda _state, _move: None

    #: The opening of a new game from rules, players, a seed, and cards to deal first at a practice table.
    start: Callable[[R, tuple[Player, ...], str, Cards], Event | Refusal]
    #: The state that an opening describes.
    restore: Callable[[Any], S]
    #: The seats that may move now. Between rounds that is the people, if there are any.
    to_move: Callable[[S], tuple[Seat, ...]]
    #: The moves open to a seat: the one source of legality for `decide`, keys, plain mode and bots.
    legal: Callable[[S, Seat], Legal]
    #: Applies the rules to a move.
    decide: Callable[[S, Seat, Move], Events | Refusal]
    #: Records a fact. It judges nothing and draws no random number.
    evolve: Callable[[S, Any], S]
    #: What a seat may know of a state or an event; with no seat, what everyone may. None hides an event.
    view: Callable[[S, Seat | None], V]
    redact: Callable[[Event, Seat | None], Event | None]
    #: One opening that holds all that lasts, or None in mid-round.
    snapshot: Callable[[S], Event | None]
    check: Callable[[S], Fault | None]
    #: Given the state before a round and that round's events, an opening under a new seed in which the
    #: cards that the seat saw lie where they did, and all others are shuffled.
    restage: Callable[[S, Sequence[Any], Seat | None, str], Event]
    #: Whether a game is a single round, as a tarot reading is; and whether such a game has come to its end.
    played_once: bool = False
    concluded: Callable[[S], bool] = lambda _state: False

    #: These bring in the coach or the bots' tables, so they are loaded when first needed.
    scoring: Callable[[], "Scoring[V]"]
    simulation: Callable[[], Simulation[R]] | None = None

    def step(self, state: S, seat: Seat, move: Move) -> tuple[S, Events] | Refusal:
        """Decides a move and records what came of it."""
        events = self.decide(state, seat, move)
        if isinstance(events, Refusal):
            return events
        return reduce(self.evolve, events, state), events

    def replay(self, opening: Event, events: Iterable[Event]) -> S:
        return reduce(self.evolve, events, self.restore(opening))

    def beats(
        self, state: S, events: Iterable[Event], seat: Seat | None, absent: Seat | None = None
    ) -> list[Beat[V]]:
        """Events from `state` on, as a seat saw them. A move made for someone `absent` is marked."""
        told = [Beat(MovedFor(absent), self.view(state, seat))] if absent else []
        for event in events:
            was, state = state.players, self.evolve(state, event)
            if state.players != was:
                told.append(Beat(Reseated(was, state.players), self.view(state, seat)))
            if (seen := self.redact(event, seat)) is not None:
                told.append(Beat(seen, self.view(state, seat)))
        return told

    def bot_move(self, state: S, seat: Seat, dice: Dice) -> Move:
        """What the bot in a seat does, given no more than a person there would have."""
        bot = self.bots[state.players[seat - 1].kind]
        return bot(self.view(state, seat), self.legal(state, seat), dice)

    def new_game(self, rules: R, players: tuple[Player, ...], seed: str) -> S:
        """The state before the first move. With no cards to deal first, `start` has nothing to refuse."""
        return self.restore(self.start(rules, players, seed, ()))

    def after_bot(self, state: S, seat: Seat, dice: Dice) -> S:
        """The state when the bot in a seat has moved, for a game that is played but not kept."""
        result = self.step(state, seat, self.bot_move(state, seat, dice))
        assert not isinstance(result, Refusal)
        return result[0]


AnyGame = Game[Any, Any, Any]


class Script(Generic[S]):
    """The events of one move as `decide` writes them, with the state that they have led to so far."""

    def __init__(self, state: S, evolve: Callable[[S, Any], S]) -> None:
        self.state = state
        self.events: Events = ()
        self._evolve = evolve

    def add(self, event: Event) -> None:
        self.events += (event,)
        self.state = self._evolve(self.state, event)


class Verdict(Struct, frozen=True):
    """A coach's word on one move: what it would have done, and the value given away, if it can tell."""

    best: Move
    cost: float | None
