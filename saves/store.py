"""All the saves: listing, finding, renaming, deleting and bringing back."""

import os
import shutil
import time
from contextlib import closing, suppress

from saves import chapter, disk, folder, paths
from saves.names import tidy
from saves.problem import Problem, blaming
from saves.projections.listing import Entry, Facts, Listing
from saves.saved_game import SavedGame

__all__ = ["Entry", "Facts", "SaveStore"]

TRASH_DAYS = 30


class SaveStore(Listing):
    def find(self, name: str) -> Entry | None:
        """The save with this name or id; failing that, the only one whose name differs just in case."""
        name, entries = tidy(name), self.entries()
        exact = [entry for entry in entries if name in (entry.name, entry.id)]
        alike = [entry for entry in entries if name.casefold() == entry.name.casefold()]
        return exact[0] if exact else alike[0] if len(alike) == 1 else None

    def dealt(self, game: str, day: str) -> bool:
        """Whether that deal of the day has been played, even in a save that was deleted since."""
        headers = [{"game": entry.game, "daily": entry.daily} for entry in self._known()]
        for path in (paths.data() / "trash").glob("*/000001.toml"):
            with suppress(Problem):
                headers.append(chapter.peek(path))
        return any((header.get("game"), header.get("daily")) == (game, day) for header in headers)

    def taken(self, name: str) -> bool:
        return any(entry.name == name for entry in self._known())

    def _known(self) -> list[Entry]:
        """A shelf that cannot be read keeps no one from a table. The first move will say what is wrong."""
        with suppress(Problem):
            return self.entries()
        return []

    def open(self, entry: Entry) -> SavedGame:
        return SavedGame.open(entry.path, self.games)

    def rename(self, entry: Entry, name: str) -> None:
        with closing(self.open(entry)) as saved:
            saved.rename(name)

    def delete(self, entry: Entry) -> None:
        """Moves a save to the trash, and empties that of what has lain there for `TRASH_DAYS`."""
        trash = paths.data() / "trash"
        disk.make_folder(trash)
        with folder.lock(entry.path), blaming("unwritable", entry.path):
            for old in trash.iterdir():
                if old.name == entry.id or old.lstat().st_mtime < time.time() - TRASH_DAYS * 86400:
                    shutil.rmtree(old, ignore_errors=True)
            os.utime(entry.path)
            disk.rename(entry.path, trash / entry.id)

    def restore(self, entry: Entry) -> None:
        with blaming("unwritable", entry.path):
            disk.rename(paths.data() / "trash" / entry.id, entry.path)
