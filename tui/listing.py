"""A save's line in a list, in words."""

from datetime import datetime

from saves import clock
from saves.shelf import Entry
from tui import catalogue
from tui.words import _


def standing(entry: Entry) -> str:
    if entry.damage or entry.game not in catalogue.GAMES:
        return _("cannot be opened")
    return catalogue.host(entry.game).standing(entry.facts)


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
