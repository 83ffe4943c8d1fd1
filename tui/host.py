"""A game's host: who tells a person what is going on. Each game has one, and none imports Textual.

The lobby needs a host for its first paint, so a host imports its coach and its odds only when they are asked.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rules.game import Beat, Game, Player, Seat
from rules.house_rules import Value, spelled
from rules.moves import Legal, Move
from rules.refusal import Refusal
from saves.store import Entry, Facts
from tui.text.language import _, language
from tui.text.layout import Row
from tui.text.notation import amount
from tui.text.seating import Seating

V = TypeVar("V")


class Report(NamedTuple):
    """The answer to a command, for programs and for people."""

    data: object
    rows: list[Row]


class Host(ABC, Generic[V]):
    game: Game[Any, Any, V]

    # At the table

    @abstractmethod
    def narrate(self, beat: Beat[V], seating: Seating) -> list[Row]:
        """Lines for the log, plain mode and exports. Many events need none."""

    @abstractmethod
    def describe(self, view: V, seating: Seating) -> list[Row]:
        """The position in words, for a person who cannot see the table."""

    @abstractmethod
    def help(self, rules: Any) -> list[Row]:
        """How to play, with this table's rules."""

    def advice(self, view: V, legal: Legal, seating: Seating) -> list[Row]:
        """The coach's word on a position. It runs off the screen's thread, so it may be slow."""
        return []

    def refusal_words(self) -> Mapping[str, str]:
        """A sentence for each of this game's own refusal codes, with `{0}` and so on for its values."""
        return {}

    def refusal(self, refusal: Refusal) -> str | None:
        """A game extends this where the sentence depends on the values."""
        words = self.refusal_words().get(refusal.code)
        return words and words.format(*refusal.values)

    #: For each move, what else people type for it in plain mode, such as its Chinese name, between commas.
    spellings: ClassVar[Mapping[str, str]] = {}

    def aliases(self) -> Mapping[str, str]:
        """Each of those spellings, and the move that it means."""
        return {alias: move for move, aliases in self.spellings.items() for alias in aliases.split(", ")}

    def verb_words(self, verb: str) -> str:
        """A move's name in Chinese. It must be among its spellings."""
        return verb

    def listed(self, legal: Legal) -> list[str]:
        """The open moves as plain mode names them to a person."""
        typed = (str(entry).partition(" ") for entry in legal)
        return [
            (verb if language() == "en" else self.verb_words(verb)) + gap + rest for verb, gap, rest in typed
        ]

    def respell(self, line: str) -> str:
        """A typed line, its verb already in English, with its other words as the rules spell them."""
        return line

    def with_seats(self, line: str, seating: Seating) -> str:
        """The same, with the seat of any player whom it names."""
        return line

    def names(self, players: tuple[Player, ...]) -> tuple[str, ...]:
        alone = sum(player.human for player in players) == 1

        def unnamed(seat: Seat, player: Player) -> str:
            if not player.human:
                return self.player_words(player.kind)[0]
            return _("You") if alone else _("Player {seat}").format(seat=seat)

        return tuple(player.name or unnamed(seat, player) for seat, player in enumerate(players, 1))

    def seating(self, players: tuple[Player, ...]) -> Seating:
        """A person who plays alone looks on from their seat. A shared screen shows what all may know."""
        seating = Seating(players, self.names(players), None)
        return seating._replace(viewer=seating.people[0]) if len(seating.people) == 1 else seating

    # In a replay

    def move_words(self, move: Move, seating: Seating) -> str:
        return str(move)

    def cost_words(self, cost: float) -> str:
        """What a mistake gave away, in the unit of this game's `stats.grade`."""
        return _("{chips} chips").format(chips=f"{cost:,.2f}")

    # In a list of saves

    @abstractmethod
    def facts(self, view: V) -> Facts:
        """Where a game stands. These are cached, so they hold no words."""

    @abstractmethod
    def standing(self, facts: Facts) -> str:
        """Those facts in a short phrase."""

    # In the form for a new table: each gives a name and a sentence about it

    #: The bots that the form offers. Any others are yardsticks for `simulate`.
    opponents: ClassVar[tuple[str, ...]] = ()

    #: Whether cards are dealt here by chance, so that a deal of the day means something.
    deals: ClassVar[bool] = False

    def table_words(self, table: str) -> tuple[str, str]:
        return table, ""

    def player_words(self, kind: str) -> tuple[str, str]:
        return kind, ""

    @abstractmethod
    def rule_words(self, key: str) -> tuple[str, str]: ...

    def value_words(self, key: str, value: Value) -> str:
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        return amount(value) if isinstance(value, int) else spelled(value)

    def appraise(self, rules: Any) -> list[Row]:
        """A word on these rules, such as the house edge. It runs off the screen's thread, so may be slow."""
        return []

    # On the command line

    #: Who `simulate` seats unless told. A game with none cannot be simulated.
    simulated: ClassVar[tuple[str, ...]] = ()

    def unit(self) -> str:
        """What `simulate` counts in, such as "bets a round"."""
        return ""

    def odds_options(self) -> Mapping[str, str] | None:
        """The options of `odds` without their dashes, each with its help; None if this game has no odds."""
        return None

    def odds(self, rules: Any, options: Mapping[str, str]) -> Report | Refusal:
        return Refusal("no-odds")

    def export(self, entry: Entry) -> Iterator[str]:
        """A save as lines of Markdown."""
        from tui.export import history

        return history(self, entry)


AnyHost = Host[Any]
