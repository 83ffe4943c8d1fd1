"""Something worked out from each chapter of a save, and cached until that chapter changes."""

import time
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any, Generic, TypeVar

from rules.game import AnyGame
from saves import cache, chapter, folder
from saves.chapter import Chapter, Games, Link
from saves.problem import Problem

T = TypeVar("T")
# A long count is cached this often, so that even a killed one need not start over.
CHECKPOINT_SECONDS = 10


class ChapterCache(Generic[T]):
    def __init__(self, name: str, kind: type[T], path: Path, games: Games) -> None:
        self._name, self._path, self._read = f"{name}/{path.name}", path, folder.reader(path, games)
        stored: Any = dict[int, tuple[cache.Stamp, Link, kind]]  # type: ignore[valid-type]
        self._stamps = {number: cache.stamp(f"{path}/{number:06}.toml") for number in folder.numbers(path)}
        # By chapter number: what is up to date, and why the others could not be had.
        self._known: dict[int, tuple[cache.Stamp, Link, T]] = {
            number: known
            for number, known in (cache.load(self._name, stored) or {}).items()
            if self._stamps.get(number) == known[0]
        }
        self._unreadable: dict[int, Problem] = {}

    @property
    def pending(self) -> list[int]:
        """Newest first, since that is what a player most wants to know about."""
        return [n for n in reversed(self._stamps) if n not in self._known and n not in self._unreadable]

    def in_order(self) -> list[T]:
        return [self._known[number][2] for number in sorted(self._known)]

    def problems(self) -> list[Problem]:
        """The chapters that could not be read, and the breaks between those that could."""
        found, last = dict(self._unreadable), max(self._stamps)
        for number, (_, link, _) in self._known.items():
            if number - 1 in self._known and not link.comes_after(self._known[number - 1][1]):
                found[number] = folder.unlinked(self._path, number)
            if number == last and link.continued and folder.newest(self._path) == last:
                found[last + 1] = Problem("missing", chapter.path_of(self._path, last + 1))
        return [found[number] for number in sorted(found)]

    def update(self, project: Callable[[AnyGame, Chapter], T]) -> Generator[int, None, None]:
        """Reads the pending chapters, yielding after each. Closing it early keeps what was done."""
        changed, at = False, time.monotonic()
        try:
            for number in self.pending:
                try:
                    game, part, _ = self._read(number)
                    if not changed:
                        self._drop_strangers(part.origin)
                    self._known[number], changed = (
                        (self._stamps[number], part.link, project(game, part)),
                        True,
                    )
                except Problem as problem:
                    self._unreadable[number] = problem
                if changed and time.monotonic() > at + CHECKPOINT_SECONDS:
                    cache.store(self._name, self._known)
                    at = time.monotonic()
                yield number
        finally:
            if changed:
                cache.store(self._name, self._known)

    def _drop_strangers(self, origin: int) -> None:
        """New chapters may show that the folder now holds another game than the one that was cached."""
        for number in [number for number, (_, link, _) in self._known.items() if link.origin != origin]:
            del self._known[number]
            self._unreadable[number] = Problem("out-of-place", chapter.path_of(self._path, number))
