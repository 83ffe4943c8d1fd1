"""What a key does, and the bars that show it. Anything on a bar can be clicked as well."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from textual import events
from textual.geometry import Region

from tui.paint.canvas import Canvas
from tui.text.language import _
from tui.text.layout import width

_SIGNS = {
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "escape": "esc",
    "pageup": "pgup",
    "pagedown": "pgdn",
}
# What a Chinese keyboard sends for these keys, which no Unicode form undoes.
_CHINESE_KEYS = str.maketrans("。、【】「」", "./[][]")


class Action(NamedTuple):
    """`keys` are names with spaces between, of which the first is shown. With no label nothing is shown;
    an empty one lets two keys share the next action's label, as in `←→ step`."""

    keys: str
    label: str | None
    run: Callable[[], object]

    @property
    def sign(self) -> str:
        key = self.keys.split()[0]
        return _("space") if key == "space" else _SIGNS.get(key, key)

    def takes(self, key: str) -> bool:
        return key in self.keys.split()


def shown(actions: Iterable[Action]) -> list[Action]:
    return [action for action in actions if action.label is not None]


def labelled(actions: Iterable[Action], labels: Mapping[str, str]) -> list[Action]:
    """The same actions, with those shown whose first key is given a label."""
    return [action._replace(label=labels.get(action.keys.split()[0])) for action in actions]


def key_name(event: events.Key) -> str:
    """`H` and the full-width `ｈ` of a Chinese keyboard are both `h`."""
    if not (event.is_printable and event.character):
        return event.key
    return unicodedata.normalize("NFKC", event.character).translate(_CHINESE_KEYS).lower().strip() or "space"


def draw_buttons(canvas: Canvas, y: int, actions: Sequence[Action], picked: int | None) -> None:
    """A row of moves. Brackets stand in for colour where there is none."""
    look, x = canvas.look, 1
    actions = shown(actions)
    gap = int(sum(width(f" {action.sign} {action.label} ") + 1 for action in actions) < canvas.width)
    joined = False
    for index, action in enumerate(actions):
        opening, closing = "[]" if look.no_colour else "  "
        head = ("/" if len(action.sign) > 1 else "") if joined else opening
        tail = f" {action.label}{closing}" if action.label else ""
        start = x
        if index == picked:
            x = canvas.lit(x, y, f"▶{action.sign}{tail}")
        else:
            x = canvas.put(x, y, head, look.room.dim, look.button)
            x = canvas.put(x, y, action.sign, look.room.accent, look.button, "bold")
            x = canvas.put(x, y, tail, look.room.ink, look.button)
        canvas.on_click(Region(start, y, x - start, 1), action.run)
        joined = not action.label
        x += 0 if joined else gap


def draw_keys(canvas: Canvas, y: int, actions: Sequence[Action]) -> None:
    """A quieter row, for the keys that make no move."""
    tones, x = canvas.tones, 2
    actions = shown(actions)
    gap = 3 if sum(width(f"{action.sign} {action.label}") + 3 for action in actions) < canvas.width else 2
    for action in actions:
        start = x
        x = canvas.put(x, y, action.sign, tones.accent, style="bold")
        if action.label:
            x = canvas.put(x + 1, y, action.label, tones.dim)
        canvas.on_click(Region(start, y, x - start, 1), action.run)
        x += gap if action.label else 0
