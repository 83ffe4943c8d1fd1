"""Which save was played last, whatever the clock did.

A move's `order` is its time in microseconds, unless the clock is behind a move that is already known. Then it
is just after that one. This is a hybrid logical clock: saves from two computers still sort by time.
"""

from datetime import datetime

from saves import cache
from saves.chapter import Chapter


def order_of(moment: datetime) -> int:
    return round(moment.timestamp() * 1e6)


def order_in(chapter: Chapter) -> int:
    """That of a chapter's last move."""
    return max(chapter.header.order, order_of(chapter.records[-1].at))


def highest() -> int:
    """The last order that any window has made or listed. If it is lost, the next listing brings it back."""
    return cache.load("order", int) or 0


def set_highest(order: int) -> None:
    cache.overwrite("order", order)
