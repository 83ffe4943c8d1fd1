"""A table with guests. Each door calls `admit`, and hands the guest the one handle that it returns."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar, assert_never

from msgspec.structs import replace

from rules.game import Seat
from rules.moves import Move
from rules.refusal import Refusal
from saves.rooms import RoomRecord, Taken
from tui.live import company as c
from tui.live.handle import SeatHandle
from tui.live.plugin import GamePlugin
from tui.net.codes import Budget, Hallway, new_code, same_code
from tui.net.crowd import Crowd
from tui.net.guest_list import GuestList, as_text
from tui.net.next_game import RoomTable
from tui.net.turns import Turns
from tui.net.visit import Reception, Visit

V = TypeVar("V")
MOST_WATCHERS = 100


class Room(Generic[V]):
    def __init__(self, plugin: GamePlugin[V], table: RoomTable[V], record: RoomRecord) -> None:
        self.plugin, self._table, self.hallway = plugin, table, Hallway()
        self.guests = GuestList(plugin, table, record)
        self.crowd = Crowd(plugin, table, self.guests)
        self.turns = Turns(plugin, table, self.guests, self.crowd)
        self._reception = Reception(self._play, self._ask, self._leave)
        self._wrong_codes, self._closed = Budget(20, 0.5), False

    async def close(self) -> None:
        self._closed = True
        for visit in (*self.crowd.visits, *self.crowd.screens):
            self.crowd.send_away(visit, "closed")
        self.turns.wind_clock()
        for handle in self.crowd.seats.values():
            await handle.close()

    # Coming and going

    async def admit(
        self,
        code: str,
        name: str = "",
        remembered: Sequence[str] = (),
        since: int | None = None,
        shared: Sequence[str] = (),
    ) -> SeatHandle[V] | Refusal:
        """A private code returns to its seat. An invitation gives a free one, unless one of the `remembered`
        codes has a seat that is waiting for it, or else one of the `shared` that suits the name. The first
        update tells of the moves after version `since`."""
        if not self.guests.knows(code):
            return await self.wrong_code()
        if len(name := as_text(name)) > c.LONGEST_NAME:
            return Refusal("name-too-long", (c.LONGEST_NAME,))
        seat = await self.guests.in_turn(partial(self._seat_for, code, name, remembered, shared))
        if isinstance(seat, Refusal) or self._closed:
            return seat if isinstance(seat, Refusal) else Refusal("over")
        self._send_away_from(seat, "replaced")
        taken, is_host = self.guests.at(seat), seat is not None and seat == self.guests.host_seat
        visit = Visit(self._reception, seat, name, taken.code if taken else None, is_host=is_host)
        self.crowd.visits.append(visit)
        self.turns.changed(but=visit)
        return self.crowd.welcome(visit, since)

    async def wrong_code(self) -> Refusal:
        """Past a few, all wrong codes are answered slowly. Right ones are never held up."""
        if self._wrong_codes.spend():
            return Refusal("wrong-code")
        await asyncio.sleep(1)
        return Refusal("too-many-codes")

    def screen(self) -> SeatHandle[V]:
        """A watcher's handle, for a screen that several watchers share."""
        self.crowd.screens.append(visit := Visit(self._reception, None, ""))
        return self.crowd.welcome(visit)

    async def _seat_for(
        self, code: str, name: str, remembered: Sequence[str], shared: Sequence[str]
    ) -> Seat | Refusal | None:
        guests = self.guests
        if same_code(code, guests.record.watching):
            return None if len(self.crowd.watchers) < MOST_WATCHERS else Refusal("too-many-watchers")
        seat = guests.seat_of(code) or next(self._away(remembered), None) or self._among(shared, name)
        if isinstance(seat, Refusal):
            return seat
        if seat:
            if name:
                await guests.rename(seat, name)
            return seat
        if not same_code(code, guests.record.invitation):  # It was renewed while this guest waited.
            return Refusal("wrong-code")
        if guests.record.locked or not guests.free:
            return Refusal("table-locked" if guests.record.locked else "table-full")
        # A game with no hands to be ready for has no cards of a seat's own.
        waits = self.plugin.ready_move or (self.plugin.reseat_move and self._table.begun)
        seat = guests.free[0]
        from_bot = bool(seat not in guests.empty and waits)
        await guests.put(seat, Taken(seat, new_code(), name, waiting=from_bot, after=self.crowd.now.version))
        return seat

    def _away(self, codes: Sequence[str]) -> Iterator[Seat]:
        return (seat for seat in map(self.guests.seat_of, codes) if seat and seat not in self.crowd.present)

    def _among(self, shared: Sequence[str], name: str) -> Seat | Refusal | None:
        """The waiting seat with that name. With no name any will do, unless that would be a guess."""
        seats = {taken.name: taken.seat for taken in map(self.guests.at, self._away(shared[::-1])) if taken}
        if name or name in seats:
            return seats.get(name)
        if len(seats) > 1:
            return Refusal("which-seat", (", ".join(sorted(seats)),))
        return next(iter(seats.values()), None)

    def _leave(self, visit: Visit[V]) -> None:
        was_here = visit in self.crowd.visits
        self.crowd.drop(visit)
        if was_here:
            self.turns.changed()

    def _send_away_from(self, seat: Seat | None, why: c.Ending) -> None:
        for visit in [visit for visit in self.crowd.visits if seat and visit.seat == seat]:
            self.crowd.send_away(visit, why)

    # What a guest may do

    async def _play(self, visit: Visit[V], move: Move, version: int) -> Refusal | None:
        if visit.seat is None or visit not in self.crowd.visits:
            return Refusal("watching")
        if isinstance(move, c.NewGame):
            refusal = await self.guests.in_turn(partial(self._start_anew, visit))
            visit.deliver()
            return refusal
        privacy = self.plugin.privacy
        private = privacy and type(move) in privacy.moves
        if private and not self.crowd.owns_secrets(visit):
            return Refusal("host-only")
        if not self.crowd.may(visit, move):
            return Refusal("host-only")
        if self.crowd.viewer(visit) is None and move not in visit.handle.legal:
            return Refusal("not-now")
        self.crowd.mover = visit
        refusal = await self.turns.play(visit.seat, move, version)
        if private and not refusal and not visit.is_host:
            wrote = self.crowd.now.version, self.crowd.private_digest
            await self.guests.in_turn(partial(self.guests.change, guest_wrote=wrote))
        visit.deliver()
        if refusal and refusal.code == "not-now" and visit.seat not in self.crowd.now.awaited:
            return Refusal("not-now")  # The game's own reason would be the one for the player to move.
        return refusal

    async def _start_anew(self, visit: Visit[V]) -> Refusal | None:
        if not self.plugin.seat_moves or self.crowd.now.awaited:
            return Refusal("not-now", (c.NewGame.verb,))
        if not self.crowd.company().may_start_anew(visit.seat):
            return Refusal("host-only")
        self.guests.record = await self._table.start_anew(self.guests.record)
        await self.guests.seat_all()
        return None

    async def _ask(self, visit: Visit[V], request: c.AnyRequest) -> Refusal | None:
        shares = isinstance(request, c.Switch) and request.what == "sharing" and self.plugin.privacy
        may = self.crowd.owns_secrets(visit) if shares else visit.is_host
        if visit not in self.crowd.visits or (isinstance(request, c.HostRequest) and not may):
            return Refusal("host-only")
        self.crowd.mover = visit
        if isinstance(request, c.MoveOn):
            refusal = await self.turns.move_on(
                [seat for seat in self.guests.seats if seat not in self.crowd.present]
            )
        elif not (refusal := await self.guests.in_turn(partial(self._grant, visit, request))):
            self.turns.changed()
        visit.deliver()
        return refusal

    async def _grant(
        self, visit: Visit[V], request: c.Say | c.Rename | c.Point | c.Switch | c.ForSeat | c.Renew
    ) -> Refusal | None:
        match request:
            case c.Say(text):
                if not 0 < len(text := as_text(text)) <= c.LONGEST_CHAT:
                    return Refusal("bad-chat", (c.LONGEST_CHAT,))
                chat, now = self.crowd.chat, self.crowd.now
                name = (
                    self.crowd.company().name_at(visit.seat, now.info.players) if visit.seat else visit.name
                )
                chat.append(c.Said(chat[-1].number + 1 if chat else 1, visit.seat, name, text))
            case c.Rename(name):
                if len(name := as_text(name)) > c.LONGEST_NAME:
                    return Refusal("name-too-long", (c.LONGEST_NAME,))
                if visit.seat:
                    await self.guests.rename(visit.seat, name)
                visit.name = name
            case c.Point(at):
                if visit.seat is None:
                    return Refusal("watching")
                self.crowd.pointed = at
            case c.Switch(what, on):
                await self.guests.change(**{what: on})
            case c.ForSeat():
                return await self._for_seat(request)
            case c.Renew():
                await self.guests.change(invitation=new_code(), watching=new_code())
                for watcher in self.crowd.watchers:
                    self.crowd.send_away(watcher, "removed")
            case _:
                assert_never(request)
        return None

    async def _for_seat(self, request: c.ForSeat) -> Refusal | None:
        guests, seat, taken = self.guests, request.seat, self.guests.at(request.seat)
        if request.what == "bot" and seat in guests.empty and self.plugin.stand_in:
            await guests.stand_in(seat)
        elif request.what == "give-back" and taken and taken.code and seat != guests.host_seat:
            await guests.put(seat, replace(taken, code=new_code()))
            self.crowd.given_back = seat
            self._send_away_from(seat, "replaced")
        elif request.what == "remove" and taken and seat != guests.host_seat:
            if self._table.begun and not taken.code and self.turns.reseating.is_in_play(seat):
                return Refusal("bot-in-play")
            # Whoever is removed still has the invitation, and so has any player who would like to see the
            # seat's cards. So that is renewed too.
            renew = taken.code or self.crowd.now.version
            await guests.empty_seat(seat, new_code() if renew else guests.record.invitation)
            self._send_away_from(seat, "removed")
            if self._table.begun:
                await self.turns.reseating.hand_over(seat, None)
            if taken.code and self.crowd.now.version and not self.crowd.between_hands:
                await guests.stand_in(seat)  # So that their cards pass to no other person.
        else:
            return Refusal("not-that-seat")
        return None
