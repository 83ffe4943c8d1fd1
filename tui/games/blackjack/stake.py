"""The bets that a player is making up, one for each spot."""

import re

from rules.blackjack.moves import Bet
from tui.text.notation import amount

MOST_DIGITS = 7


class Stake:
    """Typed digits replace the amount on the spot in hand. Steps move it, and stop at the table's limits."""

    def __init__(self, limits: range, last_bets: tuple[int, ...], chips: int, spots: int) -> None:
        """It starts as the last bets, on as many spots as the chips still cover."""
        self.limits, self.most_spots = limits, min(spots, chips // limits[0])
        self.bets = [self._within(bet) for bet in last_bets or (10,)]
        while sum(self.bets) > chips:
            self.bets.pop()
        self.spot, self.typing, self._chips = 0, False, chips
        # A point or a comma, and the digits typed since. They stay on show, so 12.5 never passes for 125.
        self._tail = ""

    @property
    def move(self) -> Bet:
        return Bet(*self.bets)

    @property
    def is_whole(self) -> bool:
        return not (self.typing and self._tail[1:].strip("0"))

    def text(self, *, marked: bool = True) -> str:
        """`10_`, or among several `10+[25_]`. Where the spot in hand is not `marked`, `10 + 25_`."""
        words = [amount(bet) if bet else "" for bet in self.bets]
        typed = words[self.spot] + f"{self._tail}_" * self.typing
        words[self.spot] = f"[{typed}]" if marked and len(words) > 1 else typed
        return ("+" if marked else " + ").join(words)

    def step(self, by: int) -> None:
        # From a least bet of 1, a step of 10 is meant to reach 10, not 11.
        bet = self.bets[self.spot]
        self.bets[self.spot], self.typing = (
            self._within(by if bet == self.limits[0] < by else bet + by),
            False,
        )

    def type(self, key: str) -> None:
        """A digit, a point or a comma. Three digits after a comma are the rest of the thousands."""
        bet, tail = (self.bets[self.spot], self._tail + key) if self.typing else (0, key)
        if re.fullmatch(r"\d|,\d{3}", tail):
            bet, tail = int(f"{bet}{tail.lstrip(',')}"), ""
        if len(str(bet)) <= MOST_DIGITS and len(tail) <= MOST_DIGITS:
            self.bets[self.spot], self._tail, self.typing = bet, tail, True

    def erase(self) -> None:
        """What was typed last, or a further spot that has no digit left."""
        tail = self._tail if self.typing else ""
        self._tail = tail[:-1]
        if tail:
            return
        if self.bets[self.spot] or len(self.bets) == 1:
            self.bets[self.spot], self.typing = self.bets[self.spot] // 10, True
        else:
            del self.bets[self.spot]
            self.spot, self.typing = max(self.spot - 1, 0), False

    def add_spot(self) -> None:
        """One more, with the same bet if the chips allow. After the last, it is back to one."""
        if len(self.bets) < self.most_spots:
            self.bets.append(self._within(min(self.bets[-1], self._chips - sum(self.bets))))
        else:
            del self.bets[1:]
        self.spot, self.typing = len(self.bets) - 1, False

    def next_spot(self, by: int) -> None:
        if len(self.bets) > 1:
            self.spot, self.typing = (self.spot + by) % len(self.bets), False

    def _within(self, chips: int) -> int:
        return max(self.limits[0], min(chips, self.limits[-1]))
