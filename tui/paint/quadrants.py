"""A picture in quadrant blocks: four pixels to a cell, which can have only two colours among them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import dist

from tui.paint.canvas import Cell, Cells

Rgb = tuple[int, ...]

# The pixels that are inked, as bits: 1 upper right, 2 lower left, 4 lower right. The upper left is ground.
_BLOCKS = " ▝▖▞▗▐▄▟"


def quadrants(pixels: Sequence[Sequence[Rgb]]) -> Cells:
    """
    >>> black, white = (0, 0, 0), (255, 255, 255)
    >>> quadrants([[black, white], [white, white]])
    ((('▟', '#ffffff', '#000000', ''),),)
    """
    return tuple(
        tuple(map(_cell, upper[::2], upper[1::2], lower[::2], lower[1::2]))
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    )


@lru_cache(maxsize=4096)
def _cell(*four: Rgb) -> Cell:
    """The two pixels that are least alike each gather those that are nearer to them."""
    one, other = max(combinations(four, 2), key=lambda pair: dist(*pair))
    sides = [dist(pixel, one) <= dist(pixel, other) for pixel in four]
    ground = [pixel for pixel, side in zip(four, sides, strict=True) if side == sides[0]]
    ink = [pixel for pixel, side in zip(four, sides, strict=True) if side != sides[0]]
    bits = sum(1 << bit for bit, side in enumerate(sides[1:]) if side != sides[0])
    return _BLOCKS[bits], _mean(ink or ground), _mean(ground), ""


def _mean(pixels: list[Rgb]) -> str:
    return "#" + bytes(sum(channel) // len(pixels) for channel in zip(*pixels, strict=True)).hex()
