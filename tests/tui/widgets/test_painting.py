from typing import get_args

import pytest
from rich.color import Color, ColorSystem
from textual.geometry import Region

from saves.settings import Settings
from tui.paint import cards
from tui.paint.canvas import Canvas
from tui.paint.look import Cloth, look_for
from tui.text.layout import width

LOOKS = [(theme, cloth) for theme in ("dark", "light", "contrast") for cloth in get_args(Cloth)]


def blank(columns, rows):
    look = look_for(Settings(), "green", False)
    return Canvas(columns, rows, look, look.felt)


def in_256(colour):
    return Color.parse(colour).downgrade(ColorSystem.EIGHT_BIT).get_truecolor()


def contrast(*colours):
    """WCAG 2's ratio, from 1 to 21."""

    def light(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.normalized]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(map(light, colours)) / min(map(light, colours))


@pytest.mark.parametrize(("theme", "cloth"), LOOKS)
@pytest.mark.parametrize("shown", [lambda colour: Color.parse(colour).get_truecolor(), in_256])
def test_every_ink_can_be_read_on_its_ground(theme, cloth, shown):
    look = look_for(Settings(theme=theme, four_colour=True), cloth, False)
    pairs = [
        (t[tone], t.ground)
        for t in (look.room, look.felt)
        for tone in ("ink", "dim", "accent", "good", "bad")
    ]
    pairs += [
        (look.on_lit, look.lit),
        (look.room.ink, look.button),
        *((suit, look.face) for suit in look.suits),
    ]
    assert [pair for pair in pairs if contrast(*map(shown, pair)) < 3.3] == []
    assert shown(look.felt.line) != shown(look.felt.ground)
    assert theme == "contrast" or shown(look.felt.deep) != shown(look.felt.ground)


def test_painting_over_half_of_a_chinese_character_keeps_the_row_its_width():
    canvas = blank(8, 1)
    canvas.put(-1, 0, "牌桌牌桌牌")
    canvas.put(2, 0, "ab")
    assert (canvas.strip(0).text, width(canvas.strip(0).text)) == ("  ab 桌 ", 8)


@pytest.mark.parametrize("size", [cards.LARGE, cards.MEDIUM, cards.SMALL, cards.NARROW, cards.MINI])
def test_however_tight_the_fan_every_ten_reads_as_a_ten(size):
    for columns in range(11, 50):
        canvas = blank(columns, 10)
        for place in cards.fan(3, Region(0, 0, columns, 10), [size]):
            assert canvas.area.contains_region(place)
            cards.draw_card(canvas, place, "Tc")
        text = "\n".join(canvas.strip(y).text for y in range(10))
        assert text.count("10") >= 3 and "1" not in text.replace("10", ""), columns
