"""Keeping a game going among people who come and go: being ready, moving on, and the turn clock."""

import asyncio
import random
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

from rules.game import Seat
from rules.moves import Move
from rules.refusal import Refusal
from saves.problem import Problem
from tui.live.handle import Stalled, Update
from tui.live.plugin import GamePlugin
from tui.live.table import LiveTable
from tui.net.crowd import Crowd
from tui.net.guest_list import GuestList
from tui.net.reseating import Reseating
from tui.net.visit import Visit

V = TypeVar("V")
RETRY_SECONDS = 2


class Turns(Generic[V]):
    def __init__(
        self, plugin: GamePlugin[V], table: LiveTable[V], guests: GuestList, crowd: Crowd[V]
    ) -> None:
        self._plugin, self._table, self._guests, self._crowd = plugin, table, guests, crowd
        self.reseating = Reseating(plugin, table, guests, crowd)
        self._version, self._tasks = crowd.now.version, set[asyncio.Task[Any]]()
        #: How many moves have been news. Those between hands, such as a rebuy, are none.
        self._dealt = 0
        #: The seats that are away, and whose round is being finished for them.
        self._passed_over: set[Seat] = set()
        #: Whatever went wrong in the background. The room cannot go on after it.
        self.failure: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        #: Is told why a move could not be saved. A guest is told only that it was not.
        self.report: Callable[[Problem], object] = lambda _problem: None
        crowd.seats[None].subscribe(self._hear)

    def changed(self, but: Visit[V] | None = None) -> None:
        """Tells everyone how things stand, after someone has come, gone or been granted something."""
        self._passed_over -= self._crowd.present
        self.wind_clock()
        self._crowd.tell(but=but)
        self._start(self._deal_if_ready)
        if not but:  # After a crash, the first to come back must not cost the others their round.
            self._start(self._close_the_betting)

    async def play(self, seat: Seat, move: Move, version: int) -> Refusal | None:
        """Between hands, the move that would start the next means "I am ready"."""
        if move.housekeeping:
            return await self._guests.in_turn(partial(self._keep_house, seat, move, version))
        if move != self._plugin.ready_move or seat not in self._dealers:
            return await self._make(seat, move, version)
        if seat in self._crowd.ready:
            return None
        self._crowd.ready.add(seat)
        self.wind_clock()
        self._crowd.tell()
        return await self._deal_if_ready()

    async def _keep_house(self, seat: Seat, move: Move, version: int) -> Refusal | None:
        """Nobody is let in between a change of seats and the guest list's hearing of it."""
        refusal = await self._make(seat, move, version)
        with suppress(Problem):  # The move stands, and this is tried again at the next.
            await self.reseating.catch_up()
        return refusal

    async def move_on(self, seats: Sequence[Seat]) -> Refusal | None:
        """Moves for any of these that is awaited. Between hands, deals without waiting for anyone."""
        if self._dealers:
            return await self._deal()
        moves, version = self._absent_moves(seats), self._version
        if self._guests.empty and self._bettors:
            moves = {seat: move for seat, move in moves.items() if seat not in self._guests.empty}
            if (refusal := await self._seat_bots()) or not moves:
                return refusal
        if self._plugin.pass_move and not self._bettors:
            self._passed_over |= moves.keys() - self._crowd.present
        refusals = [await self._make(seat, move, version, absent=True) for seat, move in moves.items()]
        return refusals[0] if refusals else Refusal("nobody-absent")

    async def _finish_their_round(self) -> None:
        seats, version = sorted(self._passed_over - self._crowd.present), self._version
        for seat, move in self._absent_moves(seats).items():
            if move != self._plugin.pass_move:
                await self._make(seat, move, version, absent=True)

    def wind_clock(self, *, afresh: bool = False) -> None:
        """It runs while a guest is awaited and somebody is there to wait: between hands, somebody ready."""
        crowd, guests = self._crowd, self._guests
        awaited = [*self._absent_moves([seat for seat in guests.seats if guests.at(seat)])]
        all_seated = not {*guests.empty} & {*crowd.now.awaited}
        waiting = all_seated and ((awaited and crowd.present) or crowd.ready)
        begun = crowd.now.version or crowd.ready  # A duel has no hand to be ready for until its first card.
        begun = begun and not self._nobody_has_bet
        runs = guests.record.doors.clock and waiting and begun and not crowd.now.bot
        if crowd.clock and (afresh or not runs):
            crowd.clock.cancel()
            crowd.clock = None
        if runs and not crowd.clock:
            clock: asyncio.TimerHandle = asyncio.get_running_loop().call_later(
                guests.record.doors.clock, self._start, lambda: self._time_is_up(clock)
            )
            crowd.clock = clock

    async def _time_is_up(self, clock: asyncio.TimerHandle) -> None:
        if self._crowd.clock is not clock:  # A move came at the last moment, and the turn is another's now.
            return
        self._crowd.clock = None
        if await self.move_on([seat for seat in self._guests.seats if self._guests.at(seat)]):
            self.changed()

    @property
    def _dealers(self) -> list[Seat]:
        """Between hands, the people who may start the next."""
        seats = self._crowd.seats
        return [
            seat
            for seat in self._crowd.now.awaited
            if seat in seats and self._plugin.ready_move in seats[seat].legal
        ]

    @property
    def _bettors(self) -> set[Seat]:
        """Where each seat bets before the deal, the people who have yet to."""
        now, seats = self._crowd.now, self._crowd.seats
        people = (seat for seat in now.awaited if now.info.players[seat - 1].human)
        return {seat for seat in people if self._plugin.pass_move in seats[seat].legal}

    @property
    def _nobody_has_bet(self) -> bool:
        players = self._crowd.now.info.players
        return self._bettors == {seat for seat in self._guests.seats if players[seat - 1].human}

    async def _close_the_betting(self) -> None:
        """When all who are present have bet, bots take the empty seats and those who are away sit out."""
        late, present = self._bettors, self._crowd.present
        if late and not late & present and len(present) >= (2 if self._guests.empty else 1):
            await self.move_on(sorted(late))

    def _absent_moves(self, seats: Sequence[Seat]) -> dict[Seat, Move]:
        """The open moves are offered in no order, or everyone would know which card was put face down."""
        players, handles = self._crowd.now.info.players, self._crowd.seats
        legal = {seat: handles[seat].legal for seat in seats if players[seat - 1].human}
        moves = {
            seat: self._plugin.absent_move(tuple(random.sample(each, len(each))))
            for seat, each in legal.items()
        }
        return {seat: move for seat, move in moves.items() if move}

    async def _deal_if_ready(self) -> Refusal | None:
        """One person alone does not start against bots, while friends may still be coming."""
        await self._guests.in_turn(self.reseating.catch_up)
        ready, enough = self._crowd.ready, 2 if self._guests.empty else 1
        return (
            await self._deal()
            if ready
            and len(self._crowd.present) >= enough
            and ready >= self._crowd.present & {*self._dealers}
            else None
        )

    async def _deal(self) -> Refusal | None:
        dealt, move = self._dealt, self._plugin.ready_move

        async def deal() -> Refusal | None:
            await self._fill_seats()
            if self._dealt == dealt:
                await self.reseating.excuse(sorted({*self._dealers} - self._crowd.present))
            if not (move and (dealers := self._dealers) and self._dealt == dealt):
                return None  # Too few are left; or two asked at once, and one deal serves for both.
            return await self._make(min(self._crowd.ready & {*dealers} or dealers), move, self._version)

        if refusal := await self._guests.in_turn(deal):
            self._crowd.ready.clear()
            self._crowd.tell()
        return refusal

    async def _seat_bots(self) -> Refusal | None:
        return await self._guests.in_turn(self._fill_seats)

    async def _fill_seats(self) -> None:
        await self._guests.stand_in(*self._guests.empty)
        if self._plugin.seat_moves:
            await self._guests.seat_all(bots_too=True)
        if self._plugin.follows_seats:
            await self.reseating.catch_up()

    async def _make(self, seat: Seat, move: Move, version: int, *, absent: bool = False) -> Refusal | None:
        try:
            return await self._table.play(seat, move, version, absent=absent)
        except Problem as problem:
            self.report(problem)
            return Refusal("not-saved")

    def _hear(self, news: Update[V] | Stalled) -> None:
        crowd, table = self._crowd, self._crowd.seats[None]
        again, crowd.stalled = crowd.stalled, isinstance(news, Stalled)
        if isinstance(news, Stalled):
            if not isinstance(news.error, Problem):
                self._fail(news.error)
            elif not again:
                self.report(news.error)
            asyncio.get_running_loop().call_later(RETRY_SECONDS, lambda: table.shown(self._version))
            crowd.tell()
            return
        moved, self._version = news.version != self._version, news.version
        if moved:
            crowd.add_seats()
            if any(self._plugin.is_news(beat.event) for beat in news.beats):
                crowd.ready.clear()
                self._dealt += 1
            crowd.ready &= {*self._dealers}
            if self._bettors:
                self._passed_over.clear()
                self._start(self._close_the_betting)
            elif self._passed_over:
                self._start(self._finish_their_round)
            if crowd.between_hands or self._plugin.pass_move:
                self._start(self._deal_if_ready)
        self.wind_clock(afresh=any(self._plugin.is_news(beat.event) for beat in news.beats))
        crowd.tell(moved=moved)
        table.shown(news.version)

    def _start(self, work: Callable[[], Coroutine[Any, Any, object]]) -> None:
        def done(task: asyncio.Task[object]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                self._fail(error)

        self._tasks.add(task := asyncio.create_task(work()))
        task.add_done_callback(done)

    def _fail(self, error: BaseException) -> None:
        if not self.failure.done():
            self.failure.set_exception(error)
