"""Writing a question or a note. It is saved as it is typed, so that no way of leaving can lose it."""

import re
import time
from collections.abc import Callable

from textual import events
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import TextArea
from textual.widgets.text_area import EditResult, Location

from rules.refusal import Refusal
from rules.tarot import moves as m
from rules.tarot.free_text import LONGEST_NOTE, LONGEST_QUESTION, objection
from rules.tarot.view import View
from saves.problem import Problem
from tui.games.tarot import _
from tui.screens.dialogs import Dialog
from tui.table import Table
from tui.text import messages
from tui.text.layout import Row
from tui.widgets.actions import Action

# Seconds: a pause this long saves the text, and so does typing for that long with no pause.
PAUSE, LONGEST_UNSAVED = 0.7, 4.0


class Sheet(TextArea):
    """Text that can always be saved: whatever would make it unfit is turned away as it comes."""

    DEFAULT_CSS = """
    Sheet, Sheet:focus { height: 9; border: none; padding: 0 2; scrollbar-size-vertical: 1; }
    Sheet.short, Sheet.short:focus { height: 4; }
    Sheet:nocolor .text-area--cursor, Sheet:nocolor .text-area--selection { text-style: reverse; }
    """

    def __init__(self, text: str, longest: int, refuse: Callable[[Refusal], object], *, short: bool) -> None:
        super().__init__(text, highlight_cursor_line=False, classes="short" if short else "")
        self._longest, self._refuse, self._short = longest, refuse, short
        self.cursor_blink = self.match_cursor_bracket = False

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    def replace(
        self, insert: str, start: Location, end: Location, *, maintain_selection_offset: bool = True
    ) -> EditResult:
        insert = re.sub(r"\r\n?", "\n", insert)
        before = self.get_text_range((0, 0), min(start, end))
        after = self.get_text_range(max(start, end), self.document.end)
        if refusal := objection(before + insert + after, self._longest):
            self._refuse(refusal)
            insert, start = "", end
        return super().replace(insert, start, end, maintain_selection_offset=maintain_selection_offset)

    def on_key(self, event: events.Key) -> None:
        char = "\n" if event.key == "ctrl+j" else event.character
        if event.key == "enter" and self._short:
            event.prevent_default()
        elif char and not event.is_printable and not objection(char, 1):
            # Textual passes over these: a tab, a full-width space, and the joiner inside many emoji.
            event.stop()
            event.prevent_default()
            self.replace(char, *self.selection, maintain_selection_offset=False)


class Writing(Dialog):
    TYPING = True

    def __init__(self, table: Table[View], kind: type[m.Ask | m.Note], then: Callable[[], object]) -> None:
        """`then` is called once, after the last save."""
        view, self._asking = table.view(1), kind is m.Ask
        if self._asking:
            super().__init__(_("Your question"), _("Enter keeps it. Ctrl+J starts a new line."))
        else:
            super().__init__(_("Your notes"), _("They are saved as you type."))
        self._table, self._kind = table, kind
        self._then: Callable[[], object] | None = then
        self._longest = LONGEST_QUESTION if self._asking else LONGEST_NOTE
        text = view.question if self._asking else view.note
        self.sheet = Sheet(text, self._longest, self._refuse, short=self._asking)
        self._saved = self._counted = self.sheet.text
        self._timer: Timer | None = None
        self._due = 0.0

    def body(self) -> list[Widget]:
        return [self.sheet]

    def buttons(self) -> list[Action]:
        return [Action("enter escape" if self._asking else "escape", _("Done"), self._finish)]

    def on_mount(self) -> None:
        self._count()

    def on_text_area_changed(self) -> None:
        if self.sheet.text == self._counted:
            return
        self._count()
        if self._timer:
            self._timer.stop()
        else:
            self._due = time.monotonic() + LONGEST_UNSAVED
        if time.monotonic() < self._due:
            self._timer = self.set_timer(PAUSE, self._save_or_tell)
        else:
            self._save_or_tell()

    def on_unmount(self) -> None:
        """Also reached when the whole app is told to leave, by a key or by a signal."""
        if self._then:
            self._save()
            self._end()

    def _count(self) -> None:
        self._counted = self.sheet.text
        text = _("{count:,} of {longest:,} characters").format(
            count=len(self._counted), longest=self._longest
        )
        self.news = Row(tone="dim", right=text)
        self.redraw()

    def _refuse(self, refusal: Refusal) -> None:
        self.tell(messages.refused(refusal, self._table.host), bad=True)

    def _save(self) -> str | None:
        """Why the text is not on disk, if it is not."""
        text = self.sheet.text
        if text != self._saved and self._then:
            try:
                played = self._table.play(1, self._kind(text))
            except Problem as problem:
                return messages.cause(problem)
            if isinstance(played, Refusal):
                return messages.refused(played, self._table.host)
            self._saved = text
        return None

    def _save_or_tell(self) -> None:
        self._timer = None
        if why := self._save():
            self.tell(_("Not saved: {cause}").format(cause=why), bad=True)

    def _finish(self) -> None:
        if why := self._save():
            answers = [Action("d", _("Discard it"), self._close_up)]
            self.app.push_screen(Dialog(_("Your text could not be saved"), why, answers, _("Go back to it")))
        else:
            self._close_up()

    def _close_up(self) -> None:
        self._end()
        self.leave()

    def _end(self) -> None:
        then, self._then = self._then, None
        if then:
            then()
