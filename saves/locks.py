"""Locks that keep two windows from writing the same thing. The system lifts them however a process ends."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from errno import EACCES, EAGAIN, ENOLCK, ENOSYS, ENOTSUP
from pathlib import Path

from saves import disk, paths
from saves.problem import Problem, blaming

_PATIENCE_SECONDS = 5


def hold(folder: Path, name: str = "") -> ExitStack:
    """Holds a folder until the result is closed. Raises a Problem if someone else has it.

    There are two locks, and either is enough. One is on the folder itself, so it cannot be deleted by
    mistake. The other is a file in `locks/`, for Windows and for a folder on a disk that has no locks.
    """
    file = paths.data() / "locks" / f"{name or folder.name}.lock"
    locks = [_lock_file(file)] if sys.platform == "win32" else [_flock(folder, os.O_RDONLY), _lock_file(file)]
    with ExitStack() as held:
        failures = []
        for lock in locks:
            try:
                held.enter_context(lock)
            except BlockingIOError as error:
                raise Problem("locked", folder) from error
            except OSError as error:
                failures.append(error)
        if len(failures) < len(locks):
            return held.pop_all()
    if failures[-1].errno in (ENOLCK, ENOSYS, ENOTSUP):
        raise Problem("no-locks", folder)
    with blaming("unwritable", file):
        raise failures[-1]


def take_turn() -> ExitStack:
    """The one lock for a quick change to what all windows share. It waits for whoever is before us."""
    disk.make_folder(paths.data())
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return hold(paths.data(), ".shared")
        except Problem as problem:
            if problem.cause != "locked" or time.monotonic() > deadline:
                raise
        time.sleep(0.002)


@contextmanager
def _lock_file(path: Path) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        import filelock

        try:
            lock = filelock.FileLock(path, thread_local=False).acquire(timeout=0)
        except filelock.Timeout as error:
            raise BlockingIOError from error
    else:
        lock = _flock(path, os.O_RDWR | os.O_CREAT)
    with lock:
        yield


@contextmanager
def _flock(path: Path, flags: int) -> Iterator[None]:
    """`filelock` cannot lock a folder, and what it makes of a disk with no locks depends on its version."""
    if sys.platform == "win32":
        raise NotImplementedError
    import fcntl

    descriptor = os.open(path, flags, 0o666)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Some network disks say EACCES where others say that the lock is taken.
            raise OSError(EAGAIN if error.errno == EACCES else error.errno, error.strerror) from error
        yield
    finally:
        os.close(descriptor)
