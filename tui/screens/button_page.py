"""A page whose buttons can be reached with the arrows and Enter, as well as by their keys."""

from functools import partial

from tui.screens.page import Page
from tui.widgets.actions import Action, shown


class ButtonPage(Page):
    def __init__(self) -> None:
        super().__init__()
        self._picked: int | None = None

    def picked(self) -> int | None:
        if self._picked is None:
            return self.usual_button()
        count = len(shown(self.buttons()))
        return min(self._picked, count - 1) if count else None

    def usual_button(self) -> int | None:
        """The one picked before any arrow. Among equals none is, so one Enter too many never plays a card."""
        buttons = shown(self.buttons())
        if len(buttons) == 1:
            return 0
        return next((place for place, button in enumerate(buttons) if button.takes("enter")), None)

    def picking_keys(self) -> list[Action]:
        """For a page to list among its `keys`."""
        return [
            Action("left shift+tab", None, partial(self._pick, -1)),
            Action("right tab", None, partial(self._pick, 1)),
            Action("enter", None, self._enter),
        ]

    def unpick(self) -> None:
        self._picked = None

    def press(self, key: str) -> None:
        # A button picked with the arrows comes before the one whose own key is Enter.
        if key == "enter" and self._picked is not None:
            self._enter()
        else:
            super().press(key)

    def _pick(self, by: int) -> None:
        if count := len(shown(self.buttons())):
            picked = self.picked()
            self._picked = (picked + by) % count if picked is not None else (0 if by > 0 else count - 1)

    def _enter(self) -> None:
        if (picked := self.picked()) is not None:
            shown(self.buttons())[picked].run()
        elif self.in_time:
            self._pick(1)
