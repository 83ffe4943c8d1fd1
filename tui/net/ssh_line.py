"""A guest's one SSH channel, as bytes each way. Every use of asyncssh's private names is here."""

import asyncio
from collections.abc import Callable

import asyncssh

_PACKET = 32_000


class Line(asyncssh.SSHServerSession[bytes]):
    """It grants a terminal and a shell. A command or a subsystem, such as SFTP, is refused."""

    def __init__(self, connection: asyncssh.SSHServerConnection, started: Callable[["Line"], None]) -> None:
        self._connection, self._started, self._loop = connection, started, asyncio.get_running_loop()
        self.gone: asyncio.Future[None] = self._loop.create_future()
        #: For whoever listens to set. What is typed before that is lost.
        self.received: Callable[[bytes], None] = lambda _data: None
        self.resized: Callable[[], None] = lambda: None

    @property
    def has_terminal(self) -> bool:
        return self._channel.get_terminal_type() is not None

    @property
    def size(self) -> tuple[int, int]:
        return self._channel.get_terminal_size()[:2]

    @property
    def environment(self) -> dict[str, str]:
        sent = self._channel.get_environment_bytes()
        variables = {name.decode(): value.decode(errors="replace") for name, value in sent.items()}
        return variables | {"TERM": self._channel.get_terminal_type() or ""}

    @property
    def unsent(self) -> int:
        """Bytes that wait because the guest is not reading. asyncssh counts only those in the channel."""
        transport = self._connection._transport
        return self._channel.get_write_buffer_size() + (transport.get_write_buffer_size() if transport else 0)

    def write(self, data: bytes) -> None:
        """A packet at a time. asyncio would fill the host's terminal with warnings if the guest had gone."""
        for at in range(0, len(data), _PACKET):
            if self._is_open:
                self._channel.write(data[at : at + _PACKET])

    @property
    def _is_open(self) -> bool:
        transport = self._connection._transport
        return bool(transport and not transport.is_closing() and not self._channel.is_closing())

    async def ping(self) -> None:
        """Returns when ssh itself has answered. asyncssh sends these, but does not say when that was."""
        await self._connection._make_global_request(b"keepalive@openssh.com")

    def rest(self, seconds: float) -> None:
        """Reads nothing for a while, so that a flood waits at the guest's end."""
        self._channel.pause_reading()
        self._loop.call_later(seconds, lambda: None if self.gone.done() else self._channel.resume_reading())

    def end(self, last_words: str, status: int) -> None:
        if self.has_terminal:
            self.write(f"{last_words}\n".replace("\n", "\r\n").encode())
        elif self._is_open:
            self._channel.write_stderr(f"{last_words}\n".encode())
        if self._is_open:
            self._channel.exit(status)

    # asyncssh's side

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self.gone.set_result(None)

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self._started(self)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        # Whoever awaits a ping wakes a turn of the loop after its answer. Keys must not overtake that.
        self._loop.call_soon(self.received, data)

    def eof_received(self) -> bool:
        """One who has no more to type may still watch."""
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.resized()
