"""Short questions, asked in a band across the page that they are about."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Region
from textual.widget import Widget
from textual.widgets import Input

from tui.paint.canvas import Canvas
from tui.screens.button_page import ButtonPage
from tui.text.language import _
from tui.text.layout import Row, heading, lay_out, safe
from tui.widgets.actions import Action, draw_buttons
from tui.widgets.painted import Painted


class Dialog(ButtonPage):
    """A message, and what can be done about it. Choosing closes the dialog first; Escape only closes it."""

    DEFAULT_CSS = """
    Dialog { background: black 45%; align: center middle; }
    Dialog > Vertical { height: auto; }
    Dialog #answers { height: 3; }
    """

    def __init__(self, title: str, text: str, answers: Sequence[Action] = (), close: str = "") -> None:
        super().__init__()
        self._rows = [heading(title), Row(text)]
        self._answers, self._close = answers, close

    def compose(self) -> ComposeResult:
        yield Vertical(
            Painted(self._paint_text, id="text"), *self.body(), Painted(self._paint_answers, id="answers")
        )
        yield Painted(self._paint_cramped, id="cramped")

    def on_resize(self) -> None:
        lines = len(lay_out(self._rows, max(self.app.size.width - 4, 2)))
        self.query_one("#text").styles.height = min(lines, 16) + 1

    def buttons(self) -> list[Action]:
        answers = [answer._replace(run=self._after_leaving(answer.run)) for answer in self._answers]
        return [
            *answers,
            Action("escape", self._close or (_("Cancel") if answers else _("Close")), self.leave),
        ]

    def usual_button(self) -> int:
        """Unless an answer asks for Enter, Enter only closes."""
        usual = super().usual_button()
        return len(self.buttons()) - 1 if usual is None else usual

    def keys(self) -> list[Action]:
        return [] if self.TYPING else self.picking_keys()

    def _after_leaving(self, run: Callable[[], object]) -> Callable[[], None]:
        def close_and_run() -> None:
            self.leave()
            run()

        return close_and_run

    def _paint_text(self, canvas: Canvas) -> None:
        canvas.rule(0, canvas.tones.accent)
        canvas.rows(Region(2, 1, canvas.width - 4, canvas.height - 1), lay_out(self._rows, canvas.width - 4))

    def _paint_answers(self, canvas: Canvas) -> None:
        canvas.rows(Region(2, 0, canvas.width - 4, 1), lay_out([self.news or Row()], canvas.width - 4))
        draw_buttons(canvas, 1, self.buttons(), self.picked())
        canvas.rule(2, canvas.tones.accent)


class Field(Input):
    """A line of the player's own text."""

    DEFAULT_CSS = """
    Field, Field:focus { height: 1; border: none; padding: 0 2; background: $surface; background-tint: 0%; }
    Field:nocolor, Field:nocolor:focus { border-left: ascii $primary; margin-left: 2; padding: 0 1; }
    Field:nocolor > .input--cursor, Field:nocolor > .input--selection { text-style: reverse; }
    """

    def on_mount(self) -> None:
        self.cursor_blink = False

    def validate_value(self, value: str) -> str:
        """A paste can hold anything, and whatever is here goes to the terminal."""
        return safe(value[:20_000])


class Ask(Dialog):
    """Asks for a line of text. `take` either uses it, or returns why not, and the question stays open.

    Typing replaces `value`, unless it is to be kept and added to.
    """

    TYPING = True

    def __init__(
        self, title: str, text: str, value: str, take: Callable[[str], str | None], *, keep: bool = False
    ) -> None:
        super().__init__(title, text)
        self._field, self._take = Field(value, select_on_focus=not keep), take

    def body(self) -> list[Widget]:
        return [self._field]

    def buttons(self) -> list[Action]:
        return [Action("enter", _("OK"), self._submit), Action("escape", _("Cancel"), self.leave)]

    def _submit(self) -> None:
        if objection := self._take(self._field.value):
            self.tell(objection, bad=True)
        else:
            self.leave()
