"""The JSON that goes over a room's websocket, in both directions. docs/protocol.md describes it."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from rules.game import Beat, MovedFor, Player, Reseated, Seat
from rules.moves import Choice, Legal, Move, is_housekeeping, kebab, of_play, parse_move
from rules.refusal import Refusal
from tui.live.company import AnyRequest, Company
from tui.live.handle import SeatHandle, TableInfo, Update
from tui.live.plugin import AnyPlugin

T = TypeVar("T")
#: Raised when a change would make an older `paizhuo join` misread the table.
PROTOCOL = 1
MOST_BYTES = 8192
Version = Annotated[int, Meta(ge=0, lt=2**53)]


class Message(Struct, frozen=True, tag_field="type", tag=kebab):
    pass


# From a guest


class Hello(Message, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    code: str
    name: str = ""
    remembered: Annotated[tuple[str, ...], Meta(max_length=16)] = ()
    #: The codes of everyone who plays from the guest's computer.
    shared: Annotated[tuple[str, ...], Meta(max_length=16)] = ()
    since: Version | None = None
    #: Whether to send the view after each event, which only an animation needs.
    frames: bool = False


class Play(Message, frozen=True, forbid_unknown_fields=True):
    move: str
    version: Version


# From the room


class Family(Struct, frozen=True):
    """A `Choice`: a verb, with the least and the most of each number, or with all its moves."""

    verb: str
    ranges: tuple[tuple[int, int], ...]
    among: tuple[str, ...]


class Table(Message, Generic[T], frozen=True):
    protocol: int
    game: str
    name: str
    rules: T
    players: tuple[Player, ...]
    practice: bool
    daily: str
    save: str | None
    seat: Seat | None
    version: int
    events: T
    frames: T
    view: T
    legal: tuple[str, ...]
    housekeeping: tuple[str, ...]
    #: By their place in `legal` and then `housekeeping`, the entries that stand for many moves.
    families: dict[int, Family]
    awaited: tuple[Seat, ...]
    company: Company | None


class Answer(Message, frozen=True):
    """One for each message from the guest, after any `Table` that it led to. A good hello needs none."""

    refused: str | None = None
    values: tuple[str | int, ...] = ()

    @classmethod
    def of(cls, refusal: Refusal | None) -> "Answer":
        values = (
            value if isinstance(value, int) else str(value) for value in (refusal.values if refusal else ())
        )
        return cls(refusal.code if refusal else None, tuple(values))

    @property
    def refusal(self) -> Refusal | None:
        return Refusal(self.refused, self.values) if self.refused else None


_ENCODER = msgspec.json.Encoder(decimal_format="number")


def encode(message: object) -> bytes:
    return _ENCODER.encode(message)


def reader(kinds: Any) -> Callable[[bytes | str], Any]:
    """Makes a function that reads one of these kinds of message from a guest, or says why it cannot."""
    decoder = msgspec.json.Decoder(kinds)

    def read(data: bytes | str) -> Any:
        try:
            return decoder.decode(data)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            return Refusal("bad-message", (str(error)[:200],))

    return read


read_hello: Callable[[bytes | str], Hello | Refusal] = reader(Hello)
read_request: Callable[[bytes | str], Play | AnyRequest | Refusal] = reader(Play | AnyRequest)
read_reply: Callable[[bytes | str], Table[Raw] | Answer] = msgspec.json.Decoder(Table[Raw] | Answer).decode


def table_of(handle: SeatHandle[Any], update: Update[Any], *, frames: bool) -> Table[Any]:
    play, housekeeping = of_play(update.legal), tuple(filter(is_housekeeping, update.legal))
    families = {
        at: Family(
            entry.kind.verb, tuple((span[0], span[-1]) for span in entry.ranges), tuple(map(str, entry.among))
        )
        for at, entry in enumerate(play + housekeeping)
        if isinstance(entry, Choice)
    }
    return Table(
        protocol=PROTOCOL,
        **update.info._asdict(),
        seat=handle.seat,
        version=update.version,
        events=[beat.event for beat in update.beats],
        frames=[beat.view for beat in update.beats if frames],
        view=update.view,
        legal=tuple(map(str, play)),
        housekeeping=tuple(map(str, housekeeping)),
        families=families,
        awaited=update.awaited,
        company=update.company,
    )


def update_of(table: Table[Raw], plugin: AnyPlugin) -> Update[Any]:
    """The same update again, from a message that had `frames`."""
    rules, events, frames, view = (
        msgspec.json.decode(raw, type=kind)
        for raw, kind in (
            (table.rules, type(next(iter(plugin.game.presets.values())))),
            (table.events, _list_of(reduce(operator.or_, plugin.game.events, MovedFor | Reseated))),
            (table.frames, _list_of(plugin.view)),
            (table.view, plugin.view),
        )
    )
    info = TableInfo(table.game, table.name, rules, table.players, table.practice, table.daily, table.save)
    beats = [Beat(*each) for each in zip(events, frames, strict=True)]
    return Update(info, table.version, beats, view, _legal_of(table, plugin), table.awaited, table.company)


def _legal_of(table: Table[Raw], plugin: AnyPlugin) -> Legal:
    def move(text: str) -> Move:
        if isinstance(found := parse_move(text, plugin.game.moves), Refusal):
            raise msgspec.ValidationError(text)
        return found

    def choice(family: Family) -> Choice:
        kind = {kind.verb: kind for kind in plugin.game.moves}[family.verb]
        return Choice(
            kind, tuple(range(low, high + 1) for low, high in family.ranges), tuple(map(move, family.among))
        )

    return tuple(
        choice(table.families[at]) if at in table.families else move(text)
        for at, text in enumerate(table.legal + table.housekeeping)
    )


def _list_of(kind: Any) -> Any:
    return list[kind]
