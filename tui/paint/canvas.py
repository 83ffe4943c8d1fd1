"""A grid of terminal cells to paint on. Text put here is only ever text: there is no markup to escape."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from tui.paint.look import Colour, Look, Tones
from tui.text.layout import Row, glyphs, width

# A glyph, its colour, its ground, and a Rich attribute such as "bold". A wide glyph is followed by "".
Cell = tuple[str, Colour, Colour, str]
Cells = tuple[tuple[Cell, ...], ...]
Pixels = Sequence[Sequence[Colour | None]]

_GLYPH, _PAINT = itemgetter(0), itemgetter(1, 2, 3)
_RED_CARD = re.compile(r"(?:10|[2-9JQKA])[♥♦]")


class Passage(NamedTuple):
    """Text on a felt that is left to the front end, so that it can be scrolled and selected."""

    area: Region
    rows: tuple[Row, ...]
    ground: Colour


class Photo(NamedTuple):
    """A picture file, after so many quarter turns clockwise."""

    file: Path
    turns: int = 0


PixelArt = tuple[tuple[Colour, ...], ...]


class Inset(NamedTuple):
    """A picture that is finer than the cells which stand for it."""

    area: Region
    picture: Photo | PixelArt
    #: The parts of the area that nothing has been painted over.
    parts: tuple[Region, ...]


class Canvas:
    """Whatever falls outside is cut off, so a card may fly in from beyond the edge."""

    def __init__(self, columns: int, rows: int, look: Look, tones: Tones) -> None:
        self.width, self.height, self.look, self.tones = columns, rows, look, tones
        self.area = Region(0, 0, columns, rows)
        self.cells: list[list[Cell]] = [[(" ", tones.ink, tones.ground, "")] * columns for _ in range(rows)]
        self.hotspots: list[tuple[Region, Callable[[], object]]] = []
        self.passage: Passage | None = None
        #: Whether the terminal shows photos at its full resolution.
        self.sharp = False
        self._insets: list[tuple[Region, Photo | PixelArt, Cells]] = []

    def put(
        self,
        x: int,
        y: int,
        text: str,
        ink: Colour | None = None,
        ground: Colour | None = None,
        style: str = "",
    ) -> int:
        """Writes one line over whatever ground is there, unless given one. Returns the column after it."""
        if not 0 <= y < self.height:
            return x + width(text)
        row, ink = self.cells[y], ink or self.tones.ink
        end = x + len(text)
        if text and x >= 0 and end <= self.width and text.isascii() and text.isprintable():
            # Most text is like this: one cell a character, and all of it on the canvas.
            self._mend(row, x, end)
            row[x:end] = [(char, ink, ground or row[at][2], style) for at, char in enumerate(text, x)]
            return end
        for glyph, size in glyphs(text):
            if x >= 0 and x + size <= self.width:
                self._mend(row, x, x + size)
                under = ground or row[x][2]
                row[x : x + size] = [(glyph, ink, under, style)] + [("", ink, under, style)] * (size - 1)
            x += size
        return x

    def centre(
        self,
        x: int,
        y: int,
        text: str,
        ink: Colour | None = None,
        ground: Colour | None = None,
        style: str = "",
    ) -> int:
        """Writes a line with its middle at column `x`."""
        return self.put(x - width(text) // 2, y, text, ink, ground, style)

    def right(
        self,
        x: int,
        y: int,
        text: str,
        ink: Colour | None = None,
        ground: Colour | None = None,
        style: str = "",
    ) -> int:
        """Writes a line that ends just before column `x`. Returns the column where it starts."""
        self.put(x - width(text), y, text, ink, ground, style)
        return x - width(text)

    def lit(self, x: int, y: int, text: str) -> int:
        """Writes something that is picked, so that it stands out with or without colour."""
        look = self.look
        return self.put(x, y, text, look.on_lit, look.lit, "bold reverse" if look.no_colour else "bold")

    def rule(self, y: int, ink: Colour | None = None) -> None:
        """A line from edge to edge."""
        self.put(0, y, "─" * self.width, ink or self.tones.line)

    def notice(self, text: str) -> None:
        """A quiet word in the middle, where there is nothing else to show."""
        self.centre(self.width // 2, self.height // 2, text, self.tones.dim)

    def fill(self, area: Region, ground: Colour, glyph: str = " ", ink: Colour | None = None) -> None:
        x, y, columns, rows = area.intersection(self.area)
        for row in self.cells[y : y + rows] if columns else ():
            self._mend(row, x, x + columns)
            row[x : x + columns] = [(glyph, ink or self.tones.ink, ground, "")] * columns

    def box(self, area: Region, ink: Colour, ground: Colour | None = None, style: str = "") -> None:
        """A rounded outline."""
        x, y, columns, rows = area
        self.put(x, y, f"╭{'─' * (columns - 2)}╮", ink, ground, style)
        for row in range(y + 1, y + rows - 1):
            self.put(x, row, "│", ink, ground, style)
            self.put(x + columns - 1, row, "│", ink, ground, style)
        self.put(x, y + rows - 1, f"╰{'─' * (columns - 2)}╯", ink, ground, style)

    def pixels(self, x: int, y: int, picture: Pixels, *, lower: bool = False) -> None:
        """Square pixels, two to a cell. None shows what is under it; `lower` starts half a row down."""
        for line, colours in enumerate(picture, 2 * y + lower):
            if 0 <= line < 2 * self.height:
                row = self.cells[line // 2]
                for column, colour in enumerate(colours, x):
                    if colour and 0 <= column < self.width:
                        self._mend(row, column, column + 1)
                        glyph, ink, ground, _ = row[column]
                        top, bottom = ground, ink if glyph == "▄" else ground
                        top, bottom = (top, colour) if line % 2 else (colour, bottom)
                        row[column] = (" " if top == bottom else "▄", bottom, top, "")

    def inset(self, area: Region, cells: Cells, picture: Photo | PixelArt | None) -> None:
        """A block of cells, and the picture that they stand for."""
        x, y, columns, rows = area.intersection(self.area)
        for row, new in zip(self.cells[y : y + rows] if columns else (), cells[y - area.y :], strict=False):
            self._mend(row, x, x + columns)
            row[x : x + columns] = new[x - area.x : x - area.x + columns]
        if picture:
            self._insets.append((area, picture, cells))

    def insets(self, *, photos_only: bool = False) -> list[Inset]:
        """Those that are still in sight, once everything has been painted."""
        return [
            Inset(area, picture, parts)
            for area, picture, cells in self._insets
            if (isinstance(picture, Photo) or not photos_only) and (parts := self._uncovered(area, cells))
        ]

    def _uncovered(self, area: Region, cells: Cells) -> tuple[Region, ...]:
        """Runs of cells that are still the very ones that were put there, joined downward into rectangles."""
        inside, parts = area.intersection(self.area), list[Region]()
        for y in inside.line_range:
            kept = (self.cells[y][x] is cells[y - area.y][x - area.x] for x in inside.column_range)
            x = inside.x
            for shows, run in groupby(kept):
                part = Region(x, y, len(list(run)), 1)
                x = part.right
                if shows:
                    for above in parts:
                        if (above.column_span, above.bottom) == (part.column_span, y):
                            parts.remove(above)
                            part = part.union(above)
                            break
                    parts.append(part)
        return tuple(parts)

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        """Lays another canvas, which must fit, on this one."""
        for row, cells in zip(self.cells[y:], other.cells, strict=False):
            self._mend(row, x, x + other.width)
            row[x : x + other.width] = cells

    def rows(self, area: Region, lines: Sequence[Row]) -> None:
        """Lines from `text.lay_out`, as many as fit. Red cards named in them are red."""
        for y, row in enumerate(lines[: area.height], area.y):
            ink, style = self.tones[row.tone], "bold" if row.bold else ""
            x = self.put(area.x, y, row.lead, self.tones.accent, style=style)
            self.put(x, y, row.text, ink, style=style)
            for card in _RED_CARD.finditer(row.text):
                if self.look.suit("h" if "♥" in card[0] else "d") == self.look.suit("h"):
                    self.put(x + width(row.text[: card.end() - 1]), y, card[0][-1], self.tones.bad)
            self.right(area.right, y, row.right, ink, style=style)

    def on_click(self, area: Region, run: Callable[[], object]) -> None:
        self.hotspots.append((area, run))

    def underline(self, x: int, y: int, columns: int) -> None:
        row = self.cells[y]
        row[x : x + columns] = [(*cell[:3], f"{cell[3]} underline") for cell in row[x : x + columns]]

    def strip(self, y: int) -> Strip:
        runs = groupby(self.cells[y], _PAINT)
        segments = [Segment("".join(map(_GLYPH, run)), _style(*key)) for key, run in runs]
        return Strip(segments, self.width)

    def _mend(self, row: list[Cell], start: int, end: int) -> None:
        """Half of a wide glyph cannot be shown, so one that is partly painted over becomes a space."""
        if not row[start][0]:
            row[start - 1] = (" ", *row[start - 1][1:])
        if end < self.width and not row[end][0]:
            row[end] = (" ", *row[end][1:])


@lru_cache(maxsize=4096)
def _style(ink: Colour, ground: Colour, attributes: str) -> Style:
    return Style.parse(f"{attributes} {ink} on {ground}")


def sprite(drawing: str, palette: dict[str, Colour]) -> Pixels:
    """Pixels from rows of letters. A letter that is not in the palette is left clear."""
    return [[palette.get(letter) for letter in row] for row in drawing.split()]
