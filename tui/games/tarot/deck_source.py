"""The folder or zip that a deck comes in, checked against the limits before any picture is read."""

import os
import re
import stat
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

from rules.names import tidy
from tui.games.tarot import _, naming
from tui.text.layout import clip, safe

MOST_ENTRIES = 2_000
MOST_BYTES = 1_000_000_000
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1

Opener = Callable[[], IO[bytes]]


class Refused(Exception):
    """Why a deck cannot be added, in the reader's language."""


class Source:
    """`files` opens each file by its path inside the deck. Hidden files are not among them."""

    def __init__(self, path: Path) -> None:
        self.path, self._zip = path, None
        self.files: dict[str, Opener] = {}
        try:
            if stat.S_ISDIR(path.stat().st_mode):
                entries = self._in_folder(path)
            elif path.is_file() and zipfile.is_zipfile(path):
                self._zip = zipfile.ZipFile(path)
                entries = self._in_zip(self._zip)
            elif path.is_file() and path.suffix.lower() in (".zip", ".tarotdeck"):
                text = _("“{path}” is a damaged or incomplete zip. Download or copy it again.")
                raise Refused(text.format(path=shown(path)))
            else:
                raise Refused(_("“{path}” is neither a folder nor a zip file.").format(path=shown(path)))
            self._list(entries)
        except (OSError, ValueError, NotImplementedError, RecursionError, zipfile.BadZipFile) as error:
            self.close()
            if isinstance(error, FileNotFoundError):
                raise Refused(_("There is no folder or file “{path}”.").format(path=shown(path))) from error
            cause = getattr(error, "strerror", None) or error
            raise Refused(
                _("“{path}” cannot be read: {cause}.").format(path=shown(path), cause=cause)
            ) from error
        except Refused:
            self.close()
            raise

    def close(self) -> None:
        if self._zip:
            self._zip.close()

    def _list(self, entries: Iterator[tuple[str, int, Opener | None]]) -> None:
        total = 0
        for count, (name, size, opener) in enumerate(entries, 1):
            total += size
            if count > MOST_ENTRIES:
                text = _("A deck may have at most {count:,} files and folders, and this has more.")
                raise Refused(text.format(count=MOST_ENTRIES))
            if total > MOST_BYTES:
                raise Refused(_("A deck may take at most 1 GB, and this takes more."))
            if opener and not any(map(_hidden, name.split("/"))):
                self.files[safe(tidy(name))] = opener

    def _in_folder(self, folder: Path) -> Iterator[tuple[str, int, Opener | None]]:
        with os.scandir(folder) as entries:
            for entry in entries:
                path = folder / entry.name
                name = path.relative_to(self.path).as_posix()
                if _hidden(entry.name):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    yield name, 0, None
                    yield from self._in_folder(path)
                elif entry.is_file() and path.resolve().is_relative_to(self.path.resolve()):
                    yield name, entry.stat().st_size, opener_of(path)
                else:
                    yield name, 0, _not_a_file

    def _in_zip(self, archive: zipfile.ZipFile) -> Iterator[tuple[str, int, Opener | None]]:
        entries = archive.infolist()[: MOST_ENTRIES + 1]
        encoding = _encoding([each for each in entries if not each.flag_bits & _UTF8_FLAG])
        for entry in entries:
            name = _name(entry, encoding).replace("\\", "/").removeprefix("./")
            if (
                re.match(r"/|[A-Za-z]:", name)
                or ".." in name.split("/")
                or stat.S_ISLNK(entry.external_attr >> 16)
            ):
                raise Refused(_("“{file}” in this zip points outside the deck.").format(file=shown(name)))
            if entry.flag_bits & _ENCRYPTED_FLAG:
                raise Refused(_("This zip has a password. Unpack it, and add the folder."))
            yield name, entry.file_size, None if name.endswith("/") else partial(archive.open, entry)


class NotAFile(OSError):
    """A link that leads out of the deck, or a pipe or a device."""


def opener_of(path: Path) -> Opener:
    return lambda: path.open("rb")


def shown(path: Path | str) -> str:
    return clip(safe(str(path)), 120)


def _not_a_file() -> IO[bytes]:
    raise NotAFile


def _hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _name(entry: zipfile.ZipInfo, encoding: str) -> str:
    if entry.flag_bits & _UTF8_FLAG:
        return entry.orig_filename
    return entry.orig_filename.encode("cp437").decode(encoding, "replace")


def _encoding(entries: list[zipfile.ZipInfo]) -> str:
    """Zips from macOS and from Chinese Windows do not name their encoding, but only one reads as cards."""

    def known(encoding: str) -> int:
        names = (naming.terms(_name(entry, encoding)[-40:]) for entry in foreign[:100])
        return sum(term.kind in ("major", "suit", "rank", "back") for name in names for term in name)

    foreign = [entry for entry in entries if not entry.orig_filename.isascii()]
    with suppress(UnicodeDecodeError):
        for entry in foreign:
            entry.orig_filename.encode("cp437").decode("utf-8")
        return "utf-8"
    return max(("gb18030", "cp950", "cp850"), key=known)
