"""Paths as people give them to a terminal."""

import os
import shlex
from contextlib import suppress
from pathlib import Path


def path_of(typed: str) -> Path:
    """One that is dragged in comes in quotes, with a backslash before each space, or as a `file:` address."""
    bare = typed = typed.strip()
    if len(typed) > 1 and typed[0] == typed[-1] in "\"'":
        bare = typed[1:-1]
    spellings = [bare, typed]
    if bare.startswith("file:///"):
        from urllib.request import url2pathname

        spellings.append(url2pathname(bare.removeprefix("file://")))
    with suppress(ValueError):
        spellings.append(" ".join(shlex.split(typed)))
    paths = [Path(os.path.expanduser(each)) for each in spellings]  # noqa: PTH111 (Path's raises on `~nobody`)
    return next(filter(os.path.lexists, paths), paths[0])
