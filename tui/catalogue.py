"""The games in the room. Each is imported only when it is wanted.

A game called NAME is `rules/NAME/` and `tui/NAME/`, where the room looks for these:

    tui.NAME.host.HOST        its words             tui.NAME.screen.SCREEN    its table screen
    tui.NAME.felt.FELT        its table, painted    tui.NAME.poster           its pictures
"""

from importlib import import_module
from typing import Any, NamedTuple

from rules.game import AnyGame, State
from saves.store import Facts, SaveStore
from tui.host import AnyHost
from tui.paint.look import Cloth
from tui.text.language import N_, _


class Listing(NamedTuple):
    title: str
    about: str
    cloth: Cloth


GAMES = {
    "blackjack": Listing(N_("Blackjack"), N_("Get nearer to 21 than the dealer, at five tables."), "green"),
    "zhajinhua": Listing(N_("Zha Jin Hua"), N_("Three cards, and the nerve to bet on them unseen."), "red"),
    "duel": Listing(
        N_("Duel"), N_("Eleven cards each, nothing dealt: only a guess at the other's mind."), "blue"
    ),
    "tarot": Listing(N_("Tarot"), N_("Shuffle, stir, cut and draw a reading with your own hands."), "violet"),
}


class Corner(NamedTuple):
    """A page of a game's that the lobby lists apart from its table: `tui.GAME.MODULE.SCREEN`."""

    title: str
    about: str
    game: str
    module: str


CORNERS = (
    Corner(
        N_("Blackjack drills"), N_("Quick questions, until the best move is a habit."), "blackjack", "drills"
    ),
    Corner(
        N_("Tarot journal"), N_("Your readings, the card of the day and the whole deck."), "tarot", "journal"
    ),
)


def title(game: str) -> str:
    return _(GAMES[game].title) if game in GAMES else "?"


def part(game: str, module: str, name: str) -> Any:
    return getattr(import_module(f"tui.games.{game}.{module}"), name)


def host(game: str) -> AnyHost:
    found: AnyHost = part(game, "host", "HOST")
    return found


def _game(name: str) -> AnyGame | None:
    return host(name).game if name in GAMES else None


def _facts(game: AnyGame, state: State) -> Facts:
    words = host(game.name)
    return words.facts(game.view(state, words.seating(state.players).viewer))


STORE = SaveStore(_game, _facts)
