"""Whatever is painted stays apart from its ground, on a terminal of 256 colours and on one of 16."""

from typing import get_args

import pytest
from rich.color import Color, ColorSystem

from saves import settings
from tui.games.tarot import pictures
from tui.paint.look import WOOD, Cloth, at_sixteen, look_for

DEPTHS = {
    256: lambda colour: Color.parse(colour).downgrade(ColorSystem.EIGHT_BIT).number,
    16: lambda colour: Color.parse(at_sixteen(colour)).downgrade(ColorSystem.STANDARD).number,
}


def pairs(look, cloth):
    """What is painted, its colour, and its ground."""
    room, felt = look.room, look.felt
    for name in ("ink", "dim", "accent", "good", "bad"):
        yield f"{name} in the room", room[name], room.ground
        yield f"{name} on a button", room[name], look.button
        yield f"{name} on the felt", felt[name], felt.ground
        yield f"{name} in a well", felt[name], felt.deep
    yield "a rule", room.line, room.ground
    yield "an outline, and the rail in ASCII", felt.line, felt.ground
    for name, ground in (("room", room.ground), ("felt", felt.ground)):
        yield f"what is picked, in the {name}", look.lit, ground
        if felt != room:
            yield from ((f"the rail against the {name}", wood, ground) for wood in WOOD)
    yield "a button", look.button, room.ground
    yield "the letters of what is picked", look.on_lit, look.lit
    yield "a face", look.face, felt.ground
    yield "a face's edge", look.edge, look.face
    yield "a back", look.back, felt.ground
    yield "a back's border", look.face, look.back
    yield "a back's pattern", look.back_line, look.back
    yield from (("a suit", suit, look.face) for suit in look.suits)
    if cloth == "violet":
        yield from ((f"a tarot card's frame {key}", pictures.colour(key), felt.ground) for key in "Fwp")


@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize("cloth", get_args(Cloth))
@pytest.mark.parametrize("theme", settings.choices("theme"))
def test_nothing_is_lost_in_its_ground(theme, cloth, depth):
    shown = DEPTHS[depth]
    for four_colour in (False, True):
        look = look_for(settings.Settings(theme=theme, four_colour=four_colour), cloth, False)
        assert [what for what, colour, ground in pairs(look, cloth) if shown(colour) == shown(ground)] == []
