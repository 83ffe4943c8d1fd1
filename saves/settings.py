"""The player's settings. The file is read and changed a line at a time, so one bad line costs no other."""

import os
import re
import unicodedata
from pathlib import Path
from typing import Literal

import msgspec
import tomli_w
from msgspec import Struct

from saves import disk, paths
from saves.problem import Problem

MOST_LINES = 1000


class Settings(Struct, frozen=True):
    language: Literal["auto", "en", "zh-Hans", "zh-Hant"] = "auto"
    theme: Literal["dark", "light", "contrast"] = "dark"
    four_colour: bool = False
    ascii: bool = False
    animation: Literal["slow", "normal", "fast", "none"] = "normal"


class BadSetting(Struct, frozen=True):
    """A line that was passed over. `choices` is empty when the key itself is unknown."""

    key: str
    choices: tuple[str | bool, ...]


def choices(key: str) -> tuple[str | bool, ...]:
    kind = Settings.__annotations__.get(key)
    return (False, True) if kind is bool else getattr(kind, "__args__", ())


def load() -> tuple[Settings, list[BadSetting | Problem]]:
    """The settings, with the default for each one that cannot be read, and what was wrong."""
    try:
        lines = _lines()
    except Problem as problem:
        return Settings(), [problem]
    values: dict[str, object] = {}
    faults: dict[str, BadSetting | Problem] = {}
    for line in lines:
        if not (key := _key_of(line)) or (key in faults and not choices(key)):
            continue
        try:
            value = disk.parse(_folded(line), paths.settings())[key] if choices(key) else None
        except (Problem, KeyError):
            value = None
        spellings = {repr(choice).lower(): choice for choice in choices(key)}
        if repr(value).lower() in spellings:
            values[key] = spellings[repr(value).lower()]
        else:
            faults[key] = BadSetting(key, choices(key))
    return msgspec.convert(values, Settings), list(faults.values())


def store(key: str, value: str | bool) -> None:
    """Changes one setting, and leaves every other line as the player wrote it."""
    new = tomli_w.dumps({key: value}).strip()
    lines = _lines()
    changed = [new + _comment_of(line) if _key_of(line) == key else line for line in lines]
    if key not in map(_key_of, lines):
        changed.append(new)
    disk.make_folder(paths.settings().parent)
    # The file may be a link into a folder of dotfiles, and should stay one.
    disk.write(Path(os.path.realpath(paths.settings())), "\n".join(changed) + "\n")


def _lines() -> list[str]:
    path = paths.settings()
    text = disk.read_text(path).rstrip("\r\n") if os.path.lexists(path) else ""
    lines = re.split(r"\r\n?|\n", text) if text else []
    if len(lines) > MOST_LINES:
        raise Problem("past-limits", path)
    return lines


def _comment_of(line: str) -> str:
    setting = line.partition("#")[0]
    return line[len(setting.rstrip()) :]


def _key_of(line: str) -> str:
    return re.split("[=#]", _folded(line), maxsplit=1)[0].strip().strip("\"'")


def _folded(line: str) -> str:
    """An input method's full-width letters and a web page's no-break spaces mean the plain ones."""
    return unicodedata.normalize("NFKC", line).strip()
