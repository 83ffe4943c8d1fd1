"""Decks in the Arcana Land format, versions 1 and 2: github.com/arcanaland/specifications."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from rules.names import LONGEST_NAME
from rules.tarot.deck import MAJORS, RANKS, SUITS
from saves import decks, disk
from saves.decks import BACK
from saves.problem import Problem
from tui.games.tarot import naming
from tui.games.tarot.deck_source import Opener, Refused
from tui.text import messages
from tui.text.layout import clip, dotted, one_line, safe

FILE = "deck.toml"
_CARD = re.compile(r"(?:h\d+|scalable)/(major_arcana|minor_arcana/[^/]+)/([^/.]+)(?:\.([^/.]+))?\.\w+")
_BACK = re.compile(r"(?:h\d+/|scalable/)?card_backs/([^/.]+)\.\w+")
_SWAPPED = {"08": "11", "11": "08"}


class Manifest(NamedTuple):
    name: str
    credit: str
    # For each picture that is part of the deck, a plain name for what it shows, such as `justice`.
    labels: dict[str, str]


class Installed(NamedTuple):
    """A deck that another program keeps."""

    name: str
    folder: Path


def installed() -> list[Installed]:
    """A folder's name is taken only from the first place that has it, as the specification says."""
    shared = platformdirs.PlatformDirs("tarot", appauthor=False, multipath=True)
    found: dict[str, Installed] = {}
    for root in shared.iter_data_paths():
        with suppress(OSError):
            for file in sorted(root.glob(f"decks/*/{FILE}")):
                name = ""
                with suppress(Problem):  # Adding it will say what is wrong.
                    name = _text(disk.parse(disk.read_text(file), file), "deck", "name")
                deck = Installed(clip(name or safe(file.parent.name), LONGEST_NAME), file.parent)
                found.setdefault(file.parent.name, deck)
    return list(found.values())


def not_yet_added() -> list[Installed]:
    added = {decks.name_key(deck.name) for deck in decks.stored()}
    return [each for each in installed() if decks.name_key(each.name) not in added]


def read(files: Mapping[str, Opener], root: str) -> Manifest:
    """`root` is where `deck.toml` lies among the files: nothing, or a folder and a slash."""
    inside = {name.removeprefix(root): name for name in files if name.startswith(root)}
    deck = _toml(files, root + FILE)
    languages = [
        _toml(files, inside[name]) for name in sorted(inside) if re.fullmatch(r"names/[^/]+\.toml", name)
    ]
    majors = _majors(deck, languages)

    # By slot and variant, as in `major_arcana.06` and `two_women`, each size of its picture.
    found: dict[str, dict[str, list[str]]] = {}
    for name in sorted(inside):
        if card := _CARD.fullmatch(name.lower()):
            slot = f"{card[1].replace('/', '.')}.{card[2]}"
            found.setdefault(slot, {}).setdefault(card[3] or "", []).append(name)
        elif back := _BACK.fullmatch(name.lower()):
            found.setdefault(BACK, {}).setdefault(back[1], []).append(name)
    given = {key: _text(deck, "cards", key, "image") for key in _table(deck, "cards")}
    for designs in ("designs", "variants"):
        given |= {
            f"{BACK}:{key}": _text(deck, "card_backs", designs, key, "image")
            for key in _table(deck, "card_backs", designs)
        }
    for key, name in given.items():
        if name in inside:
            slot, _colon, variant = key.partition(":")
            found.setdefault(slot, {})[variant] = [name]

    labels: dict[str, str] = {}
    for slot, variants in found.items():
        default = (
            _text(deck, "card_backs", "default")
            if slot == BACK
            else _text(deck, "cards", slot, "default_variant")
        )
        variant = next((key for key in (default, "", "default") if key in variants), min(variants))
        if label := _label(slot, majors):
            labels |= {inside[name]: label for name in variants[variant]}
    return Manifest(clip(_text(deck, "deck", "name"), LONGEST_NAME), _credit(deck), labels)


def _label(slot: str, majors: dict[str, str]) -> str:
    match slot.split("."):
        case ["major_arcana", key]:
            return majors.get(key, "")
        case ["minor_arcana", suit, rank] if suit in SUITS and rank in (*RANKS, "prince", "princess"):
            return f"{rank} of {suit}"
    return BACK if slot == BACK else ""


def _majors(deck: dict[str, Any], languages: list[dict[str, Any]]) -> dict[str, str]:
    """The card in each slot. A Marseille deck has Justice in 08, and says so only by naming it."""
    usual, named = {f"{number:02}": card for number, card in enumerate(MAJORS)}, {}
    for key in usual:
        names = [_text(deck, "remap_major_arcana", each) for each in (key, str(int(key)))]
        names += [_text(deck, "cards", f"major_arcana.{key}", "name")]
        names += [
            _text(file, *table, "major_arcana", key) for file in languages for table in ((), ("name", "card"))
        ]
        if card := next((card for card in map(naming.card_named, names) if card in MAJORS), None):
            named[key] = card
    moved = {other: usual[key] for key, other in _SWAPPED.items() if named.get(key) == usual[other]}
    return usual | moved | named


def _credit(deck: dict[str, Any]) -> str:
    artist = _text(deck, "deck", "artist") or _text(deck, "deck", "author")
    said = _text(deck, "deck", "attribution") or _text(deck, "deck", "copyright")
    # A `LicenseRef` means something only beside the deck's own files.
    licence = "" if "LicenseRef" in _text(deck, "deck", "license") else _text(deck, "deck", "license")
    return clip(dotted(artist if artist not in said else "", said, licence), 1000)


def _toml(files: Mapping[str, Opener], name: str) -> dict[str, Any]:
    path = Path(name)
    try:
        try:
            with files[name]() as file:
                data = file.read(disk.MOST_BYTES + 1)
        except Exception as error:  # A damaged zip may raise anything.
            raise Problem("unreadable", path, str(error)) from error
        return disk.parse(disk.decoded(data, path), path)
    except Problem as problem:
        raise Refused(messages.trouble(problem)) from problem


def _table(data: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def _text(data: dict[str, Any], *keys: str) -> str:
    value = _table(data, *keys[:-1]).get(keys[-1])
    return safe(one_line(value)) if isinstance(value, str) else ""
