"""Chips in stacks."""

from tui.paint.canvas import Canvas
from tui.paint.look import mix

_COLOURS = {10_000: "#e08a1e", 1000: "#8a4fc8", 100: "#3c3c46", 10: "#2f6fd8", 1: "#d83a3a"}
_STRIPE = "#f6f2e6"
STACK_WIDTH = 5


def draw_chips(canvas: Canvas, right: int, floor: int, chips: int, most_stacks: int = 3) -> None:
    """An amount as a stack for each digit, ending before column `right` and standing on row `floor`.

    It is only a picture: the amount is always written near it too.
    """
    if canvas.look.plain:
        return
    stacks = []
    for worth, colour in _COLOURS.items():
        count, chips = divmod(chips, worth)
        if count:
            stacks.append((min(count, 9), colour))
    stacks = stacks[:most_stacks]
    for place, (count, colour) in enumerate(stacks):
        shade = mix(colour, "#000000", 0.3)
        sides = [shade, _STRIPE, shade, _STRIPE, shade], [colour] * STACK_WIDTH
        picture = [[mix(colour, "#ffffff", 0.3)] * STACK_WIDTH, *(sides[level % 2] for level in range(count))]
        top = 2 * (floor + 1) - len(picture)
        x = right - (len(stacks) - place) * (STACK_WIDTH + 1) + 1
        canvas.pixels(x, top // 2, picture, lower=bool(top % 2))
