"""What a key does, what it is called, and whether it is a press at all or only a keyboard repeating."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from math import inf
from typing import Literal, NamedTuple

#: What `[keys]` in the settings may name, besides each game's own.
ROOM_KEY_NAMES = frozenset(
    {"back", "coach", "delete", "help", "number", "quit", "rename", "replay", "search", "start", "statistics"}
    | {"earlier", "later", "rounds", "stop", "undo", "chat", "room", "copy", "person"}
)
# What a Chinese keyboard sends for these keys, which no Unicode form undoes.
_CHINESE_KEYS = str.maketrans("。、【】「」", "./[][]")


class Action(NamedTuple):
    """A key that comes and goes with the position, as a move's does. Fixed keys are Textual's bindings."""

    #: Keys with spaces between, of which the first is shown.
    keys: str
    #: With None nothing is shown. An empty one shares the next action's label, as in `←→ step`.
    label: str | None
    run: Callable[[], object]
    #: Its name in `[keys]`.
    name: str = ""
    #: Whether holding the key is the point. Such a key feeds an animation, where any other cuts it short.
    repeats: bool = False
    #: Whether only its own key will do, and neither a click nor picking it with the arrows and Enter.
    key_only: bool = False

    @property
    def key(self) -> str:
        return self.keys.partition(" ")[0]

    def takes(self, key: str) -> bool:
        return key in self.keys.split()


def pair(less: str, more: str, label: str, step: Callable[[int], object], by: int = 1) -> list[Action]:
    """Two keys under one label, which step something down and up."""
    return [Action(less, "", lambda: step(-by)), Action(more, label, lambda: step(by))]


def rekeyed(actions: Iterable[Action], chosen: Mapping[str, str]) -> list[Action]:
    """With the player's own keys first. A usual key still works, unless it was chosen for another."""
    actions = list(actions)
    taken = {key for action in actions for key in chosen.get(action.name, "").split()}

    def keys(action: Action) -> list[str]:
        return [
            *chosen.get(action.name, "").split(),
            *(key for key in action.keys.split() if key not in taken),
        ]

    return [action._replace(keys=" ".join(keys(action))) for action in actions] if taken else actions


def plain_key(character: str) -> str:
    """
    >>> [plain_key(character) for character in "Hｈ？【　"]
    ['h', 'h', '?', '[', 'space']
    """
    return unicodedata.normalize("NFKC", character).translate(_CHINESE_KEYS).lower().strip() or "space"


class HeldKeys:
    """Makes one press of a held key. A terminal reports no release, so only the timing can tell.

    A keyboard starts to repeat after 0.25 to 0.7 s, and then sends 10 to 30 a second. So a key that comes
    again so soon is in doubt: it was a real press only if no other follows it within `WAIT` seconds.

    >>> held = HeldKeys()
    >>> [held.judge("h", at, may_repeat=False) for at in (0, 0.5, 0.55, 0.6, 2)]
    ['press', 'doubt', 'repeat', 'repeat', 'press']
    """

    WAIT = 0.13
    _LONGEST_DELAY = 0.85
    # Once a key is known to be held, a stutter this long in its repeats is no new press.
    _STUTTER = 0.25

    def __init__(self) -> None:
        self._key, self._at, self._may_repeat = "", -inf, False
        self._last: Literal["press", "doubt", "repeat"] = "press"

    def judge(self, key: str, at: float, *, may_repeat: bool) -> Literal["press", "doubt", "repeat"]:
        """A key repeats only if that was the point from its first press on. So the key that opens a text
        field types nothing into it."""
        gap = at - self._at if key == self._key else inf
        self._key, self._at = key, at
        if gap > self._LONGEST_DELAY or (may_repeat and self._may_repeat):
            self._last, self._may_repeat = "press", may_repeat
        else:
            held = gap <= {"press": -inf, "doubt": self.WAIT, "repeat": self._STUTTER}[self._last]
            self._last, self._may_repeat = "repeat" if held else "doubt", False
        return self._last
