"""The games that a room offers. A game's plugin is imported only when it is wanted."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from rules.game import AnyGame, State, lone_person
from saves.store import Entry, Facts
from tui.live.plugin import AnyPlugin
from tui.paint.look import Cloth
from tui.text.language import _

if TYPE_CHECKING:
    from textual.screen import Screen


class Corner(NamedTuple):
    """A page of a game's that the lobby lists apart from its table."""

    title: str
    about: str
    screen: Callable[[], "Screen[None]"]


class Offering(NamedTuple):
    """What the lobby can say of a game without loading it. The texts are translated when they are shown."""

    title: str
    about: str
    cloth: Cloth
    plugin: Callable[[], AnyPlugin]
    corner: Corner | None = None


class Catalogue(dict[str, Offering]):
    def plugin(self, name: str) -> AnyPlugin:
        return self[name].plugin()

    def title(self, name: str) -> str:
        return _(self[name].title) if name in self else "?"

    def game(self, name: str) -> AnyGame | None:
        return self.plugin(name).game if name in self else None

    def facts(self, game: AnyGame, state: State) -> Facts:
        return self.plugin(game.name).narration.facts(game.view(state, lone_person(state.players)))

    def standing(self, entry: Entry) -> str:
        if entry.damage or entry.game not in self:
            return _("cannot be opened")
        return self.plugin(entry.game).narration.standing(entry.facts)
