"""One table's record of drills, which other windows may be adding to."""

from functools import reduce
from threading import Lock

from rules.blackjack.drill_scores import Answer, Record, answered
from saves import notebook


class DrillRecord:
    def __init__(self, table: str) -> None:
        self._name, self._kept = f"blackjack-drills-{table}", Record()
        #: What the file holds, with the answers that it does not have yet.
        self.record, self._unsaved = self._kept, list[Answer]()
        #: Whether the file cannot be read, and so is left alone.
        self.damaged = False
        self._turn = Lock()

    def load(self) -> None:
        self.record = self._kept = notebook.load(self._name, Record) or Record()

    def add(self, answer: Answer) -> None:
        with self._turn:
            self._unsaved.append(answer)
            self.record = answered(self.record, answer)

    def save(self) -> None:
        """Puts our answers on top of whatever the file holds by now. It may run on a thread."""
        if not (batch := self._unsaved[:]):
            return
        kept = notebook.update(self._name, Record, lambda found: reduce(answered, batch, found or Record()))
        with self._turn:
            del self._unsaved[: len(batch)]
            self._kept, self.record = kept, reduce(answered, self._unsaved, kept)

    def replace_file(self) -> None:
        notebook.store(self._name, self._kept)
        self.save()
