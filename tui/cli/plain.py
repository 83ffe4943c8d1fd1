"""Play with no screen: one typed move a line, answered in sentences or in JSON."""

import sys
from collections.abc import Iterator
from typing import Any

from rules.game import Beat, Seat
from rules.moves import Move, parse_move
from rules.refusal import Refusal
from saves.problem import Problem
from tui import catalogue
from tui.cli.lines import LONGEST_LINE, lines
from tui.cli.output import Mistake, complain, say, say_json
from tui.table import Played, Table
from tui.text import messages
from tui.text.language import _
from tui.text.layout import Row, fold, safe

# What a person may type that is no move.
_REQUESTS = {
    **dict.fromkeys(("help", "?", "帮助", "說明"), "help"),
    **dict.fromkeys(("coach", "g", "hint", "教练", "教練"), "coach"),
    **dict.fromkeys(("quit", "exit", "退出", "離開"), "quit"),
}


class PlainMode:
    def __init__(self, table: Table[Any], *, json: bool) -> None:
        self.table, self.host, self.json = table, table.host, json
        self.unsaved = False

    def run(self) -> int:
        """Plays to the end of input. The status is 1 if the last try to save failed."""
        if len(self.table.seating.people) > 1 and sys.stdout.isatty():
            raise Mistake(_("Plain mode would show one person's cards to another. Use the full screen."))
        if not self.json:
            say(f"{catalogue.title(self.host.game.name)} · {self.table.name}")
            say(_("Type a move, “help” for the rules, “coach” or “quit”. Every move is saved."))
        self._answer(None)
        for line in lines(json=self.json):
            request = None if self.json or line is None else _REQUESTS.get(fold(line))
            if request == "quit":
                break
            if request:
                self._say(self.host.help(self.table.rules) if request == "help" else self._advice())
                self._say(self._open_moves())
            else:
                self._answer(Refusal("line-too-long", (LONGEST_LINE,)) if line is None else self._read(line))
        return int(self.unsaved)

    def _read(self, line: str) -> Move | Refusal:
        aliases = self.host.aliases()
        alias = max((alias for alias in aliases if _starts(fold(line), alias)), key=len, default=None)
        if alias:
            line = f"{aliases[alias]} {line.lstrip()[len(alias) :].lstrip()}"
        line = self.host.with_seats(self.host.respell(line), self.table.seating)
        return parse_move(line, self.host.game.moves)

    def _answer(self, move: Move | Refusal | None) -> None:
        played: list[Played[Any]] = []
        refusal = move if isinstance(move, Refusal) else None
        made = False
        try:
            played += self._bots()  # Those that a failed write, or the end of the last run, left waiting.
            if isinstance(move, Move):
                seat = self.table.person
                result = self.table.play(seat, move) if seat else Refusal("over")
                if isinstance(result, Refusal):
                    refusal = result
                else:
                    made = True
                    played.append(result)
                    played += self._bots()
        except Problem as problem:
            self.unsaved = True
            if made or not isinstance(move, Move):
                words = _("A bot's move could not be saved. Press Enter to try again. {problem}")
            else:
                words, refusal = _("The move was not made. {problem}"), Refusal("not-saved")
            complain(words.format(problem=messages.trouble(problem)))
        else:
            self.unsaved = self.unsaved and not played
        seat = self.table.person or self.table.seating.viewer
        beats = [beat for each in played for beat in each.beats(seat)]
        (self._tell_program if self.json else self._tell_person)(beats, seat, refusal)

    def _bots(self) -> Iterator[Played[Any]]:
        while seat := self.table.bot:
            result = self.table.play(seat, self.table.think(seat))
            assert not isinstance(result, Refusal)
            yield result

    def _advice(self) -> list[Row]:
        seat = self.table.person or self.table.seating.viewer
        seating = self.table.seating._replace(viewer=seat)
        rows = self.host.advice(self.table.view(seat), self.table.legal(seat), seating)
        return rows or [Row(_("The coach has nothing to say just now."))]

    def _open_moves(self) -> list[Row]:
        moves = self.host.listed(self.table.legal(self.table.person))
        return [Row(_("Moves: {moves}").format(moves=", ".join(moves)))] if moves else []

    def _tell_program(self, beats: list[Beat[Any]], seat: Seat | None, refusal: Refusal | None) -> None:
        say_json(
            {
                "events": [beat.event for beat in beats],
                "view": self.table.view(seat),
                "legal": [str(entry) for entry in self.table.legal(self.table.person)],
                "refused": refusal and refusal.code,
                "seat": self.table.person,
            }
        )

    def _tell_person(self, beats: list[Beat[Any]], seat: Seat | None, refusal: Refusal | None) -> None:
        seating = self.table.seating._replace(viewer=seat)
        rows = [row for beat in beats for row in self.host.narrate(beat, seating)]
        if refusal is None:
            rows += self.host.describe(self.table.view(seat), seating)
        elif refusal.code != "not-saved" and refusal != Refusal("unknown-move", ("",)):
            rows.append(Row(messages.refused(refusal, self.host)))
        self._say([*rows, *self._open_moves()])

    def _say(self, rows: list[Row]) -> None:
        """Unwrapped, since a screen reader pauses at the end of each line."""
        lines = (" ".join(filter(None, (row.lead, row.text, row.right))) for row in rows)
        say("\n".join(safe(part.expandtabs(4)) for line in lines for part in line.split("\n")))


def _starts(line: str, alias: str) -> bool:
    """Chinese needs no space before what follows; `h` must not swallow `hit`, nor `1` the bet `10`."""
    return line.startswith(alias) and (not alias.isascii() or line[len(alias) :][:1] in ("", " "))
