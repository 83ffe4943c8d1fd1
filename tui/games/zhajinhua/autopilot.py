"""Moves that are chosen before their turn: calling to the end, folding ahead, and dealing on."""

import asyncio
from collections.abc import Callable

from rules.game import Seat
from rules.zhajinhua import moves as m
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _
from tui.live.sitting import Sitting

# Seconds for which a hand's result stays on the table, from the last key, before the next is dealt.
PAUSE = 3.0


class Autopilot:
    def __init__(self, sitting: Sitting[View], is_busy: Callable[[], bool]) -> None:
        """`is_busy` says whether someone is looking at something that a deal would take away."""
        self._sitting, self._is_busy = sitting, is_busy
        #: Who is calling to the end, each of which hand and at what stake; and the hand to be folded.
        self._calling: dict[Seat, tuple[int, int]] = {}
        self._folding: int | None = None
        #: Opening an old save deals nothing, until a hand has been seen in play.
        self._under_way = False
        self._timer: asyncio.TimerHandle | None = None

    @property
    def _now(self) -> View:
        return self._sitting.update().view

    @property
    def calling(self) -> list[Seat]:
        now = self._now
        return [
            seat
            for seat, terms in self._calling.items()
            if terms == (now.hand, now.rung) and now.turn and seat in now.live
        ]

    @property
    def folding(self) -> bool:
        return self._folding == self._sitting.frame.view.hand and not self._sitting.frame.view.winners

    @property
    def dealing(self) -> bool:
        return self._sitting.profile.modes(self._sitting.info.game).get("auto-deal") == "on"

    def call_on(self, seat: Seat) -> None:
        self._calling[seat] = self._now.hand, self._now.rung

    def fold_ahead(self, wanted: bool) -> None:
        self._folding = self._sitting.frame.view.hand if wanted else None

    def toggle_dealing(self) -> None:
        self._sitting.profile.modes(self._sitting.info.game)["auto-deal"] = "off" if self.dealing else "on"
        self._under_way = True
        self.wind()

    def stop(self) -> None:
        self._calling, self._folding = {}, None

    def stop_calling(self) -> None:
        if self.calling:
            self._sitting.tell(_("No longer calling to the end."))
        self._calling = {}

    def move(self) -> bool:
        """With the table at rest: returns whether the person to move has already chosen."""
        sitting, now, seat = self._sitting, self._now, self._sitting.person
        self._under_way |= bool(now.turn or sitting.news_count > 1)
        if not seat or seat != now.turn or sitting.waiting:
            return False
        if self._folding == now.hand:
            move: m.Fold | m.Call = m.Fold()
        elif seat in self.calling and m.Call() in sitting.legal:
            move = m.Call()
        else:
            if (terms := self._calling.pop(seat, None)) and terms[0] == now.hand:
                why = _("The stake was raised.") if terms[1] != now.rung else _("Too few chips to call")
                sitting.tell(why, bad=True)
            return False
        sitting.play_ahead(move, seat)  # If another is still on its way, this is asked again after it.
        return True

    def wind(self) -> None:
        if self._timer:
            self._timer.cancel()
        due = self.dealing and self._under_way and self._now.phase == "between"
        self._timer = asyncio.get_running_loop().call_later(PAUSE, self._deal) if due else None

    def _deal(self) -> None:
        """Not while anyone here is broke, and may want to buy in."""
        sitting = self._sitting
        legal = {seat: sitting.update(seat).legal for seat in sitting.seating.here}
        dealers = [seat for seat, moves in legal.items() if m.Deal() in moves]
        undecided = any(m.Rebuy() in legal[seat] for seat in dealers)
        if dealers and sitting.in_sight and not undecided and not self._is_busy():
            sitting.play_ahead(m.Deal(), dealers[0])
