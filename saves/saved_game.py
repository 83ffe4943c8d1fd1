"""A game in play, in which no move counts until it is on disk."""

import os
import secrets
import shutil
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from functools import reduce
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from rules.game import AnyGame, Event, Events, Seat, State
from rules.moves import Move
from rules.practice import Turn
from rules.refusal import Refusal
from saves import cache, chapter, clock, disk, folder, paths
from saves.chapter import Chapter, Draft, Games, Header, Record
from saves.problem import Problem, blaming
from saves.upgrade import FORMAT


class SavedGame:
    def __init__(self, game: AnyGame, current: Chapter, state: State) -> None:
        self.game = game
        self.state = state
        #: None until a person has moved: a table where nothing was played leaves no save.
        self.folder: Path | None = None
        self._draft = Draft.of(current)
        # The checksum of the newest chapter on disk, which in an older format is not the draft's.
        self._checksum = current.checksum
        # The number and the checksum of a chapter that does not say yet that it is continued.
        self._unmarked: tuple[int, str] | None = None
        self._lock = ExitStack()
        self._stamp = (0, 0)

    @classmethod
    def new(
        cls,
        game: AnyGame,
        opening: Event,
        name: str,
        *,
        practice: bool = False,
        daily: str = "",
        turns: Iterable[Turn] = (),
    ) -> Self:
        """A game from its opening, with `turns` already played."""
        state = game.restore(opening)
        header = Header(FORMAT, game.name, name, 1, state.number + 1, 1, practice, daily)
        records = tuple(Record(turn.seat, str(turn.move), clock.now(), turn.events) for turn in turns)
        state = reduce(game.evolve, (event for record in records for event in record.events), state)
        return cls(game, Chapter(header, opening, records), state)

    @classmethod
    def open(cls, path: Path, games: Games) -> Self:
        with folder.lock(path) as lock:
            saved = cls(*folder.read_newest(path, games))
            saved.folder, saved._lock = path, lock.pop_all()
        number = saved.chapter.header.chapter
        saved._stamp = cache.stamp(chapter.path_of(path, number))
        if number > 1 and len(saved.chapter.records) == 1:
            # The last run may have ended between starting this chapter and marking the one before.
            with suppress(Problem):
                _, earlier, _ = chapter.read(chapter.path_of(path, number - 1), games)
                saved._unmarked = None if earlier.continued else (number - 1, earlier.checksum)
        return saved

    def close(self) -> None:
        self._lock.close()

    @property
    def chapter(self) -> Chapter:
        return self._draft.chapter

    @property
    def next_move(self) -> int:
        return self.chapter.header.first_move + len(self.chapter.records)

    def play(self, seat: Seat, move: Move) -> Events | Refusal:
        """Makes a move and writes it. If that fails it raises a Problem, and the game is as it was."""
        result = self.game.step(self.state, seat, move)
        if isinstance(result, Refusal):
            return result
        state, events = result
        if fault := self.game.check(state):  # Never write what could not be read again.
            raise Problem(fault, self.folder or paths.saves())
        draft, finished = self._draft, None
        if self.folder and draft.full and (opening := self.game.snapshot(self.state)):
            if not self._checksum:  # It was edited by hand, and the next chapter needs one to follow.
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
        draft = draft.plus(Record(seat, str(move), clock.now(), events))
        if self.folder:
            self._write(self.folder, draft)
        elif state.players[seat - 1].human:
            self._create(draft)
        self.state, self._draft, self._unmarked = state, draft, finished or self._unmarked
        self._mark_continued()
        return events

    def rename(self, name: str) -> None:
        """The newest chapter's name is the save's."""
        draft = self._draft.changed(header=replace(self.chapter.header, name=name))
        if self.folder:
            self._write(self.folder, draft)
        self._draft = draft

    def _write(self, path: Path, draft: Draft) -> None:
        current = chapter.path_of(path, self.chapter.header.chapter)
        self._refuse_if_changed(current)
        try:
            draft.write(path)
        except Problem:
            # If only the last sync failed, the file already holds what we are about to call not made.
            with suppress(OSError, Problem):
                if draft.chapter.header.chapter == self.chapter.header.chapter:
                    self._draft.write(path)
                    self._checksum = self._draft.checksum
                else:
                    chapter.path_of(path, draft.chapter.header.chapter).unlink()
            self._stamp = cache.stamp(current)
            raise
        self._stamp = cache.stamp(chapter.path_of(path, draft.chapter.header.chapter))
        self._checksum = draft.checksum

    def _refuse_if_changed(self, path: Path) -> None:
        """An editor or a sync tool heeds no lock. What it wrote may be moves from another computer."""
        if cache.stamp(path) == self._stamp or not os.path.lexists(path):
            return
        with suppress(Problem):
            found = chapter.read(path, lambda _name: self.game)[1]
            if replace(found, checksum=self.chapter.checksum) == self.chapter:
                return
        raise Problem("changed", path)

    def _create(self, draft: Draft) -> None:
        """The folder gets its name only once it holds a chapter, so an empty save is always a damaged one."""
        path = paths.saves() / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}"
        unborn = path.with_name(f".{path.name}")
        disk.make_folder(path.parent)
        with folder.lock(path) as lock, blaming("unwritable", path):
            try:
                unborn.mkdir()
                draft.write(unborn)
                disk.rename(unborn, path)
            except (OSError, Problem):
                for remains in (unborn, path):
                    shutil.rmtree(remains, ignore_errors=True)
                raise
            self.folder, self._lock = path, lock.pop_all()
        self._stamp, self._checksum = cache.stamp(chapter.path_of(path, 1)), draft.checksum

    def _mark_continued(self) -> None:
        """The move itself is safe by now, so a failure here only waits for the next one."""
        if self.folder and self._unmarked:
            with suppress(Problem):
                number, checksum = self._unmarked
                chapter.mark_continued(chapter.path_of(self.folder, number), checksum)
                self._unmarked = None
