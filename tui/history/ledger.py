"""Statistics, added up from what each chapter was counted as."""

from collections import Counter
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from functools import reduce
from typing import NamedTuple

from msgspec import Struct

from rules.game import AnyGame, Event, Seat, State
from rules.moves import parse_move
from rules.refusal import Refusal
from rules.stats import Grade, Moment, Result
from saves import folder
from saves.chapter import Chapter, Record
from saves.problem import Problem
from saves.projection import Projection
from saves.store import Entry
from tui import catalogue

# A chapter's first time, its number and its checksum.
Mark = tuple[float, int, str]


class Mistake(Struct, frozen=True, array_like=True, gc=False):
    cost: float
    round: int
    # Counted through the whole save.
    move: int
    # The coach's move, as it would be typed.
    best: str


class Page(Struct, array_like=True, gc=False):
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


def count_chapter(chapter: Chapter) -> Page:
    """A shared table is counted for its first person, from what everyone saw."""
    host = catalogue.host(chapter.header.game)
    game, count, counts, results = host.game, host.game.scoring().count, Counter[str](), []
    state = game.restore(chapter.opening)
    seating = host.seating(state.players)
    me, before = next(iter(seating.people), 1), game.view(state, seating.viewer)
    for record in chapter.records:
        state = reduce(game.evolve, record.events, state)
        after = game.view(state, seating.viewer)
        seen = [each for event in record.events if (each := game.redact(event, seating.viewer))]
        counted = count(Moment(before, seen, after, me, state.players))
        counts.update(counted.counts)
        results += [(state.number, counted.result)] if counted.result else []
        before = after
    if results and seating.viewer is None:
        counts["shared"] = 1
    return Page(_mark(chapter), {key: float(number) for key, number in counts.items()}, results)


def grade_chapter(chapter: Chapter) -> Page:
    host = catalogue.host(chapter.header.game)
    page = Page(_mark(chapter), dict.fromkeys(("decisions", "right", "cost", "expected"), 0.0))
    before = host.game.restore(chapter.opening)
    viewer = host.seating(before.players).viewer
    # Chips wait for their round to end, as its result does. Otherwise they would pass for luck.
    cost = expected = 0.0
    for move, (record, state) in enumerate(chapter.states(host.game), chapter.header.first_move):
        if graded := grade(host.game, before, record, viewer):
            page.counts["decisions"] += bool(graded.verdict)
            page.counts["right"] += bool(graded.verdict and not graded.cost)
            cost, expected = cost + graded.cost, expected + graded.expected
            if graded.verdict and graded.cost:
                page.mistakes.append(Mistake(graded.cost, state.number, move, str(graded.verdict.best)))
        if (cost or expected) and host.game.snapshot(state):
            page.counts["cost"] += cost
            page.counts["expected"] += expected
            cost = expected = 0.0
        before = state
    return page


class Totals(NamedTuple):
    counts: Counter[str]
    # Every round in the order of play, with its number in its own save.
    results: list[tuple[int, Result]]
    mistakes: list[Mistake]
    # Chapters not read yet, and those that cannot be.
    pending: int
    problems: list[Problem]


class Ledger:
    """One pass, counting or grading, over some saves. Making one reads only the cache."""

    def __init__(self, entries: Iterable[Entry], *, grading: bool = False) -> None:
        self._project = grade_chapter if grading else count_chapter
        self._problems: list[Problem] = []
        self._saves: list[Projection[Page]] = []
        for entry in entries:
            try:
                self._saves.append(
                    Projection("grades" if grading else "counts", Page, entry.path, catalogue.STORE.games)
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
        pages = {page.mark: page for save in self._saves for page in save.in_order()}
        ordered = list(pages.values()) if len(self._saves) == 1 else [pages[mark] for mark in sorted(pages)]
        counts = Counter[str]()
        for page in ordered:
            counts.update(page.counts)
        problems = [save.problems[number] for save in self._saves for number in sorted(save.problems)]
        return Totals(
            counts,
            [result for page in ordered for result in page.results],
            [mistake for page in ordered for mistake in page.mistakes],
            self.pending,
            self._problems + problems,
        )


def lifetime(game: str) -> list[Entry]:
    """The saves that count towards a game's statistics: all but practice."""
    return [entry for entry in catalogue.STORE.entries() if entry.game == game and not _practice(entry)]


def _practice(entry: Entry) -> bool:
    """A save whose newest chapter is damaged has no mark in the list, but its other chapters do."""
    if not entry.damage:
        return entry.practice
    with suppress(Problem):
        for chapter in folder.read_all(entry.path, catalogue.STORE.games):
            if isinstance(chapter, Chapter):
                return chapter.header.practice
    return False
