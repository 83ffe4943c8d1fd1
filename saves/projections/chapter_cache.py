"""Something worked out from each chapter of a save, and cached until that chapter changes."""

import time
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any, Generic, TypeVar

from rules.game import AnyGame
from saves import cache, folder
from saves.chapter import Chapter, Games
from saves.problem import Problem

T = TypeVar("T")
# A long count is cached this often, so that even a killed one need not start over.
CHECKPOINT_SECONDS = 10


class ChapterCache(Generic[T]):
    def __init__(self, name: str, kind: type[T], path: Path, games: Games) -> None:
        self._name, self._read = f"{name}/{path.name}", folder.reader(path, games)
        stored: Any = dict[int, tuple[tuple[int, int], kind]]  # type: ignore[valid-type]
        known = cache.load(self._name, stored) or {}
        stamps = {number: cache.stamp(f"{path}/{number:06}.toml") for number in folder.numbers(path)}
        self._stamps = stamps
        #: By chapter number: the values that are up to date, and why others could not be had.
        self.values: dict[int, T] = {
            n: value for n, (stamp, value) in known.items() if stamps.get(n) == stamp
        }
        self.problems: dict[int, Problem] = {}

    @property
    def pending(self) -> list[int]:
        """Newest first, since that is what a player most wants to know about."""
        return [n for n in reversed(self._stamps) if n not in self.values and n not in self.problems]

    def in_order(self) -> list[T]:
        return [self.values[number] for number in sorted(self.values)]

    def update(self, project: Callable[[AnyGame, Chapter], T]) -> Generator[int, None, None]:
        """Reads the pending chapters, yielding after each. Closing it early keeps what was done."""
        stored, at = len(self.values), time.monotonic()
        try:
            for number in self.pending:
                try:
                    self.values[number] = project(*self._read(number)[:2])
                except Problem as problem:
                    self.problems[number] = problem
                if time.monotonic() > at + CHECKPOINT_SECONDS:
                    self._store()
                    stored, at = len(self.values), time.monotonic()
                yield number
        finally:
            if len(self.values) != stored:
                self._store()

    def _store(self) -> None:
        cache.store(
            self._name, {number: (self._stamps[number], value) for number, value in self.values.items()}
        )
