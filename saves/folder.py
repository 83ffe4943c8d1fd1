"""A save's folder: its chapters, and whether each follows from the one before."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from rules.game import AnyGame, State
from saves import chapter, disk
from saves.chapter import Chapter, Games
from saves.problem import Problem, blaming

Read = tuple[AnyGame, Chapter, State]


def _names(folder: Path) -> Iterator[str]:
    """The chapters' names, the last first. For a sync tool's copies of them, see `conflicts`."""
    with blaming("unreadable", folder):
        names = sorted(os.listdir(folder), reverse=True)  # noqa: PTH208 (a Path each costs ten times more)
    return filter(chapter.is_chapter_name, names)


def newest(folder: Path) -> int:
    """The number of the last chapter, or 0."""
    return int(next(_names(folder), "0")[:6])


def numbers(folder: Path) -> list[int]:
    """The chapters there are, in order, with the first of each run that is missing."""
    there = {int(name[:6]) for name in _names(folder)}
    last = max(there, default=1)
    return sorted({1, *there, *(number + 1 for number in there if number < last)})


def read_newest(folder: Path, games: Games) -> Read:
    """All that resuming needs, at any length of history."""
    number = newest(folder)
    if not number:
        raise Problem("missing", chapter.path_of(folder, 1))
    game, last, state = read_linked(folder, number, games)
    if last.continued:
        if newest(folder) > number:  # The writer began a chapter while we read.
            return read_newest(folder, games)
        raise Problem("missing", chapter.path_of(folder, number + 1))
    return game, last, state


def read_linked(folder: Path, number: int, games: Games) -> Read:
    """A chapter, unless those before it agree with each other and not with it."""
    path = chapter.path_of(folder, number)
    found = chapter.read(path, games)
    if is_unlinked(folder, number, found[1].header.follows, games):
        earlier = chapter.read(chapter.path_of(folder, number - 1), games)[1]
        if not is_unlinked(folder, number - 1, earlier.header.follows, games):
            raise (
                unlinked(folder, number)
                if earlier.origin == found[1].origin
                else Problem("out-of-place", path)
            )
    return found


def is_unlinked(folder: Path, number: int, follows: str, games: Games) -> bool:
    """Whether the chapter before this number is sound, and yet not the one with the checksum `follows`."""
    path = chapter.path_of(folder, number - 1)
    with suppress(Problem):
        if follows and follows not in disk.read_text(path):  # Searching is far quicker than parsing.
            return chapter.read(path, games)[1].checksum not in ("", follows)
    return False


def unlinked(folder: Path, number: int) -> Problem:
    """Both chapters are sound, and nothing says which is the stranger, so it names both."""
    return Problem("unlinked", chapter.path_of(folder, number), chapter.path_of(folder, number - 1).name)


def reader(folder: Path, games: Games) -> Callable[[int], Read]:
    """Reads a save's chapters by number. One of another game than its last sound chapter is out of place."""

    @cache
    def own() -> int | None:
        for number in reversed(numbers(folder)):
            with suppress(Problem):
                return read_linked(folder, number, games)[1].origin
        return None

    def read(number: int) -> Read:
        path = chapter.path_of(folder, number)
        game, part, state = chapter.read(path, games)
        # A save's only chapter need not be read a second time, to be compared with itself.
        if (number > 1 or newest(folder) > 1) and part.origin != own():
            raise Problem("out-of-place", path)
        return game, part, state

    return read


def read_all(folder: Path, games: Games) -> Iterator[Chapter | Problem]:
    """Every chapter in order or, in its place, what is wrong with it. A run of missing ones counts once.

    A break in the chain comes between the two chapters that do not fit.
    """
    read, previous, waiting = reader(folder, games), None, deque(numbers(folder))
    while waiting:
        number = waiting.popleft()
        try:
            current = read(number)[1]
        except Problem as problem:
            yield problem
            previous = None
            continue
        if previous and not current.link.comes_after(previous.link):
            yield unlinked(folder, number)
        yield current
        previous = current
        if current.continued and not waiting:
            waiting.append(number + 1)
