"""DEC's Sixel format: bands six pixels high, each painted once for every colour that is in it."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_RUN = re.compile(r"(.)\1{3,}")


def encode(image: "Image") -> str:
    """`image` has a palette. Below its last row the last band is left clear, so as not to spoil the text."""
    import numpy as np

    pixels, palette = np.asarray(image), image.getpalette() or []
    inks = "".join(
        f"#{ink};2;" + ";".join(str(round(level / 2.55)) for level in palette[3 * ink : 3 * ink + 3])
        for ink in np.unique(pixels).tolist()
    )
    bands, columns = [], np.arange(image.width)
    for top in range(0, image.height, 6):
        # For each colour and column, one bit for each row, counted from the character `?`.
        bits = np.full((256, image.width), ord("?"), np.uint8)
        for bit, row in enumerate(pixels[top : top + 6]):
            bits[row, columns] += 1 << bit
        used = np.unique(pixels[top : top + 6]).tolist()
        bands.append("$".join(f"#{ink}{_shortened(bits[ink].tobytes().decode())}" for ink in used))
    return f'\x1bP0;1q"1;1;{image.width};{image.height}{inks}{"-".join(bands)}\x1b\\'


def _shortened(line: str) -> str:
    """
    >>> _shortened("??????~~@@@@???")
    '!6?~~!4@'
    """
    return _RUN.sub(lambda run: f"!{len(run[0])}{run[1]}", line.rstrip("?"))
