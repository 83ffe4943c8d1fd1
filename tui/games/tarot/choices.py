"""A short menu in a band across the page."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual import events

from tui.live.keys import Action, rekeyed
from tui.screens.dialogs import Band
from tui.text.language import _
from tui.widgets.menu import Item, Menu
from tui.widgets.room_app import room_of
from tui.widgets.typing_ahead import OpensFields


class Choices(Band[Action | None], OpensFields):
    """It ends in the action that was chosen, by the arrows or by its key if it has one."""

    def __init__(self, title: str, about: str, choices: Sequence[tuple[Action, str]], first: int = 0) -> None:
        """Each action comes with what stands at the right of its line."""
        self.menu, self._choices, self._first = Menu(), choices, first
        super().__init__(title, about, self.menu)
        self.menu.styles.height = min(len(choices), 12)

    def buttons(self) -> Iterable[Action]:
        yield Action("enter", _("OK"), self.menu.action_select)
        yield Action("escape", _("Cancel"), partial(self.close, None))
        yield from (
            action._replace(label=None, run=partial(self.close, action)) for action, _value in self._choices
        )

    def on_mount(self) -> None:
        keyed = rekeyed(
            (action for action, _value in self._choices), dict(room_of(self).profile.settings.keys)
        )
        self.menu.items = [
            Item(action.name, f"{shown.key}  {action.label}".strip(), value, run=partial(self.close, action))
            for shown, (action, value) in zip(keyed, self._choices, strict=True)
        ]
        self.menu.highlighted = self._first

    def on_key(self, event: events.Key) -> None:
        """Left to the app, an arrow would be overtaken by an Enter close behind it."""
        bound = self.active_bindings.get(event.key)
        if bound and bound.node is self.menu and not self.foot.action_for(event.key):
            event.stop().prevent_default()
            self.call_next(self.menu.run_action, bound.binding.action)


def run_chosen(action: Action | None) -> None:
    if action:
        action.run()
