"""What Zha Jin Hua's table has only at a terminal: asking for a name, and a new game when this is over."""

from collections.abc import Callable

from rules.game import NOBODY
from rules.names import bad_name
from rules.refusal import Refusal
from rules.zhajinhua.game import GAME
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _
from tui.games.zhajinhua.controls import ZhaJinHuaControls
from tui.live.keys import Action
from tui.live.order import Order
from tui.screens.table import TableScreen
from tui.text.layout import fold


class ZhaJinHuaScreen(TableScreen[View]):
    def on_mount(self) -> None:
        assert isinstance(self.controls, ZhaJinHuaControls)
        self.controls.menu.ask_name = self._ask_name

    def _ask_name(self, title: str, name: str, then: Callable[[str], object]) -> None:
        from tui.screens.dialogs import Ask

        def objection(text: str) -> str | None:
            if fold(text) != fold(name) and fold(text) in map(fold, self.sitting.seating.names):
                return _("Someone at the table has that name.")
            refusal = bad_name(text) if text.strip() else None
            return self.sitting.plugin.refused(refusal) if refusal else None

        def answered(text: str | None) -> None:
            if text is not None:
                then(text)

        about = _(
            "What the others call them. Someone who has left gets their chips back under the same name."
        )
        self.app.push_screen(Ask(title, about, name, objection), answered)

    def buttons(self) -> list[Action]:
        buttons = super().buttons()
        over = self.controls.view.phase == "over" and not (self.sitting.waiting or self.sitting.company)
        covered = any(button.key_only or button.takes("enter") for button in buttons)
        return [Action("n", _("New game"), self._again, "new"), *buttons] if over and not covered else buttons

    def _again(self) -> None:
        """The same rules and the same company."""
        if self.sitting.in_time:
            players = tuple(player for player in self.sitting.info.players if player.kind != NOBODY)
            order = Order(
                GAME, self.sitting.info.rules, players if len(players) > 1 else (*players, GAME.players[1])
            )
            saved, room = order.set_table(self.profile), self.room
            assert not isinstance(saved, Refusal)
            self.leave_for(lambda: room.sit_down(saved))
