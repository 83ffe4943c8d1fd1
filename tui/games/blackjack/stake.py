"""The bet that the player is making up."""

MOST_DIGITS = 7


class Stake:
    """Typed digits replace the amount. Steps move it, and stop at the table's limits."""

    def __init__(self, limits: range, last_bet: int) -> None:
        self.limits = limits
        self.chips = self._within(last_bet or 10)
        self.typing = False

    def step(self, by: int) -> None:
        # From the least bet, a step of 10 is meant to reach 10, not 11.
        start = 0 if self.chips == self.limits[0] and by > 1 else self.chips
        self.chips, self.typing = self._within(start + by), False

    def type(self, digit: int) -> None:
        typed = self.chips * 10 + digit if self.typing else digit
        if len(str(typed)) <= MOST_DIGITS:
            self.chips, self.typing = typed, True

    def erase(self) -> None:
        self.chips, self.typing = self.chips // 10, True

    def _within(self, chips: int) -> int:
        return max(self.limits[0], min(chips, self.limits[-1]))
