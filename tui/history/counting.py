"""A ledger brought up to date behind a page, with a progress bar and a way to stop."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing

from saves.projections.stats import StatsProjection, Totals
from saves.store import Entry
from tui.catalogue import STORE
from tui.screens.page import Page

_BAR = 20
_REDRAW_SECONDS = 0.2


class Counting:
    def __init__(
        self, page: Page, entries: Sequence[Entry], *, grading: bool, then: Callable[[], object]
    ) -> None:
        self.totals: Totals | None = None
        self.share = 0.0
        self._page, self._entries, self._grading, self._then = page, entries, grading, then
        self._stopped = False
        page.in_background("grading" if grading else "counting", self._work, self._done)

    @property
    def running(self) -> bool:
        return self.totals is None

    @property
    def bar(self) -> str:
        done = int(self.share * _BAR)
        return f"{'█' * done}{'░' * (_BAR - done)} {self.share:4.0%}"

    def stop(self) -> None:
        """What was counted is shown, and is not counted again next time."""
        self._stopped = True

    def _work(self) -> Totals:
        ledger, drawn = StatsProjection(self._entries, STORE.games, grading=self._grading), time.monotonic()
        with closing(ledger.update()) as steps:
            for self.share in steps:
                if self._stopped:
                    break
                if time.monotonic() > drawn + _REDRAW_SECONDS:
                    drawn = time.monotonic()
                    self._page.call_later(self._page.redraw)
        return ledger.totals()

    def _done(self, totals: Totals) -> None:
        self.totals = totals
        self._then()
