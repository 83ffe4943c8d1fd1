"""Plain mode at someone else's table, where things happen without being typed."""

import asyncio
import signal
import sys
import threading
from _thread import interrupt_main
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from itertools import chain, repeat
from typing import Any, NamedTuple, TypeVar

from rules.moves import Move
from rules.refusal import Refusal
from tui.cli.lines import lines
from tui.cli.output import complain
from tui.cli.plain import PlainMode
from tui.games.catalogue import GAMES
from tui.live import company_words
from tui.live.company import Company, NewGame, Say, Switch
from tui.live.handle import SeatHandle, Stalled, Update
from tui.text.language import N_, _
from tui.text.layout import Row, fold, unwrapped

T = TypeVar("T")
_SAY = ("say", "说", "說")
_NEW_GAME = (NewGame.verb, "new game", "再来一场", "再來一場")
_SHARE = {"share": True, "分享": True, "unshare": False, "取消分享": False}
_COMINGS = {
    "present": N_("{name} is here."),
    "ready": N_("{name} is ready."),
    "away": N_("{name} is away."),
    "empty": N_("Seat {seat} is empty."),
    "bot": N_("A bot plays seat {seat}."),
}
MOST_LINES_AHEAD = 1000
if sys.platform == "win32":  # It cannot interrupt a read, so there the visit ends at the next line.
    _NUDGE = signal.SIGTERM
else:
    _NUDGE = signal.SIGUSR1


class Typed(NamedTuple):
    """A line of input, and the version that had been printed when it came."""

    line: str | None
    seen: int


class _Over(Exception):
    """Raised in the main thread, to stop it waiting for a line when the visit has ended."""


