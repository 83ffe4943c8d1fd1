"""The scoreboard's buttons between hands: who joins, sits out or leaves, and ending the game."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from rules.game import Seat
from rules.moves import Move, allows
from rules.zhajinhua import moves as m
from rules.zhajinhua.house_rules import CHARACTERS
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _, cast, narration
from tui.live.keys import Action
from tui.live.sitting import Sitting
from tui.text.layout import Row

#: Closed; the scoreboard alone; or a question: which bot, which seat, whether to end, or what for this seat.
Step = Literal["", "scores", "bot", "seat", "end"] | Seat


class SeatMenu:
    def __init__(self, sitting: Sitting[View]) -> None:
        self._sitting = sitting
        self.step: Step = ""
        #: Set by a screen that can ask for a name: it is given a title, the name so far, and what to do next.
        self.ask_name: Callable[[str, str, Callable[[str], object]], object] | None = None

    def go(self, step: Step) -> None:
        self.step = step

    def maker(self, move: Move) -> Seat | None:
        """Someone at this keyboard to whom a move is open."""
        sitting = self._sitting
        return next((seat for seat in sitting.seating.here if allows(sitting.update(seat).legal, move)), None)

    def play(self, move: Move, seat: Seat | None = None) -> None:
        if (seat := seat or self.maker(move)) and self._sitting.play(move, seat):
            self.step = self.step and "scores"

    def buttons(self, columns: int) -> list[Action]:
        if self.step == "scores":
            return self._choices()
        cancel = Action("escape backspace", _("Cancel"), partial(self.go, "scores"))
        if self.step == "end":
            yes = "q" if self._sitting.company else "y"  # In a room, y is on offer as the room's page.
            return [Action(yes, _("Yes"), partial(self.play, m.End())), cancel]
        if self.step == "bot":
            bots = ((cast.player_words(kind)[0], m.Add(kind)) for kind in CHARACTERS)
            return [
                *(Action(str(n), name, partial(self.play, add)) for n, (name, add) in enumerate(bots, 1)),
                cancel,
            ]
        if isinstance(self.step, int):
            return [*self._for_seat(self.step), cancel]
        short = narration.abreast(self._sitting.seating, self._seats, columns - 14)
        return [
            *(Action(str(seat), short.name(seat), partial(self.go, seat)) for seat in self._seats),
            cancel,
        ]

    def status(self) -> Row:
        if isinstance(self.step, int):
            return Row(self._sitting.seating.brief(40).name(self.step), "accent")
        questions = {
            "bot": _("Which kind of bot?"),
            "seat": _("Whose seat?"),
            "end": _("End the game here? It cannot be played on."),
        }
        if self.step in questions:
            return Row(questions[self.step], "accent")
        return Row(_("Only hands that everyone saw count as a best hand."), "dim")

    @property
    def _seats(self) -> list[Seat]:
        return [seat for seat in range(1, len(self._sitting.seating.players) + 1) if self._for_seat(seat)]

    def _choices(self) -> list[Action]:
        seats = self._seats
        adding = [
            (Action("j", _("Add a guest's seat"), partial(self.play, m.AddChair())), m.AddChair())
            if self._sitting.company
            else (Action("j", _("Add a person"), self._join), m.Join("")),
            (Action("a", _("Add a bot"), partial(self.go, "bot")), m.Add(CHARACTERS[0])),
        ]
        one = len(seats) == 1
        change = Action(
            "s", _("My seat") if one else _("Change a seat"), partial(self.go, seats[0] if one else "seat")
        )
        return [
            *(action for action, move in adding if self.maker(move)),
            *([change] if seats else []),
            *([Action("e", _("End the game"), partial(self.go, "end"))] if self.maker(m.End()) else []),
            *(Action(str(seat), None, partial(self.go, seat)) for seat in seats),
        ]

    def _for_seat(self, seat: Seat) -> list[Action]:
        moves = (
            ("i", _("Sit in"), m.SitIn(seat)),
            ("o", _("Sit out"), m.SitOut(seat)),
            ("l", _("Leave the table"), m.Leave(seat)),
        )
        actions = [
            Action(key, label, partial(self.play, move)) for key, label, move in moves if self.maker(move)
        ]
        if self.ask_name and seat in self._sitting.seating.here and self.maker(m.Rename("")):
            name = self._sitting.seating.players[seat - 1].name
            ask = partial(self.ask_name, _("Rename"), name, lambda text: self.play(m.Rename(text), seat))
            actions.append(Action("n", _("Rename"), ask))
        return actions

    def _join(self) -> None:
        if self.ask_name:
            self.ask_name(_("Add a person"), "", lambda name: self.play(m.Join(name)))
