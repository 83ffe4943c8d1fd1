"""All the saves: listing, finding, renaming, repairing, deleting and bringing back."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from rules.game import AnyGame, State
from rules.names import LONGEST_NAME, tidy
from saves import daily, disk, locks, paths, repair, trash
from saves.chapter import Games
from saves.problem import Problem, blaming
from saves.projections.listing import Entry, Facts, Listing
from saves.repair import Repair
from saves.saved_game import SavedGame

__all__ = ["TRASH_DAYS", "Entry", "Facts", "Repair", "SaveStore"]

TRASH_DAYS = trash.DAYS


class SaveStore(Listing):
    def __init__(self, games: Games, facts: Callable[[AnyGame, State], Facts]) -> None:
        super().__init__(games, facts)
        # For each folder that was deleted, where it lies in the trash. The same name may be deleted again.
        self._deleted: dict[Path, list[Path]] = {}

    def entries(self, most_reads: int | None = None) -> list[Entry]:
        """A whole listing is in no hurry, and comes with nearly every run, so it empties the trash too."""
        if most_reads is None:
            trash.empty_old()
        return super().entries(most_reads)

    def find(self, name: str) -> Entry | None:
        """The save with this name or id; failing that, the only one whose name differs just in case."""
        name, entries = tidy(name), self.entries()
        exact = [entry for entry in entries if name in (entry.name, entry.id)]
        alike = [entry for entry in entries if name.casefold() == entry.name.casefold()]
        return exact[0] if exact else alike[0] if len(alike) == 1 else None

    def dealt(self, game: str, day: str) -> bool:
        """Whether that deal of the day has been played, even in a save that was deleted since."""
        listed = any((entry.game, entry.daily) == (game, day) for entry in self._known())
        return listed or daily.was_dealt(game, day)

    def taken(self, name: str) -> bool:
        return any(entry.name == name for entry in self._known())

    def _known(self) -> list[Entry]:
        """A folder of saves that cannot be read keeps no one from a table. The first move says why."""
        with suppress(Problem):
            return self.entries()
        return []

    def open(self, entry: Entry) -> SavedGame:
        return SavedGame.open(entry.path, self.games)

    def rename(self, entry: Entry, name: str) -> None:
        with closing(self.open(entry)) as saved:
            saved.rename(name)

    def repairable(self, entry: Entry) -> bool:
        """Whether the save is damaged, and `repair` would open it again."""
        return repair.is_possible(entry.path, self.games)

    def repair(self, entry: Entry) -> Repair | None:
        """Reopens a save at its last sound move, and sets the damage aside. None if it opens as it is.

        Raises a Problem, and changes nothing, if it is open, unreadable, newer or has no sound move.
        """
        return repair.repair(entry.path, self.games, entry.name[:LONGEST_NAME])

    def delete(self, entry: Entry) -> None:
        """Moves a save to the trash, where it stays for `TRASH_DAYS`."""
        with locks.hold(entry.path), blaming("unwritable", entry.path):
            if entry.daily:
                self._keep_as_practice(entry)
            self._deleted.setdefault(entry.path, []).append(trash.put(entry.path))
        trash.empty_old()

    def restore(self, entry: Entry) -> None:
        """Brings back a deleted save, beside any other that has taken its folder's name since."""
        places = self._deleted.get(entry.path) or [paths.trash() / entry.id]
        with blaming("unwritable", entry.path):
            disk.move(places[-1], disk.free_name(entry.path))
        places.pop()

    def _keep_as_practice(self, first: Entry) -> None:
        """A later try at a deal of the day may be practice only because the first is listed beside it."""
        for other in self._known():
            if other.practice and (other.game, other.daily) == (first.game, first.daily):
                with suppress(Problem), closing(self.open(other)) as saved:
                    if not saved.chapter.header.practice:
                        saved.make_practice()
