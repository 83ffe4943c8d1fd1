"""Any one round of a save, found by a binary search of the chapters' headers."""

from bisect import bisect_right
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from rules.game import AnyGame, Event, State
from saves import chapter, folder
from saves.chapter import Chapter, Games, Record
from saves.problem import Problem


class Round(Struct, frozen=True):
    number: int
    before: State
    records: tuple[Record[Event], ...]
    after: State
    # The number of the round's first move in the whole save.
    first_move: int
    # Chapters that hold part of this round, and could not be read.
    skipped: tuple[Problem, ...] = ()


def rounds_in(game: AnyGame, part: Chapter) -> dict[int, Round]:
    """A move belongs to the round that is in play after it."""
    rounds: dict[int, Round] = {}
    before = game.restore(part.opening)
    for move, (record, state) in enumerate(part.states(game), part.header.first_move):
        so_far = rounds.get(state.number) or Round(state.number, before, (), before, move)
        rounds[state.number] = Round(
            state.number, so_far.before, (*so_far.records, record), state, so_far.first_move
        )
        before = state
    return rounds


class Rounds:
    """A save as it stood when this was made. It needs no lock: a chapter is only ever replaced whole."""

    def __init__(self, path: Path, games: Games) -> None:
        self._path, self._reader = path, folder.reader(path, games)
        self._numbers = folder.numbers(path)
        # Places in `_numbers`, from 1. They are the chapters' numbers, unless a run of them is missing.
        self._chapters = range(1, len(self._numbers) + 1)
        self._read = lru_cache(maxsize=8)(self._read_chapter)
        self._first_round = lru_cache(maxsize=256)(self._read_first_round)
        self.last = max(self._read(len(self._chapters)))
        #: A table that tries a round again starts with that round's number.
        self.first = 1
        with suppress(Problem):
            stated = chapter.peek(chapter.path_of(path, 1)).get("first_round")
            self.first = stated if type(stated) is int and 1 <= stated <= self.last else 1

    def get(self, number: int) -> Round:
        """Raises the Problem of a chapter that is in the way."""
        at = max(bisect_right(self._chapters, number, key=self._first_round), 1)
        if number not in self._read(at):
            raise self._next_problem(at)
        whole = self._read(at)[number]
        # A long tarot reading is one round in many chapters.
        while at > 1 and self._first_round(at) == number:
            at -= 1
            try:
                earlier = self._read(at).get(number)
            except Problem as problem:
                began_here = whole.before.number < number
                return Round(
                    number,
                    whole.before,
                    whole.records,
                    whole.after,
                    whole.first_move,
                    () if began_here else (problem,),
                )
            if earlier is None:
                break
            whole = Round(
                number, earlier.before, earlier.records + whole.records, whole.after, earlier.first_move
            )
        return whole

    def nearest(self, number: int, by: int) -> tuple[Round, Problem | None]:
        """That round or, past damaged chapters, the next whole one in direction `by`, or else the other."""
        try:
            return self.get(number), None
        except Problem as problem:
            at = bisect_right(self._chapters, number, key=self._first_round)
            onward, back = self._chapters[at:], self._chapters[:at][::-1]
            for other in (*onward, *back) if by > 0 else (*back, *onward):
                with suppress(Problem):
                    return self.get((min if other > at else max)(self._read(other))), problem
            raise

    def _read_chapter(self, at: int) -> dict[int, Round]:
        game, part, _ = self._reader(self._numbers[at - 1])
        return rounds_in(game, part)

    def _read_first_round(self, at: int) -> int:
        """A chapter with no readable header counts as starting with the next, so the search passes it."""
        for later in self._numbers[at - 1 :]:
            with suppress(Problem):
                first = chapter.peek(chapter.path_of(self._path, later)).get("first_round")
                if type(first) is int:
                    return first
        return self.last

    def _next_problem(self, at: int) -> Problem:
        """The round lies just past chapter `at`, where the search found nothing."""
        at = min(at + 1, len(self._numbers))
        try:
            self._read(at)
        except Problem as problem:
            return problem
        return Problem("out-of-place", chapter.path_of(self._path, self._numbers[at - 1]))
