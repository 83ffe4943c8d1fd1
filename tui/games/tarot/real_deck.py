"""The form for a reading that was laid with a real deck."""

from saves.saved_game import SavedGame
from tui.games.tarot import _
from tui.games.tarot.screen import TarotScreen
from tui.screens.form import Form
from tui.widgets.menu import Item


class RealDeckForm(Form):
    """Without what matters only when the program shuffles. The table then asks for the first card at once."""

    SEEDED = False

    def __init__(self) -> None:
        super().__init__("tarot")

    def headline(self) -> tuple[str, str, str]:
        return super().headline()[0], _("laid with a real deck"), ""

    def rule_keys(self) -> list[str]:
        return [key for key in super().rule_keys() if key != "directions"]

    def items(self) -> list[Item]:
        start, *rest = super().items()
        return [start._replace(about=_("Lay your cards first. Then name each in turn.")), *rest]

    def start(self, saved: SavedGame) -> None:
        super().start(saved)
        if isinstance(table := self.app.screen, TarotScreen):
            table.call_later(table.enter_card)
