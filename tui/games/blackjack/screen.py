"""What blackjack's table has only in a terminal: the chart, the bet ramp, and pasting a bet."""

import re
import unicodedata
from functools import partial

from textual import events

from rules.blackjack.view import View
from tui.games.blackjack import _
from tui.games.blackjack.stake import MOST_DIGITS
from tui.live.keys import Action
from tui.screens.table import TableScreen

_AMOUNT = rf"[0-9]{{1,{MOST_DIGITS}}}([.,][0-9]{{1,3}}){{0,2}}"


class BlackjackScreen(TableScreen[View]):
    def keys(self) -> list[Action]:
        """The chart marks the hand in play. So its key is no binding, which would overtake a move."""
        keys = super().keys()
        keys.insert(self.controls.has_coach, Action("c", _("Chart"), self._show_chart, "chart"))
        if self._has_ramp:
            # It is for those who count, so a newcomer's row of keys is spared it.
            label = _("Ramp") if self.controls.modes.get("count", "off") != "off" else None
            keys.append(Action("m", label, self._show_ramp, "ramp"))
        return keys

    @property
    def _has_ramp(self) -> bool:
        """Not in a room, where its simulation would take the host's processor from the table."""
        return bool(self.controls.view.rules.penetration) and not self.sitting.company

    def _show_ramp(self) -> None:
        from tui.games.blackjack.ramp_page import RampPage

        self.app.push_screen(RampPage(self.controls.view.rules))

    def _show_chart(self) -> None:
        from tui.games.blackjack.chart import ChartPage, Spot
        from tui.games.blackjack.drills import Drills

        view, drills = self.controls.view, None if self.sitting.company else Drills
        self.app.push_screen(ChartPage(view.rules, Spot.in_play(view, self.sitting.legal), drills=drills))

    def on_paste(self, event: events.Paste) -> None:
        digits = unicodedata.normalize("NFKC", event.text[:50]).strip()
        if re.fullmatch(_AMOUNT, digits) and self.controls.types(digits[0]):
            for digit in digits:
                self.act(partial(self.press, digit), event.time)
            self.redraw()
