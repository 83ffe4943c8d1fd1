"""The one place that asks what time it is."""

from datetime import datetime


def now() -> datetime:
    """Local time, with its offset, so that a save shows the day on which it was played."""
    return datetime.now().astimezone()
