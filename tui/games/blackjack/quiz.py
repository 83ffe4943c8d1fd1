"""The Hi-Lo quiz: every few rounds, the player is asked for the running count."""

from collections.abc import Callable
from functools import partial

from rules.blackjack.counting import hi_lo
from rules.blackjack.view import View
from rules.chance import Dice
from tui.games.blackjack import _
from tui.games.blackjack.narration import count_text
from tui.live.keys import Action, pair

GAPS = range(3, 7)
MOST_DIGITS = 3


class Guess:
    """A count, as it is being typed or stepped to."""

    def __init__(self) -> None:
        self._sign = self._digits = ""

    @property
    def value(self) -> int | None:
        """None until it is a whole number."""
        whole = self._digits.partition(".")[0]
        return int(self._sign + whole) if whole and not self.has_fraction else None

    @property
    def has_fraction(self) -> bool:
        return bool(self._digits.partition(".")[2].strip("0"))

    def actions(self, answer: Callable[[], object]) -> list[Action]:
        return [
            Action("enter", _("Answer {count}").format(count=f"{self._sign}{self._digits}_"), answer),
            *pair("left down", "right up", "1", self._step),
            *(Action(key, None, partial(self._type, key)) for key in "+-.,0123456789"),
            Action("backspace delete", None, self._erase),
        ]

    def _type(self, key: str) -> None:
        if key in "+-":
            self._sign = key
        elif key in ".,":
            self._digits += "" if "." in self._digits else "."
        elif len(self._digits.rpartition(".")[2]) < MOST_DIGITS:
            self._digits += key

    def _erase(self) -> None:
        self._sign, self._digits = self._sign if self._digits else "", self._digits[:-1]

    def _step(self, by: int) -> None:
        guess = (self.value or 0) + by
        self._sign, self._digits = "-" if guess < 0 else "+" if guess else "", str(abs(guess))


class Quiz:
    def __init__(self, view: View) -> None:
        self.right = self.asked = 0
        self.put_off(view)

    def put_off(self, view: View) -> None:
        """Sets the next question a few rounds ahead, at uneven gaps, so that it cannot be waited for."""
        self._due = view.round + Dice("quiz", "gap", view.round).pick(GAPS)
        self.guess = Guess()

    def asks(self, view: View) -> bool:
        """Before a bet. Not at the cut card or on a new shoe, where the count is sure to be 0."""
        if view.phase == "betting":
            return view.round > self._due and bool(view.discards)
        return view.phase == "between" and view.round >= self._due and not view.shuffle_due

    def answer(self, view: View) -> tuple[bool, str]:
        """Whether the guess is right, and what to say. An Enter that was meant for a bet is no guess."""
        count, guess = hi_lo(view), self.guess.value
        if guess is None:
            return False, _("Type the running count, such as 3 or -2.")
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
