"""A save's line in a list, in words."""

from datetime import datetime

from saves import clock
from saves.problem import Problem
from saves.store import Entry
from tui.text import messages
from tui.text.language import _


def damage(problem: Problem) -> str:
    """What is wrong with a chapter, where it is clear which save is meant and a whole path would not fit."""
    return _("{file}: {cause}").format(file=problem.path.name, cause=messages.cause(problem))


def mark(practice: bool, daily: str) -> str:
    """What sets a table apart, if anything."""
    return _("practice") if practice else _("deal of the day") if daily else ""


def last_played(entry: Entry) -> str:
    try:
        then = datetime.fromtimestamp(entry.played, clock.now().tzinfo)
    except (OverflowError, OSError, ValueError):
        return "?"
    days = (clock.now().date() - then.date()).days
    if days == 0:
        return _("today {time}").format(time=f"{then:%H:%M}")
    return _("yesterday") if days == 1 else f"{then:%Y-%m-%d}"
