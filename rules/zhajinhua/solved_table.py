"""The solved game for two, as it is shipped. `scripts/solve_zhajinhua.py` writes it.

It is a zip archive of pages, so that a move unpacks only a few kilobytes. A page holds some histories of one
stage: a byte for each choice, history and bucket, in that order. Its square is the weight of that
choice, which keeps rare moves in fine detail: round a rare bluff down to nothing, and a raise can be trusted.
"""

from functools import lru_cache

from rules.zhajinhua.archives import archive
from rules.zhajinhua.tree import Stage

FILE = "heads-up.zip"
HISTORIES_A_PAGE = 1024


def weights(stage: Stage, history: int, bucket: int) -> list[int]:
    """One for each of the stage's choices."""
    number, line = divmod(history, HISTORIES_A_PAGE)
    data = page(page_name(stage, number))
    return [root**2 for root in data[line * stage.buckets + bucket :: len(data) // len(stage.choices)]]


def page_name(stage: Stage, number: int) -> str:
    return f"{stage}-{number}"


@lru_cache(maxsize=64)
def page(name: str) -> bytes:
    return archive(FILE).read(name)
