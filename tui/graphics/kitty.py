"""Kitty's graphics protocol. A picture is sent once, under a number, and can then be put anywhere.

Every command says `q=2`, so that the terminal never replies.
"""

from base64 import b64encode
from io import BytesIO
from typing import TYPE_CHECKING

from textual.geometry import Region

if TYPE_CHECKING:
    from PIL.Image import Image

_PLACEHOLDER = "\U0010eeee"
# The accents that stand for 0, 1, 2 and so on, as the first and last of each run. The list is the start of
# rowcolumn-diacritics.txt, at https://sw.kovidgoyal.net/kitty/graphics-protocol/#unicode-placeholders
_RUNS = (
    "305 30d-30e 310 312 33d-33f 346 34a-34c 350-352 357 35b 363-36f 483-487 592-595 597-599 59c-5a1 "
    "5a8-5a9 5ab-5ac 5af 5c4 610-617"
)
_ACCENTS = [chr(code) for run in _RUNS.split() for code in range(int(run[:3], 16), int(run[-3:], 16) + 1)]
MOST_ROWS = len(_ACCENTS)
_CHUNK = 4096


def encode(image: "Image") -> str:
    png = BytesIO()
    image.save(png, "PNG")
    return b64encode(png.getvalue()).decode()


def send(number: int, encoded: str) -> str:
    return "".join(
        _command(
            f"{'' if at else f'a=t,f=100,i={number},'}m={int(at + _CHUNK < len(encoded))}",
            encoded[at : at + _CHUNK],
        )
        for at in range(0, len(encoded), _CHUNK)
    )


def as_placeholders(number: int, area: Region) -> str:
    """Cells that show the picture until text is written over them. Their colour is its number.

    The first of each row says which row it is, and the rest follow on from it.
    """
    lines = (
        f"\x1b[{y + 1};{area.x + 1}H{_PLACEHOLDER}{accent}{_ACCENTS[0]}{_PLACEHOLDER * (area.width - 1)}"
        for y, accent in zip(area.line_range, _ACCENTS, strict=False)
    )
    colour = ";".join(map(str, number.to_bytes(3)))
    shape = _command(f"a=p,U=1,i={number},p=1,c={area.width},r={area.height}")
    return f"{shape}\x1b[38;2;{colour}m{''.join(lines)}\x1b[0m"


def put(number: int, area: Region) -> str:
    """For a kitty that has no placeholders. The picture stays, over any text, until it is taken away."""
    return _command(f"a=p,i={number},p={_spot(area)},c={area.width},r={area.height},C=1")


def take_away(number: int, area: Region) -> str:
    return _command(f"a=d,d=i,i={number},p={_spot(area)}")


def forget(number: int) -> str:
    return _command(f"a=d,d=I,i={number}")


def _spot(area: Region) -> int:
    """The back of the cards is one picture in many places, so each place needs a number too."""
    return (area.y << 16) + area.x + 1


def _command(keys: str, payload: str = "") -> str:
    return f"\x1b_G{keys},q=2;{payload}\x1b\\"
