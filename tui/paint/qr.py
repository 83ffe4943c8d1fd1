"""A link as a QR code, two modules to a cell."""

from functools import lru_cache

import segno

from tui.paint.canvas import Canvas

# The standard asks for a margin of four. Two is enough for a phone, and lets it fit 24 rows.
_MARGIN = 2


@lru_cache(maxsize=8)
def qr_lines(text: str) -> list[str]:
    """Dark modules are drawn, and light ones left blank."""
    rows = [
        list(row) for row in segno.make_qr(text, error="l", boost_error=False).matrix_iter(border=_MARGIN)
    ]
    pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=True)
    return ["".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(*pair, strict=True)) for pair in pairs]


def draw_qr(canvas: Canvas, text: str) -> bool:
    """In the middle, if there is room for it and the terminal has the blocks."""
    lines = qr_lines(text)
    if canvas.look.ascii or len(lines) > canvas.height or len(lines[0]) > canvas.width:
        return False
    for y, line in enumerate(lines, (canvas.height - len(lines)) // 2):
        canvas.put(
            (canvas.width - len(line)) // 2, y, line, "#000000", "#ffffff", "reverse" * canvas.look.no_colour
        )
    return True
