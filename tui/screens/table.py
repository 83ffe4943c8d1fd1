"""A game in play. The screen owns nothing: it shows a `Sitting`, and passes keys to the game's controls."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from textual import events, work
from textual.binding import Binding
from textual.geometry import Region
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from saves.problem import Problem
from tui.live.handle import Stalled
from tui.live.keys import Action
from tui.live.sitting import Answered, Moved, Sitting
from tui.screens.opening import HISTORY, open_history
from tui.screens.page import Page, Redraw
from tui.text import listing, messages
from tui.text.common_help import table_keys
from tui.text.language import _
from tui.text.layout import Row, dotted, heading
from tui.widgets.bars import Foot, paint_title
from tui.widgets.felt_view import FeltView
from tui.widgets.panel import SCROLL_LOG, Panel
from tui.widgets.room_app import name_of

if TYPE_CHECKING:
    from tui.screens.in_a_room import InARoom

V = TypeVar("V")
PATIENCE = 0.03


class TableNews(Message, Generic[V], bubble=False):
    def __init__(self, news: Moved[V] | Answered | Stalled) -> None:
        super().__init__()
        self.news = news


class TableScreen(Page, Generic[V]):
    AUTO_FOCUS = ""
    BINDINGS = [*HISTORY, *SCROLL_LOG]

    #: What the coach has been asked, as a function and its arguments.
    question: var[tuple[Callable[..., list[Row]], tuple[Any, ...]] | None] = var(None, init=False)

    def __init__(self, sitting: Sitting[V]) -> None:
        super().__init__(Foot(buttons=True, picking=True))
        self.sitting, self.controls = sitting, sitting.controls
        self.felt = FeltView(sitting.profile.games[sitting.info.game].cloth)
        self.panel = Panel(self.controls.felt().PANEL_BELOW)
        self.advice: list[Row] = []
        self.in_a_room: InARoom | None = None
        if sitting.company:
            from tui.screens import in_a_room

            self.in_a_room = in_a_room.InARoom(self, sitting, self._leave)
        self._modes = dict(self.controls.modes)
        # Keys that came while a move was on its way to the disk. They are for the position after it.
        self._early: deque[tuple[str, float]] = deque(maxlen=32)

    # What is shown

    def body(self) -> list[Widget]:
        return [self.felt, self.panel]

    def headline(self) -> tuple[str, str, str]:
        info, (rules, score) = self.sitting.info, self.controls.scoreboard()
        return (
            self.profile.games.title(info.game),
            dotted(listing.mark(info.practice, info.daily), rules),
            score,
        )

    def buttons(self) -> list[Action]:
        return self.controls.buttons()

    def keys(self) -> list[Action]:
        return [*self.controls.keys(), *(self.in_a_room.keys() if self.in_a_room else ())]

    def label(self, binding: Binding) -> str | None:
        if self.controls.pointed_at() is not None and binding.id != "help":
            return None
        if binding.id == "back" and self.in_a_room:
            return _("Leave")
        return (
            _("Lobby")
            if binding.id == "back" and self in self.app.screen_stack[:2]
            else super().label(binding)
        )

    def help(self) -> list[Row]:
        own, rules = self.controls.key_help(), self.sitting.plugin.narration.help(self.sitting.info.rules)
        picking = Row(_("Pick a move, and make it. A click does the same."), lead="← → enter")
        shared = [
            row
            for row in (picking, *table_keys(in_a_room=bool(self.in_a_room)))
            if row.lead not in {row.lead for row in own}
        ]
        return [*rules, Row(), heading(_("Keys")), *own, *shared]

    def update(self) -> None:
        sitting, controls = self.sitting, self.controls
        controls.columns, job = self.app.size.width, controls.coach_job()
        self.question = (job.func, job.args) if job else None
        self.title_bar.show(paint_title, *self.headline())
        self.felt.show_felt(controls.felt(), sitting.frame)
        self.panel.fit()
        log = () if controls.hides_history() else sitting.log
        self.panel.show(controls.coach_panel(self.advice, alone=self.panel.is_strip), log)
        status = self.notice or sitting.status()
        if self.in_a_room and self.in_a_room.ended:
            self.foot.offer(Row(), label=lambda _binding: None)
        else:
            self.foot.offer(status, self.buttons(), self.keys(), self.label, controls.pointed_at())
        # An idle table has no timer running, and so uses no processor.
        self._frames.resume() if sitting.animating else self._frames.pause()
        self._seconds.resume() if sitting.clock else self._seconds.pause()
        if self.in_a_room:
            self.in_a_room.ring()
        if self._modes != controls.modes:
            self._modes = dict(controls.modes)
            self._store_modes()

    def watch_question(self) -> None:
        """The last answer goes at once, for it is about another position."""
        self.advice = []
        self._consult()

    @work(exclusive=True, group="coach")
    async def _consult(self) -> None:
        if self.question:
            self.advice = await self.off_screen("coach", partial(self.question[0], *self.question[1]))

    @work(group="modes")
    async def _store_modes(self) -> None:
        try:
            await self.profile.store_modes(self.sitting.info.game)
        except Problem as problem:
            self.tell(messages.trouble(problem), bad=True)

    # From a key to the table

    def repeats(self, key: str) -> bool:
        return self.controls.types(key) or super().repeats(key)

    async def on_key(self, event: events.Key) -> None:
        """However slow the disk, the coach's key and the bindings are answered at once."""
        action = self.foot.action_for(name_of(event))
        at_once = action.name == "coach" if action else event.key in self.active_bindings
        if self.sitting.sending and (self._early or not at_once):
            if not (action and action.repeats):
                self._early.append((name_of(event), event.time))
            event.stop().prevent_default()

    def act(self, run: Callable[[], object], at: float, key: str = "") -> None:
        """Any key brings an animation to its end. It makes no move on cards that it has only now shown."""
        sitting, action = self.sitting, self.foot.action_for(key)
        sitting.notice, sitting.pressed_at, sitting.key = None, at, key
        self.controls.touched()
        if sitting.animating and not (action and action.repeats):
            sitting.tick(to_the_end=True)
            self.update()
        super().act(run, at)
        sitting.pressed_at, sitting.key = inf, ""

    def on_redraw(self, message: Redraw) -> None:
        """A move is painted once, when the table has answered. Only a slow disk is not waited for."""
        if self.sitting.sending and time.monotonic() < self.sitting.sent_at + PATIENCE:
            message.prevent_default()
            asyncio.get_running_loop().call_later(PATIENCE, self.post_message, Redraw())

    def render_lines(self, crop: Region) -> list[Strip]:
        """None of the screen itself shows, but beside a strip, or beside a felt that has made room for
        notes."""
        shows = self.panel.is_strip if self.panel.display else self.felt.outer_size.width < self.size.width
        return super().render_lines(crop) if shows else []

    def press(self, key: str) -> bool:
        return self.foot.press(key, in_time=self.sitting.in_time)

    # From the table to the screen

    def on_table_news(self, message: TableNews[V]) -> None:
        news = message.news
        if isinstance(news, Moved) and any(update.beats for update in news.updates.values()):
            self.foot.picked = None
        if problem := self.sitting.receive(news):
            self._early.clear()
            self._not_saved(problem, news if isinstance(news, Answered) else None)
        if self.in_a_room and isinstance(news, Moved):
            self.in_a_room.heard()
        self.redraw()
        while self._early and not self.sitting.sending:
            self.catch_up()
            key, at = self._early.popleft()
            self.act(partial(self._press_late, key), at, key)
        if not self.sitting.sending:
            self.catch_up()

    def _press_late(self, key: str) -> None:
        if self.on_top and not self.press(key):
            self.app.simulate_key(key)

    def _tick(self) -> None:
        self.sitting.tick()
        self.redraw()

    def _not_saved(self, problem: Problem, ours: Answered | None) -> None:
        """A bot's move is tried again whenever the table is back in sight, so there the other way is out."""
        from tui.screens.dialogs import Dialog

        def answered(key: str | None) -> None:
            if key == "l":
                self.action_back()
            elif key and ours:
                self.sitting.play(ours.move, ours.seat)

        answers = {"enter": _("Try again")} | ({} if ours else {"l": _("Lobby")})
        title = _("The move could not be saved, so it was not made")
        self.app.push_screen(Dialog(title, messages.trouble(problem), answers), answered)

    # Coming and going

    def on_compose(self) -> None:
        self._frames = self.set_interval(1 / self.room.FRAME_RATE, self._tick, pause=True)
        self._seconds = self.set_interval(0.5, self.redraw, pause=True)
        self.sitting.pace = self.room.pace
        self.sitting.listen(lambda news: self.post_message(TableNews(news)))

    def on_mount(self) -> None:
        self.sitting.changed()
        if self.in_a_room:
            self.in_a_room.arrive()

    def on_screen_resume(self) -> None:
        self.sitting.in_sight = self.on_top
        self.sitting.watch(self.on_top)
        self.controls.touched()

    def on_screen_suspend(self) -> None:
        self.sitting.in_sight = False
        self.sitting.watch(False)

    async def on_unmount(self) -> None:
        await self.sitting.leave()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not ((self.in_a_room or self.controls.hides_history()) and action in ("replay", "statistics"))

    def action_back(self) -> None:
        self.in_a_room.ask_to_leave() if self.in_a_room else self._leave()

    def _leave(self) -> None:
        self.leave_for(lambda: None)

    @work(group="leaving")
    async def leave_for(self, then: Callable[[], object]) -> None:
        """The save is given up first, so that the next page can open it."""
        await self.sitting.leave()
        while self in self.app.screen_stack[:-1]:  # A page that opened meanwhile would lead back to no table.
            self.app.pop_screen()  # Not awaited: cancelling this worker would then cancel the app.
        if self.on_top:
            self.dismiss()
            then()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.panel.scroll_lines(-2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.panel.scroll_lines(2)

    def action_scroll_log(self, pages: int) -> None:
        self.panel.scroll_log(pages)

    @work(exclusive=True, group="history")
    async def _history(self, *, replay: bool) -> None:
        if self.sitting.sending:
            await asyncio.shield(self.sitting.sending)
        save = self.sitting.save
        if self.on_top:
            open_history(self, self.profile.store.entry(save) if save else None, replay=replay)

    def action_replay(self) -> None:
        self._history(replay=True)

    def action_statistics(self) -> None:
        self._history(replay=False)
