"""Writing a question or a note. It is saved as it is typed, so that no way of leaving can lose it."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from rich.text import Text
from textual import events, work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Region
from textual.timer import Timer
from textual.widgets import TextArea
from textual.widgets.text_area import EditResult, Location

from rules.refusal import Refusal
from rules.tarot import moves as m
from rules.tarot.free_text import LONGEST_NOTE, LONGEST_QUESTION, difference, objection
from rules.tarot.view import View
from saves.problem import Problem
from tui.games.tarot import _, refusals
from tui.live.handle import SeatHandle
from tui.live.keys import Action
from tui.screens.dialogs import Band, Dialog
from tui.text import messages
from tui.text.layout import Row
from tui.widgets.typing_ahead import OpensFields

# Seconds: a pause this long saves the text, and so does typing for that long with no pause.
PAUSE, LONGEST_UNSAVED = 0.7, 4.0
# The most characters in one move, so that even a long paste fits in a message to a room.
PIECE = 1000

#: Saves a text, or says why not, or raises a Problem.
Keep = Callable[[str], Awaitable[Refusal | None]]
#: Where on the screen the sheet lies, at the window's present size.
Beside = Callable[[], Region]


class Sheet(TextArea):
    """Text that can always be saved: whatever would make it unfit is turned away as it comes."""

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

    async def on_key(self, event: events.Key) -> None:
        char = "\n" if event.key == "ctrl+j" else event.character
        bound = None if event.is_printable else self.screen.active_bindings.get(event.key)
        if self.read_only or event.key == "escape" or (event.key == "enter" and self._short):
            self.read_only = True  # Keys that come while the text is being saved are no part of it.
            event.prevent_default()
        elif bound and bound.node is self:
            # Left to Textual, a Backspace goes round by the app, and the next letters overtake it.
            event.stop()
            await self.run_action(bound.binding.action)
        elif char and not event.is_printable and not objection(char, 1):
            # Textual passes over these: a tab, a full-width space, and the joiner inside many emoji.
            event.stop()
            event.prevent_default()
            self.replace(char, *self.selection, maintain_selection_offset=False)


class Writing(Band[None], OpensFields):
    def __init__(self, title: str, text: str, keep: Keep, beside: Beside | None) -> None:
        """Notes are written `beside` what they are about. With no such place this is the question, which is
        short enough for a band across the page."""
        self._keep, self._beside, self._asking = keep, beside, beside is None
        self._longest = LONGEST_QUESTION if self._asking else LONGEST_NOTE
        self.sheet = Sheet(text, self._longest, self._refuse, short=self._asking)
        hint = (
            _("Enter keeps it. Ctrl+J starts a new line.")
            if self._asking
            else _("They are saved as you type.")
        )
        super().__init__(title, hint, self.sheet)
        self.set_class(not self._asking, "beside")
        #: What to do once the text has been saved for the last time.
        self.afterwards: Callable[[], Awaitable[None]] | None = None
        self._counted = self.sheet.text
        #: What is on disk, or None while that is in doubt.
        self._saved: str | None = self.sheet.text
        self._saving = asyncio.Lock()
        self._timer: Timer | None = None
        self._due = 0.0

    def compose(self) -> ComposeResult:
        if self._asking:
            yield from super().compose()
        else:
            yield from (Vertical(self.text, self.sheet, id="band"), self.foot)

    def on_resize(self) -> None:
        if self._beside:
            area, band = self._beside(), self.query_one("#band").styles
            band.offset, band.width, band.height = area.offset, area.width, area.height

    def buttons(self) -> Iterable[Action]:
        yield Action(
            "enter escape" if self._asking else "escape", _("Done"), partial(self.call_next, self._finish)
        )

    def opens_field(self, key: str) -> bool:
        return not self.repeats(key)

    def repeats(self, key: str) -> bool:
        return key != "escape" and not (key == "enter" and self._asking)

    def on_mount(self) -> None:
        self.foot.styles.height = 2 if self._asking else 3  # It covers the page's own keys.
        self.on_resize()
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
            self._timer = self.set_timer(PAUSE, self._save_soon)
        else:
            self._save_soon()

    async def on_unmount(self) -> None:
        """Also reached when the whole app is told to leave, by a key or by a signal."""
        if why := await self._save():  # Then the terminal is the one place left to keep it.
            heading = _("Not saved: {cause}").format(cause=why)
            self.app.exit(return_code=1, message=Text(f"{heading}\n\n{self.sheet.text}"))
        if self.afterwards:
            await self.afterwards()

    def _count(self) -> None:
        self._counted = self.sheet.text
        text = _("{count:,} of {longest:,} characters").format(
            count=len(self._counted), longest=self._longest
        )
        self.tell(Row(tone="dim", right=text))

    def _refuse(self, refusal: Refusal) -> None:
        self.tell(Row(messages.refused(refusal, refusals.words), "bad"))

    async def _save(self) -> str | None:
        """Why the text is not on disk, if it is not."""
        async with self._saving:
            if (text := self.sheet.text) == self._saved:
                return None
            self._saved = None
            try:
                if refusal := await self._keep(text):
                    return messages.refused(refusal, refusals.words)
            except Problem as problem:
                return messages.cause(problem)
            self._saved = text
        return None

    def _save_soon(self) -> None:
        self._timer = None
        self._save_or_tell()

    @work(group="saving")
    async def _save_or_tell(self) -> None:
        if why := await self._save():
            self.tell(Row(_("Not saved: {cause}").format(cause=why), "bad"))

    async def _finish(self) -> None:
        def answered(discard: str | None) -> None:
            if discard:
                self._saved = self.sheet.text
                self.close(None)
            else:
                self.sheet.read_only = False

        self.sheet.read_only = True
        if why := await self._save():
            question = Dialog(
                _("Your text could not be saved"), why, {"d": _("Discard it")}, _("Go back to it")
            )
            self.app.push_screen(question, answered)
        else:
            self.close(None)


def question(handle: SeatHandle[View]) -> Writing:
    return Writing(
        _("Your question"),
        handle.view.question,
        lambda text: handle.play(m.Ask(text), handle.latest.version),
        None,
    )


def notes(handle: SeatHandle[View], beside: Beside) -> Writing:
    """Only what has changed is sent, so that a save grows with its note and not with the note's square."""

    async def keep(text: str) -> Refusal | None:
        while handle.view.note != text:
            at, removed, added = difference(handle.view.note, text)
            if refusal := await handle.play(m.Revise(at, removed, added[:PIECE]), handle.latest.version):
                return refusal
        return None

    return Writing(_("Your notes"), handle.view.note, keep, beside)


def in_a_file(title: str, text: str, write: Callable[[str], object], beside: Beside) -> Writing:
    """For notes that belong to no reading."""

    async def keep(text: str) -> None:
        await asyncio.to_thread(write, text)

    return Writing(title, text, keep, beside)
