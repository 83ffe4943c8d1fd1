"""A list of saves, and each one's line in words."""

from collections.abc import Callable
from datetime import datetime

from saves import clock
from saves.problem import Problem
from saves.store import Entry
from tui import catalogue
from tui.text import messages
from tui.text.language import _


def or_problem(read: Callable[[], list[Entry]]) -> list[Entry] | Problem:
    """For reading the shelf in the background, where nothing would catch a Problem."""
    try:
        return read()
    except Problem as problem:
        return problem


def standing(entry: Entry) -> str:
    if entry.damage or entry.game not in catalogue.GAMES:
        return _("cannot be opened")
    return catalogue.host(entry.game).standing(entry.facts)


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
