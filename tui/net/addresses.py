"""Where a room listens, and the links and commands that lead there."""

import ipaddress
import socket
from typing import Literal
from urllib.parse import urlsplit

import ifaddr

from saves.rooms import Doors
from tui.live.company import Address

EVERYWHERE = "0.0.0.0"


def listen(address: str, port: int) -> socket.socket:
    """Raises OSError if the port is taken, or the address is not this computer's."""
    return socket.create_server(
        (address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET, backlog=256
    )


def own_addresses() -> list[str]:
    """Those of this computer on its networks, read from the interfaces. A home network's comes first."""
    found = [
        ipaddress.ip_address(ip.ip)
        for each in ifaddr.get_adapters()
        for ip in each.ips
        if isinstance(ip.ip, str)
    ]
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # 172.16 to 172.31 is mostly a bridge to containers, which no phone is on.
    return [
        str(ip)
        for ip in sorted(usable, key=lambda ip: (ip.packed[0] != 192, ip.packed[0] != 10, not ip.is_private))
    ]


class Addresses:
    def __init__(self, doors: Doors) -> None:
        """`doors` has the ports that were really opened."""
        self._doors, listening = doors, ipaddress.ip_address(doors.listen)
        own = own_addresses() if listening.is_unspecified else [doors.listen]
        #: How this computer reaches the room, and how guests do.
        self._here = (
            ("::1" if listening.version == 6 else "127.0.0.1") if listening.is_unspecified else doors.listen
        )
        self._host = next(iter(own), self._here)
        computer = socket.gethostname().lower()
        self.names = {
            *own,
            self._here,
            "localhost",
            "127.0.0.1",
            "::1",
            urlsplit(doors.public_url).hostname or "localhost",
        }
        self.names |= set() if listening.is_loopback else {computer, f"{computer.partition('.')[0]}.local"}
        self.reach: Literal["computer", "network", "public"] = (
            "public"
            if doors.public_url
            else "computer"
            if ipaddress.ip_address(self._host).is_loopback
            else "network"
        )

    def of(self, code: str) -> Address:
        """After a `#`, a code is never sent in a request, and so is in no server's log."""
        base = self._doors.public_url.rstrip("/") or self._base(self._host)
        return Address(f"{base}/#{code}", f"ssh -p {self._doors.ssh_port} {code}@{self._host}")

    def local(self, code: str) -> str:
        return f"{self._base(self._here)}/#{code}"

    def _base(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self._doors.port}"
