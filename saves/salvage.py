"""The sound moves in a damaged chapter.

Its checksum is no help, so a move is kept only if the rules, played from the opening, make just its events.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import reduce
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from rules.game import AnyGame, Event, State
from rules.names import bad_name
from saves import chapter, disk
from saves.chapter import Chapter, Draft, Games, Header, Record
from saves.folder import Read
from saves.problem import Problem
from saves.soundness import NONSENSE, is_by_the_rules
from saves.upgrade import FORMAT, upgraded_event

#: With these the file may be quite sound.
NOT_DAMAGE = ("unreadable", "newer-format")

_TABLE = re.compile(r"^(?=[ \t]*+(?:\[opening\]|\[\[move\]\]|\[end\]))", re.MULTILINE)
_ERROR_LINE = re.compile(r"at line (\d+), column \d+\)$")


class Remains(NamedTuple):
    """What can still be parsed, as plain data."""

    path: Path
    header: dict[str, Any]
    opening: Any
    #: Up to the first that cannot be.
    moves: list[Any]
    #: How many moves the file shows that it had, and whether its end is there to vouch for that.
    held: int
    counted: bool


def remains(path: Path) -> Remains:
    text = disk.read_damaged(path) if path.is_file() else ""
    try:
        data = disk.parse(text, path)
        moves = data["move"] if isinstance(data.get("move"), list) else []
        begun = len(moves)
    except Problem:
        data, moves, begun = _table_by_table(text, path)
    stated = data["end"].get("moves") if isinstance(data.get("end"), dict) else None
    counted = type(stated) is int and stated >= begun
    header = {key: value for key, value in chapter.header_lines(text, path).items() if _fits(key, value)}
    return Remains(path, header, data.get("opening"), moves, stated or 0 if counted else begun, counted)


def _table_by_table(text: str, path: Path) -> tuple[dict[str, Any], list[Any], int]:
    data: dict[str, Any] = {}
    moves: list[Any] = []
    begun, unbroken = 0, True
    # A power cut can leave zeros where the rest of a file should be.
    for table in _TABLE.split(re.sub("\0+", "\n", text))[1:]:
        is_move = table.lstrip().startswith("[[move]]")
        begun += is_move
        if unbroken or not is_move:
            found, rest = _before_error(table, path)
            more = found.pop("move", [])
            moves += more if unbroken and isinstance(more, list) else []
            data = found | data
            unbroken = unbroken and not (is_move and "=" in rest)  # What is left out may have been a move.
    return data, moves, begun


def _before_error(table: str, path: Path) -> tuple[dict[str, Any], str]:
    """The lines before the first that does not parse, and the text from there on."""
    lines = table.rstrip().split("\n")
    try:
        return disk.parse(table, path), ""
    except Problem as problem:
        found = _ERROR_LINE.search(problem.detail)
        length = int(found[1]) - 1 if found else len(lines) - 1
    with suppress(Problem):
        return disk.parse("\n".join(lines[:length]) + "\n", path), "".join(lines[length:])
    return {}, table


def _fits(key: str, value: object) -> bool:
    blank = {"format": 1, "game": "", "name": "", "chapter": 1, "first_round": 1, "first_move": 1}
    try:
        msgspec.convert(blank | {key: value}, Header)
    except msgspec.ValidationError:
        return False
    return key != "name" or not bad_name(str(value))


def sound_part(
    left: Remains, games: Games, number: int | None = None, before: Read | None = None, name: str = "?"
) -> Chapter | None:
    """A chapter of all the moves up to the first that is not sound, if there are any.

    `before` is the chapter before, from which a lost header or opening is made again.
    """
    game = before[0] if before else games(left.header.get("game", ""))
    if game is None:
        return None
    number = number or left.header.get("chapter", 1)
    known: dict[str, Any] = {"name": name, "first_round": 1, "first_move": 1, **left.header}
    known.update(format=FORMAT, game=game.name, chapter=number)
    header = Header(**known)
    stated = left.header.get("format", 0)
    formats = [stated] if stated in range(1, FORMAT + 1) else range(FORMAT, 0, -1)
    openings = [each for format in formats if (each := _opening(game, left.opening, format))]
    if before:
        _, earlier, state = before
        rebuilt = game.snapshot(state)
        if earlier.checksum not in ("", header.follows) and header.follows and rebuilt not in openings:
            return None  # It was written after some other chapter.
        header = replace(
            earlier.header,
            name=left.header.get("name", earlier.header.name),
            chapter=number,
            first_move=earlier.link.next_move,
            follows=earlier.checksum,
            order=header.order,
        )
        # A file that has its end was not just cut, so its own opening may be what is wrong with it.
        if rebuilt:
            openings.insert(0 if left.counted else len(openings), rebuilt)
    tries = (_chapter(game, header, left, *choice) for choice in product(openings, formats))
    return max(filter(None, tries), key=lambda part: len(part.records), default=None)


def _opening(game: AnyGame, stored: Any, format: int) -> Event | None:
    with suppress(msgspec.ValidationError, *NONSENSE):
        return msgspec.convert(upgraded_event(stored, game, format), game.opening)
    return None


def _chapter(game: AnyGame, header: Header, left: Remains, opening: Event, format: int) -> Chapter | None:
    with suppress(Problem, *NONSENSE):
        start = game.restore(opening)
        records = tuple(_sound_moves(game, start, left.moves, format))
        first = game.replay(opening, records[0].events).number if header.chapter > 1 else start.number + 1
        draft = Draft.of(Chapter(replace(header, first_round=first), opening, records))
        # Whatever is kept must pass all that any chapter is checked for.
        return chapter.from_text(draft.text(), left.path, lambda _name: game)[1]
    return None


def _sound_moves(game: AnyGame, state: State, moves: list[Any], format: int) -> Iterator[Record[Event]]:
    with suppress(msgspec.ValidationError, *NONSENSE):
        for move in moves:
            plain = move | {"events": [upgraded_event(event, game, format) for event in move["events"]]}
            record = msgspec.convert(plain, chapter.record_type(game.events), builtin_types=(datetime,))
            if record.at.year not in chapter.YEARS or not is_by_the_rules(game, state, record):
                return
            state = reduce(game.evolve, record.events, state)
            yield record
