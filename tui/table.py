"""The layer between a saved game and whoever shows it. States go in; only views and seen events come out."""

import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.cards import Cards
from rules.chance import Dice
from rules.game import HUMAN, AnyGame, Beat, Event, Player, Seat, State
from rules.house_rules import Rules
from rules.moves import Legal, Move
from rules.refusal import Refusal
from saves import clock
from saves.names import as_seed, bad_name
from saves.problem import Problem
from saves.saved_game import SavedGame
from saves.store import Entry
from tui import catalogue
from tui.host import Host
from tui.text.seating import Seating

V = TypeVar("V")


class Played(Generic[V]):
    """A move that is on disk, ready to be told to any seat."""

    def __init__(self, game: AnyGame, before: State, events: Iterable[Event]) -> None:
        self._game, self._before, self._events = game, before, events

    def beats(self, seat: Seat | None) -> list[Beat[V]]:
        return self._game.beats(self._before, self._events, seat)


class Table(Generic[V]):
    def __init__(self, saved: SavedGame) -> None:
        self._saved = saved
        self._game = saved.game
        self.host: Host[V] = catalogue.host(saved.game.name)
        self.rules: Any = saved.state.rules
        self.warnings = saved.warnings

    @classmethod
    def resume(cls, entry: Entry) -> "Table[Any]":
        return cls(catalogue.STORE.open(entry))

    def close(self) -> None:
        self._saved.close()

    @property
    def name(self) -> str:
        return self._saved.chapter.header.name

    @property
    def practice(self) -> bool:
        return self._saved.chapter.header.practice

    @property
    def daily(self) -> str:
        return self._saved.chapter.header.daily

    @property
    def id(self) -> str | None:
        """The save's id, once there is a save."""
        return self._saved.folder.name if self._saved.folder else None

    def entry(self) -> Entry | None:
        return catalogue.STORE.entry(self.id) if self.id else None

    @property
    def seating(self) -> Seating:
        return self.host.seating(self._saved.state.players)

    def view(self, seat: Seat | None) -> V:
        view: V = self._game.view(self._saved.state, seat)
        return view

    def legal(self, seat: Seat | None) -> Legal:
        return self._game.legal(self._saved.state, seat) if seat else ()

    def to_move(self, *, human: bool) -> tuple[Seat, ...]:
        state = self._saved.state
        return tuple(seat for seat in self._game.to_move(state) if state.players[seat - 1].human == human)

    @property
    def bot(self) -> Seat | None:
        """The bot whose move it is. Where a person may move too, the bot goes first."""
        return next(iter(self.to_move(human=False)), None)

    @property
    def person(self) -> Seat | None:
        """The person whose move it is, once no bot has one."""
        return None if self.bot else next(iter(self.to_move(human=True)), None)

    def think(self, seat: Seat) -> Move:
        """A bot's move. It changes nothing, so it may run on another thread."""
        state = self._saved.state
        return self._game.bot_move(state, seat, Dice(state.seed, "bot", self._saved.next_move))

    def play(self, seat: Seat, move: Move) -> Played[V] | Refusal:
        """Raises a Problem if the move cannot be saved, and then it is not made."""
        before = self._saved.state
        events = self._saved.play(seat, move)
        return events if isinstance(events, Refusal) else Played(self._game, before, events)

    def recent(self, seat: Seat | None) -> list[Beat[V]]:
        """What the newest chapter holds, to start a log with."""
        chapter = self._saved.chapter
        events = (event for record in chapter.records for event in record.events)
        return self._game.beats(self._game.restore(chapter.opening), events, seat)


@dataclass
class Order:
    """A request for a new table, from the form or the command line."""

    game: AnyGame
    rules: Rules
    players: tuple[Player, ...]
    name: str | None = None
    seed: str | None = None
    first: Cards = ()
    #: The deal of the day, which is for the usual table only, so that everyone has the same cards.
    daily: bool = False

    @classmethod
    def usual(cls, name: str, *, daily: bool = False) -> "Order":
        game = catalogue.host(name).game
        return cls(game, next(iter(game.presets.values())), game.players, daily=daily)

    def set_table(self) -> Table[Any] | Refusal:
        if refusal := bad_seating(self.game, self.players, (HUMAN, *self.game.bots)):
            return refusal
        if not any(player.human for player in self.players):
            return Refusal("no-person")
        typed = [self.name, self.seed, *(player.name or None for player in self.players)]
        if refusal := next(filter(None, (bad_name(text) for text in typed if text is not None)), None):
            return refusal
        if self.name and catalogue.STORE.taken(self.name):
            return Refusal("name-taken", (self.name,))
        day = clock.now().date().isoformat() if self.daily else ""
        # No typed seed starts with a space, so none can show today's cards beforehand.
        seed = f" deal of the day {day}" if day else as_seed(self.seed or secrets.token_hex(16))
        opening = self.game.start(self.rules, self.players, seed, self.first)
        if isinstance(opening, Refusal):
            return opening
        name = self.name or _next_name(self.game.name)
        practice = bool(self.seed or self.first or (day and catalogue.STORE.dealt(self.game.name, day)))
        return Table(SavedGame.new(self.game, opening, name, practice=practice, daily=day))


def _next_name(game: str) -> str:
    """`Blackjack 3`. A clash with a save that a cold cache hides is harmless: the list tells them apart."""
    title, numbers = catalogue.title(game), [0]
    with suppress(Problem):
        for entry in catalogue.STORE.entries(most_reads=10):
            if found := re.fullmatch(rf"{re.escape(title)} ([0-9]{{1,9}})", entry.name):
                numbers.append(int(found[1]))
    return f"{title} {max(numbers) + 1}"


def bad_seating(game: AnyGame, players: tuple[Player, ...], kinds: tuple[str, ...]) -> Refusal | None:
    if len(players) not in game.seats:
        return Refusal("seat-count", (game.seats[0], game.seats[-1]))
    for player in players:
        if player.kind not in kinds:
            return Refusal("unknown-player", (player.kind, ", ".join(kinds)))
    return None
