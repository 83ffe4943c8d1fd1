"""Asking where a reading should go and in what form, and writing it there."""

import os
import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Literal, get_args

from saves import disk
from saves.problem import Problem
from saves.store import Entry, SaveStore
from tui.games.tarot import _, journal_index, markdown
from tui.games.tarot.typed_paths import path_of
from tui.live.keys import Action
from tui.screens.dialogs import Ask
from tui.screens.page import Page
from tui.text import messages
from tui.text.layout import Row, clip, heading

Form = Literal["markdown", "page", "page-with-notes"]
_FORMS: tuple[Form, ...] = get_args(Form)


class ExportBand(Ask):
    """Tab goes through the forms. A name that is typed with the ending of another form gets that form."""

    def __init__(self, store: SaveStore, entry: Entry) -> None:
        self._store, self._entry, self.form = store, entry, _FORMS[0]
        #: Where the file went, as a person would write it.
        self.written = ""
        super().__init__(*_words(self.form)[:2], self._free_name(), self._write, writes=True)

    def buttons(self) -> Iterable[Action]:
        ok, cancel = super().buttons()
        return ok, Action("tab", _words(self._next)[2], self._change), cancel

    @property
    def _next(self) -> Form:
        return _FORMS[(_FORMS.index(self.form) + 1) % len(_FORMS)]

    def _change(self) -> None:
        typed, offered = self._field.value.strip(), self._free_name()
        self._show(self._next)
        stem = typed.removesuffix(".md").removesuffix(".html")
        self._field.value = self._free_name() if typed in ("", offered) else stem + self._ending
        self._field.select_all()

    def on_input_changed(self) -> None:
        ending = path_of(self._field.value).suffix.lower()
        if ending == ".md" or (ending in (".html", ".htm") and self.form == "markdown"):
            self._show("markdown" if ending == ".md" else "page")

    def _show(self, form: Form) -> None:
        title, text, _button = _words(form)
        self.form, self.text.rows = form, (heading(title), Row(text))
        self.tell(self.notice)

    async def _submit(self) -> None:
        self.on_input_changed()  # Enter may come before the news of the last letters.
        await super()._submit()

    @property
    def _ending(self) -> str:
        return ".md" if self.form == "markdown" else ".html"

    def _free_name(self, folder: str = "~") -> str:
        client = re.findall(r"\w+", journal_index.client(self._entry)[:40])
        stem = "-".join((f"{folder}/tarot", *client, str(journal_index.day(self._entry))))
        offers = (
            f"{stem}-{number}{self._ending}" if number > 1 else stem + self._ending for number in count(1)
        )
        return next(name for name in offers if not os.path.lexists(path_of(name)))

    def _file_for(self, typed: str) -> Path:
        """In a folder, the usual name. A name gets the form's ending, or no phone would open it."""
        path = path_of(typed)
        if os.path.isdir(path) or typed.rstrip().endswith(("/", os.sep)):  # noqa: PTH112 (Path's may raise)
            return Path(self._free_name(str(path)))
        ended = path.suffix.lower() in (".md", ".markdown", ".txt", ".html", ".htm")
        return path if ended else Path(str(path).rstrip(".") + self._ending)

    def _write(self, typed: str) -> str | None:
        from tui.games.tarot import web_page

        if not typed.strip():
            return _("Type a name for the file.")
        if os.path.lexists(path := self._file_for(typed)):
            return _("That name is taken. Choose another, so that nothing is overwritten.")
        home = path_of("~")
        try:
            if self.form == "markdown":
                text = "\n".join(markdown.reading(self._store, self._entry)) + "\n"
            else:
                text = web_page.page(self._store, self._entry, notes=self.form == "page-with-notes")
            disk.write_bytes(path, text.encode())
        except Problem as problem:
            return _("Not saved: {cause}").format(cause=messages.cause(problem))
        self.written = f"~/{path.relative_to(home).as_posix()}" if home in path.parents else str(path)
        return None


def ask_and_export(page: Page, entry: Entry) -> None:
    """It always starts at the same form, so that keys which once left the notes out always do."""
    band = ExportBand(page.profile.store, entry)

    def written(typed: str | None) -> None:
        if typed:
            page.tell(_("Exported to {path}").format(path=clip(band.written, 200)))

    page.app.push_screen(band, written)


def _words(form: Form) -> tuple[str, str, str]:
    """A form's title, what it holds, and the button that leads to it."""
    return {
        "markdown": (_("Export as Markdown"), _("Text for yourself, with your notes."), _("Markdown")),
        "page": (
            _("Export as a web page"),
            _("One file with the pictures, to send or print. Your notes stay out of it."),
            _("Web page for a client"),
        ),
        "page-with-notes": (
            _("Export as a web page, with your notes"),
            _("Whoever gets this file can read your notes on this reading."),
            _("With my notes"),
        ),
    }[form]
