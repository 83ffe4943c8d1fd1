"""A picture of any usual kind, made into a plain upright JPEG. Importing this imports Pillow."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO

from PIL import Image, ImageChops, ImageOps, ImageStat

from tui.games.tarot.deck_source import Opener

MOST_PIXELS = 50_000_000
LONGEST_SIDE = 1600
# Pillow knows more formats, of which one runs PostScript.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")


class Broken(Exception):
    pass


@contextmanager
def _opened(opener: Opener) -> Iterator[Image.Image]:
    Image.init()
    formats = [name for name in _FORMATS if name in Image.OPEN]
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            opener() as file,
            Image.open(file, formats=formats) as image,
        ):
            yield image
    except Exception as error:  # A decoder or a zip may raise anything at a damaged file.
        raise Broken from error


def pixels(opener: Opener) -> int:
    """From the header alone, so that a huge picture is never decoded."""
    try:
        with _opened(opener) as image:
            return image.width * image.height
    except Broken as broken:
        if isinstance(broken.__cause__, Image.DecompressionBombError):
            return MOST_PIXELS + 1
        raise


def upright(opener: Opener, side: int = LONGEST_SIDE) -> Image.Image:
    """The picture as a person sees it, in RGB, and no longer than `side`."""
    with _opened(opener) as image:
        if image.width * image.height > MOST_PIXELS:
            raise Broken
        image.draft(None, (side, side))  # A large JPEG is decoded at a fraction of its size.
        image.load()  # Only this finds that a file is cut short.
        seen = _eight_bits(ImageOps.exif_transpose(image) or image)
        if seen.has_transparency_data or seen.mode in ("1", "P"):  # Or it would be scaled coarsely.
            seen = seen.convert("RGBA")
        seen.thumbnail((side, side), Image.Resampling.LANCZOS)
        return _on_white(_in_srgb(seen))


def jpeg(image: Image.Image, quality: int = 90) -> bytes:
    image.save(
        data := BytesIO(), "JPEG", quality=quality, subsampling=0 if quality >= 90 else 2, optimize=True
    )
    return data.getvalue()


def jpeg_within(image: Image.Image, most_bytes: int) -> bytes:
    """Scales the picture itself down until it fits."""
    while len(data := jpeg(image, 72)) > most_bytes and max(image.size) > 64:
        side = int(max(image.size) * 0.88)
        image.thumbnail((side, side), Image.Resampling.LANCZOS)
    return data


def alike(one: Image.Image, other: Image.Image) -> bool:
    """Whether these are one picture, though perhaps in two sizes or formats."""
    small = [image.resize((24, 40), Image.Resampling.BOX) for image in (one, other)]
    return max(ImageStat.Stat(ImageChops.difference(*small)).rms) < 4


def _eight_bits(image: Image.Image) -> Image.Image:
    """Converting would make all but the darkest 16-bit greys white."""
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda grey: grey / 257).convert("L")
    return image


def _in_srgb(image: Image.Image) -> Image.Image:
    """Scanners, printers and phones each have colours of their own, which the profile explains."""
    if (profile := image.info.get("icc_profile")) and image.mode in ("RGB", "RGBA", "CMYK"):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):
            srgb, mode = ImageCms.createProfile("sRGB"), image.mode.replace("CMYK", "RGB")
            return ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
    return image


def _on_white(image: Image.Image) -> Image.Image:
    """On a new sheet, which also leaves behind what a camera wrote, such as where it stood."""
    sheet, picture = Image.new("RGB", image.size, "white"), image.convert("RGBA")
    sheet.paste(picture, mask=picture)
    return sheet
