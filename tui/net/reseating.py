"""Keeps the save's players in step with the guest list, so that chips and hands go to whoever played them.

The list changes at any moment, and a game's seats only between hands. So each step here is worked out afresh
from the two, and after a crash it is simply taken again.
"""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rules.game import HUMAN, NOBODY, Player, Seat
from rules.moves import Move, allows
from tui.live.plugin import AnyPlugin
from tui.live.table import LiveTable
from tui.net.crowd import Crowd
from tui.net.guest_list import GuestList


class Reseating:
    """Its changes are made inside `GuestList.in_turn`."""

    def __init__(
        self, plugin: AnyPlugin, table: LiveTable[Any], guests: GuestList, crowd: Crowd[Any]
    ) -> None:
        self._plugin, self._table, self._guests, self._crowd = plugin, table, guests, crowd

    async def catch_up(self) -> None:
        guests, crowd, between = self._guests, self._crowd, self._crowd.between_hands
        for taken in guests.record.taken:
            seat, saved = taken.seat, self._saved(taken.seat)
            if not taken.waiting and (saved.kind == NOBODY or (taken.code and not saved.human)):
                await guests.put(seat, None)
                for visit in [visit for visit in crowd.visits if visit.seat == seat]:
                    crowd.send_away(visit, "cashed-out")
            elif not self._table.begun and saved.human:
                continue
            elif taken.waiting:
                if await self.hand_over(seat, Player(HUMAN, taken.name)) and self._plugin.reseat_move:
                    await guests.put(seat, replace(taken, waiting=False))
            elif not taken.code and saved.human:
                await self.hand_over(seat, Player(self._plugin.stand_in))
            elif taken.name not in ("", saved.name) and (rename := self._plugin.rename_move):
                await self._make(seat, rename(taken.name))
        if between and crowd.between_hands:
            await guests.end_waiting(crowd.now.version)
            await self._welcome_back()

    async def excuse(self, away: Iterable[Seat]) -> None:
        """Before a deal, so that nobody pays an ante for a hand that they are not there to play."""
        moves = self._plugin.seat_moves
        for taken in map(self._guests.at, away):
            if moves and taken:
                await self._guests.put(taken.seat, replace(taken, excused=True))
                await self._make(taken.seat, moves.sit_out, absent=True)

    async def _welcome_back(self) -> None:
        moves = self._plugin.seat_moves
        for taken in self._guests.record.taken:
            if moves and taken.excused and taken.seat in self._crowd.present:
                await self._make(taken.seat, moves.sit_in)
                await self._guests.put(taken.seat, replace(taken, excused=False))

    async def hand_over(self, seat: Seat, player: Player | None) -> bool:
        """The one who is there leaves with their chips, and any newcomer buys their own. Returns whether the
        game allowed that just now."""
        if reseat := self._plugin.reseat_move:
            mover = self._mover_of(move := reseat(seat, player.kind if player else HUMAN))
            return bool(mover and await self._make(mover, move))
        moves = self._plugin.seat_moves
        people = (other for other in self._guests.seats if other != seat and self._saved(other).human)
        if not moves or not (mover := next(people, None)):
            return False
        left = self._saved(seat).kind == NOBODY or await self._make(mover, moves.leave(seat))
        return left and (player is None or await self._make(mover, moves.arrive(seat, player)))

    def is_in_play(self, seat: Seat) -> bool:
        """Whether the game would have to finish a hand before this seat could change hands."""
        if reseat := self._plugin.reseat_move:
            return not self._mover_of(reseat(seat, HUMAN))
        return bool(self._plugin.seat_moves and not self._crowd.between_hands)

    def _mover_of(self, move: Move) -> Seat | None:
        return next((seat for seat, handle in self._crowd.seats.items() if allows(handle.legal, move)), None)

    def _saved(self, seat: Seat) -> Player:
        players = self._table.players
        return players[seat - 1] if 0 < seat <= len(players) else Player(NOBODY)

    async def _make(self, seat: Seat, move: Move, *, absent: bool = False) -> bool:
        crowd = self._crowd
        return allows(crowd.seats[seat].legal, move) and not await self._table.play(
            seat, move, crowd.now.version, absent=absent
        )
