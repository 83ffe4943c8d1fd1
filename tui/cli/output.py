"""What every command needs to answer with. Text is in the locale's encoding, and JSON in UTF-8."""

import codecs
import errno
import io
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO, TypeVar

import msgspec

from rules.refusal import Refusal
from tui.live.plugin import AnyPlugin
from tui.text import messages
from tui.text.ascii import TO_ASCII
from tui.text.language import _
from tui.text.layout import Report, as_text, safe

T = TypeVar("T")

_JSON = msgspec.json.Encoder(decimal_format="number")
_WINDOWS = sys.platform == "win32"


class Mistake(Exception):
    """A command that cannot be carried out as typed. It ends in one line and status 2."""


class Failure(Exception):
    """A sound command that could not be finished. It ends in one line and status 1."""


def open_streams() -> None:
    """Makes standard output and error able to take any text."""
    codecs.register_error("paizhuo-stand-in", _stand_in)
    if _WINDOWS and isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout = _WindowsPipe(sys.stdout.buffer)
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # Closed before we began.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            # A Windows console is UTF-8 whatever the code page, and what goes to a file should match it.
            stream.reconfigure(encoding="utf-8" if _WINDOWS else None, errors="paizhuo-stand-in")


def write_as(encoding: str | None, errors: str) -> None:
    """Changes how standard output is encoded. None keeps the encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=encoding, errors=errors)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """For a character that the encoding lacks. GBK has no suits, and `A?` would not be a card."""
    assert isinstance(error, UnicodeEncodeError)
    return TO_ASCII.get(ord(error.object[error.start]), "?"), error.start + 1


class _WindowsPipe(io.TextIOWrapper):
    """Windows reports a pipe whose reader has left as EINVAL, which from anywhere else is a real error."""

    def write(self, text: str) -> int:
        with self._as_broken_pipe():
            return super().write(text)

    def flush(self) -> None:
        with self._as_broken_pipe():
            super().flush()

    @contextmanager
    def _as_broken_pipe(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError from error
            raise


def is_utf8(stream: TextIO) -> bool:
    return codecs.lookup(stream.encoding).name == "utf-8"


def undecodable(text: str) -> bool:
    """Python keeps each byte that it cannot decode as a lone surrogate."""
    return any("\ud800" <= char <= "\udfff" for char in text)


def not_text(encoding: str) -> str:
    words = _("What was typed is not {encoding} text. Set the terminal and the locale to the same encoding.")
    return words.format(encoding=encoding.upper())


def accepted(result: T | Refusal, plugin: AnyPlugin | None = None) -> T:
    if isinstance(result, Refusal):
        raise Mistake(plugin.refused(result) if plugin else messages.refused(result))
    return result


def quoted(word: str) -> str:
    """As one word of a command, ready to paste."""
    return f'"{word}"' if sys.platform == "win32" else shlex.quote(word)


def say(text: str) -> None:
    print(text, flush=True)


def say_json(data: object) -> None:
    say(_JSON.encode(data).decode())


def complain(text: str) -> None:
    with suppress(OSError):  # With nowhere to say it, the status must still tell.
        print(f"paizhuo: {safe(text)}", file=sys.stderr, flush=True)


def answer(report: Report, json: bool) -> None:
    if json:
        say_json(report.data)
    else:
        say(as_text(report.rows))
