"""Statistics: what each move adds is summed for each chapter, cached, and summed again over the saves.

A copied save has moves in common with its original, and those count once.
"""

import operator
import zlib
from collections import Counter, defaultdict
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import reduce
from itertools import chain
from typing import NamedTuple

import msgspec
from msgspec import Struct

from rules.game import AnyGame, Event, Player, Seat, State, lone_person
from rules.moves import parse_move
from rules.refusal import Refusal
from rules.stats import Grade, Moment, Result
from saves.chapter import Chapter, Games, Record
from saves.problem import Problem
from saves.projections.chapter_cache import ChapterCache
from saves.store import Entry, SaveStore


class Mistake(Struct, frozen=True, array_like=True, gc=False):
    cost: float
    round: int
    # Counted through the whole save.
    move: int
    # The coach's move, as it would be typed.
    best: str
    # See `Grade.by`.
    standard: str = ""


class Tally(Struct, array_like=True, gc=False):
    """What one move, or many, add to one person's statistics."""

    #: The person's name, or see `_blanks`; and whether this was the first or only person at their table.
    who: str = ""
    first: bool = True
    counts: dict[str, float] = {}
    results: list[tuple[int, Result]] = []
    mistakes: list[Mistake] = []
    #: Where they sat at first.
    seat: Seat = 1


class ChapterStats(Struct, array_like=True, gc=False):
    #: Its first move's time, its number and its `origin`. Only its copies have the same.
    start: tuple[float, int, int]
    tallies: list[Tally]
    #: Each move's own tallies by its id, packed, for it is needed only where copies differ.
    moves: bytes

    def unpacked(self) -> dict[int, list[Tally]]:
        return msgspec.msgpack.decode(zlib.decompress(self.moves), type=dict[int, list[Tally]])


def grade(game: AnyGame, before: State, record: Record[Event], viewer: Seat | None) -> Grade | None:
    """Only the viewer's own moves: a verdict on another's would tell of their cards."""
    move = parse_move(record.move, game.moves) if record.seat == viewer and not record.absent else None
    if (
        move is None
        or isinstance(move, Refusal)
        or isinstance(game.decide(before, record.seat, move), Refusal)
    ):
        return None
    return game.scoring().grade(game.view(before, viewer), game.legal(before, record.seat), move)


def count_chapter(game: AnyGame, chapter: Chapter) -> ChapterStats:
    return _chapter_stats(chapter, _counted(game, chapter))


def grade_chapter(game: AnyGame, chapter: Chapter) -> ChapterStats:
    return _chapter_stats(chapter, _graded(game, chapter))


def _blanks(players: Sequence[Player]) -> dict[Seat, Tally]:
    """An empty tally for each person. People go by name; with none, the first is "you", and others a seat."""
    people = [(seat, player) for seat, player in enumerate(players, 1) if player.human]
    return {
        seat: Tally(player.name or (f" {seat}" if order else ""), first=not order, seat=seat)
        for order, (seat, player) in enumerate(people)
    }


def _counted(game: AnyGame, chapter: Chapter) -> Iterator[tuple[int, Tally]]:
    count, start = game.scoring().count, game.restore(chapter.opening)
    views = {seat: game.view(start, seat) for seat in _blanks(start.players)}
    for id, (record, state) in zip(chapter.move_ids(), chapter.states(game), strict=True):
        for seat, tally in _blanks(state.players).items():
            after = game.view(state, seat)
            seen = [each for event in record.events if (each := game.redact(event, seat))]
            counts, result = count(Moment(views.get(seat, after), seen, after, seat, state.players))
            if counts or result:
                tally.counts = {key: float(number) for key, number in counts.items()}
                tally.results += [(state.number, result)] if result else []
                yield id, tally
            views[seat] = after


def _graded(game: AnyGame, chapter: Chapter) -> Iterator[tuple[int, Tally]]:
    before, public = game.restore(chapter.opening), game.scoring().public
    # Chips wait for their round to end, as its result does. Otherwise they would pass for luck.
    waiting = defaultdict[Seat, Counter[str]](Counter)
    moves = zip(chapter.move_ids(), chapter.states(game), strict=True)
    for move, (id, (record, state)) in enumerate(moves, chapter.header.first_move):
        for seat, tally in _blanks(before.players).items():
            viewer = seat if public or seat == lone_person(before.players) else None
            graded = grade(game, before, record, viewer)
            for standard, each in {"": graded, **graded.by}.items() if graded else ():
                counts = dict(each.counts)
                if each.verdict:
                    counts |= {"decisions": 1, "right": float(each.right)}
                if each.verdict and each.cost:
                    best = str(each.verdict.best)
                    tally.mistakes.append(Mistake(each.cost, state.number, move, best, standard))
                tally.counts |= _marked(standard, counts)
                chips = {"cost": each.cost, "gain": each.gain, "expected": each.expected}
                waiting[seat].update(_marked(standard, chips))
            if waiting[seat] and game.snapshot(state):
                tally.counts |= waiting.pop(seat)
            if tally.counts:
                yield id, tally
        before = state


