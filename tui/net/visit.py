"""One connection's stay in a room. Whatever the door, all that a guest learns or does goes through here."""

from collections import deque
from collections.abc import Awaitable, Callable
from typing import Generic, NamedTuple, TypeVar

from rules.game import Seat
from rules.moves import Move
from rules.refusal import Refusal
from tui.live.company import AnyRequest, Point, Say
from tui.live.handle import SeatHandle, Update
from tui.net.codes import Budget

V = TypeVar("V")


class Reception(NamedTuple, Generic[V]):
    """What a visit asks of its room."""

    play: Callable[["Visit[V]", Move, int], Awaitable[Refusal | None]]
    ask: Callable[["Visit[V]", AnyRequest], Awaitable[Refusal | None]]
    leave: Callable[["Visit[V]"], None]


class Visit(Generic[V]):
    handle: SeatHandle[V]

    def __init__(
        self,
        room: Reception[V],
        seat: Seat | None,
        name: str,
        code: str | None = None,
        *,
        is_host: bool = False,
    ) -> None:
        self._room, self.seat, self.name, self.is_host = room, seat, name, is_host
        #: The seat's code when this visit began. If the seat is given a new one, that is for someone else.
        self.code = code
        self._outbox: deque[Update[V]] = deque()
        self._asking, self._talking, self._pointing = Budget(20, 4), Budget(6, 1), Budget(20, 10)

    def post(self, update: Update[V]) -> None:
        self._outbox.append(update)

    def deliver(self) -> None:
        while self._outbox:
            self.handle.latest = self._outbox.popleft()
            self.handle.notify(self.handle.latest)

    # The room's end of the guest's handle

    async def play(self, seat: Seat, move: Move, version: int) -> Refusal | None:
        return await self._room.play(self, move, version)

    async def ask(self, request: AnyRequest) -> Refusal | None:
        budget = {Say: self._talking, Point: self._pointing}.get(type(request), self._asking)
        return await self._room.ask(self, request) if budget.spend() else Refusal("too-fast")

    def wake_bots(self) -> None:
        """In a room the bots wait for nobody. Each screen acts their moves out at its own pace."""

    async def release(self, handle: SeatHandle[V]) -> None:
        self._room.leave(self)
