"""Who may come in, and who has which seat. A change counts once it is on disk, so a crash forgets none."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from msgspec.structs import replace

from rules.game import HUMAN, NOBODY, Player, Seat
from rules.names import is_unsafe, tidy
from rules.refusal import Refusal
from saves import rooms
from saves.problem import Problem
from saves.rooms import RoomRecord, Taken
from tui.live.plugin import AnyPlugin
from tui.live.table import LiveTable, RoomTerms
from tui.net.codes import same_code
from tui.text.layout import one_line

T = TypeVar("T")


def as_text(typed: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    return tidy("".join(char for char in one_line(typed) if not is_unsafe(char)))


class GuestList:
    def __init__(self, plugin: AnyPlugin, table: LiveTable[Any], record: RoomRecord) -> None:
        self._plugin, self._table, self.record = plugin, table, record
        #: The seats whose guests were removed. The names that the save has for them went too.
        self._unnamed: set[Seat] = set()
        self._turn = asyncio.Lock()

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Those that are for people, even if a bot has one for now."""
        players = enumerate(self._table.players, 1)
        return tuple(seat for seat, player in players if player.human or self.at(seat))

    def at(self, seat: Seat | None) -> Taken | None:
        return next((each for each in self.record.taken if each.seat == seat), None)

    def seat_of(self, code: str) -> Seat | None:
        """The seat that a private code returns to."""
        found = [each.seat for each in self.record.taken if same_code(code, each.code)]
        return found[0] if found and found[0] in self.seats else None

    def knows(self, code: str) -> bool:
        invited = [same_code(code, each) for each in (self.record.invitation, self.record.watching)]
        return any(invited) or self.seat_of(code) is not None

    @property
    def host_seat(self) -> Seat | None:
        return next((each.seat for each in self.record.taken if each.code == self.record.host), None)

    @property
    def empty(self) -> list[Seat]:
        return [seat for seat in self.seats if not self.at(seat)]

    @property
    def free(self) -> list[Seat]:
        """In the order in which they are given out: the empty seats, the chairs that were left, and then
        those where a bot stands in."""
        chairs = enumerate(self._table.players, 1)
        vacant = [seat for seat, player in chairs if player.kind == NOBODY and not self.at(seat)]
        return (
            self.empty + vacant + [seat for seat in self.seats if (taken := self.at(seat)) and not taken.code]
        )

    async def in_turn(self, change: Callable[[], Awaitable[T]]) -> T | Refusal:
        """The changes below are made inside this: one at a time, and to the end even if a line drops."""

        async def run() -> T | Refusal:
            async with self._turn:
                with suppress(Problem):  # Its path is no guest's business.
                    return await change()
            return Refusal("not-saved")

        return await asyncio.shield(run())

    async def change(self, **fields: Any) -> None:
        record = replace(self.record, **fields)
        await asyncio.to_thread(rooms.store, self._table.save_id, record)
        self.record = record
        await self.seat_all()
        self._unnamed = self._unnamed if self._table.begun else set()  # The opening has forgotten them too.

    async def seat_all(self, *, bots_too: bool = False) -> None:
        terms = RoomTerms(self._player, self._plugin.is_between_hands, self._plugin.pass_move)
        await self._table.seat(terms, bots_too=bots_too)

    async def put(self, seat: Seat, taken: Taken | None, **fields: Any) -> None:
        others = tuple(each for each in self.record.taken if each.seat != seat)
        await self.change(taken=(*others, taken) if taken else others, **fields)

    async def empty_seat(self, seat: Seat, invitation: str) -> None:
        if not (self._plugin.seat_moves and self._table.begun):  # There the chair itself is cleared.
            self._unnamed.add(seat)
        await self.put(seat, None, invitation=invitation)

    async def rename(self, seat: Seat, name: str) -> None:
        if (taken := self.at(seat)) and taken.name != name:
            await self.put(seat, replace(taken, name=name))

    async def stand_in(self, *seats: Seat) -> None:
        """Has a bot play each of these seats that is empty, until a guest comes for it."""
        if self._plugin.stand_in and (empty := [seat for seat in seats if seat in self.empty]):
            await self.change(taken=(*self.record.taken, *map(Taken, empty)))

    async def end_waiting(self, version: int) -> None:
        """Between hands, the bots get up for the guests who have come for their seats."""
        taken = tuple(
            replace(each, waiting=False, after=version) if each.waiting else each
            for each in self.record.taken
        )
        if taken != self.record.taken:
            await self.change(taken=taken)

    def _player(self, seat: Seat, saved: Player) -> Player:
        saved = Player(HUMAN) if seat in self._unnamed and saved.human else saved
        if not (taken := self.at(seat)) or not saved.human:
            return saved
        if taken.waiting or not taken.code:
            # Where the save follows the seats, a hand that a bot finishes is still its first player's.
            follows = self._table.begun and self._plugin.follows_seats
            # With a number of its own, it takes no name from a bot that is already seated.
            number = seat if self._plugin.seat_moves and not self._table.begun else 0
            return Player(self._plugin.stand_in, saved.name if follows else "", number)
        return Player(HUMAN, taken.name or saved.name)
