"""Keeps real pictures on the screen, over the cells that stand for them.

Textual knows nothing of them. While a picture stays where it is, its cells are cut out of whatever Textual
paints, so it is sent only once. When it goes, those cells are simply painted again.
"""

import asyncio
import os
import struct
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count

from textual.geometry import Region, Size
from textual.strip import Strip

from tui.graphics import kitty
from tui.graphics.enquiry import QUESTION, Enquiry, Protocol, in_a_multiplexer
from tui.graphics.tiles import Tile, encoded

#: A column, a row, and what is painted from there.
Piece = tuple[int, int, Strip]

# Cards that are leafed through quickly are seen only in cells.
_SETTLE_SECONDS = 0.08
_USUAL_CELL = Size(10, 20)
_MOST_KEPT = 200


class Overlay:
    def __init__(self, write: Callable[[str], object], setting: Callable[[], str]) -> None:
        self.enquiry, self._write, self._setting = Enquiry(), write, setting
        self._wanted: Mapping[Region, Tile] = {}
        self._shown: dict[Region, Tile] = {}
        self._shown_as: Protocol | None = None
        # The pictures that kitty has, from the one that was shown longest ago.
        self._sent: dict[tuple[Tile, Size], int] = {}
        self._numbers = count(0x706300)
        self._cell, self._cell_at_first = _USUAL_CELL, _cell_of_window()
        self._showing: asyncio.Task[None] | None = None

    def ask(self) -> None:
        """Only the first call asks."""
        if not (self.enquiry.asked or self._setting() == "cells" or in_a_multiplexer()):
            self.enquiry.asked = True
            self._write(QUESTION)

    @property
    def protocol(self) -> Protocol | None:
        found = self.enquiry.protocol(self._setting())
        # A Sixel picture is not scaled to its cells, so one of a guessed size might cover the text.
        guessed = not (self.enquiry.cell or self._cell_at_first)
        return None if found == "sixel" and guessed and self._setting() == "auto" else found

    def want(self, tiles: Mapping[Region, Tile], window: Size) -> list[Region]:
        """Takes the tiles that should be on the screen. Returns the places that must be painted again."""
        if tiles:
            self.ask()
        protocol = self.protocol if tiles else None
        # A Sixel picture in the last row would scroll the screen.
        wanted = {
            area: tile
            for area, tile in tiles.items()
            if protocol and area.bottom < window.height and area.height <= kitty.MOST_ROWS
        }
        if (wanted, protocol) == (self._wanted, self._shown_as):
            return []
        same = protocol == self._shown_as
        gone = self._take_away(lambda area, tile: not same or wanted.get(area) != tile)
        self._wanted, self._shown_as, self._cell = wanted, protocol, self._cell_size() or _USUAL_CELL
        if wanted:
            self._showing = asyncio.create_task(self._show(window))
        return gone

    @property
    def covered(self) -> list[Region]:
        """Where pictures are on the screen now."""
        return list(self._shown)

    def start_over(self) -> None:
        """After a change of size, there is no knowing what the terminal has kept."""
        self._take_away(lambda _area, _tile: True)
        self._wanted = {}

    def clear(self) -> None:
        """Leaves nothing of ours with the terminal."""
        self.start_over()
        self._forget(0)

    def _take_away(self, goes: Callable[[Region, Tile], bool]) -> list[Region]:
        if self._showing:
            self._showing.cancel()
        gone = [area for area, tile in self._shown.items() if goes(area, tile)]
        for area in gone:
            tile = self._shown.pop(area)
            if self._shown_as == "old kitty" and (number := self._sent.get((tile, self._cell))):
                self._write(kitty.take_away(number, area))
        return gone

    def _forget(self, keep: int) -> None:
        while len(self._sent) > keep:
            self._write(kitty.forget(self._sent.pop(next(iter(self._sent)))))

    async def _show(self, window: Size) -> None:
        sixel = self._shown_as == "sixel"
        missing = {area: tile for area, tile in self._wanted.items() if area not in self._shown}
        if any((tile, self._cell) not in self._sent for tile in missing.values()):
            await asyncio.sleep(_SETTLE_SECONDS)
        for area, tile in missing.items():
            key, data = (tile, self._cell), ""
            if sixel or key not in self._sent:
                colours = max(self.enquiry.colours, 2) if sixel else None
                if not (data := await asyncio.to_thread(encoded, tile, self._cell, window, colours)):
                    continue
            if not sixel:
                number = self._sent[key] = self._sent.pop(key, 0) or next(self._numbers)
                place = kitty.as_placeholders if self._shown_as == "kitty" else kitty.put
                data = kitty.send(number, data) + place(number, area)
            # The cursor is put back, since an input method opens its window there.
            self._write(f"\x1b7\x1b[{area.y + 1};{area.x + 1}H{_grounded(tile)}{data}\x1b[0m\x1b8")
            self._shown[area] = tile
        self._forget(_MOST_KEPT)

    def _cell_size(self) -> Size:
        """The terminal's answer is exact, but only until its font is changed."""
        now = _cell_of_window()
        return self.enquiry.cell if self.enquiry.cell and now == self._cell_at_first else now


def around(pieces: Iterable[Piece], pictures: Iterable[Region]) -> Iterator[Piece]:
    """What is left of the pieces once the pictures are cut out."""
    holes = sorted(pictures)
    for x, y, strip in pieces:
        start, end = x, x + strip.cell_length
        for hole in holes:
            if hole.y <= y < hole.bottom and hole.x < end and start < hole.right:
                if start < hole.x:
                    yield start, y, strip.crop(start - x, hole.x - x)
                start = hole.right
        if start < end:
            yield start, y, strip.crop(start - x, end - x)


def _grounded(tile: Tile) -> str:
    """What shows if the terminal leaves a hair's breadth of the cells uncovered."""
    return "\x1b[48;2;{};{};{}m".format(*bytes.fromhex(tile.ground[1:]))


def _cell_of_window() -> Size:
    """In pixels. Many terminals leave it at nothing."""
    if sys.platform == "win32" or not os.isatty(0):
        return Size(0, 0)
    import fcntl
    import termios

    rows, columns, wide, high = struct.unpack("4H", fcntl.ioctl(0, termios.TIOCGWINSZ, bytes(8)))
    return Size(wide // max(columns, 1), high // max(rows, 1))
