"""Play with no screen: one typed move a line, answered in sentences or in JSON."""

import asyncio
import re
import sys
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from rules.game import HUMAN, Beat, Player, Seat
from rules.moves import Move, is_housekeeping, of_play, parse_move
from rules.refusal import Refusal
from saves.problem import Problem
from saves.saved_game import SavedGame
from tui.cli.lines import LONGEST_LINE, lines
from tui.cli.output import Mistake, complain, say, say_json
from tui.games.catalogue import GAMES
from tui.live.handle import SeatHandle, Stalled, Update
from tui.live.plugin import AnyPlugin
from tui.live.table import LiveTable
from tui.text import messages
from tui.text.language import _
from tui.text.layout import Row, dotted, fold, safe, unwrapped

# What a person may type that is no move.
_REQUESTS = {
    **dict.fromkeys(("help", "?", "帮助", "說明"), "help"),
    **dict.fromkeys(("coach", "g", "hint", "教练", "教練"), "coach"),
    **dict.fromkeys(("scores", "standings", "b", "战绩", "戰績"), "scores"),
    **dict.fromkeys(("quit", "exit", "退出", "離開"), "quit"),
}


def play(plugin: AnyPlugin, saved: SavedGame, *, json: bool) -> int:
    """Plays to the end of input. The status is 1 if the last try to save failed."""
    mode = PlainMode(plugin, LiveTable(saved, plugin.is_news).one_keyboard, json=json)
    mode.greet()
    # Reading a line blocks, which is no loss: at this table nothing happens until someone types.
    with asyncio.Runner() as runner:
        runner.run(mode.answer(None))
        for line in lines(json=json):
            if not runner.run(mode.take(line)):
                break
    return int(mode.unsaved)


