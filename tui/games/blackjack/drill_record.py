"""One table's record of drills, which other windows may be adding to."""

from functools import reduce

from rules.blackjack.drill_scores import Answer, Record, answered
from saves import notebook


class DrillRecord:
    def __init__(self, table: str) -> None:
        self._name, self._kept = f"blackjack-drills-{table}", Record()
        #: The answers that the file does not have yet.
        self.unsaved: list[Answer] = []
        #: Whether the file cannot be read, and so is left alone.
        self.damaged = False

    @property
    def record(self) -> Record:
        return reduce(answered, self.unsaved, self._kept)

    def load(self) -> None:
        self._kept = notebook.load(self._name, Record) or Record()

    def save(self) -> None:
        """Puts our answers on top of whatever the file holds by now. It may run on a thread."""
        batch = self.unsaved[:]
        kept = notebook.update(self._name, Record, lambda found: reduce(answered, batch, found or Record()))
        del self.unsaved[: len(batch)]
        self._kept = kept

    def replace_file(self) -> None:
        notebook.store(self._name, self._kept)
        self.save()
