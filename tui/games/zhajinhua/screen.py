"""What Zha Jin Hua's table has only for whoever keeps the saves: a new game, when this one is over."""

from rules.refusal import Refusal
from rules.zhajinhua.game import GAME
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _
from tui.live.keys import Action
from tui.live.order import Order
from tui.screens.table import TableScreen


class ZhaJinHuaScreen(TableScreen[View]):
    def buttons(self) -> list[Action]:
        buttons = super().buttons()
        over = self.controls.view.phase == "over" and not (self.sitting.waiting or self.sitting.company)
        covered = any(button.key_only or button.takes("enter") for button in buttons)
        return [Action("n", _("New game"), self._again, "new"), *buttons] if over and not covered else buttons

    def _again(self) -> None:
        """The same rules and the same company."""
        if self.sitting.in_time:
            saved, room = (
                Order(GAME, self.sitting.info.rules, self.sitting.info.players).set_table(self.profile),
                self.room,
            )
            assert not isinstance(saved, Refusal)
            self.leave_for(lambda: room.sit_down(saved))
