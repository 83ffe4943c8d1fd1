"""Short questions, asked in a band across the page that they are about."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import filterfalse
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Input

from rules.names import is_unsafe
from tui.live.keys import Action
from tui.text.language import _
from tui.text.layout import Row, heading
from tui.widgets.bars import Foot
from tui.widgets.canvas_view import CanvasView
from tui.widgets.prose import Prose
from tui.widgets.room_app import name_of
from tui.widgets.typing_ahead import OpensFields

T = TypeVar("T")


class Band(ModalScreen[T], inherit_bindings=False):
    def __init__(self, title: str, text: str, *body: Widget) -> None:
        super().__init__()
        self.text, self._body = Prose([heading(title), Row(text)], id="text", margins=(2, 2)), body
        self.foot = Foot(buttons=True, keys=False, picking=not body)
        self.notice = Row()

    def buttons(self) -> Iterable[Action]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield Vertical(self.text, *self._body, self.foot, id="band")

    def on_mount(self) -> None:
        self.tell(self.notice)

    def tell(self, notice: Row) -> None:
        self.notice = notice
        buttons = [*self.buttons()]
        self.foot.offer(notice, buttons, lit=0 if self._body and buttons[0].takes("enter") else None)

    def close(self, answer: T) -> None:
        if self.app.screen is self:
            self.dismiss(answer)

    def on_key(self, event: events.Key) -> None:
        if self.app.screen is not self or self.foot.press(name_of(event)):
            event.stop()
            self.tell(self.notice)

    def on_canvas_view_clicked(self, click: CanvasView.Clicked) -> None:
        click.run()


class Dialog(Band[str | None]):
    """A message, and by key what can be done about it. It ends in that key, or None if it is only closed."""

    def __init__(self, title: str, text: str, answers: Mapping[str, str] = {}, close: str = "") -> None:
        super().__init__(title, text)
        self._answers, self._close = answers, close or (_("Cancel") if answers else _("Close"))

    def buttons(self) -> Iterable[Action]:
        """Unless an answer asks for Enter, Enter only closes."""
        yield from (Action(key, label, partial(self.close, key)) for key, label in self._answers.items())
        yield Action("escape enter", self._close, partial(self.close, None))


class Field(Input):
    """A line of the player's own text."""

    def on_mount(self) -> None:
        self.cursor_blink = False

    def validate_value(self, value: str) -> str:
        """A paste can hold anything, and whatever is here goes to the terminal."""
        return "".join(filterfalse(is_unsafe, value[:20_000].replace("\t", " ")))


class Ask(Band[str | None], OpensFields):
    """Asks for a line of text. It stays open while `check` has an objection. Typing replaces `value`, unless
    that is to be kept and added to. A check that `writes` to the disk runs on a thread."""

    def __init__(
        self,
        title: str,
        text: str,
        value: str = "",
        check: Callable[[str], str | None] = lambda _text: None,
        *,
        keep: bool = False,
        writes: bool = False,
    ) -> None:
        self._field = Field(value, select_on_focus=not keep)
        super().__init__(title, text, self._field)
        self._check, self._writes = check, writes

    def buttons(self) -> Iterable[Action]:
        yield Action("enter", _("OK"), partial(self.call_next, self._submit))
        yield Action("escape", _("Cancel"), partial(self.close, None))

    def opens_field(self, key: str) -> bool:
        return key in ("enter", "escape")

    def suggest(self, answers: Iterable[str]) -> None:
        """The right arrow completes the first that begins with what has been typed."""
        self._field.suggester = SuggestFromList(answers, case_sensitive=False)

    async def _submit(self) -> None:
        text = self._field.value
        if objection := await asyncio.to_thread(self._check, text) if self._writes else self._check(text):
            self.tell(Row(objection, "bad"))
        else:
            self.close(text)