def play(enter: Callable[[], Awaitable[SeatHandle[Any]]], *, json: bool) -> int:
    """Only the main thread can edit a line, so it is the connection that runs on another. Lines are read as
    soon as they come, so that one which came before some news is known to have."""
    loop, reading = asyncio.new_event_loop(), True
    threading.Thread(target=loop.run_forever, daemon=True).start()

    def wait(work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    async def arrive() -> PlainGuest:
        return PlainGuest(await enter(), json=json)

    def nudge() -> None:
        """Again and again, since a signal that comes just before a read does not interrupt it."""
        if not reading:
            return
        if sys.platform == "win32":
            interrupt_main(_NUDGE)
        else:
            signal.pthread_kill(threading.main_thread().ident or 0, _NUDGE)
            loop.call_later(0.1, nudge)

    def stop_reading(_number: int, _frame: object) -> None:
        nonlocal reading
        if reading:
            reading = False
            raise _Over

    guest = wait(arrive())
    try:
        wait(guest.begin())
        with suppress(_Over):
            signal.signal(_NUDGE, stop_reading)
            answering = asyncio.run_coroutine_threadsafe(guest.answer_all(), loop)
            answering.add_done_callback(lambda _done: loop.call_soon_threadsafe(nudge))
            for line in lines(json=json):
                wait(guest.typed.put(Typed(line, guest.printed.version)))
            wait(guest.typed.put(None))
            reading = False
        answering.result()
    finally:
        reading = False
        wait(guest.handle.close())
    return guest.outcome()


class PlainGuest(PlainMode):
    def __init__(self, handle: SeatHandle[Any], *, json: bool) -> None:
        super().__init__(GAMES.plugin(handle.latest.info.game), lambda: [handle], json=json)
        self.handle, self.printed = handle, handle.latest
        #: None is the end of input.
        self.typed = asyncio.Queue[Typed | None](MOST_LINES_AHEAD)
        #: The version at which the line in hand counts as chosen.
        self._version = 0
        self._first = self._answering = True
        self._status: Row | None = None
        self._heard, self._over = asyncio.Event(), asyncio.Event()
        self._failure: OSError | None = None

    @property
    def company(self) -> Company:
        assert self.handle.latest.company
        return self.handle.latest.company

    async def begin(self) -> None:
        self.greet()
        if not self.json:
            texts = [company_words.terms(self.handle.latest), _("Type “say” and some words to chat.")]
            if self.plugin.privacy and self.handle.seat:
                texts.append(f"share / unshare: {self.plugin.privacy.label()}")
            if rejoin := self.company.rejoin:
                texts.append(_("To come back: {address}").format(address=rejoin.url))
            self.say_rows([Row(text) for text in texts])
        await self._bots()
        self._tell(None)

    async def answer_all(self) -> None:
        """Until the input ends, or the visit does."""
        over = asyncio.create_task(self._over.wait())
        while not self._over.is_set():
            next_line = asyncio.create_task(self.typed.get())
            await asyncio.wait((over, next_line), return_when=asyncio.FIRST_COMPLETED)
            if next_line.cancel() or not (typed := next_line.result()):
                break
            self._version = min(max(self._version, typed.seen), self.handle.latest.version)
            if not await self.take(typed.line):
                break
        over.cancel()
        if self._failure:
            raise self._failure

    def outcome(self) -> int:
        """The status. A room that closes has ended as it should; being sent away from one has not."""
        if self.company.ended:
            complain(company_words.ending(self.company.ended))
        return int(self.company.ended not in ("", "closed", "cashed-out"))

    async def take(self, line: str | None) -> bool:
        verb, *words = (line or "").split(None, 1) or [""]
        if fold(line or "") in _NEW_GAME:
            await self.answer(NewGame())
            return True
        if self.json and fold(line or "") == "coach":
            self._answering, allowed = True, self.company.coach
            advice = [unwrapped(row) for row in self.advice() if allowed]
            self._tell(None if allowed else Refusal("no-coach"), coach=advice)
            return True
        if fold(verb) in _SAY:
            request: Say | Switch = Say("".join(words))
        elif self.plugin.privacy and fold(verb) in _SHARE and not words:
            request = Switch("sharing", _SHARE[fold(verb)])
        else:
            return await super().take(line)
        self._answering = True
        self._tell(await self.handle.ask(request))
        return True

    async def answer(self, move: Move | Refusal | None) -> None:
        """As when playing alone, the answer to a move holds the bots' replies, and a line that was typed
        ahead is meant to follow those. What another person has done since it was typed makes it stale."""
        self._answering, before = True, self.handle.latest.version
        refusal = await self.handle.play(move, self._version) if isinstance(move, Move) else move
        if not refusal and self.handle.latest.version > before:
            await self._bots()
            self._version = self.handle.latest.version
        self._tell(refusal, describe=refusal == Refusal("unknown-move", ("",)))

    async def _bots(self) -> None:
        while self.handle.latest.bot and self.company.connected:
            if self.company.stalled or self.company.ended:
                return
            self._heard.clear()
            await self._heard.wait()

    def hear(self, news: Update[Any] | Stalled) -> None:
        """While a line is being answered, whatever comes is told with the answer."""
        assert isinstance(news, Update)
        self.untold[self.handle.seat] += news.beats
        self._version = min(self._version, news.version)  # A new game counts its moves from 0 again.
        self._heard.set()
        if self.company.ended:
            self._over.set()
        elif not self._answering and (not self.json or _gist(self.printed) != _gist(news)):
            try:
                self._tell(None)
            except OSError as error:  # As when the reader of our output has left.
                self._failure = error
                self._over.set()

    def _tell(self, refusal: Refusal | None, *, describe: bool = False, **more: object) -> None:
        """`more` is for a program alone."""
        now, before, company = self.handle.latest, self.printed, self.company
        first, answer = self._first, self._answering and not self._first
        self._first, self._answering, self.printed = False, False, now
        self.seating = self.plugin.seating(now.info.players, self.seating.here)
        assert before.company
        chat = [said for said in company.chat if first or said not in before.company.chat]
        if self.json:
            seats = zip(self.seating.names, company.seats, strict=True)
            self.tell_program(
                refusal,
                seat=self.handle.seat,
                version=now.version,
                answer=answer,
                seats=[{"name": name, "presence": state} for name, state in seats],
                chat=chat,
                connected=company.connected,
                **({"rejoin": company.rejoin and company.rejoin.url} if first else {}),
                **more,
            )
            return
        rows = [*self._comings(None if first else before.company)]
        rows += [company_words.chat_row(said, self.seating) for said in chat]
        status = None if company.ended else company_words.status(now, company, self.seating)
        if self.plugin.seat_moves and not now.awaited and company.may_start_anew(self.handle.seat):
            status = status or Row(_("Type “new-game” for another with the same company."))
        if status and (status != self._status or refusal):
            rows.append(status)
        self._status = status
        # The whole table is described when there is a choice to make, or on an empty line.
        choice = bool(now.legal) and (now.version, now.legal) != (before.version, before.legal)
        whole = first or describe or (choice and (now.version != before.version or not before.legal))
        self.tell_person(None if describe else refusal, rows, describe=whole, moves=whole or bool(refusal))

    def _comings(self, before: Company | None) -> list[Row]:
        """Who has come, gone or got ready. At first, who is there."""
        was = chain(before.seats if before else (), repeat("bot"))
        return [
            Row(
                _(_COMINGS[state]).format(
                    name=company_words.guest_name(self.company, self.seating, seat), seat=seat
                )
            )
            for seat, (old, state) in enumerate(zip(was, self.company.seats, strict=False), 1)
            if seat != self.handle.seat
            and old != state
            and state != "vacant"
            # A new hand has begun; or a newcomer's seat was written down just before they came in.
            and (old, state) not in (("ready", "present"), ("empty", "away"))
            and not (before and (old, state) == ("bot", "away"))
        ]

    @property
    def person(self) -> SeatHandle[Any] | None:
        return super().person if self.handle.legal else None

    def advice(self) -> list[Row]:
        return (
            super().advice()
            if self.company.coach
            else [Row(_("The host has not allowed the coach at this table."))]
        )


def _gist(update: Update[Any]) -> object:
    """What is worth a line to a program, which is not told each time that someone comes or goes."""
    return update.version, update.view, update.legal, update.company and update.company.chat
