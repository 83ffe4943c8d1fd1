"""A menu whose lines may have a value, which the left and right arrows change."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui.text.language import N_
from tui.text.layout import clip, pad, safe, width
from tui.widgets.room_app import Changed


class Item(NamedTuple):
    """Enter calls `run`; left and right call `step` with -1 and 1. With neither, it is only to be read."""

    #: What code and tests know it by.
    name: str = ""
    label: str = ""
    value: str = ""
    about: str = ""
    run: Callable[[], object] | None = None
    step: Callable[[int], object] | None = None


class Menu(OptionList):
    BINDINGS = [
        Binding("k,shift+tab", "cursor_up", show=False),
        Binding("down,j,tab", "cursor_down", N_("Choose"), key_display="↑↓"),
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", N_("Change"), key_display="←→"),
        Binding("enter,space", "select", N_("Open")),
    ]

    items: var[Sequence[Item]] = var((), init=False)

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False

    @property
    def current(self) -> Item:
        return self.items[self.highlighted or 0] if self.items else Item()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "step" or bool(self.current.step)

    def action_step(self, by: int) -> None:
        if step := self.current.step:
            self._act(lambda: step(by))

    def action_select(self) -> None:
        """At once rather than by message, so that the next key of a burst finds it done."""
        if self.current.run:
            self._act(self.current.run)
        else:
            self.action_step(1)

    def _act(self, run: Callable[[], object]) -> None:
        if self.screen is self.app.screen:
            run()
            self.post_message(Changed())

    def on_click(self, event: events.Click) -> None:
        """On the picked line, the two arrows are buttons of their own. Elsewhere a double click is one."""
        event.prevent_default(event.chain > 1)
        line, at = self._prompt(self.highlighted or 0).plain, event.screen_x - self.content_region.x
        if event.style.meta.get("option") == self.highlighted and self.current.step:
            for by, arrow in ((-1, line.find("◂")), (1, line.rfind("▸"))):
                if abs(at - width(line[:arrow])) <= 1:
                    event.prevent_default()
                    self.action_step(by)

    def watch_items(self, old: Sequence[Item], items: Sequence[Item]) -> None:
        if [*map(_shape, old)] != [*map(_shape, items)]:
            picked, top = self.highlighted or 0, self.scroll_y
            self.set_options(Option("", item.name or None, not (item.run or item.step)) for item in items)
            self.highlighted, self.scroll_y = picked, top
        self._write_prompts()

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        self.post_message(Changed())
        self._write_prompts()

    def on_resize(self) -> None:
        self._write_prompts()

    def _write_prompts(self) -> None:
        for at, option in enumerate(self.options):
            prompt = self._prompt(at)
            if prompt.plain != str(option.prompt) or prompt.spans != getattr(option.prompt, "spans", None):
                self.replace_option_prompt_at_index(at, prompt)

    def _prompt(self, at: int) -> Content:
        """As Content, a player's text is never read as markup."""
        item, picked, columns = self.items[at], at == self.highlighted, self.scrollable_content_region.width
        if not (item.run or item.step):
            return Content(pad(safe(item.label), columns - width(item.value) - 3) + item.value)
        value = clip(safe(item.value), columns - width(item.label) - 8)
        value = f"◂ {value} ▸ " if item.step and picked else f"{value}   " if value else ""
        label = pad(clip(f"{'▶' if picked else ' '} {safe(item.label)}", columns), columns - width(value))
        return Content.assemble(Content(label), Content.styled(value, "" if picked else "$accent"))


def _shape(item: Item) -> tuple[str, bool]:
    return item.name, bool(item.run or item.step)
