"""All that a game gives the room, as typed records of functions.

A plugin is loaded for the lobby's first paint and for plain mode. So the parts that need Textual or a coach's
tables are functions that import them when called.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from rules.game import NOBODY, Beat, Event, Game, MovedFor, Player, Reseated, Seat, lone_person
from rules.house_rules import Value
from rules.moves import Legal, Move, is_housekeeping
from rules.refusal import Refusal
from saves.store import Entry, Facts, SaveStore
from tui.text import messages
from tui.text.language import _, language
from tui.text.layout import Report, Row
from tui.text.seating import Seating, told_apart

if TYPE_CHECKING:
    from textual.geometry import Region
    from textual.screen import Screen

    from tui.live.controls import Controls
    from tui.live.sitting import Sitting
    from tui.live.trial import Trial
    from tui.paint.canvas import Canvas
    from tui.paint.felt import Felt, Thumbnail
    from tui.text.figures import Statistics

V = TypeVar("V")


class Narration(Struct, Generic[V], frozen=True, kw_only=True):
    """The game in sentences."""

    #: An event, with the view just after it, for the log, plain mode and exports. Many need no row.
    narrate: Callable[[Any, V, Seating], list[Row]]
    #: The position, for a person who cannot see the table.
    describe: Callable[[V, Seating], list[Row]]
    #: How to play under these rules.
    help: Callable[[Any], list[Row]]
    #: Where a game stands, for a list of saves: values that can be cached, and then those in a phrase.
    facts: Callable[[V], Facts]
    standing: Callable[[Facts], str]
    move: Callable[[Move, Seating], str] = lambda move, _seating: str(move)
    #: A sentence for each refusal that is this game's own.
    refusal: Callable[[Refusal], str | None] = lambda _refusal: None
    #: What the players are called, given what they would usually be.
    names: Callable[[tuple[Player, ...], tuple[str, ...]], tuple[str, ...]] = lambda _, usual: told_apart(
        usual
    )


class Spelling(Struct, frozen=True, kw_only=True):
    """Moves as people type them in plain mode."""

    #: For each move, what else means it, such as its Chinese name, between commas.
    others: Mapping[str, str] = {}
    #: A verb in Chinese. It must be among those.
    verb: Callable[[str], str] = str
    #: A line whose verb is in English by now, with its other words as the rules spell them.
    respell: Callable[[str, Seating], str] = lambda line, _seating: line
    #: The open moves, for a game in which there is more to translate than their verbs.
    listing: Callable[[Legal], list[str]] | None = None

    @property
    def aliases(self) -> dict[str, str]:
        return {alias: move for move, aliases in self.others.items() for alias in aliases.split(", ")}

    def listed(self, legal: Legal) -> list[str]:
        if self.listing:
            return self.listing(legal)
        typed = (str(entry).partition(" ") for entry in legal)
        return [(verb if language() == "en" else self.verb(verb)) + gap + rest for verb, gap, rest in typed]


class RuleLabels(Struct, frozen=True, kw_only=True):
    """The form for a new table. A rule, a preset and a player each have a name and a sentence."""

    rule: Callable[[str], tuple[str, str]]
    preset: Callable[[str], tuple[str, str]] = lambda name: (name, "")
    player: Callable[[str], tuple[str, str]] = lambda kind: (kind, "")
    #: A rule's value, if plain figures or yes and no will not do.
    value: Callable[[str, Value], str | None] = lambda _key, _value: None
    #: The bots on offer. Any others are yardsticks for `simulate`.
    opponents: tuple[str, ...] = ()
    #: Whether cards are dealt by chance, so that a deal of the day means something.
    deals: bool = False
    #: A word on these rules, such as the house edge. It runs on a thread, so it may be slow.
    appraise: Callable[[Any], list[Row]] = lambda _rules: []


class OwnValues(Struct, frozen=True, kw_only=True):
    """A rule whose value may be something that the player has made, such as a tarot spread."""

    key: str
    #: All the values on offer, the game's first; and the one that a typed name means, or a Refusal.
    offered: Callable[[], tuple[Any, ...]]
    named: Callable[[str], Any]
    #: For the form: a page that sets the rule in its `Order`, and a picture of the value in some rules.
    page: Callable[[Any], "Screen[Any]"]
    preview: Callable[["Canvas", "Region", Any], None]


class Coach(Struct, Generic[V], frozen=True, kw_only=True):
    #: Its word on a position. It runs on a thread, so it may be slow.
    advice: Callable[[V, Legal, Seating], list[Row]]
    #: What a mistake gave away, in the unit of the game's grades.
    cost: Callable[[float], str]
    #: The options of `odds`, without their dashes, each with its value's name (none for a flag) and its help.
    odds_options: Callable[[], Mapping[str, tuple[str, str]]]
    odds: Callable[[Any, Mapping[str, str]], Report | Refusal]


class Simulated(NamedTuple):
    """Who `simulate` seats unless it is told, and what it counts in."""

    players: tuple[str, ...]
    unit: Callable[[], str]
    #: The game's own options of `simulate`, as `Coach.odds_options` has them.
    options: Callable[[], Mapping[str, tuple[str, str]]] = dict
    #: Sets up a run from rules, players and those options, for a game with more than `Game.simulation` to
    #: offer. A text says what is wrong with the options.
    trial: Callable[[Any, tuple[Player, ...], Mapping[str, str]], "Trial | str"] | None = None


class Privacy(Struct, Generic[V], frozen=True, kw_only=True):
    """What a host's guests are not told, although the rules hide it from nobody."""

    #: Each of these two is also given whether the host has chosen to share what may be shared.
    view: Callable[[V, bool], V]
    tells: Callable[[Event, bool], bool]
    #: The moves that are the host's alone, and what the host's switch is called.
    moves: tuple[type[Move], ...]
    label: Callable[[], str]


