"""Reading TOML within limits, and writing files that survive a power cut."""

import errno
import os
import re
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
import tomli

from saves.problem import Problem, blaming

MOST_DOTS = 10_000
MOST_BYTES = 256 * 1024
MOST_KEY_PARTS = 8
# In seconds. Windows replaces no file that is open, as it may be for a moment in a reader or a virus scanner.
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6) if sys.platform == "win32" else ()

# A closing quote is optional, so that one pass is enough even where a string never ends.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|\#[^\n]*+'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?""",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MOST_KEY_PARTS}}}")


def read_text(path: Path) -> str:
    with blaming("unreadable", path):
        if not stat.S_ISREG(path.stat().st_mode):  # Opening a pipe would wait for ever.
            raise Problem("not-a-file", path)
        with path.open("rb") as file:
            return decoded(file.read(MOST_BYTES + 1), path)


def decoded(data: bytes, path: Path) -> str:
    if len(data) > MOST_BYTES:
        raise Problem("too-large", path)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Problem("not-toml", path, str(error)) from error


def read_damaged(path: Path) -> str:
    """As much of a plain file as may be read. A byte that is no UTF-8 spoils only what it stands in."""
    with blaming("unreadable", path), path.open("rb") as file:
        return file.read(MOST_BYTES).decode("utf-8-sig", errors="surrogateescape")


def parse(text: str, path: Path) -> dict[str, Any]:
    # The memory that a dotted key takes to parse grows with the square of its length, and each dot is slow.
    if _LONG_KEY.search(bare := _STRING_OR_COMMENT.sub("s", text)) or bare.count(".") > MOST_DOTS:
        raise Problem("past-limits", path)
    try:
        data = tomli.loads(text)
        msgspec.msgpack.encode(data)  # Overflows on any integer beyond 64 bits.
    except tomli.TOMLDecodeError as error:
        raise Problem("not-toml", path, str(error)) from error
    except (RecursionError, OverflowError, ValueError) as error:
        raise Problem("past-limits", path) from error
    return data


def write(path: Path, text: str, guard: Callable[[], None] = lambda: None, mode: int = 0o666) -> None:
    """Replaces a file in one step. When this returns, the new text is on the disk itself.

    `guard` may raise a Problem to stop it. It is asked at the last moment, after the slow part.
    """
    data = text.encode()
    if len(data) > MOST_BYTES:
        raise Problem("too-large", path)
    write_bytes(path, data, guard, mode)


def write_bytes(path: Path, data: bytes, guard: Callable[[], None] = lambda: None, mode: int = 0o666) -> None:
    """The same for a file of any size, which is never read back as TOML: a picture, or an export."""
    draft = path.with_name(f".{path.name}.tmp")
    with blaming("unwritable", path):
        try:
            with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(data)
                file.flush()
                _sync(file.fileno())
            guard()
            rename(draft, path)
        except (OSError, Problem):
            with suppress(OSError):
                draft.unlink()
            raise


def make_folder(folder: Path) -> None:
    """Makes a folder and its parents, each as durably as a file."""
    with blaming("unwritable", folder):
        if not folder.is_dir():
            make_folder(folder.parent)
            folder.mkdir(exist_ok=True)
            _sync_folder(folder.parent)


def rename(old: Path, new: Path) -> None:
    """A new name is only a line in the folder, which a power cut loses unless the folder is synced too."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            old.replace(new)
            break
        time.sleep(pause)
    else:
        old.replace(new)
    _sync_folder(new.parent)


def free_name(path: Path) -> Path:
    """That path or, if it is taken, the same with a number."""
    numbered = (path.with_name(f"{path.name[:200]}-{number}") for number in count(2))
    return next(each for each in numbered if not os.path.lexists(each)) if os.path.lexists(path) else path


def copy(old: Path, new: Path) -> None:
    """Copies a file, a link or a folder. The copy has its name only once all of it is on the disk."""
    draft = _hidden_beside(new)
    try:
        _copy(old, draft)
        rename(draft, new)
    except OSError:
        _remove(draft)
        raise


def move(old: Path, new: Path) -> None:
    """Renames, even from one disk to another. At every moment one of the two is whole."""
    try:
        rename(old, new)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        if old.is_symlink():
            new.symlink_to(old.resolve(), target_is_directory=True)
            _sync_folder(new.parent)
        else:
            copy(old, new)
        rename(old, gone := _hidden_beside(old))
        _remove(gone)


def _hidden_beside(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(8)}.tmp")


def _copy(old: Path, new: Path) -> None:
    if old.is_dir() and not old.is_symlink():
        new.mkdir()
        for each in old.iterdir():
            _copy(each, new / each.name)
        _sync_folder(new)
        return
    shutil.copyfile(old, new, follow_symlinks=False)
    if not new.is_symlink():
        with new.open("r+b") as file:
            _sync(file.fileno())


def _remove(path: Path) -> None:
    with suppress(OSError):
        shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()


def _sync_folder(folder: Path) -> None:
    if sys.platform != "win32":  # Windows cannot open a folder; NTFS journals the rename.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # Some shared drives cannot sync a folder.
                raise
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There fsync stops at the drive's own cache.
        import fcntl

        with suppress(OSError):  # Network volumes cannot do more than fsync.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
