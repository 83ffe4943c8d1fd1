"""Statistics, added up from what each chapter was counted as."""

from collections import Counter
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from functools import reduce
from typing import NamedTuple

from msgspec import Struct

from rules.game import AnyGame, Event, Seat, State, lone_person
from rules.moves import parse_move
from rules.refusal import Refusal
from rules.stats import Grade, Moment, Result
from saves import folder
from saves.chapter import Chapter, Games, Record
from saves.problem import Problem
from saves.projections.chapter_cache import ChapterCache
from saves.store import Entry, SaveStore

# A chapter's first time, its number and its checksum.
Mark = tuple[float, int, str]


class Mistake(Struct, frozen=True, array_like=True, gc=False):
    cost: float
    round: int
    # Counted through the whole save.
    move: int
    # The coach's move, as it would be typed.
    best: str


class ChapterStats(Struct, array_like=True, gc=False):
    """What one chapter adds. Only a copy of it has the same `mark`, which sorts in the order of play."""

    mark: Mark
    counts: dict[str, float]
    results: list[tuple[int, Result]] = []
    mistakes: list[Mistake] = []


def grade(game: AnyGame, before: State, record: Record[Event], viewer: Seat | None) -> Grade | None:
    """Only the viewer's own moves: a verdict on another's would tell of their cards."""
    move = parse_move(record.move, game.moves) if record.seat == viewer else None
    if (
        move is None
        or isinstance(move, Refusal)
        or isinstance(game.decide(before, record.seat, move), Refusal)
    ):
        return None
    return game.scoring().grade(game.view(before, viewer), game.legal(before, record.seat), move)


def _mark(chapter: Chapter) -> Mark:
    return chapter.records[0].at.timestamp(), chapter.header.chapter, chapter.checksum


def count_chapter(game: AnyGame, chapter: Chapter) -> ChapterStats:
    """A shared table is counted for its first person, from what everyone saw."""
    count, counts, results = game.scoring().count, Counter[str](), []
    state = game.restore(chapter.opening)
    viewer = lone_person(state.players)
    me = next(seat for seat, player in enumerate(state.players, 1) if player.human)
    before = game.view(state, viewer)
    for record in chapter.records:
        state = reduce(game.evolve, record.events, state)
        after = game.view(state, viewer)
        seen = [each for event in record.events if (each := game.redact(event, viewer))]
        counted = count(Moment(before, seen, after, me, state.players))
        counts.update(counted.counts)
        results += [(state.number, counted.result)] if counted.result else []
        before = after
    if results and viewer is None:
        counts["shared"] = 1
    return ChapterStats(_mark(chapter), {key: float(number) for key, number in counts.items()}, results)


def grade_chapter(game: AnyGame, chapter: Chapter) -> ChapterStats:
    part = ChapterStats(_mark(chapter), dict.fromkeys(("decisions", "right", "cost", "expected"), 0.0))
    before = game.restore(chapter.opening)
    viewer = lone_person(before.players)
    # Chips wait for their round to end, as its result does. Otherwise they would pass for luck.
    cost = expected = 0.0
    for move, (record, state) in enumerate(chapter.states(game), chapter.header.first_move):
        if graded := grade(game, before, record, viewer):
            part.counts["decisions"] += bool(graded.verdict)
            part.counts["right"] += bool(graded.verdict and not graded.cost)
            cost, expected = cost + graded.cost, expected + graded.expected
            if graded.verdict and graded.cost:
                part.mistakes.append(Mistake(graded.cost, state.number, move, str(graded.verdict.best)))
        if (cost or expected) and game.snapshot(state):
            part.counts["cost"] += cost
            part.counts["expected"] += expected
            cost = expected = 0.0
        before = state
    return part


class Totals(NamedTuple):
    counts: Counter[str]
    # Every round in the order of play, with its number in its own save.
    results: list[tuple[int, Result]]
    mistakes: list[Mistake]
    # Chapters not read yet, and those that cannot be.
    pending: int
    problems: list[Problem]


class StatsProjection:
    """One pass, counting or grading, over some saves. Making one reads only the cache."""

    def __init__(self, entries: Iterable[Entry], games: Games, *, grading: bool = False) -> None:
        self._project = grade_chapter if grading else count_chapter
        self._problems: list[Problem] = []
        self._saves: list[ChapterCache[ChapterStats]] = []
        for entry in entries:
            try:
                self._saves.append(
                    ChapterCache("grades" if grading else "counts", ChapterStats, entry.path, games)
                )
            except Problem as problem:
                self._problems.append(problem)
            if entry.problem and entry.problem.cause == "missing":
                self._problems.append(entry.problem)
        self.pending = sum(len(save.pending) for save in self._saves)

    def update(self) -> Generator[float, None, None]:
        """Reads what the cache lacks, yielding the share done. It may be left at any point."""
        whole = self.pending
        for save in self._saves:
            with closing(save.update(self._project)) as chapters:
                for _number in chapters:
                    self.pending -= 1
                    yield 1 - self.pending / whole

    def totals(self) -> Totals:
        # By mark, so that the chapters of a copied save count once.
        parts = {part.mark: part for save in self._saves for part in save.in_order()}
        ordered = list(parts.values()) if len(self._saves) == 1 else [parts[mark] for mark in sorted(parts)]
        counts = Counter[str]()
        for part in ordered:
            counts.update(part.counts)
        problems = [save.problems[number] for save in self._saves for number in sorted(save.problems)]
        return Totals(
            counts,
            [result for part in ordered for result in part.results],
            [mistake for part in ordered for mistake in part.mistakes],
            self.pending,
            self._problems + problems,
        )


def lifetime(store: SaveStore, game: str) -> list[Entry]:
    """The saves that count towards a game's statistics: all but practice."""
    return [entry for entry in store.entries() if entry.game == game and not _practice(entry, store.games)]


def _practice(entry: Entry, games: Games) -> bool:
    """A save whose newest chapter is damaged has no mark in the list, but its other chapters do."""
    if not entry.damage:
        return entry.practice
    with suppress(Problem):
        for chapter in folder.read_all(entry.path, games):
            if isinstance(chapter, Chapter):
                return chapter.header.practice
    return False
