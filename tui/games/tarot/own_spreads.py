"""The folder of a reader's own spreads, and which spread a typed name means."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from rules.refusal import Refusal
from rules.tarot.spreads import Spread, SpreadName, spreads
from saves import disk, paths, trash
from saves.problem import Problem, blaming
from tui.games.tarot import spread_file
from tui.games.tarot.lore import spread_lore
from tui.games.tarot.spread_file import BadSpread
from tui.games.tarot.typed_paths import path_of
from tui.text.language import LANGUAGES
from tui.text.layout import fold

# Windows has no files with these names, whatever their endings.
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class Kept(NamedTuple):
    """A file, with its spread or with what is wrong with it."""

    path: Path
    spread: Spread | BadSpread

    @property
    def name(self) -> str:
        return self.spread.name if isinstance(self.spread, Spread) else self.path.name


def folder() -> Path:
    return paths.data() / "spreads"


def kept() -> list[Kept]:
    files = (path for path in folder().glob("[!.]*") if path.suffix.lower() == ".toml")
    return sorted(map(_read, files), key=lambda each: (fold(each.name), each.path))


def offered() -> tuple[SpreadName | Spread, ...]:
    return (*spreads(), *(each.spread for each in kept() if isinstance(each.spread, Spread)))


def named(typed: str) -> SpreadName | Spread | Refusal:
    """By a built-in spread's key; or a file's path; or the name of a file or of its spread, or of a built-in
    one in any language."""
    name = _bare(typed)
    if key := next((key for key in spreads() if name == _bare(key)), None):
        return key
    path = path_of(typed)
    if path.suffix.lower() == ".toml" and (path.name != typed.strip() or os.path.lexists(path)):
        found = [_read(path)]
    else:
        own = kept()
        found = [each for each in own if name in (_bare(each.path.stem), _bare(each.path.name))]
        found = found or [each for each in own if _is_called(each, name)]
    match found:
        case [Kept(_, Spread() as spread)]:
            return spread
        case [Kept(path, BadSpread() as fault)]:
            return Refusal("bad-spread", (str(path), fault.cause))
        case [_, *_]:
            return Refusal("spread-named-twice", (typed, ", ".join(each.path.name for each in found)))
    for key in spreads():
        if any(name == _bare(spread_lore(key, language).name) for language in LANGUAGES):
            return key
    choices = (each if isinstance(each, str) else each.name for each in offered())
    return Refusal("bad-rule", ("spread", typed, ", ".join(choices)))


def is_taken(name: str, but: Path | None) -> bool:
    """Whether `named` would take this name for another spread than the one in that file."""
    others = (word for each in kept() if each.path != but for word in (each.name, each.path.stem))
    return _bare(name) in map(_bare, (*spreads(), *others))


def store(spread: Spread, path: Path | None) -> Path:
    """In that file, or else in a new one. Raises a Problem if it cannot."""
    if path is None:
        stem = re.sub(r"\W+", "-", fold(spread.name)).strip("-")[:40] or "spread"
        stem += "-spread" * bool(_WINDOWS_DEVICE.fullmatch(stem))
        offers = (folder() / (f"{stem}-{n}.toml" if n > 1 else f"{stem}.toml") for n in count(1))
        path = next(offer for offer in offers if not os.path.lexists(offer))
    disk.make_folder(folder())
    disk.write(path, spread_file.write(spread))
    return path


def remove(path: Path) -> None:
    with blaming("unwritable", path):
        trash.put(path)


def _read(path: Path) -> Kept:
    try:
        return Kept(path, spread_file.read(path))
    except BadSpread as fault:
        return Kept(path, fault)


def _is_called(each: Kept, name: str) -> bool:
    """A file with a fault has no spread to ask, but its name still stands in it."""
    if isinstance(each.spread, Spread):
        return name == _bare(each.name)
    with suppress(Problem):
        return f'name="{name}"' in _bare(disk.read_text(each.path))
    return False


def _bare(name: str) -> str:
    return re.sub(r"[-_\s]", "", fold(name).removeprefix("the "))
