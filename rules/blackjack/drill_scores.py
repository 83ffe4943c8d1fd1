"""The record of a table's drills: how each question has gone, and how each drill has gone over time."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

# A missed question is owed this many right answers.
OWED = 3
# Progress is charted in sets of this many answers, and only the last so many sets are kept.
SET, MOST_SETS = 20, 100

Times = Annotated[int, Meta(ge=0, le=1 << 53)]
Seconds = Annotated[float, Meta(ge=0, le=1e9)]


class Score(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    hits: Times = 0
    misses: Times = 0
    owed: Annotated[int, Meta(ge=0, le=OWED)] = 0


class Set(Struct, frozen=True, forbid_unknown_fields=True):
    """Some answers in a row, and how long they took together."""

    asked: Annotated[int, Meta(ge=1, le=SET)]
    right: Annotated[int, Meta(ge=0, le=SET)]
    seconds: Seconds


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # By a question's key, such as `hard-16-v-10`; and the key that was asked last.
    scores: dict[str, Score] = {}
    last: str = ""
    # By drill: its sets, oldest first, and the seconds of its quickest whole set without a miss.
    sets: dict[str, tuple[Set, ...]] = {}
    best: dict[str, Seconds] = {}

    @property
    def hits(self) -> int:
        return sum(score.hits for score in self.scores.values())

    @property
    def misses(self) -> int:
        return sum(score.misses for score in self.scores.values())


class Answer(NamedTuple):
    drill: str
    key: str
    right: bool
    seconds: float
    # How many answers make a set in this drill.
    set_size: int = SET


def answered(record: Record, answer: Answer) -> Record:
    old = record.scores.get(answer.key, Score())
    if answer.right:
        score = Score(old.hits + 1, old.misses, max(old.owed - 1, 0))
    else:
        score = Score(old.hits, old.misses + 1, OWED)
    sets = list(record.sets.get(answer.drill, ()))
    so_far = sets.pop() if sets and sets[-1].asked < answer.set_size else Set(0, 0, 0.0)
    now = Set(so_far.asked + 1, so_far.right + answer.right, round(so_far.seconds + answer.seconds, 2))
    best = record.best
    if now.right == answer.set_size:
        best = best | {answer.drill: min(now.seconds, best.get(answer.drill, now.seconds))}
    kept = {answer.drill: (*sets, now)[-MOST_SETS:]}
    return Record(record.scores | {answer.key: score}, answer.key, record.sets | kept, best)
