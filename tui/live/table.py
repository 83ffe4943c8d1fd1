"""A table that no screen owns. It holds the save, the bots and one queue of moves. States stop here."""

import asyncio
from collections.abc import Callable
from itertools import pairwise
from typing import Any, Generic, NamedTuple, TypeVar

from rules.chance import Dice
from rules.game import Beat, Event, Game, Player, Seat, State, lone_person
from rules.moves import Legal, Move
from rules.refusal import Refusal
from saves.saved_game import SavedGame
from tui.live.company import AnyRequest
from tui.live.handle import SeatHandle, Stalled, TableInfo, Update

V = TypeVar("V")


class RoomTerms(NamedTuple):
    """What a room changes about a table."""

    #: Who plays a seat by now, given who does in the save. A bot may stand in for a person.
    player: Callable[[Seat, Player], Player] = lambda _seat, saved: saved
    #: Whether these open moves are those between hands, and the one that lets a round of betting pass.
    is_between_hands: Callable[[Legal], bool] = lambda _legal: False
    pass_move: Move | None = None


class LiveTable(Generic[V]):
    def __init__(self, saved: SavedGame, is_news: Callable[[Event], bool]) -> None:
        self._saved, self._is_news = saved, is_news
        self._game: Game[Any, Any, V] = saved.game
        self._handles: list[SeatHandle[V]] = []
        # Moves wait here, and are let through in the order in which they came.
        self._queue = asyncio.Lock()
        self._bots: asyncio.Task[None] | None = None
        self.save_id = saved.id
        self._room = RoomTerms()
        self._take_stock()
        self._last_news = self._version

    @property
    def players(self) -> tuple[Player, ...]:
        """As the save has them."""
        return self._state.players

    @property
    def begun(self) -> bool:
        """Whether there is a save yet."""
        return self._info.save is not None

    def handle(self, seat: Seat | None) -> SeatHandle[V]:
        handle = SeatHandle(self, seat, self._update(seat, self.recap(seat, None)))
        self._handles.append(handle)
        return handle

    def recap(self, seat: Seat | None, since: int | None, seated_after: int = 0) -> list[Beat[V]]:
        """The moves after that version, as far back as the newest chapter goes, as a seat saw them; or, up
        to `seated_after` and while the chair was another's, as everyone did."""
        first, records = self._chapter.header.first_move, self._chapter.records
        states = [
            self._game.restore(self._chapter.opening),
            *(s for _, s in self._chapter.states(self._game)),
        ]
        for version, (before, after) in enumerate(pairwise(states), first):
            if seat and _kind_at(before, seat) != _kind_at(after, seat):
                seated_after = max(seated_after, version)
        return [
            beat
            for version, (record, state) in enumerate(zip(records, states, strict=False), first)
            if version > (since or 0)
            for beat in self._game.beats(
                state, record.events, seat if version > seated_after else None, record.moved_for
            )
        ]

    async def seat(self, room: RoomTerms, *, bots_too: bool = False) -> None:
        """Takes up a room's word on who sits where. Until there is a save, the opening takes the people's
        names from it and, if asked, the bots that stand in."""
        async with self._queue:
            now = [(room.player(seat, saved), saved) for seat, saved in enumerate(self.players, 1)]
            self._saved.recast([player if player.human or bots_too else saved for player, saved in now])
            self._room = room
            self._take_stock()
            self._publish(lambda _seat: [])

    def one_keyboard(self) -> list[SeatHandle[V]]:
        """A handle for each person. If there are several, a watcher's comes first, for what all may see."""
        people = self._state.people_among(range(1, len(self._state.players) + 1))
        return [
            self.handle(seat) for seat in (people if lone_person(self._state.players) else (None, *people))
        ]

    # What a handle asks for

    async def play(self, seat: Seat, move: Move, version: int, *, absent: bool = False) -> Refusal | None:
        # A write cannot be called off, so the others hear of it even if the mover stops waiting.
        return await asyncio.shield(self._play(seat, move, version, absent))

    async def ask(self, request: AnyRequest) -> Refusal | None:
        return Refusal("no-room")

    def wake_bots(self) -> None:
        if self._bot_may_move and not (self._bots and not self._bots.done()):
            self._bots = asyncio.create_task(self._run_bots())

    async def release(self, handle: SeatHandle[V]) -> None:
        handle.shown_version = None
        async with self._queue:
            self._handles = [other for other in self._handles if other is not handle]
            if not self._handles:
                self._saved.close()

    # A move's way to the disk, and from there to every seat

    async def _play(self, seat: Seat, move: Move, version: int, absent: bool) -> Refusal | None:
        async with self._queue:
            if not self._handles:
                return Refusal("over")
            # A seed deals the same game only if moves that may come in either order always come in one.
            while seat in self._game.to_move(self._state) and (bot := self._bot):
                await self._commit_bot(bot, await self._think(bot))
            return await self._commit(seat, move, absent) if version >= self._last_news else Refusal("stale")

    async def _commit(self, seat: Seat, move: Move, absent: bool = False) -> Refusal | None:
        before, events = self._state, await asyncio.to_thread(self._saved.play, seat, move, absent)
        if isinstance(events, Refusal):
            return events
        self._take_stock()
        if any(map(self._is_news, events)):
            self._last_news = self._version
        self._publish(lambda viewer: self._game.beats(before, events, viewer, seat if absent else None))
        return None

    async def _commit_bot(self, seat: Seat, move: Move) -> None:
        refusal = await self._commit(seat, move)
        assert not refusal, "a bot chose a move that is not open"

    def _publish(self, beats: Callable[[Seat | None], list[Beat[V]]]) -> None:
        updates = {seat: self._update(seat, beats(seat)) for seat in {each.seat for each in self._handles}}
        # All of them first: people who share a keyboard listen on one handle, and then read the others.
        for handle in self._handles:
            handle.latest = updates[handle.seat]
        for handle in self._handles:
            handle.notify(handle.latest)

    def _take_stock(self) -> None:
        """The save changes on another thread, so everything else here reads these instead."""
        saved, header = self._saved, self._saved.chapter.header
        self._state, self._chapter, self._version = saved.state, saved.chapter, saved.next_move - 1
        self._info = TableInfo(
            header.game,
            header.name,
            saved.state.rules,
            tuple(self._room.player(*each) for each in enumerate(saved.state.players, 1)),
            header.practice,
            header.daily,
            saved.folder.name if saved.folder else None,
        )

    def _update(self, seat: Seat | None, beats: list[Beat[V]]) -> Update[V]:
        game, state = self._game, self._state
        legal = game.legal(state, seat) if seat else ()
        return Update(self._info, self._version, beats, game.view(state, seat), legal, self._awaited())

    def _awaited(self) -> tuple[Seat, ...]:
        """A bot that stands in for a person starts no hand, and bets none of that person's chips."""
        game, state, players = self._game, self._state, self._info.players
        seats = game.to_move(state)
        people = [seat for seat, player in enumerate(players, 1) if player.human]

        def is_held(seat: Seat) -> bool:
            legal = game.legal(state, seat)
            betting = state.players[seat - 1].human and self._room.pass_move in legal
            return betting or self._room.is_between_hands(legal)

        return tuple(seat for seat in seats if seat in people or not is_held(seat))

    # The one bot loop

    @property
    def _bot(self) -> Seat | None:
        return self._handles[0].latest.bot if self._handles else None

    @property
    def _bot_may_move(self) -> bool:
        return bool(self._bot) and any(handle.shown_version == self._version for handle in self._handles)

    async def _think(self, seat: Seat) -> Move:
        bot, told = self._game.bots[self._info.players[seat - 1].kind], self._update(seat, [])
        return await asyncio.to_thread(
            bot, told.view, told.legal, Dice(self._state.seed, "bot", self._version + 1)
        )

    async def _run_bots(self) -> None:
        try:
            while self._bot_may_move:
                async with self._queue:
                    if seat := self._bot:
                        move = await self._think(seat)
                        if self._bot_may_move:
                            await self._commit_bot(seat, move)
        except Exception as error:  # Nobody awaits this task, so the error would otherwise go unseen.
            for handle in self._handles:
                handle.shown_version = None
                handle.notify(Stalled(error))


def _kind_at(state: State, seat: Seat) -> list[str]:
    return [player.kind for player in state.players[seat - 1 : seat]]
