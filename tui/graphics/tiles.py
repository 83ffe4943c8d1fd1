"""The rectangles in which photos go to a terminal. A photo that is partly covered goes as several."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Region, Size

from tui.graphics import kitty, sixel
from tui.paint.canvas import Canvas, Photo
from tui.paint.look import Colour
from tui.paint.photos import rendered

if TYPE_CHECKING:
    from PIL.Image import Image

# The bytes that ten cards should keep within, as Sixel and as PNG. A picture gives up
# colours for that, but never its size, and never goes below the fewest.
_SIXEL_BYTES, _KITTY_BYTES = 1_400_000, 650_000
_COLOURS = (256, 128, 64, 32)


class Tile(NamedTuple):
    """A part of a photo that has been fitted to so many cells."""

    photo: Photo
    size: Size
    ground: Colour
    part: Region


def tiles_of(canvas: Canvas) -> dict[Region, Tile]:
    """By their places on the canvas."""
    return {
        part: Tile(photo, area.size, canvas.tones.ground, part.translate(-area.offset))
        for area, photo, parts in canvas.insets(photos_only=True)
        if isinstance(photo, Photo)
        for part in parts
    }


@lru_cache(maxsize=64)
def encoded(tile: Tile, cell: Size, window: Size, sixel_colours: int | None) -> str:
    """As Sixel, or with None for kitty. It is empty if the photo can no longer be read."""
    whole = rendered(
        tile.photo, Size(tile.size.width * cell.width, tile.size.height * cell.height), tile.ground
    )
    if whole is None:
        return ""
    left, top, right, bottom = tile.part.corners
    image = whole.crop((left * cell.width, top * cell.height, right * cell.width, bottom * cell.height))
    # A card too large for ten of it to be in sight has the whole allowance.
    share = 1 if 10 * tile.size.area > window.area else tile.part.area / tile.size.area / 10
    encode, most = (sixel.encode, _SIXEL_BYTES) if sixel_colours else (kitty.encode, _KITTY_BYTES)
    for colours in dict.fromkeys(min(each, sixel_colours or 256) for each in _COLOURS[bool(sixel_colours) :]):
        if len(data := encode(_in_colours(image, colours))) <= most * share:
            break
    return data


def _in_colours(image: "Image", colours: int) -> "Image":
    """Choosing the colours is the slow part, so that is done on a sample."""
    from PIL.Image import Dither, Resampling

    sample = image.resize((min(image.width, 128), min(image.height, 128)), Resampling.NEAREST)
    return image.quantize(palette=sample.quantize(colours), dither=Dither.NONE)
