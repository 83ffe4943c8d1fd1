"""Help: a page of text that scrolls, over whatever it is about."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import ModalScreen

from tui.text.language import N_, _
from tui.text.layout import Row, heading
from tui.widgets.bars import Foot, paint_title, usual_label
from tui.widgets.canvas_view import CanvasView
from tui.widgets.prose import Prose
from tui.widgets.room_app import room_of


class Help(ModalScreen[None], inherit_bindings=False):
    BINDINGS = [
        Binding("up,k", "scroll(-1, 0)", show=False),
        Binding("down,j", "scroll(1, 0)", N_("Scroll"), key_display="↑↓"),
        Binding("pageup", "scroll(0, -1)", show=False),
        Binding("pagedown,space", "scroll(0, 1)", show=False),
        Binding("home", "scroll(0, -99)", show=False),
        Binding("end", "scroll(0, 99)", show=False),
        Binding("escape", "close", N_("Back"), id="back"),
        Binding("question_mark,f1,enter,q", "close", show=False),
    ]

    def __init__(self, title: str, rows: list[Row]) -> None:
        super().__init__(classes="ruled")
        self._title, self._rows = title, rows
        self.title_bar, self.prose, self.foot = (
            CanvasView(id="title"),
            Prose(margins=(2, 2)),
            Foot(status=False),
        )

    def compose(self) -> ComposeResult:
        own = [Row(name, lead=keys) for name, keys in room_of(self).profile.settings.keys]
        self.prose.rows = [*self._rows, Row(), heading(_("Your own keys")), *own] if own else self._rows
        yield from (self.title_bar, self.prose, self.foot)

    def on_resize(self) -> None:
        self.title_bar.show(paint_title, self._title, _("Help"), "")
        self.call_after_refresh(self.foot.offer, Row(), label=self._label)

    def _label(self, binding: Binding) -> str | None:
        return usual_label(binding) if binding.id or self.prose.max_scroll_y else None

    def repeats(self, key: str) -> bool:
        return key in ("j", "k", "space")

    def on_canvas_view_clicked(self, click: CanvasView.Clicked) -> None:
        click.run()

    def action_scroll(self, lines: int, pages: int) -> None:
        self.prose.scroll_relative(
            y=lines + pages * (self.prose.size.height - 1), animate=False, immediate=True
        )

    def action_close(self) -> None:
        if self.app.screen is self:
            self.dismiss()
