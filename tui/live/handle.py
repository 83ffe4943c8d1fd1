"""A seat's only way to a table. It holds what that seat was told, so it has nothing else to give away."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from rules.game import Beat, Player, Seat
from rules.moves import Legal, Move
from rules.refusal import Refusal
from tui.live.company import AnyRequest, Company

V = TypeVar("V")


class TableInfo(NamedTuple):
    game: str
    name: str
    rules: Any
    players: tuple[Player, ...]
    practice: bool
    daily: str
    #: The save's id, once a person has moved.
    save: str | None


class Update(NamedTuple, Generic[V]):
    """The table as one seat may know it, and the events that have just led there."""

    info: TableInfo
    #: The number of moves made.
    version: int
    beats: list[Beat[V]]
    view: V
    legal: Legal
    #: Whose turn it is. In a duel it may be both sides'.
    awaited: tuple[Seat, ...]
    #: In a room: who else is there.
    company: Company | None = None

    @property
    def bot(self) -> Seat | None:
        """The bot whose move it is. Where a person may move too, the bot goes first."""
        return next((seat for seat in self.awaited if not self.info.players[seat - 1].human), None)


class Stalled(NamedTuple):
    """A bot's move failed, as on a full disk. It is tried again once someone has `shown` the table anew."""

    error: Exception


class Link(Protocol[V]):
    """The table's end of a handle."""

    async def play(self, seat: Seat, move: Move, version: int) -> Refusal | None: ...

    async def ask(self, request: AnyRequest) -> Refusal | None: ...

    def wake_bots(self) -> None: ...

    async def release(self, handle: "SeatHandle[V]") -> None: ...


class SeatHandle(Generic[V]):
    """With no seat it is a watcher's, who knows only what everyone may."""

    def __init__(self, link: Link[V], seat: Seat | None, first: Update[V]) -> None:
        self._link, self.seat = link, seat
        #: In the first update, the beats are the recent past, to start a log with.
        self.latest = first
        self.shown_version: int | None = None
        self._listeners: list[Callable[[Update[V] | Stalled], object]] = []

    @property
    def view(self) -> V:
        return self.latest.view

    @property
    def legal(self) -> Legal:
        return self.latest.legal

    async def play(self, move: Move, version: int) -> Refusal | None:
        """Makes a move that was chosen at `version`, unless news has come since.

        When this returns None, the move is on disk and every subscriber has been told. If it cannot be saved
        this raises a Problem, and it is not made.
        """
        return await self._link.play(self.seat, move, version) if self.seat else Refusal("watching")

    async def ask(self, request: AnyRequest) -> Refusal | None:
        """In a room: chat, and whatever else is no move."""
        return await self._link.ask(request)

    def subscribe(self, listener: Callable[[Update[V] | Stalled], object]) -> None:
        """The listener is called in the mover's context, so it should only pass the news on."""
        self._listeners.append(listener)

    def notify(self, news: Update[V] | Stalled) -> None:
        for listener in self._listeners:
            listener(news)

    def shown(self, version: int | None) -> None:
        """Says how far this person has watched, or None while they look elsewhere. Bots move as soon as
        anyone has caught up: so a person alone can pause them, and nobody can hold up the others."""
        self.shown_version = version
        self._link.wake_bots()

    async def close(self) -> None:
        """Leaves the table, once any move under way is on disk. The last to leave closes the save."""
        self._listeners.clear()
        await self._link.release(self)
