"""Small records that outlive any one game, such as which drills a player misses. One TOML file each."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec
import tomli_w
from msgspec import Struct

from saves import disk, locks, paths
from saves.problem import Problem

T = TypeVar("T", bound=Struct)


def load(name: str, kind: type[T]) -> T | None:
    """None if nothing was kept yet. Raises a Problem if the file is damaged."""
    path = _path(name)
    if not os.path.lexists(path):
        return None
    try:
        return msgspec.convert(disk.parse(disk.read_text(path), path), kind)
    except msgspec.ValidationError as error:
        raise Problem("bad-value", path, str(error)) from error


def update(name: str, kind: type[T], change: Callable[[T | None], T]) -> T:
    """Reads, changes and writes a record with no other window in between, and returns what it is now."""
    with locks.take_turn():
        record = change(load(name, kind))
        _write(name, record)
    return record


def store(name: str, record: Struct) -> None:
    """Replaces a record, whatever it was."""
    with locks.take_turn():
        _write(name, record)


def names(folder: str) -> list[str]:
    """A name may have a folder before it, as in `days/2027-01-31`. These are the names within one."""
    return [path.stem for path in (paths.data() / folder).glob("[!.]*.toml")]


def _write(name: str, record: Struct) -> None:
    disk.make_folder(_path(name).parent)
    disk.write(_path(name), tomli_w.dumps(msgspec.to_builtins(record)))


def _path(name: str) -> Path:
    return paths.data() / f"{name}.toml"
