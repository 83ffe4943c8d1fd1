"""The master's table for any count of seats. `scripts/train_zhajinhua.py` writes it.

It is a zip archive of pages, and a summary's key picks the page. Each record there is a key and its row: a
byte for each choice and bucket, in that order. As in `solved_table`, its square is the choice's weight.
"""

from collections import Counter
from functools import lru_cache
from math import log

from rules.zhajinhua.archives import archive
from rules.zhajinhua.summary import CHOICES, KEY_BITS, LEVELS, Hand, open_choices, summarise

FILE = "general.zip"
PAGES = 256
BUCKETS = 32
KEY_BYTES = KEY_BITS // 8
RECORD_BYTES = KEY_BYTES + CHOICES * BUCKETS


def row(hand: Hand) -> bytes | None:
    """That of the finest summary that has one. Even the coarsest may never have come up in training."""
    keys = [0] * LEVELS
    summarise(hand, open_choices(hand), keys)
    return next(filter(None, (page(key % PAGES).get(key) for key in reversed(keys))), None)


def weights(row: bytes, bucket: int) -> list[int]:
    """One for each choice."""
    return [root**2 for root in row[bucket::BUCKETS]]


@lru_cache(maxsize=PAGES)
def page(number: int) -> dict[int, bytes]:
    data = archive(FILE).read(str(number))
    return {
        int.from_bytes(data[i : i + KEY_BYTES]): data[i + KEY_BYTES : i + RECORD_BYTES]
        for i in range(0, len(data), RECORD_BYTES)
    }


def bucket(rank: float) -> int:
    """Of a hand's percentile, so that it serves any order of the hands. Buckets narrow towards the top.

    >>> bucket(0.0), bucket(0.5), bucket(0.9), bucket(0.9999)
    (0, 8, 18, 31)
    """
    return int(BUCKETS * _stretched(rank) / _stretched(1))


def _stretched(rank: float) -> float:
    return 4 * rank - log(1 - rank / 1.002)


def widths() -> list[float]:
    """The share of all hands in each bucket."""
    steps = 22_100
    counts = Counter(bucket((i + 0.5) / steps) for i in range(steps))
    return [counts[i] / steps for i in range(BUCKETS)]
