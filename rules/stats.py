"""What statistics are made of. Each game's `stats.py` has two pure functions:

    count(moment) -> Counted            what one move adds to a player's totals
    grade(view, legal, move) -> Grade   the coach's word on one of that player's moves, or None

Counts only ever add up, so a chapter can be counted once, by itself, and the result kept.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from rules.game import Event, Player, Seat, Verdict
from rules.moves import Legal, Move

V = TypeVar("V")
E = TypeVar("E", bound=Event)


class Moment(NamedTuple, Generic[V]):
    """Anyone's move, as seen by the player in `seat`."""

    before: V
    events: list[Event]
    after: V
    seat: Seat
    players: tuple[Player, ...]

    def find(self, kind: type[E]) -> E | None:
        """The move's first event of this kind."""
        return next((event for event in self.events if isinstance(event, kind)), None)


class Result(Struct, frozen=True, array_like=True, gc=False):
    """How a round ended for the player: what it won, what was at stake, and what the player then had."""

    net: float
    pot: float
    chips: float


class Counted(NamedTuple):
    counts: Mapping[str, float] = {}
    result: Result | None = None


class Grade(NamedTuple):
    """`cost` is what the move gave away, in the game's own unit, and `expected` what best play makes of a
    bet that it placed. A move that was no decision has no verdict."""

    verdict: Verdict | None
    cost: float = 0.0
    expected: float = 0.0
    #: Whether the move was not the one asked for, although it cost nothing.
    strayed: bool = False
    #: Anything else that the game wants added up.
    counts: Mapping[str, float] = {}
    #: Where a game has several standards of play, the verdict by each. All are kept, so that a person who
    #: chooses another need not wait to be graded again.
    by: Mapping[str, "Grade"] = {}
    #: What the move was worth above the one asked for.
    gain: float = 0.0

    @property
    def right(self) -> bool:
        return not (self.cost or self.strayed)


@dataclass(frozen=True)
class Scoring(Generic[V]):
    count: Callable[[Moment[V]], Counted]
    grade: Callable[[V, Legal, Move], Grade | None]
    #: Whether no seat has cards of its own to hide, so that people who share a table can each be graded.
    public: bool = False


def opponent_key(player: Player) -> str:
    """Bots of one kind are one opponent. People are told apart by name."""
    return f"{player.kind}:{player.name if player.human else ''}"


def opponent_of(key: str) -> Player:
    kind, _, name = key.partition(":")
    return Player(kind, name)
