"""The people at one keyboard, at one table: what they have been shown so far, and their way to move."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from math import ceil, inf
from typing import Generic, NamedTuple, TypeVar

from rules.game import Seat
from rules.moves import Legal, Move
from rules.refusal import Refusal
from saves.problem import Problem
from tui.live import company_words
from tui.live.company import AnyRequest, Company
from tui.live.handle import SeatHandle, Stalled, TableInfo, Update
from tui.live.log import LOG_NAME, Log
from tui.live.plugin import GamePlugin
from tui.live.profile import Profile
from tui.paint.animation import Animator, Frame
from tui.text.language import _
from tui.text.layout import Row

V = TypeVar("V")
# A key that comes again within this many seconds is one person's double tap, and not the next one's move.
DOUBLE_TAP = 0.35
# Any key that comes this soon after a move was brushed by the same finger.
BRUSH = 0.06


class Moved(NamedTuple, Generic[V]):
    """A move, as each seat at this keyboard was told of it."""

    updates: dict[Seat | None, Update[V]]


class Answered(NamedTuple):
    """What became of a move from this keyboard. With no failure, it was made."""

    seat: Seat
    move: Move
    failure: Refusal | Exception | None


class Sitting(Generic[V]):
    def __init__(
        self,
        plugin: GamePlugin[V],
        handles: Sequence[SeatHandle[V]],
        profile: Profile,
        keyboard: Callable[[], Sequence[SeatHandle[V]]] | None = None,
    ) -> None:
        """The first handle is the one whose view everyone here may see. At a table of this computer's own,
        `keyboard` gives new handles when people have come or gone."""
        self.plugin, self.profile, self._keyboard = plugin, profile, keyboard
        self._common, self._handles = handles[0], {handle.seat: handle for handle in handles}
        self._known, self._closing = self._latest(), list[asyncio.Task[None]]()
        #: Everyone's names, and who is at this keyboard.
        self.seating = plugin.seating(self.info.players, tuple(filter(None, self._handles)))
        #: The same; but where the save does not follow the seats, a bot that has got up for a guest keeps its
        #: last hand until the next begins.
        self._cast = self.seating
        self._animator = Animator(Frame(self._common.view, self.seating))
        self._felt = plugin.felt()
        self._log = Log(plugin, self._common.latest.beats)
        self._log.tell(self._cast)
        # Chat from before the last move is left out of the log, at whose end it would pass for new.
        room = self.company
        self._chat = tuple(said for said in room.chat if said.number <= room.old_chat) if room else ()
        self._clock_ends = inf
        #: Where the screen is far away: waits until what was painted has arrived, and returns when that was.
        self.round_trip: Callable[[], Awaitable[float]] | None = None
        self._arriving: asyncio.Task[None] | None = None
        #: How many times there has been something new to see.
        self.news_count = 0
        #: An animation's length as a share of normal; and of that, until the table next comes to rest.
        self.pace = self.tempo = 1.0
        #: A word for the status line, until the next key.
        self.notice: Row | None = None
        #: The last line of chat, until the next move.
        self.said: Row | None = None
        #: The key in hand, and when it was pressed, on the monotonic clock. With none, all is in time.
        self.key, self.pressed_at = "", inf
        self._last_move: tuple[Seat | None, str, float] = None, "", -inf
        self._news_at = time.monotonic()
        self._watching = False
        #: False while another page covers the table, and once it has been left.
        self.in_sight = True
        self.sending: asyncio.Task[None] | None = None
        self.sent_at = 0.0
        self._post: Callable[[Moved[V] | Answered | Stalled], object] = lambda _news: None
        self.controls = plugin.controls(self)
        self._mind_company()
        self.look_from(self.seating.viewer)
        self.said = None
        self.controls.settled()

    # What is on show

    @property
    def info(self) -> TableInfo:
        return self.update().info

    @property
    def save(self) -> str | None:
        """The save's id, even if the move that made it has yet to be shown."""
        return self._common.latest.info.save

    @property
    def frame(self) -> Frame[V]:
        """During an animation this is behind the game."""
        return self._animator.frame

    @property
    def log(self) -> tuple[Row, ...]:
        return self._log.rows

    @property
    def animating(self) -> bool:
        return self._animator.busy

    @property
    def waiting(self) -> bool:
        return self.animating or self.update().bot is not None

    @property
    def shared(self) -> bool:
        return len(self.seating.here) > 1

    @property
    def person(self) -> Seat | None:
        """The person at this keyboard whose turn it is."""
        return next((seat for seat in self.update().awaited if seat in self.seating.here), None)

    @property
    def legal(self) -> Legal:
        return self.update(self.person).legal if self.person and not self.waiting else ()

    def update(self, seat: Seat | None = None) -> Update[V]:
        """The last that was received for one of the people here, or for all of them."""
        return self._known[seat or self._common.seat]

    def handle(self, seat: Seat) -> SeatHandle[V]:
        return self._handles[seat]

    def look_from(self, seat: Seat | None) -> None:
        """Shows the table as one of the people here sees it, or as all of them may."""
        viewer = seat or self._common.seat
        self._animator.frame = Frame(self.update(viewer).view, self._cast._replace(viewer=viewer))

    def tell(self, text: str, *, bad: bool = False) -> None:
        self.notice = Row(text, "bad" if bad else "good")

    def status(self) -> Row:
        company, now = self.company, self.update()
        now = now._replace(awaited=()) if self.controls.is_finished() else now
        room = (
            None
            if self.animating or not company
            else company_words.status(now, company, self.seating.brief(LOG_NAME))
        )
        urgent = room if room and room.tone == "bad" else None
        # Chat is in the log too, so here it gives way to a turn that others are waiting on.
        said = None if now.legal and len(self.seating.players) > 1 else self.said
        row = urgent or self.notice or said or room or self.controls.status()
        return row._replace(right=self.clock or row.right)

    def note(self, *rows: Row) -> None:
        """Writes in the log something that is no event."""
        self._log.write(rows, self._cast)

    # In a room

    @property
    def company(self) -> Company | None:
        return self.update().company

    @property
    def is_host(self) -> bool:
        return bool(self.company and self.company.invitation)

    @property
    def clock(self) -> str:
        """What the turn clock shows, if it is running."""
        left = self._clock_ends - time.monotonic()
        return _("{count} s").format(count=max(ceil(left), 0)) if left < inf else ""

    async def ask(self, request: AnyRequest) -> Refusal | None:
        return await self._common.ask(request)

    def _mind_company(self) -> None:
        """Names change as guests come and go. What is said goes into the log, and on the status line."""
        if self.info.players != self.seating.players and not self.company:
            self._cast = self.seating = self.plugin.seating(self.info.players, self.seating.here)
        if company := self.company:
            seating = self.plugin.seating(self.info.players, self.seating.here)
            self.seating = seating._replace(presence=tuple(map(company_words.presence, company.seats)))
            self._recast()
            self._clock_ends = inf if company.clock is None else time.monotonic() + company.clock
            if said := [
                company_words.chat_row(each, self.seating.brief(LOG_NAME))
                for each in company.chat
                if each not in self._chat
            ]:
                self.note(*said)
                self.said = said[-1]
            self._chat = company.chat

    def _recast(self) -> None:
        now, cast = self.update(), self.seating if self.plugin.follows_seats else self._cast
        seats = zip(cast.names, self.seating.names, cast.players, self.seating.players, strict=True)
        names, players = [], []
        for old_name, name, old, player in seats:
            got_up = player.human and not old.human and now.version and not now.beats
            names.append(old_name if got_up else name)
            players.append(old if got_up else player)
        self._cast = self.seating._replace(names=tuple(names), players=tuple(players))

    # From a key to the table

    def changed(self) -> None:
        """Says that something new is on show, which a person must see before they act on it."""
        self._news_at, self.news_count = time.monotonic(), self.news_count + 1
        if self.round_trip:
            if self._arriving:
                self._arriving.cancel()
            self._news_at = inf
            self._arriving = asyncio.create_task(self._await_arrival(self.round_trip))

    async def _await_arrival(self, round_trip: Callable[[], Awaitable[float]]) -> None:
        self._news_at = await round_trip()

    @property
    def in_time(self) -> bool:
        """False for a key that was pressed before the last change, and so was meant for something else."""
        return self.pressed_at >= self._news_at

    def play(self, move: Move, seat: Seat | None = None) -> bool:
        """Sends a move on its way, if it was chosen in time. Nothing shows until the table has it on disk."""
        seat = seat or self.person
        mover, key, at = self._last_move
        second_tap = seat != mover and self.pressed_at - at < (DOUBLE_TAP if key == self.key else BRUSH)
        if self.round_trip and not self.in_time:  # Far away, the player may not know that they were early.
            self.tell(self.plugin.refused(Refusal("stale")), bad=True)
        if seat is None or self.sending or self.animating or not self.in_time or second_tap:
            return False
        self._last_move, self.sent_at = (seat, self.key, self.pressed_at), time.monotonic()
        self.sending = asyncio.create_task(self._send(seat, move, self.update().version))
        return True

    def play_ahead(self, move: Move, seat: Seat) -> bool:
        """Sends a move that was chosen before its turn came, and so cannot have been early."""
        if free := not (self.sending or self.animating):
            self.sent_at = time.monotonic()
            self.sending = asyncio.create_task(self._send(seat, move, self.update().version))
        return free

    async def _send(self, seat: Seat, move: Move, version: int) -> None:
        try:
            self._post(Answered(seat, move, await self._handles[seat].play(move, version)))
        except Exception as error:
            self._post(Answered(seat, move, error))

    # From the table to the felt

    def listen(self, post: Callable[[Moved[V] | Answered | Stalled], object]) -> None:
        """`post` takes each piece of news to the front end's own task, which then passes it to `receive`."""
        self._post = post
        self._common.subscribe(
            lambda news: post(news if isinstance(news, Stalled) else Moved(self._latest()))
        )
        if self._latest() != self._known:
            post(Moved(self._latest()))

    def receive(self, news: Moved[V] | Answered | Stalled) -> Problem | None:
        """Returns the problem, if a move could not be saved."""
        if isinstance(news, Moved):
            self._known, pace = news.updates, self.pace * self.tempo
            self._mind_company()
            self._log.untold += self.update().beats
            if self.company and self.update().beats:
                self.notice = self.said = None
            beats = self.update(self.frame.seating.viewer).beats
            self._animator.add(beats, lambda beat: pace * self._felt.seconds(beat))
            self._advance(to_the_end=False)
            if self._keyboard and self.seating.people != self.seating.here:
                self._change_company(self._keyboard())
            return None
        if isinstance(news, Answered):
            self.sending = None
            self.controls.answered(news.move, made=news.failure is None)
        failure = news.error if isinstance(news, Stalled) else news.failure
        if isinstance(failure, Refusal):
            self.tell(self.plugin.refused(failure), bad=True)
        elif isinstance(failure, Problem):
            return failure
        elif failure:
            raise failure
        return None

    def _change_company(self, handles: Sequence[SeatHandle[V]]) -> None:
        self._closing += [asyncio.create_task(handle.close()) for handle in self._handles.values()]
        self._common, self._handles = handles[0], {handle.seat: handle for handle in handles}
        self._known = self._latest()
        self._cast = self.seating = self.plugin.seating(self.info.players)
        # A log that was one person's may name their cards, so it is written anew for those who are here now.
        self._log = Log(self.plugin, self._common.latest.beats)
        self.listen(self._post)
        self.look_from(self.seating.viewer)
        self._advance(to_the_end=True)

    def tick(self, *, to_the_end: bool = False) -> None:
        """For the front end's timer while anything moves, and for a key that skips ahead."""
        if self.animating:
            self._advance(to_the_end=to_the_end)

    def watch(self, watching: bool) -> None:
        """While another page covers the table, bots do not move on our account, so nothing goes unseen."""
        self._watching = watching
        self._common.shown(self.update().version if watching and not self.animating else None)

    async def leave(self) -> None:
        self.in_sight = False
        self.watch(False)
        if self._arriving:
            self._arriving.cancel()
        if self.sending and not self.company:
            await asyncio.shield(self.sending)
        for handle in self._handles.values():
            await handle.close()
        await asyncio.gather(*self._closing)

    def _latest(self) -> dict[Seat | None, Update[V]]:
        return {seat: handle.latest for seat, handle in self._handles.items()}

    def _advance(self, *, to_the_end: bool) -> None:
        ended = self._animator.advance(to_the_end=to_the_end)
        if any(self.plugin.is_news(beat.event) for beat in ended):
            self.changed()
        self._log.tell(self._cast, len(ended) if self.animating else None)
        if not self.animating:
            # A guest who was cut off may have missed events that are too old to be told.
            if self.frame.view != self.update(self.frame.seating.viewer).view:
                self.changed()
            self.look_from(self.frame.seating.viewer)
        elif self.plugin.follows_seats and self._log.untold:
            seating = self.plugin.seatings(self._log.untold, self._cast)[0]
            self._animator.frame = self.frame._replace(
                seating=seating._replace(viewer=self.frame.seating.viewer)
            )
        if not self.waiting:
            self.tempo = 1.0
            self.controls.settled()
        self.watch(self._watching)

    def retell(self) -> None:
        """After a change of language."""
        self._mind_company()
        self._log.retell(self._cast)
        self.look_from(self.frame.seating.viewer)
