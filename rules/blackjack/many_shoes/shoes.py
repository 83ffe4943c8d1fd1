"""Many shoes, each dealt at its own pace."""

import numpy as np
from numpy.typing import NDArray

from rules.blackjack.counting import TAGS
from rules.blackjack.house_rules import Rules
from rules.blackjack.odds.position import full_shoe
from rules.cards import DECK

Ints = NDArray[np.intp]
# A card is its points less one, from 0 for an ace to 9 for a ten.
Cards = NDArray[np.int8]
# Some of the tables that are still in play, or all of them.
Tables = Ints | slice
ALL = slice(None)

_TAGS = np.array(TAGS)


class Shoes:
    """A shoe is a column of `cards`, dealt from the top. A table leaves play at its cut card."""

    def __init__(self, rules: Rules, number: int, chance: np.random.Generator) -> None:
        ordered = np.repeat(np.arange(len(_TAGS), dtype=np.int8), full_shoe(rules.decks))
        self.cards = np.repeat(ordered[:, None], number, axis=1)
        self._chance, self._number, self._size = chance, number, len(ordered)
        self._cut, self._shuffled = rules.penetration * self._size, 0
        # For each table in play: its next card's place in the flattened `cards`, and its running count.
        self._next, self._running = np.arange(number), np.zeros(number, dtype=np.intp)
        # The same when the round began.
        self._first, self._running_before = self._next.copy(), self._running.copy()

    def __len__(self) -> int:
        return len(self._next)

    @property
    def columns(self) -> Ints:
        return self._next % self._number

    def draw(self, tables: Tables, *, face_up: bool = True) -> Cards:
        deepest = self._next[tables].max(initial=0) // self._number
        self.shuffle_to(deepest + 1)
        if deepest == self._size:
            wanting = np.arange(len(self))[tables]
            self.refill(wanting[self._next[wanting] >= self.cards.size])
        places = self._next[tables]
        cards = self.cards.take(places)
        self._next[tables] = places + self._number
        if face_up:
            self.show(tables, cards)
        return cards

    def all_out(self, tables: Ints) -> Ints:
        """Where among these tables the round has taken every card, discards and all. None may draw again."""
        if self._shuffled < self._size:
            return tables[:0]
        return np.flatnonzero(self._next.take(tables) - self._first.take(tables) >= self.cards.size)

    def show(self, tables: Tables, cards: Cards) -> None:
        self._running[tables] += _TAGS.take(cards)

    def true_count(self, tables: Tables, face_down: int = 0) -> Ints:
        """Rounded down. Where the shoe is empty, the discards are about to return, and no longer count."""
        running, left = self._running[tables], self._size - self._next[tables] // self._number
        if self._shuffled == self._size:
            running = np.where(left, running, running - self._running_before[tables])
            left = np.where(left, left, self._first[tables] // self._number)
        counts: Ints = running * len(DECK) // (left + face_down)
        return counts

    def end_round(self) -> None:
        staying = np.flatnonzero(self._next // self._number < self._cut)
        self._first, self._running_before = self._next.take(staying), self._running.take(staying)
        self._next, self._running = self._first.copy(), self._running_before.copy()

    def shuffle_to(self, depth: int) -> None:
        """Fisher-Yates, a row at a time and only as far as is dealt."""
        flat = self.cards.reshape(-1)
        while self._shuffled < min(depth, self._size):
            row = self.cards[self._shuffled]
            others = self._chance.integers(self._shuffled, self._size, self._number) * self._number
            others += np.arange(self._number)
            picked = flat.take(others)
            flat[others] = row.copy()
            row[:] = picked
            self._shuffled += 1

    def refill(self, tables: Ints) -> None:
        """These shoes have run out in mid-round. The round's cards go on top, and the discards are shuffled
        under them, so the column is that of a shoe that began with this round."""
        discards, columns = np.divmod(self._first[tables], self._number)
        depths = np.arange(self._size)[:, None]
        keys = np.where(
            depths < discards, self._size + self._chance.random((self._size, len(tables))), depths
        )
        self.cards[:, columns] = np.take_along_axis(self.cards[:, columns], keys.argsort(axis=0), axis=0)
        self._next[tables], self._first[tables] = (self._size - discards) * self._number + columns, columns
        self._running[tables] -= self._running_before[tables]
        self._running_before[tables] = 0
