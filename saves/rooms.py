"""What lets a save open as the same room again. These secrets lie outside it, for the owner alone."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
import tomli_w
from msgspec import Meta, Struct

from saves import disk, locks, paths
from saves.problem import Problem, blaming

T = TypeVar("T")
Port = Annotated[int, Meta(ge=0, le=65535)]
Code = Annotated[str, Meta(pattern=r"\A[a-z2-7]{16}\Z")]
MOST_REMEMBERED = 200


class Doors(Struct, frozen=True):
    """Where a room listens, and how long a turn may take. Port 0 is any that is free, and clock 0 is none."""

    listen: str = "127.0.0.1"
    port: Port = 0
    ssh_port: Port = 0
    public_url: str = ""
    clock: Annotated[int, Meta(ge=0)] = 0


class Taken(Struct, frozen=True, omit_defaults=True):
    """A seat with its guest's private code. With no code, a bot is standing in."""

    seat: int
    code: Code | None = None
    name: str = ""


class RoomRecord(Struct, frozen=True):
    invitation: Code
    watching: Code
    host: Code
    doors: Doors = Doors()
    taken: tuple[Taken, ...] = ()
    locked: bool = False
    coach: bool = False
    sharing: bool = False


class _Seats(Struct, frozen=True):
    """This user's private codes at other people's tables, each after the invitation and name that gave it."""

    codes: list[tuple[str, str]] = []


def load(save_id: str) -> RoomRecord | None:
    return _load(f"{save_id}.toml", RoomRecord)


def store(save_id: str, record: RoomRecord) -> None:
    _write(f"{save_id}.toml", tomli_w.dumps(msgspec.to_builtins(record)))


def forget(save_id: str) -> None:
    with blaming("unwritable", _folder()):
        (_folder() / f"{save_id}.toml").unlink(missing_ok=True)


def host_key(make: Callable[[], str]) -> str:
    """One SSH key for all of this user's rooms, so that a guest is asked to trust it only once."""
    with locks.take_turn():
        if not os.path.lexists(_folder() / "host-key"):
            _write("host-key", make())
    return disk.read_text(_folder() / "host-key")


def remembered(visit: str) -> list[str]:
    return [code for key, code in (_load("seats.toml", _Seats) or _Seats()).codes if key == visit]


def remember(visit: str, code: str) -> None:
    with locks.take_turn():
        codes = (_load("seats.toml", _Seats) or _Seats()).codes
        if (visit, code) not in codes:
            _write("seats.toml", tomli_w.dumps({"codes": [(visit, code), *codes][:MOST_REMEMBERED]}))


def _folder() -> Path:
    return paths.data() / "rooms"


def _load(name: str, kind: type[T]) -> T | None:
    if not os.path.lexists(path := _folder() / name):
        return None
    try:
        return msgspec.convert(disk.parse(disk.read_text(path), path), kind)
    except msgspec.ValidationError as error:
        raise Problem("bad-value", path, str(error)) from error


def _write(name: str, text: str) -> None:
    disk.make_folder(_folder())
    with blaming("unwritable", _folder()):
        _folder().chmod(0o700)
        disk.write(_folder() / name, text)
        (_folder() / name).chmod(0o600)
