"""The deck's pictures, read from the text drawings in `art/`.

Each card has a file, such as `art/majors/star.toml` or `art/cups/five.toml`:

- `picture` is 18 by 32 pixels, one character each, named in `art/palette.toml`.
- `sky` gives one colour for each row, from the top. It shows wherever the picture has a dot.
- `plain` is the same scene as an ASCII line drawing.

So that a numbered card can be counted, one colour is kept for its symbols, a patch to each: gold for
a cup, a coin or a sword's hilt, and leaf green for the tip of a wand.
"""

from functools import cache
from importlib.resources import files

import tomli

from rules.tarot.deck import FACTS

Picture = tuple[tuple[str, ...], ...]
"""Rows of "#rrggbb" pixels. Two rows of pixels make one terminal row of half blocks."""

Drawing = tuple[str, ...]

WIDTH, HEIGHT = 20, 34
PLAIN_WIDTH, PLAIN_HEIGHT = 18, 11

_FRAME, _CORNER = "F", "h"

# Each pair is one mark and the same mark after a half turn. A slash is still the same slash.
_TURNED_PAIRS = ("()", "[]", "<>", "^v", ".'", ",`", '_"', "!i")
_HALF_TURN = str.maketrans({pair[side]: pair[1 - side] for pair in _TURNED_PAIRS for side in (0, 1)})


@cache
def picture(card: str, reversed: bool = False) -> Picture:
    """The card's face in its frame, 20 by 34 pixels."""
    if reversed:
        return _turned(picture(card))
    name = _file(card)
    rows = zip(_drawing(name, "picture"), _art(name)["sky"], strict=True)
    return _framed(tuple(row.replace(".", sky) for row, sky in rows))


@cache
def back() -> Picture:
    """The back of every card, the same either way up."""
    return _framed(_drawing("back", "picture"))


def plain_back() -> Drawing:
    return _plain("back")


def colour(mark: str) -> str:
    """The colour that a character stands for in the drawings."""
    return _art("palette")[mark]


@cache
def plain_face(card: str, reversed: bool = False) -> Drawing:
    """The card as an ASCII line drawing of 18 by 11 characters, with no frame and no words."""
    if reversed:
        return tuple(row[::-1].translate(_HALF_TURN) for row in plain_face(card)[::-1])
    return _plain(_file(card))


def _file(card: str) -> str:
    facts = FACTS[card]
    return f"{facts.suit}/{facts.rank}" if facts.suit else f"majors/{card}"


def _plain(name: str) -> Drawing:
    return tuple(row.ljust(PLAIN_WIDTH) for row in _drawing(name, "plain"))


def _framed(drawing: Drawing) -> Picture:
    edge = _CORNER + _FRAME * (WIDTH - 2) + _CORNER
    return _coloured((edge, *(_FRAME + row + _FRAME for row in drawing), edge))


def _coloured(drawing: Drawing) -> Picture:
    palette = _art("palette")
    return tuple(tuple(palette[mark] for mark in row) for row in drawing)


def _turned(upright: Picture) -> Picture:
    return tuple(row[::-1] for row in upright[::-1])


def _drawing(name: str, key: str) -> Drawing:
    return tuple(_art(name)[key].splitlines())


@cache
def _art(name: str) -> dict[str, str]:
    return tomli.loads(files("tui.games.tarot").joinpath(f"art/{name}.toml").read_text(encoding="utf-8"))
