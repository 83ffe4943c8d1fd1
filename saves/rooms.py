"""What lets a save open as the same room again. These secrets lie outside it, for the owner alone."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
import tomli_w
from msgspec import Meta, Struct

from rules.names import tidy
from saves import disk, locks, paths, trash
from saves.chapter import Games, Header
from saves.problem import Problem, blaming
from saves.saved_game import SavedGame

T = TypeVar("T")
Port = Annotated[int, Meta(ge=0, le=65535)]
Code = Annotated[str, Meta(pattern=r"\A[a-z2-7]{16}\Z")]
MOST_REMEMBERED = 200
_UNPLAYED = ".unplayed"


class Doors(Struct, frozen=True):
    """Where a room listens, and how long a turn may take. Port 0 is any that is free, and clock 0 is none."""

    listen: str = "127.0.0.1"
    port: Port = 0
    ssh_port: Port = 0
    public_url: str = ""
    clock: Annotated[int, Meta(ge=0)] = 0


class Taken(Struct, frozen=True, omit_defaults=True):
    """A seat with its guest's private code. With no code, a bot is standing in."""

    seat: int
    code: Code | None = None
    name: str = ""
    #: A guest who takes over from a bot waits while it plays the hand out, and is told only what a watcher
    #: is up to the version at which that hand ended. Or a player could come in again to see the bot's cards.
    waiting: bool = False
    after: int = 0


class RoomRecord(Struct, frozen=True):
    invitation: Code
    watching: Code
    host: Code
    doors: Doors = Doors()
    taken: tuple[Taken, ...] = ()
    locked: bool = False
    coach: bool = False
    sharing: bool = False
    #: With no host, a guest may write what is private, such as a reading's notes. This is the version and
    #: the digest of what they last wrote, by which it is known again as theirs.
    guest_wrote: tuple[int, str] = (0, "")


class _Seats(Struct, frozen=True):
    """This user's private codes at other people's tables, each after the invitation and name that gave it."""

    codes: list[tuple[str, str]] = []


class _Unplayed(Struct, frozen=True):
    header: Header
    opening: msgspec.Raw


def load(save_id: str) -> RoomRecord | None:
    return _load(f"{save_id}.toml", RoomRecord)


def store(save_id: str, record: RoomRecord) -> None:
    _write(f"{save_id}.toml", tomli_w.dumps(msgspec.to_builtins(record)))


def keep_unplayed(saved: SavedGame) -> None:
    """There is no save until a person has moved, but links are sent before that, and must outlive a crash."""
    chapter = saved.chapter
    opening = msgspec.Raw(msgspec.json.encode(chapter.opening))
    _write(f"{saved.id}{_UNPLAYED}", msgspec.json.encode(_Unplayed(chapter.header, opening)).decode())


def find_unplayed(name: str) -> str | None:
    """The id of the newest room of that name in which nobody has moved."""
    forget_old()
    for path in sorted(_folder().glob(f"*{_UNPLAYED}"), reverse=True):
        with suppress(Problem, msgspec.DecodeError):
            header = msgspec.json.decode(disk.read_text(path), type=_Unplayed).header
            if tidy(name) == header.name and not _has_save(path.stem):
                return path.stem
    return None


@contextmanager
def opened(save_id: str, games: Games) -> Iterator[SavedGame]:
    """A save or an unplayed table, which no other room can open meanwhile."""
    unplayed, folder = _folder() / f"{save_id}{_UNPLAYED}", paths.saves() / save_id
    with locks.hold(unplayed) if unplayed.exists() else nullcontext():
        if os.path.lexists(folder) or not unplayed.exists():
            saved = SavedGame.open(folder, games)
        else:
            try:
                kept = msgspec.json.decode(disk.read_text(unplayed), type=_Unplayed)
                header, game = kept.header, games(kept.header.game)
                if game is None:
                    raise Problem("unknown-game", unplayed, header.game)
                opening = msgspec.json.decode(kept.opening, type=game.opening)
            except msgspec.DecodeError as error:
                raise Problem("bad-value", unplayed, str(error)) from error
            saved = SavedGame.new(game, opening, header.name, practice=header.practice, daily=header.daily)
            saved.id = save_id
        with closing(saved):
            yield saved


def forget_old() -> None:
    """Codes last as long as their save does, even in the trash. With no save, they last as if deleted."""
    for path in _folder().glob("*.*"):
        with suppress(OSError):
            needed = path.name == "seats.toml" or (path.suffix == ".toml" and _has_save(path.stem))
            if not needed and path.stat().st_mtime < time.time() - trash.DAYS * 86400:
                path.unlink()


def _has_save(save_id: str) -> bool:
    return any(os.path.lexists(place / save_id) for place in (paths.saves(), paths.trash()))


def host_key(make: Callable[[], str]) -> str:
    """One SSH key for all of this user's rooms, so that a guest is asked to trust it only once."""
    with locks.take_turn():
        if not os.path.lexists(_folder() / "host-key"):
            _write("host-key", make())
    return disk.read_text(_folder() / "host-key")


def remembered(visit: str) -> list[str]:
    return [code for key, code in (_load("seats.toml", _Seats) or _Seats()).codes if key == visit]


def remember(visit: str, code: str) -> None:
    with locks.take_turn():
        codes = (_load("seats.toml", _Seats) or _Seats()).codes
        if (visit, code) not in codes:
            _write("seats.toml", tomli_w.dumps({"codes": [(visit, code), *codes][:MOST_REMEMBERED]}))


def _folder() -> Path:
    return paths.data() / "rooms"


def _load(name: str, kind: type[T]) -> T | None:
    if not os.path.lexists(path := _folder() / name):
        return None
    try:
        return msgspec.convert(disk.parse(disk.read_text(path), path), kind)
    except msgspec.ValidationError as error:
        raise Problem("bad-value", path, str(error)) from error


def _write(name: str, text: str) -> None:
    disk.make_folder(_folder())
    with blaming("unwritable", _folder()):
        _folder().chmod(0o700)
    disk.write(_folder() / name, text, mode=0o600)
