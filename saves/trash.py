"""Where deleted saves wait for `DAYS` days."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from saves import disk, paths

DAYS = 30


def put(folder: Path) -> Path:
    """Moves a save to the trash, beside any earlier one of the same name, and returns where it lies."""
    disk.make_folder(paths.trash())
    place = disk.free_name(paths.trash() / folder.name)
    # Its time says when it was deleted. That is set first, or another window might take it for an old one.
    os.utime(folder, follow_symlinks=os.utime not in os.supports_follow_symlinks)
    disk.move(folder, place)
    return place


def empty_old() -> None:
    """Of a save that is only a link to a folder elsewhere, just the link goes."""
    with suppress(OSError):
        for old in paths.trash().iterdir():
            with suppress(OSError):
                if old.lstat().st_mtime < time.time() - DAYS * 86400:
                    old.unlink() if old.is_symlink() else shutil.rmtree(old)
