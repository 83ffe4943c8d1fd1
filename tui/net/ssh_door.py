"""The second door: the full screen, over SSH."""

import asyncio
import socket
from typing import Any

import asyncssh

from saves import rooms
from tui.live.catalogue import Catalogue
from tui.net.room import Room


class SshDoor:
    def __init__(self, room: Room[Any], games: Catalogue) -> None:
        self.fingerprint = ""

    async def open(self, listener: socket.socket) -> None:
        make = lambda: asyncssh.generate_private_key("ssh-ed25519").export_private_key().decode()  # noqa: E731
        key = asyncssh.import_private_key(await asyncio.to_thread(rooms.host_key, make))
        self.fingerprint = key.get_fingerprint()

    async def close(self) -> None:
        """Called once the room has sent everyone away."""