class PlainMode:
    def __init__(
        self, plugin: AnyPlugin, keyboard: Callable[[], Sequence[SeatHandle[Any]]], *, json: bool
    ) -> None:
        """`keyboard` gives the handles of those who are here, and first the one whose view all may see."""
        self.plugin, self._keyboard, self.json, self.unsaved = plugin, keyboard, json, False
        self._news = asyncio.Queue[Update[Any] | Stalled]()
        #: Between hands, the seat that the line in hand began with, as in `2: show`.
        self._named: Seat | None = None
        self._sit_down()

    def _sit_down(self) -> None:
        handles = self._keyboard()
        self._common, self._handles = handles[0], {handle.seat: handle for handle in handles}
        self.seating = self.plugin.seating(
            self._common.latest.info.players, tuple(filter(None, self._handles))
        )
        self.untold: dict[Seat | None, list[Beat[Any]]] = {seat: [] for seat in self._handles}
        self._common.subscribe(self.hear)

    def greet(self) -> None:
        info = self._common.latest.info
        if len(self.seating.here) > 1 and sys.stdout.isatty():
            raise Mistake(self.plugin.refused(Refusal("one-screen")))
        if not self.json:
            say(safe(dotted(GAMES.title(info.game), info.name)))
            say(_("Type a move, “help” for the rules, “coach” or “quit”. Every move is saved."))

    async def take(self, line: str | None) -> bool:
        """Answers a line, which is None if it was too long. Returns whether to go on."""
        request = None if self.json or line is None else _REQUESTS.get(fold(line))
        if request is None:
            await self.answer(Refusal("line-too-long", (LONGEST_LINE,)) if line is None else self._read(line))
        elif request != "quit":
            self.say_rows({"help": self._help, "coach": self.advice, "scores": self._scores}[request]())
            self.say_rows(self._open_moves(housekeeping=request != "coach"))
        self._named = None
        return request != "quit"

    def _help(self) -> list[Row]:
        return self.plugin.narration.help(self._common.latest.info.rules)

    def _scores(self) -> list[Row]:
        view, standings = self._common.view, self.plugin.statistics().standings
        return (
            standings(view, self.seating).rows
            if standings
            else self.plugin.narration.describe(view, self.seating)
        )

    async def answer(self, move: Move | Refusal | None) -> None:
        refusal, made, version = (
            move if isinstance(move, Refusal) else None,
            False,
            self._common.latest.version,
        )
        try:
            await self._bots()  # Those that a failed write, or the end of the last run, left waiting.
            if isinstance(move, Move):
                person = self.person
                refusal = await person.play(move, person.latest.version) if person else Refusal("over")
                made = refusal is None
                await self._mind_company()
                await self._bots()
        except Problem as problem:
            self.unsaved = True
            if made or not isinstance(move, Move):
                words = _("A bot's move could not be saved. Press Enter to try again. {problem}")
            else:
                words, refusal = _("The move was not made. {problem}"), Refusal("not-saved")
            complain(words.format(problem=messages.trouble(problem)))
        else:
            self.unsaved = self.unsaved and version == self._common.latest.version
        self.tell_program(refusal) if self.json else self.tell_person(refusal)

    async def _mind_company(self) -> None:
        """People may have come or gone. What all were told of that is told to whoever is here now."""
        self.seating = self.plugin.seating(self._common.latest.info.players, self.seating.here)
        if self.seating.people != self.seating.here:
            old, beats = self._handles, self.untold[self._common.seat]
            self._sit_down()
            self.untold = {seat: [*beats] for seat in self._handles}
            for handle in old.values():
                await handle.close()

    def hear(self, news: Update[Any] | Stalled) -> None:
        for seat, handle in self._handles.items() if isinstance(news, Update) else ():
            self.untold[seat] += handle.latest.beats
        self._news.put_nowait(news)

    async def _bots(self) -> None:
        """Lets the bots play until a person is to move."""
        while self._common.latest.bot or not self._news.empty():
            self._common.shown(self._common.latest.version if self._news.empty() else None)
            if isinstance(news := await self._news.get(), Stalled):
                raise news.error

    @property
    def person(self) -> SeatHandle[Any] | None:
        """The person here whose move it is, once no bot has one."""
        latest = self._common.latest
        seats = (self._named,) if self._named in latest.awaited else latest.awaited
        return None if latest.bot else next(filter(None, map(self._handles.get, seats)), None)

    @property
    def _viewer(self) -> SeatHandle[Any]:
        return self.person or self._common

    def _read(self, line: str) -> Move | Refusal:
        if self.plugin.seat_moves and (named := re.match(r"\s*(\d)\s*[:：]", line)):
            if int(named[1]) not in {*self.seating.here} & {*self._common.latest.awaited}:
                return Refusal("not-now")
            self._named, line = int(named[1]), line[named.end() :]
        aliases = self.plugin.spelling.aliases
        alias = max((alias for alias in aliases if _starts(fold(line), alias)), key=len, default=None)
        if alias:
            line = f"{aliases[alias]} {line.lstrip()[len(alias) :].lstrip()}"
        move = parse_move(self.plugin.spelling.respell(line, self.seating), self.plugin.game.moves)
        seats = self.plugin.seat_moves
        crowds = (
            seats and type(move) is type(seats.arrive(1, Player(HUMAN))) and not self._common.latest.company
        )
        return Refusal("one-screen") if crowds and sys.stdout.isatty() else move

    def advice(self) -> list[Row]:
        viewer, coach = self._viewer, self.plugin.coach
        rows = coach and coach.advice(viewer.view, viewer.legal, self.seating._replace(viewer=viewer.seat))
        return rows or [Row(_("The coach has nothing to say just now."))]

    def _open_moves(self, *, housekeeping: bool = False) -> list[Row]:
        legal = self.person.legal if self.person else ()
        moves = self.plugin.spelling.listed(legal if housekeeping else of_play(legal) or legal)
        return [Row(_("Moves: {moves}").format(moves=", ".join(moves)))] if moves else []

    def _take_untold(self) -> list[Beat[Any]]:
        beats, self.untold = self.untold[self._viewer.seat], {seat: [] for seat in self._handles}
        return beats

    def tell_program(self, refusal: Refusal | None, **more: object) -> None:
        person, legal = self.person, self.person.legal if self.person else ()
        line = {
            "events": [beat.event for beat in self._take_untold()],
            "view": self._viewer.view,
            "legal": [*map(str, of_play(legal))],
            "refused": refusal and refusal.code,
            "seat": person and person.seat,
        }
        housekeeping = [*map(str, filter(is_housekeeping, legal))]
        say_json(line | ({"housekeeping": housekeeping} if housekeeping else {}) | more)

    def tell_person(
        self, refusal: Refusal | None, more: Sequence[Row] = (), *, describe: bool = True, moves: bool = True
    ) -> None:
        seating = self.seating._replace(viewer=self._viewer.seat)
        beats = self._take_untold()
        rows = [*chain(*map(self.plugin.narrate, beats, self.plugin.seatings(beats, seating)))]
        if refusal is None:
            rows += self.plugin.narration.describe(self._viewer.view, seating) if describe else ()
        elif not (refusal.code == "not-saved" and self.unsaved) and refusal != Refusal("unknown-move", ("",)):
            rows.append(Row(self.plugin.refused(refusal)))
        if rows := [*rows, *more, *(self._open_moves() if moves else ())]:
            self.say_rows(rows)

    def say_rows(self, rows: list[Row]) -> None:
        """Unwrapped, since a screen reader pauses at the end of each line."""
        say("\n".join(safe(part.expandtabs(4)) for row in rows for part in unwrapped(row).split("\n")))


def _starts(line: str, alias: str) -> bool:
    """Chinese needs no space before what follows; `h` must not swallow `hit`, nor `1` the bet `10`."""
    return line.startswith(alias) and (not alias.isascii() or line[len(alias) :][:1] in ("", " "))
