"""One person's language, settings and saves. Several people's can be in one process."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from saves import notebook, settings
from saves.problem import Problem
from saves.settings import BadSetting, Settings
from saves.store import SaveStore
from tui.live.catalogue import Catalogue
from tui.live.keys import ROOM_KEY_NAMES
from tui.text.language import Speaker


class Modes(Struct, frozen=True):
    """What was switched on at a game's table, such as the coach."""

    modes: dict[str, str] = {}


class Profile:
    def __init__(self, games: Catalogue, chosen: Settings | None = None) -> None:
        """This computer's user; or, given settings, a guest, whose choices last only for the visit."""
        self.games, self.store = games, SaveStore(games.game, games.facts)
        self.is_guest = chosen is not None
        self.settings, self.faults = (chosen, []) if chosen else self._read_settings()
        self.speaker = Speaker(self.settings.language)
        self._modes: dict[str, dict[str, str]] = {}
        self._writer = ThreadPoolExecutor(1)

    def choose(self, key: str, value: str | bool) -> None:
        self.settings = replace(self.settings, **{key: value})
        if key == "language":
            self.speaker.choose(self.settings.language)

    def modes(self, game: str) -> dict[str, str]:
        """A game's modes, to read and to change. Losing them costs one key, so a damaged file is no error."""
        if not self.is_guest and game not in self._modes:
            with suppress(Problem):
                self._modes[game] = (notebook.load(f"{game}-modes", Modes) or Modes()).modes
        return self._modes.setdefault(game, {})

    async def store_setting(self, key: str) -> None:
        await self.write(partial(settings.store, key, getattr(self.settings, key)))
        self.faults = self._read_settings()[1] if not self.is_guest else []

    async def store_modes(self, game: str) -> None:
        await self.write(partial(notebook.store, f"{game}-modes", Modes(dict(self.modes(game)))))

    async def write(self, write: Callable[[], object]) -> None:
        """Off the event loop, in the order asked, and to the end even if the page that asked has gone."""
        if not self.is_guest:
            await asyncio.shield(asyncio.wrap_future(self._writer.submit(write)))

    def _read_settings(self) -> tuple[Settings, list[BadSetting | Problem]]:
        return settings.load(self._is_key_name)

    def _is_key_name(self, name: str) -> bool:
        plugins = map(self.games.plugin, self.games)
        return name in ROOM_KEY_NAMES or any(
            name in (*plugin.key_names, *(move.verb for move in plugin.game.moves))
            and name not in plugin.keyless
            for plugin in plugins
        )
