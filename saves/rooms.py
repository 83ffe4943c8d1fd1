"""What lets a save open as the same room again. These secrets lie outside it, for the owner alone."""

import ipaddress
import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import tomli_w
from msgspec import Meta, Struct

from rules.names import bad_name, tidy
from saves import disk, locks, paths, trash
from saves.chapter import Games, Header
from saves.problem import Problem, blaming
from saves.saved_game import SavedGame

T = TypeVar("T")
Port = Annotated[int, Meta(ge=0, le=65535)]
Code = Annotated[str, Meta(pattern=r"\A[a-z2-7]{16}\Z")]
PUBLIC_URL = r"https://[a-z0-9.-]+(:[0-9]{1,5})?/?"
LONGEST_CLOCK, MOST_REMEMBERED = 3600, 200
_UNPLAYED = ".unplayed"


class Doors(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a room listens, and how long a turn may take. Port 0 is any that is free, and clock 0 is none."""

    listen: str = "127.0.0.1"
    port: Port = 0
    ssh_port: Port = 0
    public_url: Annotated[str, Meta(pattern=rf"\A({PUBLIC_URL})?\Z")] = ""
    #: This is the last line of a record, so one without it was cut short.
    clock: Annotated[int, Meta(ge=0, le=LONGEST_CLOCK)] = 0

    def __post_init__(self) -> None:
        ipaddress.ip_address(self.listen)


class Taken(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A seat with its guest's private code. With no code, a bot is standing in."""

    seat: Annotated[int, Meta(ge=1)]
    code: Code | None = None
    name: str = ""
    #: A guest who takes over from a bot waits while it plays the hand out, and is told only what a watcher
    #: is up to the version at which that hand ended. Or a player could come in again to see the bot's cards.
    waiting: bool = False
    after: int = 0
    #: Whether the room has sat this guest out for being away, and so is to sit them in when they are back.
    excused: bool = False

    def __post_init__(self) -> None:
        if self.name.strip() and bad_name(self.name):
            raise ValueError("that is no name")


class RoomRecord(Struct, frozen=True, forbid_unknown_fields=True):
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
    #: The id of the game that the room went on to, when this one was over.
    followed_by: Annotated[str, Meta(pattern=r"\A[\w-]*\Z")] = ""

    def __post_init__(self) -> None:
        own = [each.code for each in self.taken if each.code]
        codes = [self.invitation, self.watching, *own, *({self.host} - {*own})]
        if len({*codes}) < len(codes) or len({each.seat for each in self.taken}) < len(self.taken):
            raise ValueError("a code or a seat is there twice")


class _Seats(Struct, frozen=True):
    """This user's private codes at other people's tables, each after the invitation and name that gave it."""

    codes: list[tuple[str, str]] = []


class _Unplayed(Struct, frozen=True):
    header: Header
    opening: msgspec.Raw


def load(save_id: str) -> RoomRecord | None:
    if not os.path.lexists(path := _folder() / f"{save_id}.toml"):
        return None
    record = _converted(data := disk.parse(disk.read_text(path), path), RoomRecord, path)
    if "clock" not in data.get("doors", ()):  # With seats missing, a newcomer could get a player's cards.
        raise Problem("cut-short", path)
    return record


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
    """A save or an unplayed table, which no other room can open meanwhile. If its room went on to another
    game, it is that one."""
    save_id = _latest(save_id)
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


def _latest(save_id: str) -> str:
    ids = [save_id]
    with suppress(Problem):
        while (record := load(ids[-1])) and (later := record.followed_by) and later not in ids:
            unplayed = (_folder() / f"{later}{_UNPLAYED}").exists() and not _has_save(later)
            if not (unplayed or os.path.lexists(paths.saves() / later)):
                break
            ids.append(later)
    return ids[-1]


def forget_old() -> None:
    """Codes last as long as their save does, even in the trash. With no save, they last as if deleted."""
    for path in _folder().glob("*.*"):
        with suppress(OSError):
            needed = path.name == "seats.toml" or (path.suffix == ".toml" and _has_save(path.stem))
            if not needed and path.stat().st_mtime < time.time() - trash.DAYS * 86400:
                path.unlink()


def _has_save(save_id: str) -> bool:
    return any(os.path.lexists(place / save_id) for place in (paths.saves(), paths.trash()))


def host_key(make: Callable[[], str], read: Callable[[str], T]) -> T:
    """One SSH key for all of this user's rooms, so that a guest is asked to trust it only once."""
    with locks.take_turn():
        if not os.path.lexists(path := _folder() / "host-key"):
            _write(path.name, make())
    try:
        return read(disk.read_text(path))
    except ValueError as error:
        raise Problem("bad-value", path, str(error)) from error


def remembered(visit: str) -> list[str]:
    return [code for key, code in _own_codes() if key == visit]


def remember(visit: str, code: str) -> None:
    with locks.take_turn():
        codes = _own_codes()
        if (visit, code) not in codes:
            _write("seats.toml", tomli_w.dumps({"codes": [(visit, code), *codes][:MOST_REMEMBERED]}))


def _folder() -> Path:
    return paths.data() / "rooms"


def _own_codes() -> list[tuple[str, str]]:
    """A damaged list counts as empty, and so is replaced at the next table."""
    path = _folder() / "seats.toml"
    with suppress(Problem):
        return _converted(disk.parse(disk.read_text(path), path), _Seats, path).codes
    return []


def _converted(data: dict[str, Any], kind: type[T], path: Path) -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise Problem("bad-value", path, str(error)) from error


def _write(name: str, text: str) -> None:
    disk.make_folder(_folder())
    with blaming("unwritable", _folder()):
        _folder().chmod(0o700)
    disk.write(_folder() / name, text, mode=0o600)
