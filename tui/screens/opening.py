"""The ways from a page into a save: its table, its replay and its statistics."""

import asyncio
from contextlib import suppress

from textual.binding import Binding

from saves import rooms
from saves.problem import Problem
from saves.store import Entry
from tui.screens.page import Page
from tui.text import messages
from tui.text.language import N_, _

HISTORY = [
    Binding("y", "replay", N_("Replay"), id="replay"),
    Binding("t", "statistics", N_("Stats"), id="statistics"),
]


def resume(page: Page, entry: Entry) -> None:
    """Guests may be waiting for this very table, and their cards are not for this keyboard unasked."""
    if entry.problem or not (friends := page.room.friends) or not _has_guests(entry):
        _open(page, entry)
        return
    from tui.screens.dialogs import Dialog

    def answered(key: str | None) -> None:
        if key == "enter":
            page.app.push_screen(friends(entry.id))
        elif key:
            _open(page, entry)

    text = _("Friends have seats at this table. Open its room again, and their links still work.")
    ways = {"enter": _("Open the room"), "k": _("Play at this keyboard")}
    page.app.push_screen(Dialog(entry.name, text, ways), answered)


def _has_guests(entry: Entry) -> bool:
    with suppress(Problem):
        if record := rooms.load(entry.id):
            return any(seat.code not in (None, record.host) for seat in record.taken)
    return False


def _open(page: Page, entry: Entry) -> None:
    try:
        page.room.sit_down(page.profile.store.open(entry))
    except Problem as problem:
        title = _("“{name}” cannot be opened").format(name=entry.name)
        if page.profile.store.repairable(entry):
            _offer_repair(page, entry, title, problem)
        else:
            page.complain(title, problem)


def _offer_repair(page: Page, entry: Entry, title: str, problem: Problem) -> None:
    from tui.screens.dialogs import Dialog

    async def repair() -> None:
        try:
            done = await asyncio.to_thread(page.profile.store.repair, entry)
        except Problem as failure:
            page.complain(title, failure)
        else:
            outcome = Dialog(_("Repair"), messages.repaired(done), {"enter": _("Open")}, _("Close"))
            page.app.push_screen(outcome, lambda key: resume(page, entry) if key else None)

    offer = _("A repair goes back to the last sound move, and keeps the damaged file beside the save.")
    question = Dialog(title, f"{messages.trouble(problem)}\n{offer}", {"r": _("Repair")})
    page.app.push_screen(question, lambda key: None if key is None else page.call_next(repair))


def open_history(page: Page, entry: Entry | None, *, replay: bool) -> None:
    try:
        if entry is None:
            page.tell(_("Nothing has been played yet."))
        elif entry.problem and entry.game not in page.profile.games:
            raise entry.problem
        elif replay:
            from tui.screens.replay import Replay

            page.app.push_screen(Replay(entry))
        else:
            from tui.screens.statistics import StatisticsPage

            page.app.push_screen(StatisticsPage(entry))
    except Problem as problem:
        page.complain(_("The history cannot be read"), problem)
