"""Asking where a reading should go, and writing it there."""

import os
from itertools import count
from pathlib import Path

from saves import disk
from saves.problem import Problem
from saves.store import Entry
from tui.games.tarot import _, journal_index, markdown
from tui.screens.dialogs import Ask
from tui.screens.page import Page
from tui.text import messages
from tui.text.layout import clip


def ask_and_export(page: Page, entry: Entry) -> None:
    store = page.profile.store

    def write(typed: str) -> str | None:
        if not typed.strip():
            return _("Type a name for the file.")
        path = Path(os.path.expanduser(typed.strip()))  # noqa: PTH111 (Path's raises on an unknown ~name)
        if os.path.lexists(path):
            return _("That name is taken. Choose another, so that nothing is overwritten.")
        try:
            disk.write(path, "\n".join(markdown.reading(store, entry)) + "\n")
        except Problem as problem:
            return _("Not saved: {cause}").format(cause=messages.cause(problem))
        return None

    def written(typed: str | None) -> None:
        if typed:
            page.tell(_("Exported to {path}").format(path=clip(typed.strip(), 200)))

    stem = f"~/tarot-{journal_index.begun(entry):%Y-%m-%d}"
    offers = (f"{stem}-{number}.md" if number > 1 else f"{stem}.md" for number in count(1))
    free = next(name for name in offers if not os.path.lexists(os.path.expanduser(name)))  # noqa: PTH111
    page.app.push_screen(
        Ask(_("Export as Markdown"), _("The file to write."), free, write, writes=True), written
    )
