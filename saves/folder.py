"""A save's folder: its chapters, and the lock that gives it one writer."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from rules.game import AnyGame, State
from saves import chapter, places
from saves.chapter import Chapter, Games
from saves.problem import Problem, blaming


def newest(folder: Path) -> int:
    """The number of the last chapter, or 0. Other files, such as a sync tool's copies, are not ours."""
    with blaming("unreadable", folder):
        names = sorted(os.listdir(folder), reverse=True)  # noqa: PTH208 (a Path each costs ten times more)
    return next((int(name[:6]) for name in names if chapter.is_chapter_name(name)), 0)


def read_newest(folder: Path, games: Games) -> tuple[AnyGame, Chapter, State]:
    """All that resuming needs, at any length of history."""
    number = newest(folder)
    if not number:
        raise Problem("missing", chapter.path_of(folder, 1))
    game, last, state = chapter.read(chapter.path_of(folder, number), games)
    if last.continued:
        if newest(folder) > number:  # The writer began a chapter while we read.
            return read_newest(folder, games)
        raise Problem("missing", chapter.path_of(folder, number + 1))
    return game, last, state


def read_all(folder: Path, games: Games) -> Iterator[Chapter | Problem]:
    """Every chapter in order or, in its place, what is wrong with it. A run of missing ones counts once."""
    previous: tuple[Chapter, State] | None = None
    missing, number, last = False, 0, max(newest(folder), 1)
    while number < last or (previous and previous[0].continued):
        number += 1
        path = chapter.path_of(folder, number)
        try:
            _, current, state = chapter.read(path, games)
            if previous and not _follows(*previous, current, state):
                raise Problem("out-of-place", path)
        except Problem as problem:
            if not (missing and problem.cause == "missing"):
                yield problem
            previous, missing = None, problem.cause == "missing"
        else:
            yield current
            previous, missing = (current, state), False


def _follows(earlier: Chapter, ended: State, later: Chapter, state: State) -> bool:
    next_move = earlier.header.first_move + len(earlier.records)
    return later.header.first_move == next_move and state.seed == ended.seed


def lock(folder: Path) -> ExitStack:
    """Holds the save until the result is closed, or the process ends in any way.

    The lock lies outside the folder, so that the folder can be copied or moved while it is held.
    """
    import filelock  # Slow to import, and the lobby has no need of it.

    held = ExitStack()
    path = places.data() / "locks" / f"{folder.name}.lock"
    with blaming("unwritable", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            held.enter_context(filelock.FileLock(path, timeout=0, thread_local=False))
        except filelock.Timeout as error:
            raise Problem("locked", folder) from error
    return held
