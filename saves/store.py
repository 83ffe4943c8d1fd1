"""All the saves: listing, finding, renaming, deleting and bringing back."""

import os
import re
import shutil
import time
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rules.game import AnyGame, State
from saves import cache, chapter, disk, folder, paths
from saves.chapter import Games
from saves.names import bad_name, tidy
from saves.problem import Cause, Problem, blaming
from saves.saved_game import SavedGame

TRASH_DAYS = 30

# Where a game stands, in a few values that its own words can be made from in any language.
Facts = dict[str, bool | int | str]

_is_our_id = re.compile(r"\d{8}-\d{6}-\d{6}-[0-9a-f]{4}").match


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """A save's line in a list."""

    id: str
    name: str
    game: str
    # Seconds since 1970 at the last move.
    played: float
    chapters: int
    stamp: tuple[int, int, int, int]
    practice: bool = False
    daily: str = ""
    facts: Facts = {}
    # See `Game.concluded`. Such a save is kept in its game's journal, and is no game to continue.
    concluded: bool = False
    damage: tuple[Cause, str, str] | None = None

    @property
    def path(self) -> Path:
        return paths.saves() / self.id

    @property
    def problem(self) -> Problem | None:
        return Problem(self.damage[0], self.path / self.damage[1], self.damage[2]) if self.damage else None


class SaveStore:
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
        return sorted(_told_apart(fresh), key=lambda entry: entry.played, reverse=True)

    def find(self, name: str) -> Entry | None:
        """The save with this name or id; failing that, the only one whose name differs just in case."""
        name, entries = tidy(name), self.entries()
        exact = [entry for entry in entries if name in (entry.name, entry.id)]
        alike = [entry for entry in entries if name.casefold() == entry.name.casefold()]
        return exact[0] if exact else alike[0] if len(alike) == 1 else None

    def latest(self, count: int) -> list[Entry]:
        """The saves that were begun last, newest first, at a cost that hardly grows with the shelf."""
        names = filter(_is_our_id, sorted(_folders(str(paths.saves())), reverse=True))
        return [entry for name in islice(names, count) if (entry := self._read(name, None))]

    def entry(self, id: str) -> Entry | None:
        """One save as it is now, without listing the others."""
        return self._read(id, None)

    def dealt(self, game: str, day: str) -> bool:
        """Whether that deal of the day has been played, even in a save that was deleted since."""
        headers = [{"game": entry.game, "daily": entry.daily} for entry in self._known()]
        for path in (paths.data() / "trash").glob("*/000001.toml"):
            with suppress(Problem):
                headers.append(chapter.peek(path))
        return any((header.get("game"), header.get("daily")) == (game, day) for header in headers)

    def taken(self, name: str) -> bool:
        return any(entry.name == name for entry in self._known())

    def _known(self) -> list[Entry]:
        """A shelf that cannot be read keeps no one from a table. The first move will say what is wrong."""
        with suppress(Problem):
            return self.entries()
        return []

    def open(self, entry: Entry) -> SavedGame:
        return SavedGame.open(entry.path, self.games)

    def rename(self, entry: Entry, name: str) -> None:
        with closing(self.open(entry)) as saved:
            saved.rename(name)

    def delete(self, entry: Entry) -> None:
        """Moves a save to the trash, and empties that of what has lain there for `TRASH_DAYS`."""
        trash = paths.data() / "trash"
        disk.make_folder(trash)
        with folder.lock(entry.path), blaming("unwritable", entry.path):
            for old in trash.iterdir():
                if old.name == entry.id or old.lstat().st_mtime < time.time() - TRASH_DAYS * 86400:
                    shutil.rmtree(old, ignore_errors=True)
            os.utime(entry.path)
            disk.rename(entry.path, trash / entry.id)

    def restore(self, entry: Entry) -> None:
        with blaming("unwritable", entry.path):
            disk.rename(paths.data() / "trash" / entry.id, entry.path)

    def _read(self, name: str, earlier: Entry | None) -> Entry | None:
        path, number = paths.saves() / name, 0
        try:
            number = folder.newest(path)
            if not number and not _is_our_id(name):
                return None
            stamp = _stamp(str(path.parent), name, number)
            game, last, state = folder.read_newest(path, self.games)
        except Problem as problem:
            stamp = _stamp(str(path.parent), name, number)
            title, game_name = _salvage(path, number - (problem.cause == "out-of-place")) or (
                (earlier.name, earlier.game) if earlier else (name.encode(errors="replace").decode(), "")
            )
            damage = (problem.cause, problem.path.name if problem.path != path else "", problem.detail)
            return Entry(name, title, game_name, (stamp[3] or stamp[1]) / 1e9, number, stamp, damage=damage)
        header, played, facts = last.header, last.records[-1].at.timestamp(), self._facts(game, state)
        return Entry(
            name,
            header.name,
            game.name,
            played,
            number,
            stamp,
            header.practice,
            header.daily,
            facts,
            game.concluded(state),
        )


def _folders(root: str) -> list[str]:
    with blaming("unreadable", Path(root)), suppress(FileNotFoundError, NotADirectoryError):
        return [item.name for item in os.scandir(root) if _is_folder(item) and not item.name.startswith(".")]
    return []


def _is_folder(item: os.DirEntry[str]) -> bool:
    try:
        return item.is_dir()
    except OSError:  # A link that leads nowhere it can follow.
        return False


def _stamp(root: str, name: str, number: int) -> tuple[int, int, int, int]:
    """The folder changes when a chapter comes or goes; the chapter, when an editor writes it in place."""
    return cache.stamp(f"{root}/{name}") + cache.stamp(f"{root}/{name}/{number:06}.toml")


def _salvage(path: Path, newest: int) -> tuple[str, str] | None:
    """The name and game of a damaged save, from whichever lines of a header are still whole."""
    name, game = "", ""
    for number in (newest, newest - 1, 1):
        with suppress(Problem):
            found = chapter.peek(chapter.path_of(path, number))
            if not name and isinstance(title := found.get("name"), str) and not bad_name(title):
                name = title
            game = str(found.get("game", game))  # A name can change; for the game, trust the older chapter.
    return (name, game) if name else None


def _told_apart(entries: list[Entry]) -> list[Entry]:
    """A copied folder brings its name along. The oldest sound one keeps it, and the others get a number."""
    names = {entry.name for entry in entries}
    if len(names) == len(entries):
        return entries
    apart, copies = [], dict[str, int]()
    for entry in sorted(entries, key=lambda entry: (bool(entry.damage), not _is_our_id(entry.id), entry.id)):
        name = entry.name
        copies[entry.name] = copies.get(entry.name, 0) + 1
        while copies[entry.name] > 1 and (name := f"{entry.name} ({copies[entry.name]})") in names:
            copies[entry.name] += 1
        apart.append(entry if name == entry.name else replace(entry, name=name))
    return apart
