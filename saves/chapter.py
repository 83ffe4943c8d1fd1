"""One file of a save: a header, an opening event, the moves since, and an end that counts them."""

import operator
import os
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache, reduce
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

import msgspec
import tomli_w
from msgspec import Meta, Struct, structs

from rules.game import AnyGame, Event, Seat, State
from rules.names import bad_name
from saves import disk
from saves.cache import stamp as stamp_of
from saves.problem import Problem
from saves.soundness import NONSENSE, play_through
from saves.upgrade import FORMAT, upgraded

FULL_EVENTS = 200
FULL_BYTES = 32 * 1024
# Beyond any lifetime of play, and far enough below 64 bits that playing on cannot reach them.
MOST_COUNT = 10**15
# Dates outside these cannot be shown in every time zone.
YEARS = range(1900, 9000)

# How a game is found from the name in a header; None if there is no such game.
Games = Callable[[str], AnyGame | None]
Count = Annotated[int, Meta(ge=0, le=MOST_COUNT)]
E = TypeVar("E", bound=Event)
O = TypeVar("O", bound=Event)  # noqa: E741


class Header(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    format: int
    game: str
    name: str
    chapter: Count
    # The round and the move that this chapter starts with, counted through the whole save.
    first_round: Count
    first_move: Count
    # A practice table counts in no lifetime statistics.
    practice: bool = False
    # The date, if this is a deal of the day.
    daily: Annotated[str, Meta(pattern=r"\A([0-9]{4}-[0-9]{2}-[0-9]{2})?\Z")] = ""
    # The checksum of the chapter before, by which one from another game is known.
    follows: str = ""
    # A round of another save, tried again.
    retry: bool = False
    # Where the last move stands among those of all saves, if its time would not say. See `recency`.
    order: Annotated[int, Meta(ge=0, le=10**18)] = 0


class Record(Struct, Generic[E], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A move as it would be typed, who made it and when, and what came of it."""

    seat: Seat
    move: str
    at: Annotated[datetime, Meta(tz=True)]
    events: tuple[E, ...]
    # Whether a room made it, because its player was away or out of time.
    absent: bool = False

    @property
    def moved_for(self) -> Seat | None:
        return self.seat if self.absent else None


class End(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # Written before the count, so that a cut cannot take them and leave a chapter that looks whole.
    continued: bool = False
    checksum: str = ""
    moves: Count = 0


class _File(Header, Generic[O, E], frozen=True, kw_only=True):
    opening: O
    move: tuple[Record[E], ...]
    end: End


class Link(Struct, frozen=True, array_like=True, gc=False):
    """What ties a chapter to its neighbours."""

    origin: int
    follows: str
    checksum: str
    first_move: int
    next_move: int
    continued: bool

    def comes_after(self, earlier: "Link") -> bool:
        """A chapter that was edited on purpose has no checksum, so then only the count of moves can tell."""
        same = not (earlier.checksum and self.follows) or earlier.checksum == self.follows
        return same and self.first_move == earlier.next_move


class Chapter(Struct, frozen=True):
    header: Header
    opening: Event
    records: tuple[Record[Event], ...] = ()
    continued: bool = False
    # Of the values as they were read, before any upgrade. A chapter that was edited on purpose has none.
    checksum: str = ""
    # The same for all the chapters of one game and its copies, once they have been read.
    origin: int = 0

    @property
    def link(self) -> Link:
        first, follows = self.header.first_move, self.header.follows
        return Link(self.origin, follows, self.checksum, first, first + len(self.records), self.continued)

    def move_ids(self) -> list[int]:
        """A number for each move, which it shares only with its copies, in whatever format they are.

        It sums up who typed what and when, as far as that move. So once two copies part, all their ids do.
        """
        ids = [self.origin]
        for record in self.records:
            ids.append(zlib.crc32(f"{record.at.timestamp()} {record.seat} {record.move}".encode(), ids[-1]))
        return ids[1:]

    def states(self, game: AnyGame) -> Iterator[tuple[Record[Event], State]]:
        """Each move with the state after it."""
        state = game.restore(self.opening)
        for record in self.records:
            state = reduce(game.evolve, record.events, state)
            yield record, state


class Draft(Struct, frozen=True):
    """A chapter being written. It keeps its text, so that a move costs only its own few lines."""

    chapter: Chapter
    body: str
    crc: int
    # Where the moves start in `body`. An opening may be long, as with a tarot note, and must not fill it.
    moves_from: int

    @classmethod
    def of(cls, chapter: Chapter) -> "Draft":
        opening = _plain(chapter.opening)
        empty = structs.replace(chapter, records=())
        body = tomli_w.dumps({"opening": opening})
        draft = cls(empty, body, _checksum(FORMAT, opening), len(body))
        return reduce(cls.plus, chapter.records, draft)

    def plus(self, record: Record[Event]) -> "Draft":
        move = _plain(record)
        chapter = structs.replace(self.chapter, records=(*self.chapter.records, record))
        body = f"{self.body}\n{tomli_w.dumps({'move': [move]})}"
        return Draft(chapter, body, _sum(move, self.crc), self.moves_from)

    def changed(self, **fields: Any) -> "Draft":
        return structs.replace(self, chapter=structs.replace(self.chapter, **fields))

    def with_header(self, **fields: Any) -> "Draft":
        return self.changed(header=structs.replace(self.chapter.header, **fields))

    @property
    def checksum(self) -> str:
        return f"{self.crc:08x}"

    @property
    def fullness(self) -> float:
        """From 1 on, the chapter is full."""
        events = sum(len(record.events) for record in self.chapter.records)
        return max(events / FULL_EVENTS, len(self.body[self.moves_from :].encode()) / FULL_BYTES)

    def text(self) -> str:
        end = End(self.chapter.continued, self.checksum, len(self.chapter.records))
        return _text(_plain(self.chapter.header), self.body, _plain(end))

    def write(self, folder: Path, guard: Callable[[], None] = lambda: None) -> None:
        header = self.chapter.header
        if max(header.first_round, header.first_move) > MOST_COUNT:
            raise Problem("past-limits", path_of(folder, header.chapter))
        disk.write(path_of(folder, header.chapter), self.text(), guard)


def amend(path: Path, checksum: str, *, continued: bool, name: str = "") -> None:
    """Says whether a chapter has a successor, unless it is no longer the one with this checksum.

    Its values stay as they are stored, in whatever format, because a successor holds their checksum.
    """
    stamp, header = stamp_of(path), disk.parse(disk.read_text(path), path)
    opening, moves, end = (header.pop(key, None) for key in ("opening", "move", "end"))

    def guard() -> None:
        if stamp_of(path) != stamp:
            raise Problem("changed", path)

    if isinstance(end, dict) and isinstance(moves, list) and opening and end.get("checksum", "") == checksum:
        end.pop("continued", None)
        body = "\n".join(map(tomli_w.dumps, ({"opening": opening}, *({"move": [move]} for move in moves))))
        header |= {"name": name} if name else {}
        disk.write(path, _text(header, body, {"continued": True} | end if continued else end), guard)


def _text(header: dict[str, Any], body: str, end: dict[str, Any]) -> str:
    return "\n".join((tomli_w.dumps(header), body, tomli_w.dumps({"end": end})))


def path_of(folder: Path, number: int) -> Path:
    return folder / f"{number:06}.toml"


is_chapter_name = re.compile(r"(?!0{6})[0-9]{6}\.toml").fullmatch
_HEADER_LINE = re.compile(rf"""^[ \t]*+["']?(?:{"|".join(Header.__struct_fields__)})\b.*""", re.MULTILINE)
_FIRST_TABLE = re.compile(r"^[ \t]*+\[", re.MULTILINE)


def peek(path: Path) -> dict[str, Any]:
    """Whichever lines of a header are whole. Quick, and it works on a chapter that is damaged further on."""
    return header_lines(disk.read_damaged(path), path) if os.path.isfile(path) else {}  # noqa: PTH113


def header_lines(text: str, path: Path) -> dict[str, Any]:
    head = _FIRST_TABLE.split(text, maxsplit=1)[0]
    lines = [line.strip() for line in _HEADER_LINE.findall(head)[:20]]
    with suppress(Problem):
        return disk.parse("\n".join(lines), path)
    found: dict[str, Any] = {}
    for line in lines:
        with suppress(Problem):
            found |= disk.parse(line, path)
    return found


def read(path: Path, games: Games) -> tuple[AnyGame, Chapter, State]:
    """A chapter, its game, and the state that it ends in. Raises a Problem unless all of it is sound."""
    found = load(path, games)
    if path_of(path.parent, found[1].header.chapter) != path:
        raise Problem("out-of-place", path)
    return found


def load(path: Path, games: Games) -> tuple[AnyGame, Chapter, State]:
    """The same, whatever the file is called."""
    if not os.path.lexists(path):
        raise Problem("missing", path)
    try:
        return from_text(disk.read_text(path), path, games)
    except Problem as problem:
        if problem.cause in ("not-toml", "too-large", "past-limits"):  # Not for us to judge, if it is newer.
            _refuse_newer(peek(path), path)
        raise


def _refuse_newer(header: dict[str, Any], path: Path) -> None:
    if type(header.get("format")) is int and header["format"] > FORMAT:
        raise Problem("newer-format", path, str(header["format"]))


def from_text(text: str, path: Path, games: Games) -> tuple[AnyGame, Chapter, State]:
    data = disk.parse(text, path)
    _refuse_newer(data, path)
    if not isinstance(data.get("end"), dict) or "moves" not in data["end"]:
        raise Problem("cut-short", path)
    if (game := games(str(data.get("game")))) is None:
        raise Problem("unknown-game", path, str(data.get("game")))
    if type(data.get("format")) is not int or data["format"] < 1:
        raise Problem("bad-value", path, "format")
    try:
        kind = _file_type(game.opening, game.events)
        file = msgspec.convert(upgraded(data, game), kind, builtin_types=(datetime,))
    except (msgspec.ValidationError, *NONSENSE) as error:
        # An upgrade meets the data before anything has checked it.
        raise Problem("bad-value", path, str(error)) from error
    if file.end.moves != len(file.move) or not file.move:
        raise Problem("cut-short", path)
    header = Header(*structs.astuple(file)[: len(Header.__struct_fields__)])
    if bad_name(header.name):
        raise Problem("bad-value", path, "name")
    if any(record.at.year not in YEARS for record in file.move):
        raise Problem("bad-value", path, "at")
    chapter = Chapter(header, file.opening, file.move, file.end.continued, file.end.checksum)
    untouched = chapter.checksum == f"{_checksum(data['format'], data['opening'], *data['move']):08x}"
    state = play_through(game, chapter, path, trusted=untouched)
    # Last, because the checks above can name a cause. This one finds a change that is possible but not true.
    if chapter.checksum and not untouched:
        raise Problem("altered", path)
    return game, structs.replace(chapter, origin=zlib.crc32(f"{game.name} {state.seed}".encode())), state


@cache
def _file_type(opening: type[Event], events: tuple[type[Event], ...]) -> type[_File[Event, Event]]:
    generic: Any = _File
    return generic[opening, reduce(operator.or_, events)]  # type: ignore[no-any-return]


@cache
def record_type(events: tuple[type[Event], ...]) -> type[Record[Event]]:
    generic: Any = Record
    return generic[reduce(operator.or_, events)]  # type: ignore[no-any-return]


def _plain(value: Struct) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.to_builtins(value, builtin_types=(datetime,))
    return plain


def _checksum(format: int, *tables: dict[str, Any]) -> int:
    """It starts from the format, which decides what the values mean."""
    return reduce(lambda so_far, table: _sum(table, so_far), tables, format - 1)


def _sum(table: dict[str, Any], so_far: int) -> int:
    """A checksum of values, not of bytes: comments, line ends and the order of keys do not change it."""
    values = {key: value for key, value in table.items() if key != "at"}
    return zlib.crc32(msgspec.json.encode(values, order="sorted"), so_far)
