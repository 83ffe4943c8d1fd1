"""The buttons for a turn: what each move costs, and picking a rival or a stake."""

from collections.abc import Callable
from functools import partial

from rules.game import Seat
from rules.moves import Legal, Move
from rules.tuples import neighbour
from rules.zhajinhua import moves as m
from tui.games.zhajinhua import _, labels
from tui.games.zhajinhua.cover import CoveredControls
from tui.live.keys import Action
from tui.text.layout import width
from tui.text.notation import amount

KEYS = {"look": "l", "call": "c", "compare": "v", "fold": "f", "all-in": "a"}


class BettingControls(CoveredControls):
    #: The rival picked for a compare; and whether the stakes are on offer one by one, as on a long ladder.
    aim: Seat | None = None
    raising = False

    def _rivals(self) -> list[Seat]:
        """Those open to a compare, from left to right round the table."""
        seats = [move.seat for move in self.legal if isinstance(move, m.Compare)]
        return sorted(seats, key=lambda seat: (seat - self.view.me.seat) % len(self.view.seats))

    def _aim(self, seat: Seat | None) -> None:
        if self.sitting.in_time and seat in (None, *self._rivals()):
            self.aim = seat

    def _step_aim(self, by: int) -> None:
        if self.aim:
            self._aim(neighbour(self._rivals(), self.aim, by))

    def _challenge(self, seat: Seat) -> None:
        """A first click on a rival picks them, and a second compares. A click on one's own cards looks."""
        if seat == self.aim:
            self.play(m.Compare(seat))
        elif seat in self._rivals():
            self._aim(seat)
        elif seat == self.view.seat and m.Look() in self.legal:
            self.play(m.Look())

    @property
    def _cancel(self) -> Action:
        return Action("escape backspace", _("Cancel"), partial(self._aim, None))

    def pointed_at(self) -> int | None:
        return self._rivals().index(self.aim) if self.aim else None

    def moves(self, legal: Legal) -> list[Action]:
        """Labels shorten as the stakes grow, until the row fits."""
        if self.raising:
            raises = (move for move in legal if isinstance(move, m.Raise))
            stakes = [
                Action(
                    str(n),
                    _("to {stake}").format(stake=amount(move.rung * self.view.rules.ante)),
                    partial(self.play, move),
                )
                for n, move in enumerate(raises, 1)
            ]
            return [*stakes, Action("escape backspace", _("Cancel"), partial(self._offer_stakes, False))]
        for brevity in range(3):
            actions = self._moves(legal, brevity)
            if sum(width(action.label or "") + 4 for action in actions) < self.columns:
                break
        return [*actions, *self._not_open(actions)]

    def _not_open(self, shown: list[Action]) -> list[Action]:
        """The key of a move that is not open has no button, but the rules will say why."""
        view = self.view
        rungs = view.rules.rungs
        higher = next((rung for rung in rungs if rung > view.rung), rungs[-1])
        moves = {"l": m.Look(), "c": m.Call(), "r": m.Raise(higher), "x": m.Raise(rungs[-1]), "a": m.AllIn()}
        moves["v"] = m.Compare(view.rivals[0])
        taken = {key for action in shown for key in action.keys.split()}
        return [self.move(key, None, move) for key, move in moves.items() if key not in taken]

    def _moves(self, legal: Legal, brevity: int) -> list[Action]:
        """Each button says what its move costs. One stands for all compares, and one for a long ladder."""
        view, actions = self.view, dict[str, Action]()
        raises = [move for move in legal if isinstance(move, m.Raise)]
        for move in (move for move in legal if isinstance(move, Move)):
            keys, chips, name = KEYS.get(move.verb, ""), view.cost(move), move.verb
            label = labels.priced(move, view.rules.ante, chips, blind=not view.me.looked)
            if brevity and chips:
                verb = "▲" if brevity == 2 and move in raises else labels.verb_name(move.verb)
                label = f"{verb} {chips}" if brevity == 2 else f"{verb} ({amount(chips)})"
            run: Callable[[], object] = partial(self.play, move)
            if isinstance(move, m.Compare):
                run = partial(self._aim, self._rivals()[0])
            elif move in raises[1:]:
                keys, name = "x", "raise-to-top"
                if len(raises) > 2:
                    label, run = _("Higher…"), partial(self._offer_stakes, True)
            elif isinstance(move, m.Raise):
                # Digits are for seats: `v 2`, typed before compares are open, must not raise.
                keys = "r x" if move.rung == view.rules.rungs[-1] else "r"
            actions[keys] = Action(keys, label, run, name)
        return list(actions.values())

    def _offer_stakes(self, wanted: bool) -> None:
        self.raising = wanted and self.sitting.in_time
