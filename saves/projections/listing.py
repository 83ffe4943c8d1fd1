"""Each save's line in a list, from its newest chapter alone, and cached until that changes."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rules.game import AnyGame, State
from rules.names import bad_name
from saves import cache, chapter, folder, paths, recency
from saves.chapter import Chapter, Games
from saves.problem import Cause, Problem, blaming

# Where a game stands, in a few values that its own words can be made from in any language.
Facts = dict[str, bool | int | str]

_LAST_NANOSECOND = 250 * 10**18
_is_our_id = re.compile(r"\d{8}-\d{6}-\d{6}-[0-9a-f]{4}").match


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """A save's line in a list."""

    id: str
    name: str
    game: str
    # Seconds since 1970 at the last move.
    played: float
    chapters: int
    stamp: tuple[cache.Stamp, cache.Stamp]
    practice: bool = False
    daily: str = ""
    facts: Facts = {}
    # See `Game.concluded`. Such a save is kept in its game's journal, and is no game to continue.
    concluded: bool = False
    damage: tuple[Cause, str, str] | None = None
    # Where its last move stands among all saves' moves. Unlike `played`, it does not go back with the clock.
    order: int = 0
    # A round of another save, tried again.
    retry: bool = False
    # For a deal of the day or a game played once: the first move's time, in ISO form with its own offset.
    begun: str = ""

    @property
    def path(self) -> Path:
        return paths.saves() / self.id

    @property
    def problem(self) -> Problem | None:
        return Problem(self.damage[0], self.path / self.damage[1], self.damage[2]) if self.damage else None


class Listing:
    def __init__(self, games: Games, facts: Callable[[AnyGame, State], Facts]) -> None:
        self.games, self._facts = games, facts

    def entries(self, most_reads: int | None = None) -> list[Entry]:
        """The saves, last played first. Only those that changed since the last listing are read.

        With `most_reads`, only so many are, the most recently touched; the others are left out. That lets a
        screen show its first page at once, however cold the cache.
        """
        root = str(paths.saves())
        known = {entry.id: entry for entry in cache.load("shelf", list[Entry]) or ()}
        fresh, stale = [], []
        for name in _folders(root):
            entry = known.get(name)
            if entry and not entry.damage and entry.stamp == _stamp(root, name, entry.chapters):
                fresh.append(entry)
            else:
                stale.append(name)
        stale.sort(key=lambda name: cache.stamp(f"{root}/{name}")[1], reverse=True)
        read = [entry for name in stale[:most_reads] if (entry := self._read(name, known.get(name)))]
        fresh += read
        if len(fresh) != len(known) or any(entry != known.get(entry.id) for entry in read):
            cache.store("shelf", fresh)
        if (order := max((entry.order for entry in fresh), default=0)) > recency.highest():
            recency.set_highest(order)
        return sorted(_one_try_each(_told_apart(fresh)), key=lambda entry: entry.order, reverse=True)

    def to_continue(self, most_reads: int | None = None) -> Entry | None:
        """The game that was played last and is not concluded. `most_reads` is as for `entries`."""
        return last_played([entry for entry in self.entries(most_reads) if not entry.concluded])

    def latest(self, count: int) -> list[Entry]:
        """The saves that were begun last, newest first, at a cost that hardly grows with their number."""
        names = filter(_is_our_id, sorted(_folders(str(paths.saves())), reverse=True))
        return [entry for name in islice(names, count) if (entry := self._read(name, None))]

    def entry(self, id: str) -> Entry | None:
        """One save as it is now, without listing the others."""
        return self._read(id, None)

    def _read(self, name: str, earlier: Entry | None) -> Entry | None:
        path, number = paths.saves() / name, 0
        try:
            number = folder.newest(path)
            if not number and not _is_our_id(name):
                return None
            stamp = _stamp(str(path.parent), name, number)
            game, last, state = folder.read_newest(path, self.games)
        except Problem as problem:
            return self._damaged(path, number, problem, earlier)
        header = last.header
        dated = header.daily or game.played_once
        first = (self._first_sound(path, number) if number > 1 and dated else None) or last
        return Entry(
            name,
            header.name,
            game.name,
            last.records[-1].at.timestamp(),
            number,
            stamp,
            header.practice,
            header.daily,
            self._facts(game, state),
            game.concluded(state),
            order=recency.order_in(last),
            retry=header.retry,
            begun=first.records[0].at.isoformat() if dated else "",
        )

    def _damaged(self, path: Path, number: int, problem: Problem, earlier: Entry | None) -> Entry:
        """As much as its other chapters, its whole lines and the last listing can tell of a save."""
        stamp = _stamp(str(path.parent), path.name, number)
        name, game = _name_and_game(path, number - (problem.cause == "out-of-place"))
        if earlier:
            name, game = name or earlier.name, game or earlier.game
        touched = min(stamp[1][1] or stamp[0][1], _LAST_NANOSECOND)
        entry = Entry(
            path.name,
            name or path.name.encode(errors="replace").decode(),
            game,
            touched / 1e9,
            number,
            stamp,
            damage=(problem.cause, problem.path.name if problem.path != path else "", problem.detail),
            order=touched // 1000,
        )
        if (first := self._first_sound(path, number)) is None:
            return entry
        header, begun = first.header, first.records[0].at.isoformat()
        return replace(
            entry,
            game=header.game,
            practice=header.practice,
            daily=header.daily,
            retry=header.retry,
            begun=begun,
        )

    def _first_sound(self, path: Path, newest: int) -> Chapter | None:
        """Only a few are tried, for a list must be quick whatever state a long save is in."""
        for number in (1, 2, 3, newest - 1, newest - 2):
            with suppress(Problem):
                return chapter.read(chapter.path_of(path, number), self.games)[1]
        return None


