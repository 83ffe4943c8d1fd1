"""The bars at the top and the foot of a screen. Anything at the foot can be clicked as well as pressed.

The moves change with every move, and Textual's Footer takes several times as long to change as this does.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

from textual.binding import Binding
from textual.geometry import Region
from textual.keys import key_to_character

from tui.live.keys import Action, rekeyed
from tui.paint.canvas import Canvas
from tui.text.language import _
from tui.text.layout import Row, clip, width
from tui.widgets.canvas_view import CanvasView
from tui.widgets.room_app import Notice, room_of

_SIGNS = {
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "escape": "esc",
    "pageup": "pgup",
    "pagedown": "pgdn",
}
_STEPS = {"left", "right", "up", "down", "-", "+"}
_LAST = {"replay": 1, "statistics": 2, "help": 3, "back": 4, "quit": 4}
# A key, how it is written, and its label.
Hint = tuple[str, str, str]


def paint_title(canvas: Canvas, title: str, after: str, corner: str) -> None:
    end = canvas.right(canvas.width - 2, 0, clip(corner, canvas.width // 2), style="bold") - 2
    x = canvas.put(2, 0, clip(title, end - 2), canvas.tones.accent, style="bold")
    canvas.put(x + 2, 0, clip(after, end - x - 2), canvas.tones.dim)
    canvas.rule(1)  # Where the stylesheet gives the bar a second row.


def sign_of(key: str) -> str:
    return _("space") if key == "space" else _SIGNS.get(key, key)


def usual_label(binding: Binding, game: Callable[[str], str] = str) -> str | None:
    """A binding's label is fixed when its class is made, so it is translated only here."""
    return _(game(binding.description))


class Foot(CanvasView):
    """Up to three rows: the status, the buttons, and the other keys."""

    def __init__(
        self, *, status: bool = True, buttons: bool = False, keys: bool = True, picking: bool = False
    ) -> None:
        """With `picking`, the arrows and Enter reach the buttons too."""
        super().__init__()
        self._rows, self._picking = (status, buttons, keys), picking
        self.styles.height = sum(self._rows)
        self._buttons: list[Action] = []
        self.actions: list[Action] = []
        #: The button that the arrows have picked.
        self.picked: int | None = None

    def on_mount(self) -> None:
        kinds = type(self.screen).__mro__
        room_of(self).add_own_keys(chain.from_iterable(vars(kind).get("BINDINGS", ()) for kind in kinds))

    def offer(
        self,
        status: Row,
        buttons: Sequence[Action] = (),
        keys: Sequence[Action] = (),
        label: Callable[[Binding], str | None] = usual_label,
        lit: int | None = None,
    ) -> None:
        """Shows these, and then the screen's bindings. `lit` is for a screen that does its own picking."""
        self.picked = self.picked if lit is None else None
        self.actions = rekeyed([*buttons, *keys], dict(room_of(self).profile.settings.keys))
        self._buttons = [action for action in self.actions[: len(buttons)] if action.label is not None]
        hints = [*map(_hint, (each for each in self.actions[len(buttons) :] if each.label is not None))]
        hints += self._binding_hints(label) if self._rows[2] else ()
        self.show(self._paint, status, [*map(_hint, self._buttons)], self._lit if lit is None else lit, hints)

    def action_for(self, key: str) -> Action | None:
        return next((action for action in self.actions if action.takes(key)), None)

    def press(self, key: str, *, in_time: bool = True) -> bool:
        """Does what a key stands for here, if anything."""
        places = self._pickable
        if key == "enter" and self.picked in places and self.picked is not None:
            self._buttons[self.picked].run()
        elif action := self.action_for(key):
            action.run()
        elif not places or key not in ("left", "right", "tab", "shift+tab", "enter"):
            return False
        elif key == "enter" and self._lit is not None:
            self._buttons[self._lit].run()
        elif key != "enter" or in_time:
            by = -1 if key in ("left", "shift+tab") else 1
            self.picked = places[
                min(by, 0) if self._lit is None else (places.index(self._lit) + by) % len(places)
            ]
        return True

    @property
    def _pickable(self) -> list[int]:
        return [at for at, button in enumerate(self._buttons) if self._picking and not button.key_only]

    @property
    def _lit(self) -> int | None:
        """The button that Enter would press. Among equals there is none: one Enter too many plays no card."""
        places = self._pickable
        if self.picked in places:
            return self.picked
        return next((at for at in places if len(places) == 1 or self._buttons[at].takes("enter")), None)

    def _binding_hints(self, label: Callable[[Binding], str | None]) -> list[Hint]:
        hints: dict[str, Hint] = {}
        active = (each.binding for each in self.screen.active_bindings.values() if each.binding.show)
        for binding in sorted(active, key=lambda binding: _LAST.get(binding.id or "", 0)):
            character = key_to_character(binding.key) or ""
            key = character if character.isprintable() and character.strip() else binding.key
            if not self.action_for(key) and (text := label(binding)):
                hints.setdefault(binding.action, (key, binding.key_display or sign_of(key), text))
        return list(hints.values())

    def _click(self, key: str) -> None:
        if not (action := self.action_for(key)):
            self.app.simulate_key(key)
        elif action.key_only:
            self.post_message(
                Notice(_("So that no slip shows or plays a card, this takes a key and no click."))
            )
        else:
            action.run()

    def repeats(self, run: Callable[[], object]) -> bool:
        key = run.args[0] if isinstance(run, partial) else ""
        return key in _STEPS or bool((action := self.action_for(key)) and action.repeats)

    def _paint(
        self, canvas: Canvas, status: Row, buttons: list[Hint], lit: int | None, keys: list[Hint]
    ) -> None:
        if self._rows[0]:
            room = canvas.width - 4 - width(status.lead) - (width(status.right) + 2 if status.right else 0)
            canvas.rows(canvas.area.shrink((0, 2, 0, 2)), [status._replace(text=clip(status.text, room))])
        self._paint_buttons(canvas, 1, buttons, lit)
        tones, x, y = canvas.tones, 2, canvas.height - 1
        gap = 3 if sum(width(f"{sign} {label}") + 3 for _key, sign, label in keys) < canvas.width else 2
        for key, sign, label in keys:
            start, x = x, canvas.put(x, y, sign, tones.accent, style="bold")
            x = canvas.put(x + 1, y, label, tones.dim) if label else x
            canvas.on_click(Region(start, y, x - start, 1), partial(self._click, key))
            x += gap if label else 0

    def _paint_buttons(self, canvas: Canvas, y: int, buttons: list[Hint], lit: int | None) -> None:
        """Brackets stand in for colour where there is none."""
        look, x, joined = canvas.look, 1, False
        gap = int(sum(width(f" {sign} {label} ") + 1 for _key, sign, label in buttons) < canvas.width)
        opening, closing = "[]" if look.no_colour else "  "
        for at, (key, sign, label) in enumerate(buttons):
            head = ("/" if len(sign) > 1 else "") if joined else opening
            start, tail = x, f" {label}{closing}" if label else ""
            if at == lit:
                x = canvas.lit(x, y, f"▶{sign} {label} " if label else f"▶{sign}")
            else:
                x = canvas.put(x, y, head, look.room.dim, look.button)
                x = canvas.put(x, y, sign, look.room.accent, look.button, "bold")
                x = canvas.put(x, y, tail, look.room.ink, look.button)
            canvas.on_click(Region(start, y, x - start, 1), partial(self._click, key))
            joined = not label
            x += 0 if joined else gap


def _hint(action: Action) -> Hint:
    return action.key, sign_of(action.key), action.label or ""
