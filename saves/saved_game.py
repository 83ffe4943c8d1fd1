"""A game in play, in which no move counts until it is on disk."""

import os
import secrets
import shutil
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from functools import partial, reduce
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from rules.game import AnyGame, Event, Events, Player, Seat, State
from rules.moves import Move
from rules.practice import Turn
from rules.refusal import Refusal
from saves import cache, chapter, clock, conflicts, daily, disk, folder, locks, paths, recency
from saves.chapter import Chapter, Draft, Games, Header, Record
from saves.problem import Problem, blaming
from saves.upgrade import FORMAT


class SavedGame:
    def __init__(self, game: AnyGame, current: Chapter, state: State) -> None:
        self.game = game
        self.state = state
        #: None until a person has moved: a table where nothing was played leaves no save.
        self.folder: Path | None = None
        #: The name that the folder has, or will have.
        self.id = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}"
        #: What a player should be told on sitting down, though it does not stop play.
        self.warnings: list[Problem] = []
        self._draft = Draft.of(current)
        # The checksum of the newest chapter on disk, which in an older format is not the draft's.
        self._checksum = current.checksum
        # The number and the checksum of a chapter that does not say yet that it is continued.
        self._unmarked: tuple[int, str] | None = None
        self._lock = ExitStack()
        self._stamp = (0, 0, 0)

    @classmethod
    def new(
        cls,
        game: AnyGame,
        opening: Event,
        name: str,
        *,
        practice: bool = False,
        daily: str = "",
        retry: bool = False,
        turns: Iterable[Turn] = (),
    ) -> Self:
        """A game from its opening, with `turns` already played."""
        state = game.restore(opening)
        header = Header(FORMAT, game.name, name, 1, state.number + 1, 1, practice, daily, retry=retry)
        records = tuple(Record(turn.seat, str(turn.move), clock.now(), turn.events) for turn in turns)
        state = reduce(game.evolve, (event for record in records for event in record.events), state)
        return cls(game, Chapter(header, opening, records), state)

    @classmethod
    def open(cls, path: Path, games: Games) -> Self:
        with locks.hold(path) as lock:
            # Before reading, so that whatever arrives from then on is noticed.
            stamp = cache.stamp(chapter.path_of(path, folder.newest(path)))
            saved = cls(*folder.read_newest(path, games))
            saved.warnings = conflicts.find(path, games)
            saved.folder, saved._stamp, saved._lock = path, stamp, lock.pop_all()
            saved.id = path.name
        header = saved.chapter.header
        if folder.is_unlinked(path, header.chapter, header.follows, games):
            saved.warnings.append(folder.unlinked(path, header.chapter))
        elif header.chapter > 1 and len(saved.chapter.records) == 1:
            # The last run may have ended between starting this chapter and marking the one before.
            with suppress(Problem):
                _, earlier, _ = chapter.read(chapter.path_of(path, header.chapter - 1), games)
                saved._unmarked = None if earlier.continued else (header.chapter - 1, earlier.checksum)
        return saved

    def close(self) -> None:
        self._lock.close()

    @property
    def chapter(self) -> Chapter:
        return self._draft.chapter

    @property
    def next_move(self) -> int:
        return self.chapter.header.first_move + len(self.chapter.records)

    def play(self, seat: Seat, move: Move, absent: bool = False) -> Events | Refusal:
        """Makes a move and writes it. If that fails it raises a Problem, and the game is as it was."""
        result = self.game.step(self.state, seat, move)
        if isinstance(result, Refusal):
            return result
        state, events = result
        if fault := self.game.check(state):  # Never write what could not be read again.
            raise Problem(fault, self.folder or paths.saves())
        draft, finished = self._draft, None
        if self.folder and (opening := self._next_opening(state.number)):
            # The next chapter needs one to follow, and this may have been edited by hand or deleted.
            if not self._checksum or cache.stamp(self._file(self.folder)) != self._stamp:
                self._write(self.folder, draft)
            header = self.chapter.header
            header = replace(
                header,
                chapter=header.chapter + 1,
                first_round=state.number,
                first_move=self.next_move,
                follows=self._checksum,
            )
            draft, finished = Draft.of(Chapter(header, opening)), (header.chapter - 1, self._checksum)
        now = clock.now()
        order = max(recency.order_of(now), recency.highest() + 1, self._order() + 1)
        behind = order > recency.order_of(now)
        draft = draft.plus(Record(seat, str(move), now, events, absent)).with_header(
            order=order if behind else 0
        )
        if self.folder:
            self._write(self.folder, draft)
        elif state.players[seat - 1].human:
            draft = self._create_daily(draft) if self.chapter.header.daily else self._create(draft)
        self.state, self._draft, self._unmarked = state, draft, finished or self._unmarked
        self._mark_continued()
        recency.set_highest(order)
        if behind and self.folder:
            # With no cache, the folders' times say which saves to read first.
            with suppress(OSError, OverflowError):
                os.utime(self.folder, ns=(order * 1000, order * 1000))
        return events

    def _next_opening(self, round_after: int) -> Event | None:
        """That of a new chapter, if one is due before a move.

        An opening clears the last round from the table. So a full chapter waits for a move that begins the
        next round, unless the moves between them go on and on.
        """
        fullness = self._draft.fullness
        if fullness < 1 or not (opening := self.game.snapshot(self.state)):
            return None
        harmless = round_after != self.state.number or self.game.restore(opening) == self.state
        return opening if harmless or fullness >= 2 else None

    def rename(self, name: str) -> None:
        """The newest chapter's name is the save's."""
        self._change_header(name=name)

    def recast(self, cast: Sequence[Player]) -> None:
        """Until there is a save, it can still be given other players."""
        if not self.folder:
            players = tuple(cast)
            self._draft = Draft.of(
                replace(self.chapter, opening=replace(self.chapter.opening, players=players))
            )
            self.state = replace(self.state, players=players)

    def make_practice(self) -> None:
        self._change_header(practice=True)

    def _file(self, path: Path) -> Path:
        return chapter.path_of(path, self.chapter.header.chapter)

    def _order(self) -> int:
        return recency.order_in(self.chapter) if self.chapter.records else 0

    def _change_header(self, **fields: object) -> None:
        draft = self._draft.with_header(**fields)
        if self.folder:
            self._write(self.folder, draft)
        self._draft = draft

    def _write(self, path: Path, draft: Draft) -> None:
        current, target = self._file(path), chapter.path_of(path, draft.chapter.header.chapter)
        try:
            draft.write(path, partial(self._refuse_if_changed, path))
        except Problem as problem:
            # If only the last sync failed, the file already holds what we are about to call not made.
            with suppress(OSError, Problem):
                if problem.cause == "unwritable" and disk.read_text(target) == draft.text():
                    if target == current:
                        self._checksum = self._draft.checksum
                        self._draft.write(path)
                    else:
                        target.unlink()
            if target == current and self._holds(current, draft.chapter):
                self._stamp = cache.stamp(current)  # It could not be taken back, but it is ours to replace.
            raise
        self._stamp, self._checksum = cache.stamp(target), draft.checksum

    def _refuse_if_changed(self, path: Path) -> None:
        """An editor or a sync tool heeds no lock. What it wrote may be moves from another computer."""
        current, later = self._file(path), chapter.path_of(path, self.chapter.header.chapter + 1)
        if os.path.lexists(later):
            raise Problem("changed", later)
        untouched = cache.stamp(current) == self._stamp or not os.path.lexists(current)
        if not (untouched or self._holds(current, self.chapter)):
            raise Problem("changed", current)

    def _holds(self, file: Path, ours: Chapter) -> bool:
        with suppress(Problem):
            found = chapter.read(file, lambda _name: self.game)[1]
            return replace(found, checksum=ours.checksum, origin=ours.origin) == ours
        return False

    def _create_daily(self, draft: Draft) -> Draft:
        """Another window may have begun the same deal since this table was set."""
        with locks.take_turn():
            second = daily.was_dealt(self.game.name, draft.chapter.header.daily)
            return self._create(draft.with_header(practice=True) if second else draft)

    def _create(self, draft: Draft) -> Draft:
        """The folder gets its name only once it holds a chapter, so an empty save is always a damaged one."""
        path = paths.saves() / self.id
        unborn = path.with_name(f".{path.name}")
        disk.make_folder(path.parent)
        with ExitStack() as lock, blaming("unwritable", path):
            try:
                unborn.mkdir()
                lock.enter_context(locks.hold(unborn, path.name))
                draft.write(unborn)
                disk.rename(unborn, path)
            except (OSError, Problem):
                for remains in (unborn, path):
                    shutil.rmtree(remains, ignore_errors=True)
                raise
            self.folder, self._lock = path, lock.pop_all()
        self._stamp, self._checksum = cache.stamp(chapter.path_of(path, 1)), draft.checksum
        return draft

    def _mark_continued(self) -> None:
        """The move itself is safe by now, so a failure here only waits for the next one."""
        if self.folder and self._unmarked:
            with suppress(Problem):
                number, checksum = self._unmarked
                chapter.amend(chapter.path_of(self.folder, number), checksum, continued=True)
                self._unmarked = None
