import re
from base64 import b64decode
from io import BytesIO

from PIL import Image
from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip

from tests.tui.games.tarot.own_deck import generated
from tui.graphics import kitty, sixel
from tui.graphics.overlay import around


def from_sixel(text):
    """The pixels that are set, by column and row, each in percentages of red, green and blue."""
    inks, pixels, x, y = {}, {}, 0, 0
    body = re.fullmatch(r'\x1bP0;1q"1;1;\d+;\d+(.*)\x1b\\', text)[1]
    for number, colour, times, sign in re.findall(r"#(\d+)(?:;2;(\d+;\d+;\d+))?|(?:!(\d+))?([-$?-~])", body):
        if colour:
            inks[number] = tuple(map(int, colour.split(";")))
        elif number:
            ink = inks[number]
        elif sign in "$-":
            x, y = 0, y + 6 * (sign == "-")
        else:
            rows, end = [y + bit for bit in range(6) if (ord(sign) - 63) >> bit & 1], x + int(times or 1)
            pixels |= {(column, row): ink for column in range(x, end) for row in rows}
            x = end
    return pixels


def test_sixel_gives_every_pixel_back_and_sets_none_below_the_picture():
    image = generated("star", (61, 40)).quantize(128)
    rgb = image.convert("RGB")
    assert from_sixel(sixel.encode(image)) == {
        (x, y): tuple(round(level / 2.55) for level in rgb.getpixel((x, y)))
        for x in range(61)
        for y in range(40)
    }


def test_kitty_gets_the_whole_picture_in_chunks_that_it_does_not_answer():
    image = generated("star", (120, 200))
    chunks = re.findall(r"\x1b_G([^;]*);([^\x1b]*)\x1b\\", kitty.send(7, kitty.encode(image)))
    assert [keys for keys, _ in chunks] == [
        "a=t,f=100,i=7,m=1,q=2",
        *["m=1,q=2"] * (len(chunks) - 2),
        "m=0,q=2",
    ]
    assert max(len(data) for _, data in chunks) == 4096
    assert Image.open(BytesIO(b64decode("".join(data for _, data in chunks)))).tobytes() == image.tobytes()


def test_placeholders_fill_the_area_and_name_the_picture_by_their_colour():
    text = kitty.as_placeholders(0x010203, Region(4, 9, *Size(3, 2)))
    mark = "\U0010eeee"
    rows = f"\x1b[10;5H{mark}\u0305\u0305{mark * 2}\x1b[11;5H{mark}\u030d\u0305{mark * 2}"
    assert f"\x1b[38;2;1;2;3m{rows}" in text


def test_nothing_is_painted_over_a_picture():
    pieces = [(2, y, Strip([Segment("abcdefghij")])) for y in (0, 1)]
    left = around(pieces, [Region(9, 0, 9, 1), Region(4, 0, 2, 1), Region(0, 1, 3, 5), Region(6, 0, 1, 1)])
    assert [(x, y, strip.text) for x, y, strip in left] == [(2, 0, "ab"), (7, 0, "fg"), (3, 1, "bcdefghij")]
