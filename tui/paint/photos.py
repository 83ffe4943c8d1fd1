"""Picture files on a canvas. Pillow is imported only once there is such a file to show.

A photo is always painted in cells. The canvas also keeps it as an `Inset`, and a front end that can show real
pictures lays the real one over those cells.
"""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from textual.geometry import Region, Size

from tui.paint.canvas import Canvas, Cells, Photo, PixelArt
from tui.paint.look import Colour
from tui.paint.quadrants import quadrants

if TYPE_CHECKING:
    from PIL.Image import Image

# Whole cells seldom have just a picture's shape. This much stretching is not noticed, and saves a margin.
_MOST_STRETCH = 1.15


def draw_photo(canvas: Canvas, area: Region, photo: Photo, *, moving: bool = False) -> bool:
    """Returns False, and paints nothing, if the file is gone or is no picture."""
    cells = _photo_cells(photo, area.size, None if moving else canvas.tones.ground)
    if cells:
        canvas.inset(area, cells, None if moving else photo)
    return bool(cells)


def draw_picture(canvas: Canvas, area: Region, image: "Image") -> None:
    """A picture that is in no file, and so is shown in cells on every terminal."""
    if area.area:
        canvas.inset(area, _cells(image.convert("RGB"), area.size, canvas.tones.ground), None)


@lru_cache(maxsize=64)
def photo_pixels(file: Path, size: Size) -> PixelArt:
    """The picture squeezed into a few pixels. There are none if it cannot be read."""
    data = image.resize(size).tobytes() if (image := _small(file)) else b""
    colours = [f"#{data[at : at + 3].hex()}" for at in range(0, len(data), 3)]
    return tuple(tuple(colours[at : at + size.width]) for at in range(0, len(colours), size.width))


def rendered(photo: Photo, size: Size, ground: Colour) -> "Image | None":
    """The photo in just so many square pixels, or None if it cannot be read."""
    image = _opened(photo.file, max(size))
    return image and _fitted(image.rotate(-90 * photo.turns, expand=True), size, ground)


@lru_cache(maxsize=256)
def _photo_cells(photo: Photo, size: Size, ground: Colour | None) -> Cells:
    image = _small(photo.file) if size.area else None
    return _cells(image.rotate(-90 * photo.turns, expand=True), size, ground) if image else ()


@lru_cache(maxsize=80)
def _small(file: Path) -> "Image | None":
    """Enough for any number of cells. A card that turns over is painted from it at many sizes."""
    if image := _opened(file, 256):
        image.thumbnail((256, 256))
    return image


def _opened(file: Path, longer_side: int) -> "Image | None":
    from PIL import Image

    try:
        with Image.open(file) as image:
            share = min(longer_side / max(image.size), 1)
            # A JPEG is decoded several times faster at a half or a quarter of its size.
            image.draft("RGB", (int(image.width * share) + 1, int(image.height * share) + 1))
            return image.convert("RGB")
    except (OSError, Image.DecompressionBombError):
        return None


def _fitted(image: "Image", size: Size, ground: Colour | None) -> "Image":
    """All of the picture, in the middle of the ground. With no ground, it is squeezed to fit."""
    from PIL import Image

    if not ground:
        return image.resize(size)
    scale = min(size.width / image.width, size.height / image.height)
    wide, high = (
        room if room <= length * scale * _MOST_STRETCH else max(round(length * scale), 1)
        for length, room in zip(image.size, size, strict=True)
    )
    sheet = Image.new("RGB", size, ground)
    sheet.paste(
        image.resize((wide, high), Image.Resampling.LANCZOS),
        ((size.width - wide) // 2, (size.height - high) // 2),
    )
    return sheet


def _cells(image: "Image", size: Size, ground: Colour | None) -> Cells:
    columns, rows = 2 * size.width, 2 * size.height
    # A quarter of a cell is twice as high as it is wide.
    data = _fitted(image, Size(columns, 2 * rows), ground).reduce((1, 2)).tobytes()
    pixels = list(zip(data[::3], data[1::3], data[2::3], strict=True))
    return quadrants([pixels[y * columns : (y + 1) * columns] for y in range(rows)])
