"""The saves of whichever home the test has."""

from saves.store import SaveStore
from tui.games.catalogue import GAMES

STORE = SaveStore(GAMES.game, GAMES.facts)
