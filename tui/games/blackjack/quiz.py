"""The Hi-Lo quiz: every few rounds, the player is asked for the running count."""

from rules.blackjack.counting import hi_lo
from rules.blackjack.view import View
from rules.chance import Dice
from tui.games.blackjack import _

GAPS = range(3, 7)
MOST_DIGITS = 3


def count_text(count: float) -> str:
    """
    >>> [count_text(count) for count in (3, 0, -1.26, 0.04)]
    ['+3', '0', '-1.3', '0']
    """
    return f"{round(count, 1):+}" if round(count, 1) else "0"


class Quiz:
    def __init__(self, view: View) -> None:
        self.right = self.asked = 0
        self.put_off(view)

    def put_off(self, view: View) -> None:
        """Sets the next question a few rounds ahead, at uneven gaps, so that it cannot be waited for."""
        self._due = view.round + Dice("quiz", "gap", view.round).pick(GAPS)
        self._sign = self._digits = ""

    def asks(self, view: View) -> bool:
        """Not at the cut card, where the shuffle is about to wipe the count out."""
        return view.phase == "between" and view.round >= self._due and not view.shuffle_due

    @property
    def typed(self) -> str:
        return self._sign + self._digits

    def type(self, key: str) -> None:
        if key in "+-":
            self._sign = key
        elif len(self._digits) < MOST_DIGITS:
            self._digits += key

    def erase(self) -> None:
        self._sign, self._digits = self._sign if self._digits else "", self._digits[:-1]

    def step(self, by: int) -> None:
        guess = (int(self.typed) if self._digits else 0) + by
        self._sign, self._digits = "-" if guess < 0 else "+" if guess else "", str(abs(guess))

    def answer(self, view: View) -> tuple[bool, str]:
        """Whether the guess is right, and what to say. An Enter that was meant for a bet is no guess."""
        if not self._digits:
            return False, _("Type the running count, such as 3 or -2.")
        count, guess = hi_lo(view), int(self.typed)
        right = guess == count.running
        self.right, self.asked = self.right + right, self.asked + 1
        self.put_off(view)
        text = (
            _("✓ Right: the running count is {running}, and the true count {true}.")
            if right
            else _("✗ Not {guess}: the running count is {running}, and the true count {true}.")
        )
        return right, text.format(
            guess=count_text(guess), running=count_text(count.running), true=count_text(count.true)
        )
