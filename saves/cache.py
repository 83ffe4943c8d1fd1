"""What can be worked out again. Any of it may be deleted, or fail to be written, at no cost but time."""

import os
import secrets
from contextlib import suppress
from typing import TypeVar

import msgspec

from saves import places

T = TypeVar("T")

# Raise this when the meaning of anything cached changes.
_VERSION = 1


def load(name: str, kind: type[T]) -> T | None:
    try:
        return msgspec.msgpack.decode((places.cache() / f"{name}.{_VERSION}").read_bytes(), type=kind)
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def store(name: str, value: object) -> None:
    path = places.cache() / f"{name}.{_VERSION}"
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    with suppress(OSError, UnicodeError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(msgspec.msgpack.encode(value))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def stamp(path: str | os.PathLike[str]) -> tuple[int, int]:
    """A file's size and time, by which what was derived from it is known to be fresh."""
    try:
        status = os.stat(path)  # noqa: PTH116 (called for every save, with plain strings for speed)
    except OSError:
        return (-1, 0)
    return (status.st_size, status.st_mtime_ns)
