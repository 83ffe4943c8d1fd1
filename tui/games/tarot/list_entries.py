"""An entry of a list: a number or a date, and then a name."""

from tui.paint.canvas import Canvas
from tui.paint.look import Colour
from tui.text.layout import clip, pad, width


def paint_entry(canvas: Canvas, lead: str, name: str, ink: Colour, *, picked: bool, under: str = "") -> None:
    """`ink` is for the lead, and `under` for an entry's second row."""
    lead = f"{'▶' if picked else ' '}{lead} "
    name = clip(name, canvas.width - width(lead))
    if picked:
        canvas.lit(0, 0, pad(lead + name, canvas.width))
    else:
        canvas.put(canvas.put(0, 0, lead, ink), 0, name)
    if under:
        canvas.put(3, 1, clip(under, canvas.width - 3), canvas.tones.dim)
