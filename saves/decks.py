"""The reader's own decks of pictures, and which of them is in use.

Each deck is a folder in `decks/`, with a `deck.toml` and one JPEG for each card. It is filled under a hidden
name and renamed when it is whole, so nobody ever sees half a deck. No save refers to a deck.
"""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
import tomli_w
from msgspec import Struct

from rules.names import LONGEST_NAME, as_seed, is_unsafe, tidy
from saves import disk, locks, paths
from saves.problem import Problem, blaming

BACK = "back"
_OUR_FOLDER = re.compile("[0-9a-f]{12}")


class Deck(Struct, frozen=True):
    name: str
    credit: str
    # The cards that it has a picture of, and perhaps `BACK`.
    pictures: frozenset[str]
    # Never used again for another deck, so a picture's path stands for the picture.
    folder: Path

    def picture(self, card: str) -> Path | None:
        return self.folder / f"{card}.jpg" if card in self.pictures else None


class _About(Struct):
    name: str
    credit: str = ""


class Draft:
    """A deck that is being filled."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, card: str, jpeg: bytes) -> None:
        disk.write_bytes(self._folder / f"{card}.jpg", jpeg)

    def finish(self, name: str, credit: str = "") -> Deck:
        """Makes it one of the decks. Raises a Problem if the name is taken."""
        disk.write(self._folder / "deck.toml", tomli_w.dumps({"name": tidy(name), "credit": credit}))
        folder = _root() / secrets.token_hex(6)
        with locks.take_turn(), blaming("unwritable", folder):
            if other := named(name):
                raise Problem("changed", other.folder)
            disk.rename(self._folder, folder)
        return _read(folder)


@contextmanager
def draft() -> Iterator[Draft]:
    """What is not finished by the end of the block is deleted."""
    _sweep()
    folder = _root() / f".{secrets.token_hex(6)}"
    try:
        with locks.take_turn():  # Or another window might sweep it away before it is held.
            disk.make_folder(folder)
            held = locks.hold(folder, _lock_name(folder))
        with held:
            yield Draft(folder)
    finally:
        _discard(folder)


def stored() -> list[Deck]:
    """All the decks that can be read, by name."""
    _sweep()
    decks = []
    for folder in _root().glob("[!.]*/"):
        with suppress(Problem):
            decks.append(_read(folder))
    return sorted(decks, key=lambda deck: name_key(deck.name))


def name_key(name: str) -> str:
    """Names that differ only in case or width are the same name."""
    return as_seed(name).casefold()


def named(name: str) -> Deck | None:
    return next((deck for deck in stored() if name_key(deck.name) == name_key(name)), None)


def chosen() -> Deck | None:
    """The deck in use, or None for the room's own pictures."""
    with suppress(Problem):
        return _read(_root() / Path(disk.read_text(_choice()).strip()).name)
    return None


def use(deck: Deck | None) -> None:
    with locks.take_turn(), blaming("unwritable", _choice()):
        if deck:
            disk.write(_choice(), f"{deck.folder.name}\n")
        else:
            _choice().unlink(missing_ok=True)


def remove(deck: Deck) -> None:
    if (current := chosen()) and current.folder == deck.folder:
        use(None)
    hidden = deck.folder.with_name(f".{deck.folder.name}")
    with blaming("unwritable", deck.folder):
        disk.rename(deck.folder, hidden)
    _discard(hidden)


def _root() -> Path:
    return paths.data() / "decks"


def _choice() -> Path:
    return _root() / "chosen.txt"


def _read(folder: Path) -> Deck:
    """A deck of ours whose `deck.toml` is damaged goes by its folder's name, and can still be removed."""
    file = folder / "deck.toml"
    try:
        about = msgspec.convert(disk.parse(disk.read_text(file), file), _About)
    except (Problem, msgspec.ValidationError) as error:
        if not (_OUR_FOLDER.fullmatch(folder.name) and os.path.isdir(folder)):  # noqa: PTH112 (Path's may raise)
            raise Problem("bad-value", file, str(error)) from error
        about = _About(folder.name)
    name, credit = _one_line(about.name)[:LONGEST_NAME] or folder.name, _one_line(about.credit)
    return Deck(name, credit, frozenset(each.stem for each in folder.glob("*.jpg")), folder)


def _one_line(text: str) -> str:
    return tidy("".join(" " if is_unsafe(char) else char for char in text))


def _lock_name(draft: Path) -> str:
    return f"deck{draft.name}"


def _sweep() -> None:
    """Deletes the drafts of processes that were killed: those that nobody holds."""
    for folder in _root().glob(".*/"):
        with suppress(Problem), locks.hold(paths.data(), ".shared"):
            locks.hold(folder, _lock_name(folder)).close()
            _discard(folder)


def _discard(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        (paths.data() / "locks" / f"{_lock_name(folder)}.lock").unlink()
    with suppress(OSError):
        _root().rmdir()  # If it was the only one.
