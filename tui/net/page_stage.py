"""A table as a browser shows it. It does for the page what `TableScreen` does for a terminal."""

import asyncio
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any, Generic, TypeVar

from msgspec import Raw

from rules.refusal import Refusal
from saves.settings import Settings
from tui.live.catalogue import Catalogue
from tui.live.handle import SeatHandle, Stalled
from tui.live.profile import Profile
from tui.live.sitting import Answered, Moved, Sitting
from tui.live.threads import Lane
from tui.net import page_words
from tui.net.page_felt import Easel
from tui.net.page_wire import Gesture, Press, Showing, Tap, Window, Write, lines, raw
from tui.paint.look import look_for
from tui.text.layout import Row

V = TypeVar("V")
FRAMES_A_SECOND = 15


class Stage(Generic[V]):
    """It is called from the tasks of many guests, so each way in starts by taking up its own language."""

    def __init__(self, games: Catalogue, handle: SeatHandle[V], window: Window) -> None:
        game, self._loop = handle.latest.info.game, asyncio.get_running_loop()
        self._profile = Profile(games, Settings(language="en"))
        self._profile.choose("language", window.language)
        self._profile.speaker.enter()
        self._sitting = Sitting(games.plugin(game), [handle], self._profile)
        # The page wraps its buttons, so no label need be shortened.
        self._sitting.controls.on_page, self._sitting.controls.columns = True, 200
        self._easel = Easel(look_for(self._profile.settings, games[game].cloth, False))
        self._parts: dict[str, Raw] = {}
        self._timer: asyncio.Handle | None = None
        self._lane, self._advice = Lane(), list[Row]()
        self._question: object = None
        self._consulting: asyncio.Task[None] | None = None
        self._my_turn = self._closed = False
        #: Each is told when there is something new to show, with any word that is only for that moment.
        self.audience: list[Callable[[Row | None], object]] = []
        self.window, self.showing = window, Showing()
        self.fit(window)
        self._sitting.listen(lambda news: self._loop.call_soon(self._receive, news))

    def fit(self, window: Window) -> None:
        self._profile.speaker.enter()
        if window.language != self.window.language:
            self._profile.choose("language", window.language)
            self._sitting.retell()
            self._question = None
        self.window, self._sitting.pace = window, 0.0 if window.still else 1.0
        self._sitting.tick(to_the_end=window.still)
        self._keep(page_words.about(self._sitting))
        self._show()

    async def close(self) -> None:
        self._closed = True
        for pending in (self._timer, self._consulting):
            if pending:
                pending.cancel()
        await self._sitting.leave()

    # From the guest to the table

    async def act(self, gesture: Gesture) -> bool:
        """Returns whether a move was sent. If another is on its way, it waits for that one."""
        self._profile.speaker.enter()
        sitting = self._sitting
        if sitting.sending:
            await asyncio.shield(sitting.sending)
        sitting.controls.touched()
        if isinstance(gesture, Press):
            self._press(gesture)
        else:
            sitting.tick(to_the_end=True)
        if isinstance(gesture, Tap):
            if not self._in_time(gesture.news):
                self._too_late()
            elif run := self._easel.spot_at(gesture.x, gesture.y):
                run()
        elif isinstance(gesture, Write):
            for field in sitting.controls.fields():
                if field.key == gesture.key:
                    sitting.controls.play(field.move(gesture.text))
        if not sitting.sending or sitting.notice:  # A move is painted once, when the table has answered.
            self._show()
        return sitting.sending is not None

    def _press(self, press: Press) -> None:
        """A key ends an animation, but makes no move on cards that it has only now shown."""
        sitting, controls = self._sitting, self._sitting.controls
        move, aside = (
            next((action for action in actions if action.takes(press.key)), None)
            for actions in (controls.buttons(), controls.keys())
        )
        action = move or aside
        if not (action and action.repeats):
            sitting.tick(to_the_end=True)
        in_time = self._in_time(press.news)
        if action:
            sitting.pressed_at = inf if in_time else -inf
            action.run()
            sitting.pressed_at = inf
        harmless = (aside and not move) or (move and move.name == "skip") or controls.types(press.key)
        if not (in_time or harmless):
            self._too_late()

    def _in_time(self, news_seen: int) -> bool:
        """A watcher makes no move, and so is never late."""
        return news_seen == self._sitting.news_count or not self._sitting.seating.here

    def _too_late(self) -> None:
        self._sitting.tell(self._sitting.plugin.refused(Refusal("stale")), bad=True)

    # From the table to the page

    def _receive(self, news: Moved[V] | Answered | Stalled) -> None:
        if not self._closed:
            self._profile.speaker.enter()
            self._sitting.receive(news)
            self._show_in(0)  # Once, for all the news that came together.

    def _show_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, self._tick)

    def _tick(self) -> None:
        self._sitting.tick()
        self._show()

    def _show(self) -> None:
        sitting, controls = self._sitting, self._sitting.controls
        notice, sitting.notice, sitting.said = sitting.notice or sitting.said, None, None
        self._consult(controls.coach_job())
        self._easel.paint(controls.felt(), sitting.frame, self.window)
        coach = controls.coach_panel(self._advice, alone=True)
        self._keep(page_words.table(sitting) | self._easel.parts() | {"coach": coach and lines(coach)})
        # A turn comes when there are buttons to press, and lasts through a move that does not end it.
        legal = sitting.update().legal if self._my_turn else sitting.legal
        self._my_turn = bool(legal) and not sitting.plugin.is_between_hands(legal)
        self._keep({"turn": self._my_turn and len(sitting.info.players) > 1})
        if sitting.company:
            self._keep(page_words.room(sitting, sitting.company))
        if not sitting.animating:
            self._keep(page_words.at_rest(sitting))
        self.showing = Showing(
            dict(self._parts), self._easel.rows, () if controls.hides_history() else sitting.log
        )
        for tell in self.audience:
            tell(notice)
        # A table at rest has no timer running, and so uses no processor.
        if (sitting.animating or sitting.clock) and not self._closed:
            self._show_in(1 / FRAMES_A_SECOND if sitting.animating else 0.5)

    def _keep(self, parts: dict[str, Any]) -> None:
        self._parts |= {name: raw(part) for name, part in parts.items()}

    def _consult(self, job: "partial[list[Row]] | None") -> None:
        async def ask(job: Callable[[], list[Row]]) -> None:
            self._advice = await self._lane.run(job)
            self._show()

        if (question := (job.func, job.args) if job else None) != self._question:
            if self._consulting:
                self._consulting.cancel()
            self._question, self._advice = question, []
            self._consulting = asyncio.create_task(ask(job)) if job else None
