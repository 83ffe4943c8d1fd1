"""A progress bar that brings statistics up to date behind itself, and can be stopped."""

import threading
from collections.abc import Sequence
from contextlib import closing

from textual.widgets import ProgressBar

from saves.projections.stats import StatsProjection, Totals
from saves.store import Entry
from tui.live.threads import Lane
from tui.text.language import _
from tui.text.layout import Row
from tui.widgets.room_app import Changed, room_of


class Counting(ProgressBar):
    def __init__(self) -> None:
        super().__init__(total=100, show_eta=False)
        self._lane, self._stop, self._grading = Lane(), threading.Event(), False

    @property
    def status(self) -> Row | None:
        """What is going on, if that takes long enough to say."""
        return Row(_("Grading your moves…") if self._grading else _("Counting…")) if self.display else None

    def stop(self) -> None:
        """What was counted is shown, and is not counted again next time."""
        self._stop.set()

    async def count(self, entries: Sequence[Entry], *, grading: bool) -> Totals:
        stop = self._stop = threading.Event()
        games, self._grading = room_of(self).profile.store.games, grading

        def work() -> Totals:
            stats, percent = StatsProjection(entries, games, grading=grading), 0
            # A warm count is over at once, but even one chapter can keep the coach a while.
            if stats.pending:
                self.call_later(self._show, stop, 0)
            with closing(stats.update()) as steps:
                for share in steps:
                    if stop.is_set():
                        break
                    if percent != (percent := int(100 * share)):
                        self.call_later(self._show, stop, percent)
            return stats.totals()

        try:
            return await self._lane.run(work)
        finally:
            stop.set()
            self._show(self._stop, 0)

    def _show(self, stop: threading.Event, percent: int) -> None:
        if stop is self._stop:
            self.progress, self.display = percent, not stop.is_set()
            self.post_message(Changed())
