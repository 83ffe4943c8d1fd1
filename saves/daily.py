"""The deal of the day, of which only the first try counts."""

from contextlib import suppress

from saves import chapter, disk, paths
from saves.problem import Problem


def was_dealt(game: str, day: str) -> bool:
    """Whether any save began with that deal, even one in the trash."""
    for path in (*paths.saves().glob("[!.]*/000001.toml"), *paths.trash().glob("*/000001.toml")):
        with suppress(Problem):
            header = chapter.peek(path) if day in disk.read_text(path) else {}  # Searching is far quicker.
            if (header.get("game"), header.get("daily")) == (game, day):
                return True
    return False
