"""The player's settings. The file is read and changed a line at a time, so one bad line costs no other."""

import os
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import msgspec
import tomli_w
from msgspec import Struct

from saves import disk, paths
from saves.problem import Problem

MOST_LINES = 1000
_KEY = re.compile(
    r"((ctrl|shift|alt)\+)*(\S|f[0-9]{1,2}|space|enter|escape|tab|home|end|delete|insert|backspace|page(up|down)|up|down|left|right)"
)


class Settings(Struct, frozen=True):
    language: Literal["auto", "en", "zh-Hans", "zh-Hant"] = "auto"
    theme: Literal["dark", "light", "contrast"] = "dark"
    four_colour: bool = False
    ascii: bool = False
    animation: Literal["slow", "normal", "fast", "none"] = "normal"
    #: What a blackjack move is graded against, and which index plays count.
    against: Literal["chart", "indices", "perfect"] = "chart"
    index_plays: Literal["classic", "all"] = "classic"
    #: How a tarot deck's pictures are drawn.
    pictures: Literal["auto", "kitty", "sixel", "cells"] = "auto"
    #: The `[keys]` table: a name, and its keys with spaces between.
    keys: tuple[tuple[str, str], ...] = ()


class BadSetting(Struct, frozen=True):
    """A line that was passed over. `choices` is empty when the key itself is unknown."""

    key: str
    choices: tuple[str | bool, ...]
    #: Whether it is a name under `[keys]` whose value is no key.
    no_key: bool = False


def choices(key: str) -> tuple[str | bool, ...]:
    kind = Settings.__annotations__.get(key) if key != "keys" else None
    return (False, True) if kind is bool else getattr(kind, "__args__", ())


def load(is_key_name: Callable[[str], bool] = bool) -> tuple[Settings, list[BadSetting | Problem]]:
    """The settings, with the default for each one that cannot be read, and what was wrong."""
    try:
        lines = _lines()
    except Problem as problem:
        return Settings(), [problem]
    values: dict[str, object] = {}
    faults: dict[str, BadSetting | Problem] = {}
    keys: dict[str, str] = {}
    table = ""
    for line in lines:
        if not (key := _key_of(line)) or (key in faults and not choices(key)):
            continue
        if key.startswith("[") and (table := key.strip("[] ").lower()) == "keys":
            continue
        # A setting that was added at the end of the file counts, though TOML would put it in the table.
        if (table == "keys" and not choices(key)) or key.startswith("keys."):
            name = key.removeprefix("keys.").lower().replace("_", "-")
            if is_key_name(name) and (typed := _keys_in(line)):
                keys[name] = typed
            else:
                faults[f"keys.{name}"] = BadSetting(f"keys.{name}", (), no_key=is_key_name(name))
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
    return msgspec.convert(values | {"keys": [*keys.items()]}, Settings), list(faults.values())


def store(key: str, value: str | bool) -> None:
    """Changes one setting, and leaves every other line as the player wrote it."""
    new = tomli_w.dumps({key: value}).strip()
    lines = _lines()
    changed = [new + _comment_of(line) if _key_of(line) == key else line for line in lines]
    if key not in map(_key_of, lines):
        changed.insert(
            next((at for at, line in enumerate(lines) if _key_of(line)[:1] == "["), len(lines)), new
        )
    disk.make_folder(paths.settings().parent)
    # The file may be a link into a folder of dotfiles, and should stay one.
    disk.write(Path(os.path.realpath(paths.settings())), "\n".join(changed) + "\n")


def _keys_in(line: str) -> str:
    """
    >>> [_keys_in(f"hit = {value}") for value in ('"J"', '["j", "f2"]', '"j, ;"', '","', "1", '"jump"')]
    ['j', 'j f2', 'j ;', ',', '1', '']
    """
    try:
        value = disk.parse(f"v={_folded(line).partition('=')[2]}", paths.settings())["v"]
    except Problem:
        return ""
    words = " ".join(map(str, value if isinstance(value, list) else [value])).lower()
    keys = re.sub(r"(?<=\S),(?=\s*\S)", " ", words).split()  # A comma alone is a key.
    return " ".join(keys) if all(_KEY.fullmatch(key) and key.isprintable() for key in keys) else ""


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
