"""The two keys that lead from a table, or a line in a list, into a save's history."""

from collections.abc import Callable

from saves.problem import Problem
from saves.store import Entry
from tui import catalogue
from tui.screens.page import Page
from tui.text.language import _
from tui.widgets.actions import Action


def history_keys(page: Page, find: Callable[[], Entry | None]) -> list[Action]:
    def enter(replay: bool) -> None:
        try:
            if (entry := find()) is None:
                page.tell(_("Nothing has been played yet."))
            elif entry.problem and entry.game not in catalogue.GAMES:
                raise entry.problem
            elif replay:
                from tui.history.replay import Replay

                page.app.push_screen(Replay(entry))
            else:
                from tui.history.statistics import Statistics

                page.app.push_screen(Statistics(entry))
        except Problem as problem:
            page.room.complain(_("The history cannot be read"), problem)

    return [Action("y", _("Replay"), lambda: enter(True)), Action("t", _("Stats"), lambda: enter(False))]