def last_played(entries: list[Entry]) -> Entry | None:
    """The first of a listing, except that a round tried again never takes the place of a real game."""
    return min(entries, key=lambda entry: entry.retry, default=None)


def _folders(root: str) -> list[str]:
    with blaming("unreadable", Path(root)), suppress(FileNotFoundError, NotADirectoryError):
        return [item.name for item in os.scandir(root) if _is_folder(item) and not item.name.startswith(".")]
    return []


def _is_folder(item: os.DirEntry[str]) -> bool:
    try:
        return item.is_dir()
    except OSError:  # A link that leads nowhere it can follow.
        return False


def _stamp(root: str, name: str, number: int) -> tuple[cache.Stamp, cache.Stamp]:
    """The folder changes when a chapter comes or goes; the chapter, when an editor writes it in place."""
    return cache.stamp(f"{root}/{name}"), cache.stamp(f"{root}/{name}/{number:06}.toml")


def _name_and_game(path: Path, newest: int) -> tuple[str, str]:
    """The name and game of a damaged save, from whichever lines of a header are still whole."""
    name, game = "", ""
    for number in (newest, newest - 1, 1):
        with suppress(Problem):
            found = chapter.peek(chapter.path_of(path, number))
            if not name and isinstance(title := found.get("name"), str) and not bad_name(title):
                name = title
            game = str(found.get("game", game))  # A name can change; for the game, trust the older chapter.
    return name, game


def _one_try_each(entries: list[Entry]) -> list[Entry]:
    """Two computers may each have played one deal of the day. Once the saves meet, the later is practice."""
    tries = [entry for entry in entries if entry.daily and not entry.practice]
    tries.sort(key=lambda entry: (datetime.fromisoformat(entry.begun), entry.id))
    first: dict[tuple[str, str], str] = {}
    later = {each.id for each in tries if first.setdefault((each.game, each.daily), each.begun) != each.begun}
    return [replace(entry, practice=True) if entry.id in later else entry for entry in entries]


def _told_apart(entries: list[Entry]) -> list[Entry]:
    """A copied folder brings its name along. The oldest keeps it, and the others get a number."""
    names = {entry.name for entry in entries}
    if len(names) == len(entries):
        return entries
    apart, copies = [], dict[str, int]()
    for entry in sorted(entries, key=lambda entry: (not _is_our_id(entry.id), entry.id)):
        name = entry.name
        copies[entry.name] = copies.get(entry.name, 0) + 1
        while copies[entry.name] > 1 and (name := f"{entry.name} ({copies[entry.name]})") in names:
            copies[entry.name] += 1
        apart.append(entry if name == entry.name else replace(entry, name=name))
    return apart
