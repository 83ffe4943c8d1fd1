"""One table's record of drills, which other windows may be adding to."""

from collections.abc import Iterable
from functools import reduce

from rules.blackjack.drills import Question, Record, answered
from rules.moves import Move
from saves import notebook

Answer = tuple[Question, Move]


class DrillRecord:
    def __init__(self, table: str) -> None:
        self._name, self._kept = f"blackjack-drills-{table}", Record()
        #: The answers that the file does not have yet.
        self.unsaved: list[Answer] = []

    @property
    def record(self) -> Record:
        return _with(self._kept, self.unsaved)

    def load(self) -> None:
        self._kept = notebook.load(self._name, Record) or Record()

    def save(self) -> None:
        """Puts our answers on top of whatever the file holds by now. It may run on a thread."""
        batch = self.unsaved[:]
        kept = notebook.update(self._name, Record, lambda found: _with(found or Record(), batch))
        del self.unsaved[: len(batch)]
        self._kept = kept

    def replace_file(self) -> None:
        notebook.store(self._name, self._kept)
        self.save()


def _with(record: Record, answers: Iterable[Answer]) -> Record:
    return reduce(lambda so_far, answer: answered(so_far, *answer), answers, record)
