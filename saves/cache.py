"""What can be worked out again. Any of it may be deleted, or fail to be written, at no cost but time."""

import os
import secrets
import zlib
from contextlib import suppress
from typing import TypeVar

import msgspec

from saves import paths

T = TypeVar("T")

# Raise this when the meaning of anything cached changes.
_VERSION = 3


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


def _sealed(data: bytes) -> bytes:
    """A cache is not synced, so after a power cut it may hold anything. A wrong figure must not be shown."""
    return zlib.crc32(data).to_bytes(4) + data


def stamp(path: str | os.PathLike[str]) -> tuple[int, int]:
    """A file's size and time, by which what was derived from it is known to be fresh."""
    try:
        status = os.stat(path)  # noqa: PTH116 (called for every save, with plain strings for speed)
    except OSError:
        return (-1, 0)
    return (status.st_size, status.st_mtime_ns)
