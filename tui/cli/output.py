"""What every command needs to answer with."""

import sys
from typing import TypeVar

import msgspec

from rules.refusal import Refusal
from tui.host import AnyHost, Report
from tui.text import messages
from tui.text.layout import as_text, safe

T = TypeVar("T")

_JSON = msgspec.json.Encoder(decimal_format="number")


class Mistake(Exception):
    """A command that cannot be carried out as typed. It ends in one line and status 2."""


def accepted(result: T | Refusal, host: AnyHost | None = None) -> T:
    if isinstance(result, Refusal):
        raise Mistake(messages.refused(result, host))
    return result


def say(text: str) -> None:
    print(text, flush=True)


def say_json(data: object) -> None:
    say(_JSON.encode(data).decode())


def complain(text: str) -> None:
    print(f"paizhuo: {safe(text)}", file=sys.stderr, flush=True)


def answer(report: Report, json: bool) -> None:
    if json:
        say_json(report.data)
    else:
        say(as_text(report.rows))
