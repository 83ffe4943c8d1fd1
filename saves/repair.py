"""Reopening a save whose newest chapter is damaged or missing, at its last sound move. Nothing is deleted."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from saves import chapter, disk, folder, locks, salvage
from saves.chapter import Chapter, Draft, Games
from saves.problem import Problem, blaming


class Repair(NamedTuple):
    #: What was wrong.
    problem: Problem
    #: How many moves the save has now, and the round that it stands in.
    moves: int
    round: int
    #: How many moves are known to be lost, and whether there may have been more.
    lost: int
    maybe_more: bool
    set_aside: tuple[Path, ...]


class _Plan(NamedTuple):
    problem: Problem
    #: The chapter that will be the newest, and the files that give way to it, the newest first.
    last: Chapter
    damaged: list[salvage.Remains]
    #: Whether `last` was taken from the last of those.
    salvaged: bool


def is_possible(path: Path, games: Games) -> bool:
    with suppress(Problem):
        return _plan(path, games, "?") is not None
    return False


def repair(path: Path, games: Games, name: str) -> Repair | None:
    """None if the save opens as it is. `name` is for a save whose own is lost.

    Until the last step the save is still damaged in the same place, so after a kill this is just run again.
    """
    with locks.hold(path), blaming("unwritable", path):
        if (plan := _plan(path, games, name)) is None:
            return None
        last, waiting, set_aside = plan.last, [left.path for left in plan.damaged], []
        if plan.salvaged:
            set_aside.append(_place_for(waiting[-1]))
            disk.copy(waiting.pop(), set_aside[0])
            Draft.of(last).write(path)
        else:
            target = chapter.path_of(path, last.header.chapter)
            chapter.amend(target, last.checksum, continued=False, name=_last_name(plan))
        for file in reversed(waiting):
            set_aside.append(_place_for(file))
            disk.rename(file, set_aside[-1])
        state = folder.read_newest(path, games)[2]
    lost = sum(left.held for left in plan.damaged) - (len(last.records) if plan.salvaged else 0)
    newest = int(plan.problem.path.stem)
    missing = newest - last.header.chapter > len(plan.damaged) - plan.salvaged
    maybe_more = missing or not all(left.counted for left in plan.damaged)
    return Repair(plan.problem, last.link.next_move - 1, state.number, lost, maybe_more, tuple(set_aside))


def _plan(path: Path, games: Games, name: str) -> _Plan | None:
    """Goes back from the newest chapter until one has a sound move. It writes nothing."""
    try:
        folder.read_newest(path, games)
        return None
    except Problem as found:
        problem = found
    damaged: list[salvage.Remains] = []
    for number in reversed(folder.numbers(path)):
        if not os.path.lexists(file := chapter.path_of(path, number)):
            continue
        try:
            return _Plan(problem, folder.read_linked(path, number, games)[1], damaged, salvaged=False)
        except Problem as fault:
            before = _read_if_sound(chapter.path_of(path, number - 1), games)
            # A game that nothing here knows may be one of a later Paizhuo.
            if fault.cause in salvage.NOT_DAMAGE or (fault.cause == "unknown-game" and not before):
                raise
        damaged.append(salvage.remains(file))
        if part := salvage.sound_part(damaged[-1], games, number, before, name):
            return _Plan(problem, part, damaged, salvaged=True)
    raise Problem("beyond-repair", problem.path)


def _read_if_sound(file: Path, games: Games) -> folder.Read | None:
    with suppress(Problem):
        return chapter.read(file, games)
    return None


def _last_name(plan: _Plan) -> str:
    """A save may have been renamed in a chapter that is given up."""
    own = [] if plan.problem.cause == "out-of-place" else plan.damaged
    return next((left.header["name"] for left in own if "name" in left.header), plan.last.header.name)


def _place_for(file: Path) -> Path:
    """Not `.toml`, so that it is taken neither for a chapter nor for a sync tool's copy of one."""
    return disk.free_name(file.with_suffix(".damaged"))
