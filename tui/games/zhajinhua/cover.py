"""The cover that lets several people share a keyboard.

At a shared table the felt shows what everyone may know, except between a person's lifting the cover and
their next move. So no bot's move and no end of a hand is ever acted out with private cards on the table.
"""

from functools import partial

from rules.game import Seat
from rules.moves import Legal, Move
from rules.zhajinhua import moves as m
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _, narration
from tui.live.controls import Controls
from tui.live.keys import Action


class CoveredControls(Controls[View]):
    #: Who last lifted the cover and so sits nearest, and who is awaited behind it.
    near: Seat | None = None
    cover: Seat | None = None

    def _cover_if_due(self) -> None:
        sitting, turn = self.sitting, self.view.turn
        if sitting.shared and turn and turn == sitting.person and turn != self.seating.viewer:
            own = sitting.update(turn)
            # Nothing is secret from one who has seen no card and may not look, as in a forced blind lap.
            if m.Look() in own.legal or own.view.seats != sitting.update().view.seats:
                self._put_away(turn)
            else:
                self.near = turn
                sitting.look_from(turn)

    def _put_away(self, seat: Seat | None) -> None:
        """Puts private cards away, and waits for this person, if any."""
        self.cover = seat
        self.sitting.changed()
        self.sitting.look_from(None)

    def _peek(self, seat: Seat | None) -> None:
        if not (self.sitting.waiting or self.sitting.sending or self.view.turn):
            self._put_away(seat)

    @property
    def _peeking(self) -> bool:
        return bool(self.sitting.shared and self.view.seat and not self.view.turn)

    def _uncover(self) -> None:
        if self.sitting.in_time and self.cover:
            self.near, self.cover = self.cover, None
            self.sitting.changed()
            self.sitting.look_from(self.near)

    @property
    def legal(self) -> Legal:
        """None behind the cover. A click can still land there, on what was painted a moment before."""
        return self.sitting.legal if self.view.seat or not self.view.turn else ()

    def _peeks(self, cells: int) -> list[Action]:
        """When a hand is over, each person in it may see what they alone are shown."""
        seats = [seat for seat in self.seating.here if self.sitting.shared and self.view.seats[seat - 1].held]
        short = narration.abreast(self.seating, seats, cells)
        return [Action(str(seat), short.name(seat), partial(self._peek, seat)) for seat in seats]

    def _show(self) -> list[Action]:
        """At a shared table this is behind the cover, so that nobody shows another's cards."""
        me = self.view.seat
        may = me and m.Show() in self.sitting.update(me).legal
        return [Action("w", _("Show my cards"), partial(self._turn_over, me), "show")] if me and may else []

    def _turn_over(self, seat: Seat) -> None:
        if self.sitting.play(m.Show(), seat) and self.sitting.shared:
            self.sitting.look_from(None)

    def play(self, move: Move) -> bool:
        if self.cover or not super().play(move):
            return False
        if self.sitting.shared and move in self.legal and not isinstance(move, m.Look):
            self.sitting.look_from(None)
        return True

    def answered(self, move: Move, *, made: bool) -> None:
        """A move that could not be saved may be tried again, and must then too be shown as all may see it."""
        if not made and self.view.turn and not self.view.seat:
            self._put_away(self.view.turn)
