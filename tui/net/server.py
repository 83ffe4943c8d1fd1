"""The room process: one table, three doors, and no screen of its own."""

import asyncio
import signal
import socket
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from saves import rooms
from saves.problem import Problem
from saves.rooms import Doors, RoomRecord, Taken
from saves.saved_game import SavedGame
from tui.live.catalogue import Catalogue
from tui.live.company import Invitation
from tui.live.threads import Lane
from tui.net import web
from tui.net.addresses import Addresses, listen
from tui.net.codes import new_code
from tui.net.next_game import RoomTable
from tui.net.room import Room
from tui.net.ssh_door import SshDoor
from tui.net.web_server import serving
from tui.text import messages
from tui.text.language import _


class CannotOpen(Exception):
    """Why a room could not be opened, in the host's words."""


class OpenRoom(NamedTuple):
    room: Room[Any]
    invitation: Invitation
    #: The host's own way in, from this computer.
    host_url: str


@asynccontextmanager
async def open_room(
    games: Catalogue, saved: SavedGame, asked: Mapping[str, Any], *, hosted: bool
) -> AsyncIterator[OpenRoom]:
    """`asked` has the fields of `Doors` that were chosen. A save that was a room before keeps the others, and
    its codes. On the way out, the guests are told that the room has closed."""
    rooms.forget_old()
    with _if_damaged(_("Delete that file, and the room will open with new links and empty seats.")):
        record = rooms.load(saved.id) or RoomRecord(new_code(), new_code(), new_code())
    seated = tuple(each for each in record.taken if each.seat <= len(saved.state.players))
    record = replace(record, taken=seated, followed_by="")
    doors, plugin = replace(record.doors, **asked), games.plugin(saved.game.name)
    async with AsyncExitStack() as stack:
        for_web = stack.enter_context(_listen(doors.listen, doors.port, record.doors.port))
        for_ssh = stack.enter_context(_listen(doors.listen, doors.ssh_port, record.doors.ssh_port))
        doors = replace(doors, port=for_web.getsockname()[1], ssh_port=for_ssh.getsockname()[1])
        table = stack.enter_context(closing(RoomTable[Any](games, saved)))
        room, addresses = Room(plugin, table, record), Addresses(doors)
        await _seat_host(room, doors, hosted=hosted)
        ssh = SshDoor(room, games)
        application = web.application(room, games, addresses.names, doors.public_url)

        def invitation() -> Invitation:
            codes = room.guests.record
            return Invitation(
                addresses.of(codes.invitation), addresses.of(codes.watching), ssh.fingerprint, addresses.reach
            )

        room.crowd.address, room.crowd.invitation = addresses.of, invitation
        with _if_damaged(_("Delete that file for a new key. Then ssh will warn guests that it has changed.")):
            await ssh.open(for_ssh)
        stack.push_async_callback(ssh.close)
        await stack.enter_async_context(serving(application, for_web))
        stack.push_async_callback(asyncio.sleep, 0.1)  # For the last word to reach each guest.
        stack.push_async_callback(room.close)
        yield OpenRoom(room, invitation(), addresses.local(room.guests.record.host))


@contextmanager
def _if_damaged(advice: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        if problem.cause in ("unreadable", "unwritable", "locked", "no-locks"):
            raise
        raise CannotOpen(f"{messages.trouble(problem)} {advice}") from problem


def _listen(address: str, port: int, before: int) -> socket.socket:
    """Where any port will do, the one that the room had before is best: the old links lead there."""
    with suppress(OSError):
        return listen(address, port or before)
    try:
        return listen(address, port)
    except OSError as error:
        text = _(
            "The room cannot listen on {address}, port {port}: {cause}. Choose others with --listen, --port "
            "or --ssh-port."
        )
        # `os.strerror` knows none of Windows's socket errors. The rest of this one repeats the address.
        cause = str(error.strerror).partition(" (while")[0].rstrip(".")
        raise CannotOpen(text.format(address=address, port=port, cause=cause)) from error


async def _seat_host(room: Room[Any], doors: Doors, *, hosted: bool) -> None:
    """A host has the first free seat. Where there is no host, that seat is for a guest."""
    guests = room.guests
    if hosted and not guests.host_seat:
        if not guests.free:
            raise CannotOpen(_("Guests hold every seat of this table. Open it with serve."))
        await guests.put(guests.free[0], Taken(guests.free[0], guests.record.host), doors=doors)
    elif guests.host_seat and not hosted:
        await guests.put(guests.host_seat, None, doors=doors)
    else:
        await guests.change(doors=doors)
    await room.turns.reseating.catch_up()
    room.crowd.seats[None].shown(room.crowd.now.version)


async def until_told_to_stop(
    opened: OpenRoom, announce: Callable[[], object], also: Callable[[], object] | None = None
) -> None:
    """Until a signal comes, or `also` returns on its thread. A failure of the room itself is raised. The room
    is announced from here, so that a signal sent at once finds it ready."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    announce()
    endings: list[asyncio.Future[Any]] = [asyncio.create_task(stop.wait())]
    if also:
        endings.append(asyncio.ensure_future(Lane().run(also)))
    await asyncio.wait([*endings, opened.room.turns.failure], return_when=asyncio.FIRST_COMPLETED)
    for ending in endings:
        ending.cancel()
    if opened.room.turns.failure.done():
        opened.room.turns.failure.result()
