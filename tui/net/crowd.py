"""Everyone who is connected to a room, and telling each of them what they may know."""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import Any, Generic, TypeVar

from msgspec.structs import astuple, replace

from rules.game import HUMAN, NOBODY, Beat, Player, Seat
from rules.moves import Choice, Legal, Move, kinds
from tui.live.company import Address, Company, Ending, Invitation, Presence, Said
from tui.live.handle import SeatHandle, Update
from tui.live.plugin import GamePlugin
from tui.live.table import LiveTable
from tui.net.guest_list import GuestList
from tui.net.visit import Visit

V = TypeVar("V")
CHAT_KEPT = 20
# Events that a newcomer is told of, to start a log with.
RECAP = 60
# Seconds by which a mover hears of a move before the others, whose screens would otherwise be painted first.
HEAD_START = 0.008


class Crowd(Generic[V]):
    def __init__(self, plugin: GamePlugin[V], table: LiveTable[V], guests: GuestList) -> None:
        self._plugin, self._table, self._guests = plugin, table, guests
        #: The room's own handle on each seat. A guest's is another, which `Visit` feeds from these.
        self.seats = {seat: table.handle(seat) for seat in dict.fromkeys((None, *guests.seats, *guests.free))}
        self.visits: list[Visit[V]] = []
        #: Screens that several watchers share. They are told all that a watcher is, but are nobody.
        self.screens: list[Visit[V]] = []
        self.ready: set[Seat] = set()
        self.chat = deque[Said](maxlen=CHAT_KEPT)
        self._old_chat = 0
        self.mover: Visit[V] | None = None
        self.given_back: Seat | None = None
        self.stalled = False
        self.pointed: int | None = None
        self.clock: asyncio.TimerHandle | None = None
        #: These two are set once the doors are open.
        self.address: Callable[[str], Address] = lambda _code: Address("", "")
        self.invitation: Callable[[], Invitation | None] = lambda: None
        #: Whether the table was opened with nothing private on it but what its guest wrote in this room.
        version, digest = guests.record.guest_wrote
        self._blank = (privacy := plugin.privacy) is None or (
            self.private_digest == digest
            and all(privacy.tells(beat.event, True) for beat in table.recap(None, version))
            and (bool(version) or not any(self._digest(beat.view) for beat in self.now.beats))
        )

    @property
    def private_digest(self) -> str:
        return self._digest(self.now.view)

    def _digest(self, view: Any) -> str:
        """Of what guests are never told. It is empty if there is nothing of the kind."""
        told: Any = self._plugin.privacy.view(view, True) if self._plugin.privacy else view
        private = [own for own, shown in zip(astuple(view), astuple(told), strict=True) if own != shown]
        return sha256(repr(private).encode()).hexdigest() if private else ""

    @property
    def now(self) -> Update[V]:
        return self.seats[None].latest

    @property
    def present(self) -> set[Seat]:
        return {visit.seat for visit in self.visits if visit.seat}

    @property
    def watchers(self) -> list[Visit[V]]:
        return [visit for visit in self.visits if visit.seat is None]

    @property
    def between_hands(self) -> bool:
        return any(self._plugin.is_between_hands(handle.legal) for handle in self.seats.values())

    def viewer(self, visit: Visit[V]) -> Seat | None:
        """Whose cards a guest sees. One who has taken over from a bot sees none of the hand that it held."""
        taken = self._guests.at(visit.seat)
        lingers = not self._plugin.seat_moves and self.between_hands  # Or the cards have left with the bot.
        early = taken and (taken.waiting or (0 < taken.after == self.now.version and lingers))
        return None if early else visit.seat

    def may(self, visit: Visit[V], move: Move) -> bool:
        """A guest answers for their own seat. The table's affairs are the host's or, with none, the first
        guest's. Nobody makes a guest leave by a move, and the host stays while the room is open."""
        moves, guests, seat = self._plugin.seat_moves, self._guests, visit.seat or 0
        if (rename := self._plugin.rename_move) and type(move) is type(rename("")):
            return False  # A name is the guest list's.
        if not moves:
            return not move.housekeeping
        if type(move) is type(moves.arrive(seat, Player(HUMAN))):
            return False  # People come by the invitation.
        whose = moves.about(move, seat)
        if type(move) is type(moves.leave(seat)) and (taken := guests.at(whose)) and taken.code:
            return whose == seat and not visit.is_host
        first = min((each.seat for each in guests.record.taken if each.code), default=None)
        return whose == seat or seat == (guests.host_seat or first)

    def _permitted(self, visit: Visit[V], legal: Legal) -> Iterator[Move | Choice]:
        for entry in legal:
            if isinstance(entry, Move):
                yield from (entry,) if self.may(visit, entry) else ()
            elif entry.among and self._plugin.seat_moves:
                among = tuple(move for move in entry.among if self.may(visit, move))
                yield from (replace(entry, among=among),) if among else ()
            elif not entry.kind.housekeeping or self.may(visit, entry.kind(*[""])):
                yield entry

    def add_seats(self) -> None:
        """The table may have grown."""
        free = {*self._guests.seats, *self._guests.free}
        for seat in free - {*self.seats}:
            self.seats[seat] = self._table.handle(seat)

    def owns_secrets(self, visit: Visit[V]) -> bool:
        """Whether what the game's `privacy` keeps from guests, such as a reading's notes, is this one's."""
        return visit.is_host or bool(visit.seat and self._blank and not self._guests.host_seat)

    def welcome(self, visit: Visit[V], since: int | None = None) -> SeatHandle[V]:
        """Makes the handle of one who has just been added. It starts with the events after that version."""
        taken = self._guests.at(visit.seat)
        recap = self._table.recap(self.viewer(visit), since, taken.after if taken else 0)
        first = self._update(visit, self.company(), recap[-RECAP:])
        visit.handle = SeatHandle(visit, visit.seat, first)
        return visit.handle

    def drop(self, visit: Visit[V]) -> None:
        for among in (self.visits, self.screens):
            among[:] = [other for other in among if other is not visit]
        self.ready &= self.present
        self.pointed = self.pointed if self.present else None

    def send_away(self, visit: Visit[V], why: Ending) -> None:
        self.drop(visit)
        visit.deliver()
        visit.post(
            visit.handle.latest._replace(beats=[], legal=(), company=Company(self.company().seats, ended=why))
        )
        visit.deliver()

    def tell(self, *, moved: bool = False, but: Visit[V] | None = None) -> None:
        if moved and self.chat:
            self._old_chat = self.chat[-1].number
        company, told = self.company(), [each for each in (*self.visits, *self.screens) if each is not but]
        for visit in told:
            beats = self.seats[self.viewer(visit)].latest.beats if moved else []
            visit.post(self._update(visit, company, beats))
        if self.mover:
            self.mover.deliver()

        def deliver() -> None:
            for visit in told:
                visit.deliver()

        asyncio.get_running_loop().call_later(HEAD_START, deliver)

    def company(self) -> Company:
        present, record = self.present, self._guests.record
        dealing = any(self._plugin.ready_move in handle.legal for handle in self.seats.values())

        def presence(seat: Seat, player: Player) -> Presence:
            if player.kind == NOBODY and not self._guests.at(seat):
                return "vacant"
            if seat in present:
                legal = self.seats[seat].legal  # Nobody waits for someone who is sitting out.
                aside = dealing and legal and self._plugin.ready_move not in legal
                return "ready" if seat in self.ready or aside else "present"
            return (
                "bot"
                if not player.human and player.kind != NOBODY
                else "away"
                if self._guests.at(seat)
                else "empty"
            )

        return Company(
            seats=tuple(presence(*each) for each in enumerate(self.now.info.players, 1)),
            host_seat=self._guests.host_seat,
            waiting=tuple((each.seat, each.name) for each in record.taken if each.waiting),
            watchers=len(self.watchers),
            chat=tuple(self.chat),
            old_chat=self._old_chat,
            locked=record.locked,
            coach=record.coach,
            sharing=record.sharing,
            clock=math.ceil(self.clock.when() - asyncio.get_running_loop().time()) if self.clock else None,
            stalled=self.stalled,
            pointed=self.pointed,
        )

    def _update(self, visit: Visit[V], company: Company, beats: list[Beat[V]]) -> Update[V]:
        update, legal = self.seats[viewer := self.viewer(visit)].latest, self.seats[visit.seat].legal
        if viewer != visit.seat:
            legal = tuple(move for move in legal if move == self._plugin.ready_move)
        moves = visit.seat in update.awaited and visit.seat not in self.ready
        update = update._replace(beats=beats, legal=tuple(self._permitted(visit, legal)) if moves else ())
        if visit.is_host:
            return update._replace(company=replace(company, invitation=self._invitation()))
        if (privacy := self._plugin.privacy) and not self.owns_secrets(visit):
            sharing = company.sharing or visit.seat is not None
            update = update._replace(
                # A reading may well be named after its question.
                info=update.info if sharing else update.info._replace(name=""),
                beats=[
                    Beat(event, privacy.view(view, sharing))
                    for event, view in beats
                    if privacy.tells(event, sharing)
                ],
                view=privacy.view(update.view, sharing),
                legal=tuple(entry for entry in update.legal if kinds((entry,))[0] not in privacy.moves),
            )
        company = replace(company, rejoin=self.address(visit.code)) if visit.code else company
        return update._replace(info=update.info._replace(save=None), company=company)

    def _invitation(self) -> Invitation | None:
        invitation, taken = self.invitation(), self._guests.at(self.given_back)
        if invitation and taken and taken.code and taken.seat not in self.present:
            return replace(invitation, given_back=(taken.seat, self.address(taken.code)))
        return invitation
