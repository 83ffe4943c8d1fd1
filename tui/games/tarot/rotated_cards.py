"""Painting cards that lie face down at any angle, as they do while they are handled."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, cos, radians, sin
from pathlib import Path
from typing import NamedTuple

from textual.geometry import Region, Size

from tui.games.tarot.pictures import colour
from tui.paint.canvas import Canvas
from tui.paint.look import Colour
from tui.paint.photos import photo_pixels

ASPECT = 0.6
_ANGLE_STEP = 7.5

# A row of a card: how far below and to the right of its middle it starts, and its pixels.
Run = tuple[int, int, tuple[Colour, ...]]


class Pose(NamedTuple):
    """The middle of a card in square pixels, two to a row; its angle clockwise; and its length."""

    x: float
    y: float
    angle: float
    size: float
    lit: bool = False


def draw_rotated(canvas: Canvas, area: Region, poses: Iterable[Pose], back: Path | None = None) -> None:
    """Each card over those before it, with this picture for its back, or else our own."""
    rounded = [
        Pose(round(p.x), round(p.y), round(p.angle / _ANGLE_STEP) * _ANGLE_STEP % 180, round(p.size), p.lit)
        for p in poses
    ]
    # Of several in just the same place, only the last can be seen.
    seen = list(dict.fromkeys(reversed(rounded)))[::-1]
    if canvas.look.plain:
        for pose in seen:
            _draw_plain(canvas, area, pose)
        return
    sheet: list[list[Colour | None]] = [[None] * area.width for _ in range(2 * area.height)]
    for index, pose in enumerate(seen):
        # In a pile, light and dark undersides take turns, like the edges of real cards.
        piled = index > 0 and seen[index - 1]._replace(y=pose.y) == pose
        under = colour("f" if piled and pose.y % 2 else "e")
        for dy, dx, pixels in _sprite(int(pose.size), pose.angle, pose.lit, under, back):
            x, y = int(pose.x) + dx, int(pose.y) + dy
            start, end = max(x, 0), min(x + len(pixels), area.width)
            if 0 <= y < len(sheet) and start < end:
                sheet[y][start:end] = pixels[start - x : end - x]
    canvas.pixels(area.x, area.y, sheet)


@lru_cache(maxsize=1024)
def _sprite(size: int, angle: float, lit: bool, under: Colour, back: Path | None) -> tuple[Run, ...]:
    """The underside, a pixel lower, and then the back itself."""
    long, wide = size // 2 + 0.5, int(size * ASPECT / 2) + 0.5
    c, s, reach = cos(radians(angle)), sin(radians(angle)), ceil(size * 0.62)
    photo = photo_pixels(back, Size(int(2 * wide), int(2 * long))) if back else ()

    def at(u: float, v: float) -> Colour:
        if photo and min(wide - abs(u), long - abs(v)) >= 1:
            return photo[int(v + long)][int(u + wide)]
        return colour(_mark(abs(u), abs(v), wide, long, lit))

    runs = []
    for y in range(-reach, reach + 1):
        spots = ((x, x * c + y * s, y * c - x * s) for x in range(-reach, reach + 1))
        if row := [(x, at(u, v)) for x, u, v in spots if abs(u) <= wide and abs(v) <= long]:
            runs.append((y, row[0][0], tuple(pixel for _, pixel in row)))
    return (*((y + 1, x, (under,) * len(pixels)) for y, x, pixels in runs), *runs)


def _mark(u: float, v: float, wide: float, long: float, lit: bool) -> str:
    """The back's colour this far across and along from its middle: a sun in a diamond, in a frame."""
    inset = min(wide - u, long - v)
    if inset < 1:
        return "w" if lit else "F"
    diamond = u / (wide - 1) + v / (long - 1) * 1.25
    if wide < 5:
        return "Y" if u + v < 0.9 else "uv"[lit] if diamond < 0.8 else "nu"[lit]
    for bound, mark in ((0.1, "w"), (0.3, "b"), (0.45, "y"), (0.62, "Y"), (0.9, "u")):
        if diamond < bound:
            return mark
    return "b" if lit else "v" if wide > 6 and 2 <= inset < 3 else "n"


def _draw_plain(canvas: Canvas, area: Region, pose: Pose) -> None:
    """Lines cannot lie at any angle, so a card is upright, sideways, or leaning one way or the other."""
    sideways = 60 < pose.angle < 120
    long, wide = max(int(pose.size), 6), max(int(pose.size * ASPECT) | 1, 5)
    columns, rows = (long, (wide + 1) // 2) if sideways else (wide, long // 2)
    lean = 0 if sideways or min(pose.angle, 180 - pose.angle) < 30 else 1 if pose.angle < 90 else -1
    tones, side = canvas.tones, "│╱╲"[lean]
    for row in range(rows):
        y = (int(pose.y) - rows + 1) // 2 + row
        x = int(pose.x) - columns // 2 + lean * (rows // 2 - row)
        ends, fill = (
            ("╭╮", "─")
            if row == 0
            else ("╰╯", "─")
            if row == rows - 1
            else (side * 2, "█" if pose.lit else "░")
        )
        line = (ends[0] + fill * (columns - 2) + ends[1])[max(-x, 0) : max(area.width - x, 0)]
        if 0 <= y < area.height:
            canvas.put(area.x + max(x, 0), area.y + y, line, tones.ink if pose.lit else tones.accent)
