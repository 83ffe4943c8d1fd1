"""The two drills in counting: a deck against the clock, and the true count from a discard tray."""

import time

from rules.blackjack import count_drills
from rules.blackjack.count_drills import Tray
from rules.blackjack.counting import tag
from rules.blackjack.drill_scores import Record
from rules.blackjack.house_rules import Rules
from rules.cards import Cards
from rules.chance import Dice
from rules.tuples import neighbour
from tui.games.blackjack import _, ngettext
from tui.games.blackjack.drill_felts import paint_countdown, paint_tray
from tui.games.blackjack.exercise import Exercise, seconds_text
from tui.games.blackjack.narration import count_text
from tui.games.blackjack.quiz import Guess
from tui.live.keys import Action
from tui.text.layout import Row
from tui.widgets.canvas_view import CanvasView

# The fastest counters need about eight seconds for a deck. One that went by quicker than this had a key held.
LEAST_SECONDS = 3.0
MOST_SECONDS = 600.0


class TrueCountDrill(Exercise[Tray]):
    def __init__(self, name: str, rules: Rules) -> None:
        super().__init__(name, rules)
        self._guess = Guess()
        self._answered: tuple[Tray, int] | None = None

    def make(self, record: Record, dice: Dice) -> Tray:
        return count_drills.tray(self.rules, dice)

    def put(self, question: Tray | None) -> None:
        self._guess, self._answered = Guess(), None if self.missed else self._answered
        super().put(question)

    def about(self) -> str:
        return _(
            "Judge from the tray how many decks are not yet seen. Divide the running count by that, and "
            "round down: 3.5 makes 3, and -1.5 makes -2."
        )

    def show(self, felt: CanvasView) -> None:
        felt.show(paint_tray, self.question, self.missed)

    def status(self) -> Row:
        if self.open and self._guess.has_fraction:
            return Row(_("Round it down to a whole number: 1.5 makes 1, and -1.5 makes -2."), "bad")
        return Row(_("What is the true count, rounded down?") if self.open else "")

    def buttons(self) -> list[Action]:
        if self.missed:
            return [Action("enter space", _("Next tray"), self.go_on)]
        return self._guess.actions(self._answer) if self.open else []

    def _answer(self) -> None:
        if self.question and (guess := self._guess.value) is not None:
            self._answered = self.question, guess
            self.mark(self.name, right=guess == self.question.answer)
            if not self.missed:
                self.go_on()

    def verdict(self) -> list[Row]:
        if self._answered is None:
            return [Row(self.about(), "dim")]
        tray, guess = self._answered
        title = _("True count {count}").format(count=count_text(tray.answer))
        return [
            Row(title, "bad", "✗", bold=True) if self.missed else Row(title, "good", "✓", bold=True),
            *([Row(_("You said"), "dim", right=count_text(guess))] if self.missed else []),
            Row(_("Running count"), right=count_text(tray.running)),
            Row(_("Decks in the tray"), right=f"{float(tray.discarded):g}"),
            Row(_("Decks not seen"), right=f"{float(tray.decks_left):g}"),
            Row(_("For each deck"), right=f"{float(tray.running / tray.decks_left):+.2f}"),
        ]


class Countdown(Exercise[Cards]):
    SET_SIZE = 1

    def __init__(self, name: str, rules: Rules) -> None:
        super().__init__(name, rules)
        self._guess, self._at_once = Guess(), 1
        self._turned, self._began = 0, 0.0
        # How long the deck took, once its last cards have been put away; and then what the player said.
        self._seconds: float | None = None
        self._said: int | None = None

    def make(self, record: Record, dice: Dice) -> Cards:
        return count_drills.countdown(dice)

    def put(self, question: Cards | None) -> None:
        self._guess, self._turned, self._seconds, self._said = Guess(), 0, None, None
        super().put(question)

    def about(self) -> str:
        return _(
            "Turn 52 cards as fast as you can count them: +1 for 2 to 6, and -1 for tens and aces. They come "
            "from two decks, so the count need not end on 0. Under 30 seconds is good."
        )

    def show(self, felt: CanvasView) -> None:
        deck, turned = self.question or (), self._turned
        on_show = deck[(turned - 1) // self._at_once * self._at_once : turned] if turned else ()
        over = self._seconds is not None
        felt.show(
            paint_countdown,
            len(deck) - turned,
            () if over else on_show,
            seconds_text(self._seconds) if self._seconds else "",
        )

    def status(self) -> Row:
        if self.open and self._guess.has_fraction:
            return Row(_("Type the running count, such as 3 or -2."), "bad")
        if self._seconds is not None:
            return Row(_("What is the running count?") if self.open else "", "accent")
        return Row("" if self._turned else _("The clock starts with the first card."))

    def buttons(self) -> list[Action]:
        if self._said is not None:
            return [Action("enter", _("Another deck"), self.go_on)]
        if self._seconds is not None:
            # The key that turned the cards is sure to come a few times too often, so here it does nothing.
            return [*self._guess.actions(self._answer), Action("space", None, lambda: None)]
        if self._turned:
            return [
                Action("space", _("Next"), self._turn, repeats=True),
                Action("a", _("Start again"), self.go_on),
            ]
        at_once = ngettext("{count} card at a time", "{count} cards at a time", self._at_once)
        return [
            Action("space enter", _("Start"), self._turn, repeats=True),
            Action("n", at_once.format(count=self._at_once), self._step_at_once),
        ]

    def _step_at_once(self) -> None:
        self._at_once = neighbour((1, 2, 4), self._at_once, 1)

    def _turn(self) -> None:
        if not (self.question and self.open):
            return
        if not self._turned:
            self._began = time.monotonic()
        if self._turned < len(self.question):
            self._turned += self._at_once
        else:
            self._seconds = min(time.monotonic() - self._began, MOST_SECONDS)

    def _answer(self) -> None:
        if self.question and self._seconds is not None and (guess := self._guess.value) is not None:
            self._said, self.open = guess, False
            if self._seconds >= LEAST_SECONDS:
                right = guess == count_drills.running_count(self.question)
                self.mark(self.name, right=right, seconds=self._seconds)

    def verdict(self) -> list[Row]:
        if self._said is None or self._seconds is None or not self.question:
            return [Row(self.about(), "dim")]
        tags, count = [*map(tag, self.question)], count_drills.running_count(self.question)
        title, right = _("Running count {count}").format(count=count_text(count)), self._said == count
        return [
            Row(title, "good", "✓", bold=True) if right else Row(title, "bad", "✗", bold=True),
            *([] if right else [Row(_("You said"), "dim", right=count_text(self._said))]),
            Row(_("2 to 6"), right=str(tags.count(1))),
            Row(_("Tens and aces"), right=str(tags.count(-1))),
            Row(_("Time"), right=seconds_text(self._seconds)),
            *(
                [Row(_("That was too quick to count, so it is not kept."), "dim")]
                * (self._seconds < LEAST_SECONDS)
            ),
        ]

    def standing(self, record: Record) -> list[Row]:
        best = record.best.get(self.name)
        return [
            *([Row(_("Best time"), "accent", right=seconds_text(best))] if best else []),
            *super().standing(record),
        ]
