"""The shipped table: what the positions that are slow to solve are worth.

It holds the start of rounds 2 and 3, and the positions after the first turn of the match, which spare the
opening move the whole of round 1. `scripts/solve_duel.py` rebuilds it.
"""

import struct
import zlib
from functools import cache
from importlib import resources
from itertools import combinations

from rules.duel.cards import HAND
from rules.duel.rounds import TURNS

# What a position is worth against best play, and against a random player: a win is 1 and a loss -1.
Worth = tuple[float, float]

# The size of the hands in the positions that are kept. In each, the hands and the lead tell all.
SIZES = (len(HAND) - 1, len(HAND) - TURNS, len(HAND) - 2 * TURNS)
# A file for each way that a tie can go.
FILES = {0: "void.bin", -1: "guest-rule-host.bin", 1: "guest-rule-guest.bin"}

_LEADS = 3
_ENTRY = struct.Struct("<qh")
# Whole numbers compress well once rounding noise is gone. The second worth only chooses between equals.
_VALUE_STEPS, _EDGE_STEPS = 2**44, 2**10


class SolvedValues:
    """A packed array, read in place. An entry that no match can reach is left at zero."""

    def __init__(self, packed: bytes | None = None) -> None:
        self._rows, self._columns, entries = _layout()
        self._data = bytearray(entries * _ENTRY.size if packed is None else zlib.decompress(packed))

    def get(self, mine: str, theirs: str, lead: int) -> Worth:
        value, edge = _ENTRY.unpack_from(self._data, self._offset(mine, theirs, lead))
        return value / _VALUE_STEPS, edge / _EDGE_STEPS

    def put(self, mine: str, theirs: str, lead: int, worth: Worth) -> None:
        entry = round(worth[0] * _VALUE_STEPS), round(worth[1] * _EDGE_STEPS)
        _ENTRY.pack_into(self._data, self._offset(mine, theirs, lead), *entry)

    def packed(self) -> bytes:
        return zlib.compress(self._data, 9)

    def _offset(self, mine: str, theirs: str, lead: int) -> int:
        return ((self._rows[mine] + self._columns[theirs]) * _LEADS + lead + 1) * _ENTRY.size


def shipped(tie: int) -> SolvedValues:
    return SolvedValues((resources.files("rules.duel") / "solved" / FILES[tie]).read_bytes())


@cache
def _layout() -> tuple[dict[str, int], dict[str, int], int]:
    """A square of hands for each size: where each hand's row starts, its column, and the entries in all."""
    rows, columns, start = {}, {}, 0
    for size in SIZES:
        hands = sorted({"".join(cards) for cards in combinations(HAND, size)})
        for i, hand in enumerate(hands):
            rows[hand], columns[hand] = start + i * len(hands), i
        start += len(hands) ** 2
    return rows, columns, start * _LEADS
