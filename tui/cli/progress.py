"""A progress bar on standard error, when that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_CELLS = 40


@contextmanager
def progress_bar() -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share done. The bar is wiped at the end."""

    def write(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text}", end="", file=sys.stderr, flush=True)

    def show(share: float) -> None:
        write(f"[{'#' * int(share * _CELLS):.<{_CELLS}}] {share:4.0%}")

    show(0)
    try:
        yield show
    finally:
        write(" " * (_CELLS + 7) + "\r")
