"""A whole save for export: as its one person saw it or, if several played, as all did."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from rules.game import Beat, Player, lone_person, viewer_of
from saves import chapter, folder
from saves.chapter import Games
from saves.problem import Problem


class SeenMove(NamedTuple):
    #: In the time zone where it was made.
    at: datetime
    #: After the move.
    players: tuple[Player, ...]
    beats: list[Beat[Any]]


def transcript(path: Path, games: Games) -> Iterator[SeenMove | Problem]:
    """Every move in order and, where some cannot be read, the reason."""
    company: tuple[Player, ...] = ()
    with suppress(Problem):
        company = last_table(path, games)[1]
    for part in folder.read_all(path, games):
        if isinstance(part, Problem):
            yield part
        elif game := games(part.header.game):
            before = game.restore(part.opening)
            for record, state in part.states(game):
                viewer = viewer_of(before.players, company or before.players)
                beats = game.beats(before, record.events, viewer, record.moved_for)
                yield SeenMove(record.at, state.players, beats)
                before = state


def last_table(path: Path, games: Games) -> tuple[Any, tuple[Player, ...]]:
    """What everyone may know of the newest chapter that can be read, and who is at the table."""
    for number in reversed(numbers := folder.numbers(path)):
        try:
            game, _, state = chapter.read(chapter.path_of(path, number), games)
        except Problem:
            if number == numbers[0]:
                raise
        else:
            return game.view(state, None), state.players
    raise Problem("missing", path)


def final_view(path: Path, games: Games) -> tuple[Any, list[Problem]]:
    """The view after the last move that can be read, and all that is amiss. Raises a Problem if none can."""
    last, problems = None, []
    for part in folder.read_all(path, games):
        if isinstance(part, Problem):
            problems.append(part)
        else:
            last = part
    if not (last and (game := games(last.header.game))):
        raise problems[-1]
    state = game.replay(last.opening, (event for record in last.records for event in record.events))
    return game.view(state, lone_person(state.players)), problems
