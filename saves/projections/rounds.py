"""Any one round of a save, found by a binary search of the chapters' headers."""

from bisect import bisect_right
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rules.game import AnyGame, Event, Player, State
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
    # Who is at the table by the end of the save.
    company: tuple[Player, ...] = ()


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
        """Raises a Problem only if no chapter at all can be read."""
        self._path, self._games, self._reader = path, games, folder.reader(path, games)
        self._numbers = folder.numbers(path)
        # Places in `_numbers`, from 1. They are the chapters' numbers, unless a run of them is missing.
        self._chapters = range(1, len(self._numbers) + 1)
        self._continued: set[int] = set()
        self._read = lru_cache(maxsize=8)(self._read_chapter)
        self._first_round = lru_cache(maxsize=256)(self._read_first_round)
        self._break_before = lru_cache(maxsize=256)(self._find_break_before)
        #: What is wrong with the newest chapter, if the save had more rounds than can be read.
        self.problem: Problem | None = None
        self._company: tuple[Player, ...] = ()
        self.last = self._find_last()
        #: A table that tries a round again starts with that round's number.
        self.first = 1
        with suppress(Problem):
            stated = chapter.peek(chapter.path_of(path, 1)).get("first_round")
            self.first = stated if type(stated) is int and 1 <= stated <= self.last else 1

    def get(self, number: int) -> Round:
        """Raises the Problem of a chapter that is in the way."""
        at = self._place_of(number)
        if number not in self._read(at):
            raise self._next_problem(at)
        whole = self._read(at)[number]
        # A long tarot reading is one round in many chapters.
        while at > 1 and whole.before.number == number:
            at -= 1
            try:
                earlier = self._read(at).get(number)
                if broken := self._break_before(at + 1):
                    raise broken
            except Problem as problem:
                return replace(whole, skipped=(problem,), company=self._company)
            if earlier is None:
                break
            whole = Round(
                number, earlier.before, earlier.records + whole.records, whole.after, earlier.first_move
            )
        return replace(whole, company=self._company)

    def nearest(self, number: int, by: int) -> tuple[Round, Problem | None]:
        """That round or, past damaged chapters, the next whole one in direction `by`, or else the other.

        With it comes what was passed over, or else what is amiss on either side of its chapter.
        """
        try:
            found, at = self.get(number), self._place_of(number)
        except Problem as problem:
            at = bisect_right(self._chapters, number, key=self._first_round)
            onward, back = self._chapters[at:], self._chapters[:at][::-1]
            for other in (*onward, *back) if by > 0 else (*back, *onward):
                with suppress(Problem):
                    return self.get((min if other > at else max)(self._read(other))), problem
            raise
        after = self._break_before(at + 1) if at < len(self._chapters) else self.problem
        return found, after or self._break_before(at)

    def _place_of(self, number: int) -> int:
        return max(bisect_right(self._chapters, number, key=self._first_round), 1)

    def _find_last(self) -> int:
        """The last round that can be read. The chapters after it are left out of the search."""
        for at in reversed(self._chapters):
            try:
                last = max(self._read(at))
            except Problem as problem:
                self.problem = self.problem or problem
                continue
            self._company = self._read(at)[last].after.players
            self._chapters, number = self._chapters[:at], self._numbers[at - 1]
            if not self.problem and at in self._continued and folder.newest(self._path) == number:
                self.problem = Problem("missing", chapter.path_of(self._path, number + 1))
            return last
        assert self.problem
        raise self.problem

    def _find_break_before(self, at: int) -> Problem | None:
        number = self._numbers[at - 1]
        with suppress(Problem):
            follows = chapter.peek(chapter.path_of(self._path, number)).get("follows") if number > 1 else ""
            if isinstance(follows, str) and folder.is_unlinked(self._path, number, follows, self._games):
                return folder.unlinked(self._path, number)
        return None

    def _read_chapter(self, at: int) -> dict[int, Round]:
        game, part, _ = self._reader(self._numbers[at - 1])
        if part.continued:
            self._continued.add(at)
        return rounds_in(game, part)

    def _read_first_round(self, at: int) -> int:
        """A chapter with no readable header counts as starting with the next, so the search passes it."""
        for later in self._numbers[at - 1 : len(self._chapters)]:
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
        return folder.unlinked(self._path, self._numbers[at - 1])
