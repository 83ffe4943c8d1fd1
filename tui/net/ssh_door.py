"""The second door: the full screen, over SSH. The user name is the code, and a shell is all there is."""

import asyncio
import socket
from contextvars import Context
from typing import TYPE_CHECKING, Any

import asyncssh

from saves import rooms
from tui.live.catalogue import Catalogue
from tui.net.room import Room
from tui.net.ssh_line import Line
from tui.text.language import LANGUAGES, set_language

if TYPE_CHECKING:
    from tui.net.ssh_stay import Stays

LOGIN_SECONDS = 10
_CLOSING_SECONDS = 2
_OPTIONS: dict[str, Any] = {
    "agent_forwarding": False,
    "x11_forwarding": False,
    "line_editor": False,
    "encoding": None,
    "gss_host": None,
    "x509_trusted_certs": None,
    "login_timeout": LOGIN_SECONDS,
    "keepalive_interval": 15,
    "keepalive_count_max": 3,
    # The room's hallway does this. asyncssh would turn the newest away, and a crowd could shut a guest out.
    "max_startups": None,
    "accept_env": [
        *("LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_CTYPE"),
        *("LC_TERMINAL", "COLORTERM", "NO_COLOR", "TEXTUAL_ANIMATIONS"),
    ],
    # A deal shrinks to a twentieth. Given the choice, ssh takes no compression, so it is given none.
    "compression_algs": ["zlib@openssh.com"],
    # These take the room several times as long as the others, while every guest waits.
    "kex_algs": "-diffie-hellman-*,rsa*",
    "encryption_algs": "-chacha20-*",
    # How many bytes a guest may send before the room has read any.
    "window": 32_768,
}


class SshDoor:
    def __init__(self, room: Room[Any], games: Catalogue) -> None:
        self.fingerprint = ""
        self.room, self._games = room, games
        self.callers: set[_Caller] = set()
        self._stays: Stays | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def open(self, listener: socket.socket) -> None:
        key = await asyncio.to_thread(rooms.host_key, _new_key, asyncssh.import_private_key)
        self.fingerprint = key.get_fingerprint()
        self._server = await asyncssh.listen(
            sock=listener, server_factory=lambda: _Caller(self), server_host_keys=[key], **_OPTIONS
        )

    async def close(self) -> None:
        """Called once the room has sent everyone away. Those who are reading get their last word first."""
        self._server.close()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_CLOSING_SECONDS)
        for caller in list(self.callers):
            caller.drop()

    def let_in(self, caller: "_Caller", line: Line) -> None:
        from tui.net.ssh_stay import Stays  # Textual is slow to import, and many a room never needs it.

        async def stay(stays: Stays) -> None:
            try:
                await stays.run(caller.code, line)
                # Closed from this end, ssh would report a fault and lose the exit status.
                await asyncio.wait([caller.gone], timeout=_CLOSING_SECONDS)
            finally:
                caller.drop()

        self._stays = self._stays or Stays(self.room, self._games)
        self._tasks.add(task := asyncio.create_task(stay(self._stays), context=Context()))
        task.add_done_callback(self._tasks.discard)


def _new_key() -> str:
    return asyncssh.generate_private_key("ssh-ed25519").export_private_key().decode()


class _Caller(asyncssh.SSHServer):
    """One connection. Whatever asyncssh is not told here to allow, such as forwarding, it refuses."""

    def __init__(self, door: SshDoor) -> None:
        self._door, self._room = door, door.room
        self.code, self._has_channel = "", False
        self.gone: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        """Until it asks for a shell, it is one of the crowd in the hallway, with or without a code."""
        self._connection = conn
        self._door.callers.add(self)
        self._room.hallway.enter(self.drop)
        self._deadline = asyncio.get_running_loop().call_later(LOGIN_SECONDS, self.drop)

    def connection_lost(self, exc: Exception | None) -> None:
        self._leave_hallway()
        self._door.callers.discard(self)
        self.gone.set_result(None)

    def drop(self) -> None:
        self._connection.abort()

    async def begin_auth(self, username: str) -> bool:
        """Whether more is needed. A wrong code ends the connection, or ssh would ask for a password."""
        if self._room.guests.knows(username):
            self.code = username
            return False
        refusal = await self._room.wrong_code()

        def worded(language: str) -> str:
            set_language(language)
            return self._room.plugin.refused(refusal) + "\n"

        # ssh names its language only once it is let in.
        self._connection.send_auth_banner("".join(Context().run(worded, each) for each in LANGUAGES))
        self._connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, "Permission denied")
        return True

    def session_requested(self) -> Line | bool:
        first, self._has_channel = not self._has_channel, True
        return first and Line(self._connection, self._shell_started)

    def _shell_started(self, line: Line) -> None:
        self._leave_hallway()
        self._door.let_in(self, line)

    def _leave_hallway(self) -> None:
        self._deadline.cancel()
        self._room.hallway.leave(self.drop)
