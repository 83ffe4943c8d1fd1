"""A game's pictures. The table in play, its replay and its drills all use the same felt."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual.geometry import Region

from rules.game import Beat
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas

V = TypeVar("V")


class Felt(ABC, Generic[V]):
    """A game's felt is a frozen dataclass, whose fields are the marks that a person has made, such as a
    raised card. So painting changes nothing, and an equal felt and frame need not be painted again."""

    #: On a narrow terminal the log and the coach go beside the felt, or in this many rows below it.
    #: At 0 there is no panel at the table.
    PANEL_BELOW: ClassVar[int | None] = None

    @abstractmethod
    def paint(self, canvas: Canvas, frame: Frame[V]) -> None: ...

    def seconds(self, beat: Beat[V]) -> float:
        """How long an event takes to act out at normal speed. Most take no time."""
        return 0.0


class Thumbnail(NamedTuple):
    """For the lobby, in 43 by 14 cells; and for the form, in 32 by 7."""

    large: Callable[[Canvas, Region], None]
    small: Callable[[Canvas, Region], None]
