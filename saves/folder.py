"""A save's folder: its chapters, and the lock that gives it one writer."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from rules.game import AnyGame, State
from saves import chapter, disk, paths
from saves.chapter import Chapter, Games
from saves.problem import Problem, blaming

Read = tuple[AnyGame, Chapter, State]


def _names(folder: Path) -> Iterator[str]:
    """The chapters' names, the last first. Other files, such as a sync tool's copies, are not ours."""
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
    game, last, state = _read_linked(folder, number, games)
    if last.continued:
        if newest(folder) > number:  # The writer began a chapter while we read.
            return read_newest(folder, games)
        raise Problem("missing", chapter.path_of(folder, number + 1))
    return game, last, state


def _read_linked(folder: Path, number: int, games: Games) -> Read:
    """A chapter, unless those before it agree with each other and not with it."""
    path = chapter.path_of(folder, number)
    found = chapter.read(path, games)
    if _is_unlinked(folder, found[1], games):
        earlier = chapter.read(chapter.path_of(folder, number - 1), games)[1]
        if not _is_unlinked(folder, earlier, games):
            raise Problem("out-of-place", path)
    return found


def _is_unlinked(folder: Path, later: Chapter, games: Games) -> bool:
    """Whether the chapter before is sound, and yet not the one that this was written after."""
    path, wanted = chapter.path_of(folder, later.header.chapter - 1), later.header.follows
    with suppress(Problem):
        if wanted and wanted not in disk.read_text(path):  # Searching is far quicker than parsing.
            return chapter.read(path, games)[1].checksum not in ("", wanted)
    return False


def reader(folder: Path, games: Games) -> Callable[[int], Read]:
    """Reads a save's chapters by number. One of another game than its last sound chapter is out of place."""

    @cache
    def own() -> tuple[str, str] | None:
        for number in reversed(numbers(folder)):
            with suppress(Problem):
                game, _, state = _read_linked(folder, number, games)
                return game.name, state.seed
        return None

    def read(number: int) -> Read:
        path = chapter.path_of(folder, number)
        game, part, state = chapter.read(path, games)
        # A save's only chapter need not be read a second time, to be compared with itself.
        if (number > 1 or newest(folder) > 1) and (game.name, state.seed) != own():
            raise Problem("out-of-place", path)
        return game, part, state

    return read


def read_all(folder: Path, games: Games) -> Iterator[Chapter | Problem]:
    """Every chapter in order or, in its place, what is wrong with it. A run of missing ones counts once."""
    read, previous, waiting = reader(folder, games), None, deque(numbers(folder))
    while waiting:
        number = waiting.popleft()
        try:
            current = read(number)[1]
            if previous and not _follows(previous, current):
                raise Problem("out-of-place", chapter.path_of(folder, number))
        except Problem as problem:
            yield problem
            previous = None
        else:
            yield current
            previous = current
            if current.continued and not waiting:
                waiting.append(number + 1)


def _follows(earlier: Chapter, later: Chapter) -> bool:
    linked = not (earlier.checksum and later.header.follows) or earlier.checksum == later.header.follows
    return linked and later.header.first_move == earlier.header.first_move + len(earlier.records)


def lock(folder: Path) -> ExitStack:
    """Holds the save until the result is closed, or the process ends in any way.

    The lock lies outside the folder, so that the folder can be copied or moved while it is held.
    """
    import filelock  # Slow to import, and the lobby has no need of it.

    held = ExitStack()
    path = paths.data() / "locks" / f"{folder.name}.lock"
    with blaming("unwritable", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            held.enter_context(filelock.FileLock(path, timeout=0, thread_local=False))
        except filelock.Timeout as error:
            raise Problem("locked", folder) from error
    return held
