"""The question, the note, and names: a person's own words, kept exactly as typed."""

import re
from typing import Annotated

from msgspec import Meta

from rules.refusal import Refusal

# In characters. Both at their longest, in four-byte characters, still fit a chapter of a save.
LONGEST_QUESTION = 2_000
LONGEST_NOTE = 10_000
# These take one line: a client's name; the name of a spread or a position; and what is said of either.
LONGEST_CLIENT, LONGEST_LABEL, LONGEST_SENTENCE = 100, 40, 200

# Control characters other than tab and newline can drive a terminal, and a lone surrogate has no UTF-8.
_UNFIT = r"\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff"
_FIT = rf"\A[^{_UNFIT}]*\Z"
_LINE = rf"\A[^{_UNFIT}\t\n]*\Z"

QuestionText = Annotated[str, Meta(max_length=LONGEST_QUESTION, pattern=_FIT)]
NoteText = Annotated[str, Meta(max_length=LONGEST_NOTE, pattern=_FIT)]
ClientName = Annotated[str, Meta(max_length=LONGEST_CLIENT, pattern=_LINE)]
Label = Annotated[str, Meta(min_length=1, max_length=LONGEST_LABEL, pattern=_LINE)]
Sentence = Annotated[str, Meta(max_length=LONGEST_SENTENCE, pattern=_LINE)]


def difference(old: str, new: str) -> tuple[int, int, str]:
    """What makes one text into the other: where, how many characters go, and what comes in their place.

    >>> difference("a cold day", "a bold new day")
    (2, 4, 'bold new')
    """
    same = _shared_start(old, new)
    tail = _shared_start(old[same:][::-1], new[same:][::-1])
    return same, len(old) - same - tail, new[same : len(new) - tail]


def _shared_start(one: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def revised(text: str, at: int, removed: int, added: str) -> str:
    return text[:at] + added + text[at + removed :]


def objection(text: str, longest: int) -> Refusal | None:
    """Why this text cannot be kept, if it cannot.

    >>> objection("ring\\a", LONGEST_NOTE)
    Refusal(code='bad-character', values=('U+0007',))
    """
    if len(text) > longest:
        return Refusal("text-too-long", (len(text), longest))
    if unfit := re.search(f"[{_UNFIT}]", text):
        return Refusal("bad-character", (f"U+{ord(unfit[0]):04X}",))
    return None