class SeatMoves(Struct, frozen=True, kw_only=True):
    """For a game whose players come and go between hands: the housekeeping that a room does itself."""

    leave: Callable[[Seat], Move]
    arrive: Callable[[Seat, Player], Move]
    sit_out: Move
    sit_in: Move
    #: The seat that a move is about, given its maker's; None if it is about the whole table.
    about: Callable[[Move, Seat], Seat | None]


class GamePlugin(Struct, Generic[V], frozen=True, kw_only=True):
    game: Game[Any, Any, V]
    view: type[V]
    narration: Narration[V]
    labels: RuleLabels
    spelling: Spelling = Spelling()
    own_values: OwnValues | None = None
    coach: Coach[V] | None = None
    simulated: Simulated | None = None
    #: Whether a move that was chosen before this event could be seen must be refused.
    is_news: Callable[[Event], bool] = lambda _event: True
    #: What `[keys]` in the settings may name here, besides the moves' verbs.
    key_names: tuple[str, ...] = ()
    #: The verbs that no one key stands for.
    keyless: tuple[str, ...] = ()

    #: In a room: the move that starts a hand, which there means "I am ready"; the move to make for someone
    #: absent, if they are holding the others up; and the bot that plays an empty seat.
    ready_move: Move | None = None
    absent_move: Callable[[Legal], Move | None] = lambda _legal: None
    stand_in: str = ""
    #: In place of `ready_move`, where a hand starts once each seat has bet: the move that lets it pass.
    pass_move: Move | None = None
    #: How a guest's name gets into a save that has begun, and how seats change hands there.
    rename_move: Callable[[str], Move] | None = None
    seat_moves: SeatMoves | None = None
    #: In place of those, where the chairs are fixed: one move that gives a seat to a newcomer of this kind.
    reseat_move: Callable[[Seat, str], Move] | None = None
    privacy: Privacy[V] | None = None

    felt: Callable[[], "Felt[V]"]
    controls: Callable[["Sitting[V]"], "Controls[V]"]
    thumbnail: Callable[[], "Thumbnail"]
    statistics: Callable[[], "Statistics"]
    #: Its table screen, if that leads to pages of the game's own.
    screen: Callable[["Sitting[V]"], "Screen[None]"] | None = None
    #: A save as lines of Markdown, if that is not just its log.
    export: Callable[[SaveStore, Entry], Iterator[str]] | None = None
    #: A save as one page of HTML, with or without its private notes.
    web_page: Callable[[SaveStore, Entry, bool], str] | None = None

    def seating(self, players: tuple[Player, ...], here: tuple[Seat, ...] | None = None) -> Seating:
        """For the people at one keyboard, who are all of them unless `here` says otherwise."""

        def unnamed(seat: Seat, player: Player) -> str:
            if player.kind == NOBODY:
                return _("An empty chair")
            if not player.human:
                return self.labels.player(player.kind)[0]
            you = seat == lone_person(players) and here == (seat,)
            return _("You") if you else _("Player {seat}").format(seat=seat)

        if here is None:
            here = tuple(seat for seat, player in enumerate(players, 1) if player.human)
        usual = tuple(player.name or unnamed(seat, player) for seat, player in enumerate(players, 1))
        return Seating(
            players, self.narration.names(players, usual), here[0] if len(here) == 1 else None, here
        )

    def seatings(self, entries: Sequence[object], last: Seating) -> list[Seating]:
        """Who sat where at each of these beats, given who does after them all."""
        found = []
        for entry in reversed(entries):
            if isinstance(entry, Beat) and isinstance(entry.event, Reseated):
                was = entry.event.was
                last = self.seating(was, tuple(seat for seat in last.here if seat <= len(was)))._replace(
                    viewer=last.viewer
                )
            found.append(last)
        return found[::-1]

    @property
    def follows_seats(self) -> bool:
        """Whether the save is told when a seat changes hands."""
        return bool(self.seat_moves or self.reseat_move)

    def is_between_hands(self, legal: Legal) -> bool:
        return self.ready_move in legal or bool(self.seat_moves and any(map(is_housekeeping, legal)))

    def narrate(self, beat: Beat[V], seating: Seating) -> list[Row]:
        if isinstance(beat.event, Reseated):
            return []
        if isinstance(beat.event, MovedFor):
            name = seating.name(beat.event.seat)
            text = (
                _("You were away or out of time, so the table moved for you.")
                if name == _("You")
                else _("{name} was away or out of time, so the table moved for them.")
            )
            return [Row(text.format(name=name), "bad")]
        return self.narration.narrate(*beat, seating)

    def refused(self, refusal: Refusal) -> str:
        return messages.refused(refusal, self.narration.refusal)


AnyPlugin = GamePlugin[Any]
