"""What can be worked out again. Any of it may be deleted, or fail to be written, at no cost but time."""

import os
import secrets
import zlib
from contextlib import suppress
from typing import TypeVar

import msgspec

from saves import paths

T = TypeVar("T")
Stamp = tuple[int, int, int]

# Raise this when the meaning of anything cached changes.
_VERSION = 13


def load(name: str, kind: type[T]) -> T | None:
    path = paths.cache() / f"{name}.{_VERSION}"
    with suppress(OSError, ValueError, msgspec.DecodeError):
        data = path.read_bytes() if path.is_file() else b""
        if data == _sealed(data[4:]):
            return msgspec.msgpack.decode(data[4:], type=kind)
    return None


def store(name: str, value: object) -> None:
    path = paths.cache() / f"{name}.{_VERSION}"
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    with suppress(OSError, UnicodeError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(_sealed(msgspec.msgpack.encode(value)))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def overwrite(name: str, value: object) -> None:
    """For a few bytes that change with every move: replacing a file can make the system wait for the disk."""
    path = paths.cache() / f"{name}.{_VERSION}"
    if not os.path.isfile(path):  # noqa: PTH113 (unlike Path.is_file, it raises nothing)
        store(name, value)
        return
    with suppress(OSError), path.open("r+b") as file:
        file.write(_sealed(msgspec.msgpack.encode(value)))
        file.truncate()


def _sealed(data: bytes) -> bytes:
    """A cache is not synced, so after a power cut it may hold anything. A wrong figure must not be shown."""
    return zlib.crc32(data).to_bytes(4) + data


def stamp(path: str | os.PathLike[str]) -> Stamp:
    """A file's size and times, by which what was derived from it is known to be fresh.

    A sync tool can set the first of the times to what it likes, but not the second.
    """
    try:
        status = os.stat(path)  # noqa: PTH116 (called for every save, with plain strings for speed)
    except OSError:
        return (-1, 0, 0)
    return (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
