"""A row of tabs, which its page turns with the left and right arrows while the focus is elsewhere."""

from collections.abc import Mapping

from textual.binding import Binding
from textual.content import Content
from textual.widgets import Tab, Tabs


class TabRow(Tabs, can_focus=False):
    def __init__(self, titles: Mapping[str, str], active: str) -> None:
        super().__init__(*(Tab(Content(title), id=name) for name, title in titles.items()), active=active)

    def validate_active(self, active: str) -> str:
        """A page that is closed as it opens gets no tabs, and Textual would take that for an error."""
        return super().validate_active(active) if self.tab_count else ""


def tab_bindings(label: str) -> list[Binding]:
    """For a page with an `action_turn_tab`."""
    return [
        Binding("left,shift+tab", "turn_tab(-1)", show=False),
        Binding("right,tab", "turn_tab(1)", label, key_display="←→"),
    ]
