"""What every screen has: a title, a status line, its keys, and help.

Keys that are always there are Textual's bindings. Those that come and go with the position, as moves do, are
`Action`s, which a page lists whenever it is redrawn.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from saves.problem import Problem
from tui.live.keys import Action
from tui.live.profile import Profile
from tui.live.threads import Lane
from tui.text import messages
from tui.text.language import N_
from tui.text.layout import Row
from tui.widgets.bars import Foot, paint_title, usual_label
from tui.widgets.canvas_view import CanvasView
from tui.widgets.room_app import Notice, RoomApp, name_of, room_of

T = TypeVar("T")


class Redraw(Message, bubble=False):
    pass


class Page(Screen[None], inherit_bindings=False):
    BINDINGS = [
        Binding("question_mark,f1", "help", N_("Help"), id="help"),
        Binding("escape", "back", N_("Back"), id="back"),
    ]
    #: A game's page gives its own `_` here, for the labels of its bindings.
    TRANSLATE: ClassVar[Callable[[str], str]] = str

    def __init__(self, foot: Foot | None = None, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.title_bar, self.foot = CanvasView(id="title"), foot or Foot()
        #: Stands in for the status until the next key. (A toast over Chinese text can drop a character.)
        self.notice: Row | None = None
        self._lanes = defaultdict[str, Lane](Lane)
        self._stale = False

    # What a page fills in

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def help(self) -> list[Row]:
        raise NotImplementedError

    def headline(self) -> tuple[str, str, str]:
        """The title, what follows it more quietly, and what stands at the right."""
        raise NotImplementedError

    def status(self) -> Row:
        return Row()

    def buttons(self) -> list[Action]:
        return []

    def keys(self) -> list[Action]:
        return []

    def label(self, binding: Binding) -> str | None:
        """What the foot calls a binding now. None hides it."""
        return usual_label(binding, type(self).TRANSLATE)

    def repeats(self, key: str) -> bool:
        """Whether holding this key is the point. The app knows that of the arrows, and of typing."""
        action = self.foot.action_for(key)
        return action.repeats if action else key in ("j", "k") and self.focused is not None

    def update(self) -> None:
        """Sets the widgets' reactives from the page's state. Those whose values are new paint themselves."""
        self.title_bar.show(paint_title, *self.headline())
        self.foot.offer(self.notice or self.status(), self.buttons(), self.keys(), self.label)

    def act(self, run: Callable[[], object], at: float, key: str = "") -> None:
        """Does what a key or a click asked for at that time."""
        self.notice = None
        run()
        self.redraw()

    # What a page may use

    @property
    def room(self) -> RoomApp:
        return room_of(self)

    @property
    def profile(self) -> Profile:
        return self.room.profile

    @property
    def on_top(self) -> bool:
        return bool(self.app.screen_stack) and self.app.screen_stack[-1] is self

    def redraw(self) -> None:
        """Has `update` called, once, when the messages in hand are dealt with."""
        if not self._stale:
            self._stale = True
            self.post_message(Redraw())

    def catch_up(self) -> None:
        if self._stale and self.is_attached:
            self._stale = False
            self.update()

    def tell(self, text: str, *, bad: bool = False) -> None:
        self.notice = Row(text, "bad" if bad else "good")
        self.redraw()

    def complain(self, title: str, problem: Problem) -> None:
        from tui.screens.dialogs import Dialog

        self.app.push_screen(Dialog(title, messages.trouble(problem)))

    async def off_screen(self, lane: str, job: Callable[[], T]) -> T:
        """For a worker to await. The page is redrawn after whatever the worker then does with the result."""
        try:
            return await self._lanes[lane].run(job)
        finally:
            self.redraw()

    # Textual's side

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, *self.body(), self.foot)

    def on_mount(self) -> None:
        self.update()

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_notice(self, notice: Notice) -> None:
        self.tell(notice.text)

    def on_changed(self) -> None:
        self.redraw()

    def on_redraw(self, message: Redraw) -> None:
        self.catch_up()

    async def on_key(self, event: events.Key) -> None:
        """Bindings run here too. Left to the app, one would be overtaken by an action later in the burst."""
        event.stop()
        if not (self.on_top and self.room.roomy):
            return
        self.catch_up()
        key, taken = name_of(event), list[bool]()
        self.act(lambda: taken.append(self.press(key)), event.time, key)
        if not any(taken) and (bound := self.active_bindings.get(event.key)):
            await self.app.run_action(bound.binding.action, bound.node)
            self.redraw()

    def press(self, key: str) -> bool:
        return self.foot.press(key)

    def on_canvas_view_clicked(self, click: CanvasView.Clicked) -> None:
        if self.on_top:
            self.act(click.run, click.at)

    def action_help(self) -> None:
        from tui.screens.help import Help

        self.app.push_screen(Help(self.headline()[0], self.help()))

    def action_back(self) -> None:
        if self.on_top:
            self.dismiss()
