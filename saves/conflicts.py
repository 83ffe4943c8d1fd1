"""The copies that a sync tool leaves beside a chapter when two computers have both changed it.

Every tool names them in its own way, and some in the user's language, so they are known by what they hold.
"""

import os
from contextlib import suppress
from pathlib import Path

from saves import chapter, salvage
from saves.chapter import Chapter, Games
from saves.problem import Problem, blaming


def find(folder: Path, games: Games) -> list[Problem]:
    """The files in a save's folder that hold moves which the save lacks, or that may hold some."""
    with blaming("unreadable", folder):
        names = [name for name in os.listdir(folder) if _may_be_copy(name)]  # noqa: PTH208 (far quicker)
    problems = []
    for path in (folder / name for name in sorted(names)):
        try:
            if count := _moves_lacking(path, games):
                problems.append(Problem("conflict", path, str(count)))
        except Problem as problem:
            problems.append(problem)
    return problems


def _may_be_copy(name: str) -> bool:
    if len(name) == len("000001.toml") and name[:6].isdigit():  # A chapter, as nearly all are.
        return False
    return ".toml" in name and not name.startswith(".") and not name.endswith(".tmp")


def _moves_lacking(path: Path, games: Games) -> int:
    copy = _read(path, games)
    if copy is None:
        return 0
    ours: list[int] = []
    with suppress(Problem):
        own = _read(chapter.path_of(path.parent, copy.header.chapter), games)
        ours = own.move_ids() if own else []
    return len(set(copy.move_ids()).difference(ours))


def _read(path: Path, games: Games) -> Chapter | None:
    """As much of the file as is sound."""
    try:
        return chapter.load(path, games)[1]
    except Problem as problem:
        if problem.cause in salvage.NOT_DAMAGE:
            raise
    return salvage.sound_part(salvage.remains(path), games)
