"""What the duel's table has only in a terminal: the review."""

from rules.duel.view import View
from tui.games.duel import _
from tui.live.keys import Action
from tui.screens.table import TableScreen


class DuelScreen(TableScreen[View]):
    def buttons(self) -> list[Action]:
        over = self.controls.view.winner and not self.sitting.waiting
        return [*super().buttons(), *([Action("v", _("Review"), self._review, "review")] if over else [])]

    def _review(self) -> None:
        from tui.games.duel.review import ReviewPage

        self.app.push_screen(ReviewPage(self.controls.view, self.controls.seating))
