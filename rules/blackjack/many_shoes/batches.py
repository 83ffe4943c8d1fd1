"""A given number of rounds, summed up by true count."""

from math import ceil

import numpy as np

from rules.blackjack.many_shoes.rounds import Book, Round, rounds
from rules.blackjack.many_shoes.shoes import Shoes
from rules.blackjack.survey import COUNTS, NO_ROUNDS, Survey, merged
from rules.cards import DECK
from rules.chance import Dice
from rules.sums import Sums

BATCH = 1_000_000
# Enough to make NumPy's cost for each call small, and few enough to stay in the processor's cache.
MOST_SHOES = 8192
_CARDS_A_HAND = 2.75


def surveys(book: Book, seed: str, batch: int, wanted: int) -> list[Survey]:
    """One for each seat. The rounds are those of one long game: whole shoes, and then the start of one more.

    To stop all the shoes part of the way through would leave out the late rounds, where the high counts are.
    """
    chance = np.random.default_rng(Dice(seed, "many shoes", batch).below(1 << 53))
    cut = book.rules.penetration * book.rules.decks * len(DECK)
    rounds_a_shoe = max(cut / (_CARDS_A_HAND * (len(book.seats) + 1)), 1)
    found = [NO_ROUNDS] * len(book.seats)
    while wanted:
        number = min(ceil(wanted / rounds_a_shoe), MOST_SHOES)
        played = list(rounds(book, Shoes(book.rules, number, chance)))
        if sum(len(each.columns) for each in played) > wanted:
            played = first_rounds(played, wanted)
        wanted -= sum(len(each.columns) for each in played)
        found = list(map(merged, found, _by_count(played)))
        del played  # Or it would take memory beside the next.
    return found


def first_rounds(played: list[Round], wanted: int) -> list[Round]:
    """Those that would come first if the shoes were played one after another."""
    lengths = np.zeros(len(played[0].columns), dtype=np.intp)
    for each in played:
        lengths[each.columns] += 1
    earlier = lengths.cumsum() - lengths
    # The columns are in order, so the ones to keep come first.
    ends = [np.count_nonzero(earlier[each.columns] + step < wanted) for step, each in enumerate(played)]
    return [
        Round(r.columns[:end], r.counts[:end], r.tenths[:, :end]) for r, end in zip(played, ends, strict=True)
    ]


def _by_count(played: list[Round]) -> list[Survey]:
    """By way of how often each result came at each count."""
    results = np.arange(-128, 128)
    times = np.zeros((len(played[0].tenths), len(COUNTS) * len(results)), dtype=np.intp)
    for each in played:
        zeros = (each.counts.astype(np.intp) - COUNTS[0]) * len(results) - results[0]
        for seat, tenths in zip(times, each.tenths, strict=True):
            seat += np.bincount(zeros + tenths, minlength=len(seat))
    sums = times.reshape(len(times), len(COUNTS), -1) @ (results[:, None] ** np.arange(3))
    return [tuple(Sums(n, won / 10, squares / 100, n) for n, won, squares in seat) for seat in sums.tolist()]
