"""The deck's pictures, composed from the text drawings in `art/`.

A drawing has one character a pixel, named in `art/palette.toml`; a dot lets what is behind show through.
A card is painted from back to front:

- `sky` gives one colour for each row, from the top.
- A major lays its `picture` on that sky.
- A minor lays its suit's `land` along the bottom, then the `large` symbol for an ace, the pips of
  `art/pips.toml`, or a court figure. The figure's digits 1 to 5 are the suit's `livery` (robe, trim,
  shade, horse and hair), and the suit's `middle` symbol stands on its `hand`.

The `plain` drawings are put together in the same way, with spaces in place of dots.
"""

from functools import cache
from importlib.resources import files
from typing import Any

import tomli

from rules.tarot.deck import CARDS, COURTS, MAJORS

Picture = tuple[tuple[str, ...], ...]
"""Rows of "#rrggbb" pixels. Two rows of pixels make one terminal row of half blocks."""

Drawing = tuple[str, ...]

WIDTH, HEIGHT = 20, 34
PLAIN_WIDTH, PLAIN_HEIGHT = 18, 11

_FRAME, _CORNER = "F", "h"
_ACE_AT = (0, 2)

# Each pair is one mark and the same mark after a half turn. A slash is still the same slash.
_TURNED_PAIRS = ("()", "[]", "<>", "^v", ".'", ",`", '_"', "!i")
_HALF_TURN = str.maketrans({pair[side]: pair[1 - side] for pair in _TURNED_PAIRS for side in (0, 1)})


@cache
def picture(card: str, reversed: bool = False) -> Picture:
    """The card's face in its frame, 20 by 34 pixels."""
    if reversed:
        return _turned(picture(card))
    return _coloured(_framed(_major(card) if card in MAJORS else _minor(card)))


@cache
def back() -> Picture:
    """The back of every card, the same either way up."""
    return _coloured(_framed(_drawing("back", "picture")))


@cache
def miniature(card: str, reversed: bool = False) -> Picture:
    """A major's emblem or a minor's suit symbol, 5 by 6 pixels."""
    if reversed:
        return _turned(miniature(card))
    return _coloured(_drawing(f"majors/{card}" if card in MAJORS else _rank_and_suit(card)[1], "miniature"))


@cache
def miniature_back() -> Picture:
    return _coloured(_drawing("back", "miniature"))


def plain_back() -> Drawing:
    return tuple(row.ljust(PLAIN_WIDTH) for row in _drawing("back", "plain"))


def colour(mark: str) -> str:
    """The colour that a character stands for in the drawings."""
    found: str = _art("palette")[mark]
    return found


@cache
def plain_face(card: str, reversed: bool = False) -> Drawing:
    """The card as an ASCII line drawing of 18 by 11 characters, with no frame and no words."""
    if reversed:
        return tuple(row[::-1].translate(_HALF_TURN) for row in plain_face(card)[::-1])
    canvas = _Canvas((" " * PLAIN_WIDTH,) * PLAIN_HEIGHT, clear=" ")
    if card in MAJORS:
        canvas.paint(_drawing(f"majors/{card}", "plain"))
        return canvas.drawing()
    rank, suit = _rank_and_suit(card)
    if rank == "ace":
        canvas.paint(_drawing(suit, "plain_large"))
    elif rank in COURTS:
        court = f"courts/{rank}"
        canvas.paint(_drawing(court, "plain"))
        canvas.stand(_drawing(suit, "plain_middle"), *_art(court)["plain_hand"])
    else:
        # Without the land, an even layout of round pips would be the same upside down.
        canvas.stand(_drawing(suit, "plain_land"), (PLAIN_WIDTH - 1) // 2, PLAIN_HEIGHT)
        _scatter(canvas, suit, _art("pips")["plain"][rank])
    return canvas.drawing()


class _Canvas:
    """A grid of characters that drawings are laid on, each over the ones before."""

    def __init__(self, backdrop: Drawing, clear: str = ".") -> None:
        self._rows = [list(row) for row in backdrop]
        self._clear = clear

    def paint(self, drawing: Drawing, left: int = 0, top: int = 0) -> None:
        for y, row in enumerate(drawing, top):
            for x, mark in enumerate(row, left):
                if mark != self._clear:
                    self._rows[y][x] = mark

    def stand(self, drawing: Drawing, x: int, y: int) -> None:
        """Paint the drawing so that the middle of its foot rests on this cell."""
        self.paint(drawing, x - max(map(len, drawing)) // 2, y - len(drawing))

    def drawing(self) -> Drawing:
        return tuple("".join(row) for row in self._rows)


def _major(card: str) -> Drawing:
    canvas = _sky(f"majors/{card}")
    canvas.paint(_drawing(f"majors/{card}", "picture"))
    return canvas.drawing()


def _minor(card: str) -> Drawing:
    rank, suit = _rank_and_suit(card)
    canvas = _sky(suit)
    canvas.stand(_drawing(suit, "land"), (WIDTH - 2) // 2, HEIGHT - 2)
    if rank == "ace":
        canvas.paint(_drawing(suit, "large"), *_ACE_AT)
    elif rank in COURTS:
        court = f"courts/{rank}"
        livery = str.maketrans("12345", _art(suit)["livery"])
        canvas.paint(tuple(row.translate(livery) for row in _drawing(court, "picture")))
        canvas.stand(_drawing(suit, "middle"), *_art(court)["hand"])
    else:
        _scatter(canvas, suit, _art("pips")[_art(suit)["shape"]][rank])
    return canvas.drawing()


def _sky(name: str) -> _Canvas:
    return _Canvas(tuple(colour * (WIDTH - 2) for colour in _art(name)["sky"]))


def _scatter(canvas: _Canvas, suit: str, layout: dict[str, Any]) -> None:
    symbol = _drawing(suit, layout["size"])
    for x, y in layout["at"]:
        canvas.stand(symbol, x, y + (len(symbol) + 1) // 2)


def _rank_and_suit(card: str) -> tuple[str, str]:
    """A minor's rank, and the name of its suit's art."""
    if card not in CARDS:
        raise KeyError(card)
    rank, suit = card.split("-of-")
    return rank, f"suits/{suit}"


def _framed(drawing: Drawing) -> Drawing:
    edge = _CORNER + _FRAME * (WIDTH - 2) + _CORNER
    return (edge, *(_FRAME + row + _FRAME for row in drawing), edge)


def _coloured(drawing: Drawing) -> Picture:
    palette = _art("palette")
    return tuple(tuple(palette[mark] for mark in row) for row in drawing)


def _turned(upright: Picture) -> Picture:
    return tuple(row[::-1] for row in upright[::-1])


def _drawing(name: str, key: str) -> Drawing:
    return tuple(_art(name)[key].splitlines())


@cache
def _art(name: str) -> dict[str, Any]:
    return tomli.loads(files("tui.games.tarot").joinpath(f"art/{name}.toml").read_text(encoding="utf-8"))
