"""What goes over the page's websocket. Both ends come from one room, so this may change at any release."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta, Raw

from rules.refusal import Refusal
from tui.live.company import Rename, Say
from tui.net import wire
from tui.text.language import language_of
from tui.text.layout import Row

Cells = Annotated[int, Meta(ge=0, lt=10_000)]
Key = Annotated[str, Meta(max_length=20)]
# In cells: the least that every felt can be painted on, and the most that any has a use for.
SMALLEST, LARGEST = (46, 19), (168, 50)


class Window(wire.Message, frozen=True, forbid_unknown_fields=True):
    """How a guest wants the table shown."""

    languages: Annotated[tuple[str, ...], Meta(max_length=16)] = ()
    columns: Cells = 52
    rows: Cells = 30
    #: For someone who has asked for less motion, and for a tab that is out of sight.
    still: bool = False

    @property
    def language(self) -> str:
        return next(filter(None, map(language_of, self.languages)), "en")

    def granted(self) -> "Window":
        """Within the limits, and equal for any two guests who would be shown the same."""
        columns, rows = map(min, map(max, (self.columns, self.rows), SMALLEST), LARGEST)
        return Window((self.language,), columns, rows, self.still)


class Hello(wire.Message, frozen=True, forbid_unknown_fields=True):
    code: str
    name: str = ""
    remembered: Annotated[tuple[str, ...], Meta(max_length=16)] = ()
    window: Window = Window()


class Press(wire.Message, frozen=True, forbid_unknown_fields=True):
    """A button or its key. `news` is the count of news that the guest had seen."""

    key: Key
    news: wire.Version


class Tap(wire.Message, frozen=True, forbid_unknown_fields=True):
    """A cell of the felt."""

    x: Cells
    y: Cells
    news: wire.Version


class Write(wire.Message, frozen=True, forbid_unknown_fields=True):
    """The text for one of the game's fields."""

    key: Key
    text: str


class Skip(wire.Message, frozen=True, forbid_unknown_fields=True):
    """Brings an animation to its end."""


class Pulse(wire.Message, frozen=True, forbid_unknown_fields=True):
    """Needs no answer. Only by sending something does a browser learn that the host's computer went off."""


Gesture = Press | Tap | Write | Skip
Request = Gesture | Window | Pulse | Say | Rename
read_hello: Callable[[bytes | str], Hello | Refusal] = wire.reader(Hello)
read_request: Callable[[bytes | str], Request | Refusal] = wire.reader(Request)


class Showing(NamedTuple):
    """All that a page shows. Each part and each row of the felt is encoded once, for all who see it."""

    parts: Mapping[str, Raw] = {}
    felt: Sequence[Raw] = ()
    log: tuple[Row, ...] = ()

    def since(self, old: "Showing") -> dict[str, object]:
        """The message for a page that has `old`. It is empty if nothing has changed."""
        news: dict[str, object] = {
            name: part for name, part in self.parts.items() if old.parts.get(name) != part
        }
        if rows := {y: row for y, row in enumerate(self.felt) if y >= len(old.felt) or old.felt[y] != row}:
            news["felt"] = rows
        if self.log != old.log or not old.parts:
            kept = len(old.log) if self.log[: len(old.log)] == old.log else 0
            news["log"] = {"afresh": not kept, "rows": lines(self.log[kept:])}
        return news


def raw(value: object) -> Raw:
    return Raw(wire.encode(value))


def line(row: Row) -> dict[str, object]:
    return {name: value for name, value in row._asdict().items() if value}


def lines(rows: Sequence[Row]) -> list[dict[str, object]]:
    return [line(row) for row in rows]