def _marked(standard: str, counts: Mapping[str, float]) -> dict[str, float]:
    """Counts that hold under one standard only are kept under its name."""
    return {f"{standard}/{key}".removeprefix("/"): float(number) for key, number in counts.items() if number}


def _chapter_stats(chapter: Chapter, tallies: Iterable[tuple[int, Tally]]) -> ChapterStats:
    moves: dict[int, list[Tally]] = {}
    for id, tally in tallies:
        moves.setdefault(id, []).append(tally)
    by_person: dict[tuple[str, bool], list[Tally]] = {}
    for tally in chain(*moves.values()):
        by_person.setdefault((tally.who, tally.first), []).append(tally)
    start = chapter.records[0].at.timestamp(), chapter.header.chapter, chapter.origin
    sums = [_sum(own, *person) for person, own in by_person.items()]
    return ChapterStats(start, sums, zlib.compress(msgspec.msgpack.encode(moves), 1))


def _sum(tallies: Sequence[Tally], who: str = "", first: bool = True) -> Tally:
    total = Tally(who, first, seat=tallies[0].seat if tallies else 1)
    for tally in tallies:
        for key, number in tally.counts.items():
            total.counts[key] = total.counts.get(key, 0.0) + number
        total.results += tally.results
        total.mistakes += tally.mistakes
    return total


def _by_chapter(saves: list[list[ChapterStats]]) -> Iterator[Tally]:
    """Each chapter once, in the order of play, with the moves of all its copies."""
    families: dict[tuple[float, int, int], list[ChapterStats]] = {}
    for part in chain(*saves):
        families.setdefault(part.start, []).append(part)
    for start in families if len(saves) == 1 else sorted(families):
        first, *copies = families[start]
        if all(copy.moves == first.moves for copy in copies):
            yield from first.tallies
        else:
            yield from chain(*reduce(operator.or_, map(ChapterStats.unpacked, families[start])).values())


def _by_ending(saves: list[list[ChapterStats]]) -> Iterable[Tally]:
    """In a game played once, a move can take back the ending, and then it subtracts what that added.

    Two copies may each do so to one ending, so such a move goes by that ending's id and not by its own.
    """
    moves: dict[object, list[Tally]] = {}
    for save in saves:
        key: object = None
        for part in save:
            for id, tallies in part.unpacked().items():
                takes_back = any(number < 0 for tally in tallies for number in tally.counts.values())
                key = ("taken back", key) if takes_back else (part.start, id)
                moves[key] = tallies
    return chain(*moves.values())


class Totals(NamedTuple):
    """The figures of each table's first or only person."""

    counts: Counter[str]
    # Every round in the order of play, with its number in its own save.
    results: list[tuple[int, Result]]
    mistakes: list[Mistake]
    # Chapters not read yet; and those that cannot be, or that do not follow from the one before.
    pending: int
    problems: list[Problem]
    #: Everyone's own figures, by name, in the order of their seats.
    people: dict[str, Tally]
    #: Whether any table had several people.
    shared: bool

    def of(self, who: str) -> "Totals":
        own, counts = self.people.get(who) or Tally(), Counter[str]()
        counts.update(own.counts)
        return self._replace(counts=counts, results=own.results, mistakes=own.mistakes)

    def by(self, standard: str) -> "Totals":
        """The grades under one of a game's standards, with those that hold under any."""
        if not standard:
            return self
        counts = Counter[str]()
        for marked, number in self.counts.items():
            if (key := marked.removeprefix(f"{standard}/")) != marked or "/" not in key:
                counts[key] += number
        mistakes = [mistake for mistake in self.mistakes if mistake.standard in ("", standard)]
        return self._replace(counts=counts, mistakes=mistakes)


class StatsProjection:
    """One pass, counting or grading, over some saves. Making one reads only the cache."""

    def __init__(self, entries: Iterable[Entry], games: Games, *, grading: bool = False) -> None:
        self._project = grade_chapter if grading else count_chapter
        self._problems: list[Problem] = []
        self._saves: list[ChapterCache[ChapterStats]] = []
        self._played_once = False
        for entry in entries:
            self._played_once |= bool((game := games(entry.game)) and game.played_once)
            try:
                self._saves.append(
                    ChapterCache("grades" if grading else "counts", ChapterStats, entry.path, games)
                )
            except Problem as problem:
                self._problems.append(problem)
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
        merge = _by_ending if self._played_once else _by_chapter
        tallies = list(merge([save.in_order() for save in self._saves]))
        total, counts = _sum([tally for tally in tallies if tally.first]), Counter[str]()
        counts.update(total.counts)
        by_name: dict[str, list[Tally]] = {}
        for tally in tallies:
            by_name.setdefault(tally.who, []).append(tally)
        people = {who: _sum(own) for who, own in sorted(by_name.items(), key=lambda each: each[1][0].seat)}
        shared = not all(tally.first for tally in tallies)
        problems = self._problems + [problem for save in self._saves for problem in save.problems()]
        return Totals(counts, total.results, total.mistakes, self.pending, problems, people, shared)


def lifetime(store: SaveStore, game: str) -> list[Entry]:
    """The saves that count towards a game's statistics: all but practice."""
    return [entry for entry in store.entries() if entry.game == game and not entry.practice]
