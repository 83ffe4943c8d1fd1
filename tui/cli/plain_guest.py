"""Plain mode at someone else's table, where things happen without being typed."""

import asyncio
import signal
import sys
import threading
from _thread import interrupt_main
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from rules.moves import Move
from rules.refusal import Refusal
from tui.cli.lines import lines
from tui.cli.output import complain
from tui.cli.plain import PlainMode
from tui.games.catalogue import GAMES
from tui.live import company_words
from tui.live.company import Company, Said, Say
from tui.live.handle import SeatHandle, Stalled, Update
from tui.text.language import _
from tui.text.layout import Row, fold

T = TypeVar("T")
_SAY = ("say", "说", "說")


class _Over(Exception):
    """Raised in the main thread, to stop it waiting for a line when the visit has ended."""


def play(enter: Callable[[], Awaitable[SeatHandle[Any]]], *, json: bool) -> int:
    """Only the main thread can edit a line, so it is the connection that runs on another."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()

    def wait(work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    async def arrive() -> PlainGuest:
        guest = PlainGuest(await enter(), json=json)
        guest.greet()
        await guest.answer(None)
        return guest

    def stop_waiting(_number: int, _frame: object) -> None:
        raise _Over

    before = signal.signal(_NUDGE, stop_waiting)
    guest = None
    try:
        with suppress(_Over):
            guest = wait(arrive())
            for line in lines(json=json):
                if not wait(guest.take(line)):
                    break
    finally:
        signal.signal(_NUDGE, signal.SIG_IGN)
        if guest:
            wait(guest.handle.close())
        signal.signal(_NUDGE, before)
    return guest.outcome() if guest else 1


class PlainGuest(PlainMode):
    def __init__(self, handle: SeatHandle[Any], *, json: bool) -> None:
        super().__init__(GAMES.plugin(handle.latest.info.game), [handle], json=json)
        self.handle, self._answering = handle, True
        self._told: Update[Any] | None = None
        self._failure: OSError | None = None

    @property
    def company(self) -> Company:
        assert self.handle.latest.company
        return self.handle.latest.company

    def greet(self) -> None:
        super().greet()
        if not self.json:
            way_back = (
                [_("To come back: {address}").format(address=rejoin.url)]
                if (rejoin := self.company.rejoin)
                else []
            )
            self.say_rows(
                [
                    Row(text)
                    for text in (
                        company_words.terms(self.handle.latest),
                        _("Type “say” and some words to chat."),
                        *way_back,
                    )
                ]
            )

    def outcome(self) -> int:
        """The status. A room that closes has ended as it should; being sent away from one has not."""
        if self._failure:
            raise self._failure
        if self.company.ended:
            complain(company_words.ending(self.company.ended))
        return int(self.company.ended not in ("", "closed"))

    async def take(self, line: str | None) -> bool:
        verb, _gap, words = (line or "").strip().replace("\u3000", " ", 1).partition(" ")
        if fold(verb) not in _SAY:
            return await super().take(line)
        self._answering = True
        self._tell(await self.handle.ask(Say(words)))
        return True

    async def answer(self, move: Move | Refusal | None) -> None:
        self._answering, refusal = True, move
        if isinstance(move, Move):
            refusal = await self.handle.play(move, self.handle.latest.version)
        assert not isinstance(refusal, Move)
        self._tell(refusal)

    def hear(self, news: Update[Any] | Stalled) -> None:
        """While a line is being answered, whatever comes is told with the answer."""
        assert isinstance(news, Update)
        self.untold[self.handle.seat] += news.beats
        if self.company.ended:
            _nudge()
        elif not self._answering and self._gist(self._told) != self._gist(news):
            try:
                self._tell(None)
            except OSError as error:  # As when the reader of our output has left.
                self._failure = error
                _nudge()

    def _gist(self, update: Update[Any] | None) -> object:
        """What is worth a line to a program. A person also hears of who comes and goes."""
        company = update and update.company
        return (
            update
            and company
            and (update.version, update.legal, company.chat, self.json or (company.seats, company.connected))
        )

    def _tell(self, refusal: Refusal | None) -> None:
        now, told, company = self.handle.latest, self._told, self.company
        self._answering, self._told = False, now
        self.seating = self.plugin.seating(now.info.players, self.seating.here)
        heard: tuple[Said, ...] = told.company.chat if told and told.company else ()
        chat = [said for said in company.chat if said not in heard]
        if self.json:
            first = {} if told else {"rejoin": company.rejoin and company.rejoin.url}
            seats = [
                {"name": name, "presence": state}
                for name, state in zip(self.seating.names, company.seats, strict=True)
            ]
            self.tell_program(
                refusal,
                seat=self.handle.seat,
                version=now.version,
                seats=seats,
                chat=chat,
                connected=company.connected,
                **first,
            )
            return
        status = company_words.status(now, company, self.seating)
        around = [
            *(company_words.chat_row(said, self.seating) for said in chat),
            *([status] if status else []),
        ]
        self.tell_person(refusal, around, describe=not told or told.version != now.version)

    @property
    def person(self) -> SeatHandle[Any] | None:
        return super().person if self.handle.legal else None

    def advice(self) -> list[Row]:
        return (
            super().advice()
            if self.company.coach
            else [Row(_("The host has not allowed the coach at this table."))]
        )


# Windows cannot interrupt a read, so there the visit ends at the next line.
_NUDGE = signal.SIGTERM if sys.platform == "win32" else signal.SIGUSR1


def _nudge() -> None:
    if sys.platform == "win32":
        interrupt_main(_NUDGE)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, _NUDGE)
