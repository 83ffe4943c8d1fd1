"""What can go wrong with a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from errno import errorcode
from pathlib import Path
from typing import Literal

Cause = Literal[
    "unreadable",
    "unwritable",
    "not-a-file",
    "locked",
    "no-locks",
    "changed",
    "too-large",
    "not-toml",
    "past-limits",
    "newer-format",
    "bad-value",
    "unknown-game",
    "cut-short",
    "missing",
    "out-of-place",
    "unlinked",
    "conflict",
    "impossible-move",
    "cards",
    "chips",
    "position",
    "altered",
    "beyond-repair",
]


class Problem(Exception):
    """A file and a cause. The detail is a number, an errno's name or a parser's own words."""

    def __init__(self, cause: Cause, path: Path, detail: str = "") -> None:
        super().__init__(cause, path, detail)
        self.cause, self.path, self.detail = cause, path, detail


@contextmanager
def blaming(cause: Cause, path: Path) -> Iterator[None]:
    """Turns the system's errors into a Problem with this file."""
    try:
        yield
    except OSError as error:
        raise Problem(cause, path, errorcode.get(error.errno or 0, str(error))) from error
