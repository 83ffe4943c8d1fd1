"""What every screen and widget may expect of the app: one person's profile and look, and their keys."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import Any, cast

from textual import events, work
from textual.actions import SkipAction
from textual.app import App
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen

from saves.saved_game import SavedGame
from tui.internals import key_event
from tui.live.handle import SeatHandle
from tui.live.keys import HeldKeys, plain_key
from tui.live.profile import Profile
from tui.paint.animation import FRAMES_A_SECOND
from tui.paint.look import Cloth, Look, look_for
from tui.text.language import _
from tui.widgets.photo_app import PhotoApp
from tui.widgets.theme import filters_for, theme_for
from tui.widgets.typing_ahead import OpensFields, until_at_rest

SMALLEST = Size(80, 24)
PACES = {"slow": 1.7, "normal": 1.0, "fast": 0.45, "none": 0.0}
_ALWAYS_REPEAT = {"up", "down", "left", "right", "pageup", "pagedown", "tab", "shift+tab", "backspace"}


class Changed(Message):
    """From a widget to its page: something has changed here, such as the cursor, that the page may show."""


class Notice(Message):
    """To a page: a word for its status line."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class RoomApp(PhotoApp, inherit_bindings=False):
    TITLE = "Paizhuo"
    ENABLE_COMMAND_PALETTE = False
    CLICK_CHAIN_TIME_THRESHOLD = 0.35
    FRAME_RATE = FRAMES_A_SECOND
    BINDINGS = [
        Binding("ctrl+c", "copy", show=False, priority=True),
        Binding("ctrl+q,ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    #: Makes the page for playing over a network, which lies in a layer above this one. Given a save's id,
    #: that page opens the save's room again.
    friends: Callable[[str | None], Screen[None]] | None = None

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        super().__init__()
        self.held_keys = HeldKeys()
        #: A key that may yet turn out to be the first repeat of a held one.
        self.doubted: events.Key | None = None
        self.set_reactive(App.theme, self._register_theme())
        self.stylesheet.set_variables(self.get_css_variables())

    def sit_down(self, saved: SavedGame) -> None:
        """Opens a table for the people at this keyboard."""
        raise NotImplementedError

    def join(self, handles: Sequence[SeatHandle[Any]]) -> None:
        """Sits down at a table, whoever else is at it and wherever it is."""
        raise NotImplementedError

    def on_load(self) -> None:
        self.profile.speaker.enter()

    def action_copy(self) -> None:
        """With nothing selected, the key goes on to its other binding."""
        if not (text := self.screen.get_selected_text() or getattr(self.focused, "selected_text", "")):
            raise SkipAction
        self.copy_to_clipboard(text)
        self.screen.clear_selection()
        self.screen.post_message(Notice(_("Copied, if this terminal allows it.")))

    # The look

    def look(self, cloth: Cloth = "green") -> Look:
        return look_for(self.profile.settings, cloth, self.no_color)

    @property
    def pace(self) -> float:
        """An animation's length as a share of normal. Timers do not heed TEXTUAL_ANIMATIONS themselves."""
        return 0.0 if self.animation_level == "none" else PACES[self.profile.settings.animation]

    @property
    def roomy(self) -> bool:
        return self.size.width >= SMALLEST.width and self.size.height >= SMALLEST.height

    def change_theme(self) -> None:
        self.theme = self._register_theme()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return filters_for(self.look())

    def _register_theme(self) -> str:
        chosen = self.profile.settings.theme
        self.register_theme(theme_for(f"paizhuo-{chosen}", self.look(), dark=chosen != "light"))
        return f"paizhuo-{chosen}"

    # Keys

    def add_own_keys(self, bindings: Iterable[BindingType]) -> None:
        """Puts the player's keys from `[keys]` before the usual ones of these bindings."""
        own = dict(self.profile.settings.keys)
        named = [each for each in bindings if isinstance(each, Binding) and each.id in own]
        names = {name: keys.replace(",", "comma").split() for name, keys in own.items()}
        if keymap := {each.id: ",".join((*names[each.id], each.key)) for each in named if each.id}:
            self.update_keymap(keymap)

    async def on_event(self, event: events.Event) -> None:
        """Every key from the terminal passes here before any screen or binding has it."""
        if isinstance(event, events.MouseDown | events.MouseUp) and event.button > 1:
            return  # The middle and the right button are for pasting, and for the terminal's own menu.
        if not isinstance(event, events.Key) or event.is_forwarded:
            await super().on_event(event)
            return
        typing = bool(self.focused and self.focused.check_consume_key(event.key, event.character))
        if event.is_printable and event.character and not typing:
            event = key_event(plain_key(event.character), event.time)
        key = name_of(event)
        repeats = getattr(self.screen, "repeats", None)
        may_repeat = typing or key in _ALWAYS_REPEAT or bool(repeats and repeats(key))
        verdict = self.held_keys.judge(key, event.time, may_repeat=may_repeat)
        if verdict == "repeat":
            self.doubted = None
            return
        await self._believe(self.doubted)
        if verdict == "press":
            await self._pass_on(event)
        else:
            self.doubted = event
            self._wait_out(event)

    @work(exclusive=True, group="held key")
    async def _wait_out(self, event: events.Key) -> None:
        await asyncio.sleep(HeldKeys.WAIT)
        await asyncio.sleep(0.01)  # If the loop was held up, a repeat that came meanwhile goes first.
        self.call_later(self._believe, event)

    async def _believe(self, event: events.Key | None) -> None:
        if event and event is self.doubted:
            self.doubted = None
            await self._pass_on(event)

    async def _pass_on(self, event: events.Key) -> None:
        screen = self.screen
        await super().on_event(event)
        if isinstance(screen, OpensFields) and screen.opens_field(name_of(event)):
            await until_at_rest(self)


def name_of(event: events.Key) -> str:
    """A key as an `Action` names it: `?`, where Textual says `question_mark`."""
    return event.character if event.is_printable and event.character and event.key != "space" else event.key


def room_of(node: DOMNode) -> RoomApp:
    return cast(RoomApp, node.app)
