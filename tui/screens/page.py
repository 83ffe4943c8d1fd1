"""What every screen has: a title bar, a line of news, its keys, and a notice when the window is too small.

Keys are not Textual bindings. A page lists its `Action`s when asked, so they are always in the current
language, always match the position, and are the same for a key and a click.
"""

import time
from collections.abc import Callable, Iterable
from math import inf
from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from tui.paint.canvas import Canvas
from tui.paint.look import Cloth, Look, look_for
from tui.text.language import _
from tui.text.layout import Row, clip, width, wrap
from tui.widgets.actions import Action, draw_buttons, draw_keys, key_name
from tui.widgets.painted import Painted

if TYPE_CHECKING:
    from tui.app import CardRoom

T = TypeVar("T")
SMALLEST = (80, 24)


class Page(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = "Input, TextArea"
    ALLOW_SELECT = False
    DEFAULT_CSS = """
    Page { layers: base cramped; overflow: hidden; }
    Page > #top { dock: top; height: 1; }
    Page > #foot { dock: bottom; }
    Page > #cramped { layer: cramped; dock: top; height: 100%; display: none; }
    """
    #: The foot has a line of news and a line of keys; at 3, buttons between them; at 1, only the keys.
    FOOT: ClassVar[int] = 2
    #: Whether it has a text field, which gets every key that the page does not list.
    TYPING: ClassVar[bool] = False

    def __init__(self, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.news: Row | None = None
        # On the monotonic clock. With no key or click in hand, whatever the page does is in time.
        self._acted_at, self._changed_at = inf, 0.0
        self._jobs: dict[str, object] = {}
        self._stale = False

    # What a page fills in

    def body(self) -> Iterable[Widget]:
        return ()

    def headline(self) -> tuple[str, str, str]:
        """The title, what follows it more quietly, and what stands at the right."""
        return _("Paizhuo"), "", ""

    def prompt(self) -> Row:
        """What the line of news says when there is none."""
        return Row()

    def buttons(self) -> list[Action]:
        return []

    def picked(self) -> int | None:
        """The button that Enter would press."""
        return None

    def keys(self) -> list[Action]:
        return [Action("escape", _("Back"), self.leave)]

    def cloth(self) -> Cloth:
        return "green"

    def interrupt(self) -> None:
        """Called before a key or a click is acted on, to bring to rest whatever is moving."""

    # What a page may use

    @property
    def room(self) -> "CardRoom":
        return cast("CardRoom", self.app)

    @property
    def look(self) -> Look:
        return look_for(self.room.settings, self.cloth(), self.app.no_color)

    @property
    def roomy(self) -> bool:
        return self.app.size.width >= SMALLEST[0] and self.app.size.height >= SMALLEST[1]

    @property
    def on_top(self) -> bool:
        return bool(self.app.screen_stack) and self.app.screen_stack[-1] is self

    def changed(self) -> None:
        """Says that the page now shows something new, which a person must see before they act on it."""
        self._changed_at = time.monotonic()

    @property
    def in_time(self) -> bool:
        """False for a key that was pressed before the last change, and so was meant for something else."""
        return self._acted_at >= self._changed_at

    def redraw(self) -> None:
        """Has the page painted again, once, when the work in hand is done."""
        if not self._stale:
            self._stale = True
            self.call_next(self._repaint)

    def tell(self, text: str, *, bad: bool = False) -> None:
        """News that stays until the next key. (A toast over Chinese text can drop a character.)"""
        self.news = Row(text, "bad" if bad else "good")
        self.redraw()

    def leave(self) -> None:
        if self.on_top:
            self.app.pop_screen()

    def in_background(self, job: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Runs `work` on a thread and `then` back here, unless the same job has been started again or
        dropped meanwhile. So no page ever shows the answer to a question that has moved on."""
        self._jobs[job] = ticket = object()

        def finish(result: T) -> None:
            if self._jobs.get(job) is ticket and self.is_attached:
                del self._jobs[job]
                then(result)
                self.redraw()

        def run() -> None:
            if self._jobs.get(job) is ticket:
                self.call_later(finish, work())

        self.room.jobs.submit(job, run)

    def drop_job(self, job: str) -> None:
        self._jobs.pop(job, None)

    @property
    def working(self) -> bool:
        return bool(self._jobs)

    def act(self, run: Callable[[], object], at: float) -> None:
        """Does what a key or a click asks. One that was meant for a page now covered or gone does nothing."""
        if self.on_top and self.roomy:
            self.interrupt()
            self.news, self._acted_at = None, at
            run()
            self._acted_at = inf
            self.redraw()

    def press(self, key: str) -> None:
        if action := self._action_for(key):
            action.run()

    def _action_for(self, key: str) -> Action | None:
        return next((action for action in (*self.buttons(), *self.keys()) if action.takes(key)), None)

    # Textual's side

    def compose(self) -> ComposeResult:
        yield Painted(self._paint_top, id="top")
        yield from self.body()
        foot = Painted(self._paint_foot, id="foot")
        foot.styles.height = self.FOOT
        yield foot
        yield Painted(self._paint_cramped, id="cramped")

    def on_key(self, event: events.Key) -> None:
        if self.TYPING and not self._action_for(event.key):
            return  # A field's editing keys are bindings, which work only if the key goes on to the app.
        event.stop()
        self.act(lambda: self.press(key_name(event)), event.time)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.act(lambda: self.press("down"), event.time)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.act(lambda: self.press("up"), event.time)

    def on_resize(self) -> None:
        for notice in self.query("#cramped"):
            notice.display = not self.roomy
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_unmount(self) -> None:
        self._jobs.clear()

    def _repaint(self) -> None:
        self._stale = False
        for widget in self.walk_children(Painted):
            widget.repaint()

    def _paint_top(self, canvas: Canvas) -> None:
        title, after, corner = self.headline()
        end = canvas.right(canvas.width - 2, 0, clip(corner, canvas.width // 2), style="bold") - 2
        x = canvas.put(2, 0, clip(title, end - 2), canvas.tones.accent, style="bold")
        canvas.put(x + 2, 0, clip(after, end - x - 2), canvas.tones.dim)

    def _paint_foot(self, canvas: Canvas) -> None:
        row = self.news or self.prompt()
        room = canvas.width - 4 - (width(row.right) + 2 if row.right else 0)
        line = row._replace(text=clip(row.text, room - width(row.lead)))
        if self.FOOT > 1:
            canvas.rows(canvas.area.shrink((0, 2, 0, 2)), [line])
        if self.FOOT > 2:
            draw_buttons(canvas, 1, self.buttons(), self.picked())
        draw_keys(canvas, canvas.height - 1, self.keys())

    def _paint_cramped(self, canvas: Canvas) -> None:
        text = _("Make the window at least {needed}. It is {size} now.")
        size = f"{canvas.width}x{canvas.height}"
        lines = wrap(text.format(needed="{}x{}".format(*SMALLEST), size=size), max(canvas.width - 2, 2))
        for y, line in enumerate(lines, max((canvas.height - len(lines)) // 2, 0)):
            canvas.centre(canvas.width // 2, y, line, canvas.tones.accent)
