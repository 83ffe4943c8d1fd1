"""In a room, the watchers see the card that the reader has chosen."""

import asyncio
from collections.abc import Callable

from rules.tarot.view import View
from tui.live.company import Point
from tui.live.sitting import Sitting

# Seconds between two messages, which keeps a held arrow key within what a room takes.
PACE = 0.1


class Pointer:
    def __init__(self, sitting: Sitting[View], chosen: Callable[[], int | None]) -> None:
        self._sitting, self._chosen = sitting, chosen
        self._followed: object = None
        self._telling: asyncio.Task[None] | None = None

    def keep_up(self) -> int | None:
        """Tells the room of a reader's choice, and returns the card to show. A watcher may look at another
        until the reader moves on."""
        company, chosen = self._sitting.company, self._chosen()
        if not company:
            return chosen
        if not self._sitting.seating.here:
            # A reader who points at nothing is at the newest card, and so moves on when another comes.
            view = self._sitting.update().view
            now = company.pointed, len(view.faces), view.extras
            moved, self._followed = now != self._followed, now
            return company.pointed if moved and "present" in company.seats else chosen
        if company.pointed != chosen and (not self._telling or self._telling.done()):
            self._telling = asyncio.create_task(self._tell())
        return chosen

    async def _tell(self) -> None:
        while not await self._sitting.ask(Point(told := self._chosen())):
            await asyncio.sleep(PACE)
            if told == self._chosen():
                return
