"""A small picture of square pixels, at another size: in cells for a terminal, or as SVG for a browser."""

from collections import defaultdict
from functools import cache
from itertools import groupby
from math import ceil, sqrt

from textual.geometry import Size

from tui.paint.canvas import Cells, PixelArt
from tui.paint.look import Colour
from tui.paint.quadrants import Rgb, quadrants

# A pixel that is shrunk takes mostly the colour that covers most of it. A plain average would be muddy.
_BOLDNESS = 2.5


def in_cells(art: PixelArt, size: Size, rim: Colour | None = None) -> Cells:
    """A `rim` runs along the top and the sides, to set the picture off from what it lies on."""
    across, down = _shares(len(art[0]), 2 * size.width), _shares(len(art), 2 * size.height)
    pixels = [[_blend(art, xs, ys) for xs in across] for ys in down]
    if rim:
        pixels = [[_rgb(rim)] * len(across), *([_rgb(rim), *row[1:-1], _rgb(rim)] for row in pixels[1:])]
    return quadrants(pixels)


@cache
def _shares(old: int, new: int) -> list[dict[int, float]]:
    """For each new pixel along one side, how much of it each old pixel covers."""
    step = old / new
    if new >= old:
        return [{int((at + 0.5) * step): 1.0} for at in range(new)]
    spans = ((at * step, min((at + 1) * step, old)) for at in range(new))
    return [{at: min(at + 1, b) - max(at, a) for at in range(int(a), ceil(b))} for a, b in spans]


def _blend(art: PixelArt, xs: dict[int, float], ys: dict[int, float]) -> Rgb:
    covers = defaultdict[Colour, float](float)
    for y, high in ys.items():
        for x, wide in xs.items():
            covers[art[y][x]] += high * wide
    if len(covers) == 1:
        return _rgb(*covers)
    weights = {_rgb(colour): cover**_BOLDNESS for colour, cover in covers.items()}
    total = sum(weights.values())
    # Light adds up as the squares of these numbers do.
    return tuple(int(sqrt(sum(rgb[at] ** 2 * w for rgb, w in weights.items()) / total)) for at in range(3))


@cache
def _rgb(colour: Colour) -> Rgb:
    return tuple(bytes.fromhex(colour[1:]))


def svg(art: PixelArt, zoom: int = 1) -> str:
    """One path for each colour, made of runs of pixels, keeps it small. It stretches to fill any box."""
    runs = defaultdict[Colour, str](str)
    for y, row in enumerate(art):
        x = 0
        for colour, run in groupby(row):
            length = len(list(run))
            runs[colour] += f"M{x} {y}h{length}v1h-{length}z"
            x += length
    paths = "".join(f'<path fill="{colour}" d="{path}"/>\n' for colour, path in runs.items())
    wide, high = len(art[0]), len(art)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{wide * zoom}" height="{high * zoom}" '
        f'viewBox="0 0 {wide} {high}" preserveAspectRatio="none" shape-rendering="crispEdges">\n'
        f"{paths}</svg>\n"
    )
