"""The colours of each theme. They are chosen to stay apart when a terminal has only 256, or 16."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from saves.settings import Settings
from tui.text.layout import Tone

Colour = str
Cloth = Literal["green", "red", "blue", "violet"]


@dataclass(frozen=True)
class Tones:
    """A surface, and the inks that can be read on it."""

    ground: Colour
    ink: Colour
    dim: Colour
    accent: Colour
    good: Colour
    bad: Colour
    # For rules and outlines, and for shadows and wells.
    line: Colour
    deep: Colour

    def __getitem__(self, tone: Tone) -> Colour:
        colour: Colour = getattr(self, tone)
        return colour


@dataclass(frozen=True)
class Look:
    room: Tones
    felt: Tones
    # What is picked stands in `lit`, lettered in `on_lit`.
    lit: Colour
    on_lit: Colour
    button: Colour
    face: Colour = "#fbf8f0"
    edge: Colour = "#b9b2a0"
    back: Colour = "#8f1d2c"
    back_line: Colour = "#e0a8a0"
    suits: tuple[Colour, Colour, Colour, Colour] = ("#1c1c22", "#c8202c", "#c8202c", "#1c1c22")
    ascii: bool = False
    no_colour: bool = False

    def __hash__(self) -> int:
        """A look is part of many caches' keys, and these few fields tell nearly all of them apart."""
        return hash((self.felt.ground, self.suits, self.ascii, self.no_colour))

    @property
    def plain(self) -> bool:
        """Whether shapes must be drawn in lines and letters, since blocks of colour are not to be had."""
        return self.ascii or self.no_colour

    def suit(self, suit: str) -> Colour:
        return self.suits["shdc".index(suit)]


_DARK = Tones("#15171a", "#e8e4d8", "#9a9a94", "#f0c660", "#86e09a", "#ff9088", "#3a3e42", "#0c0d0f")
_LIGHT = Tones("#f4f0e6", "#26241f", "#66625a", "#8a5200", "#14682c", "#b01c24", "#cfc8b8", "#e6e0d2")
_CONTRAST = Tones("#000000", "#ffffff", "#d0d0d0", "#ffff00", "#5fff5f", "#ff8787", "#bcbcbc", "#000000")

# Ground, dim ink, line and shadow of each cloth.
_CLOTHS: dict[str, dict[Cloth, tuple[Colour, Colour, Colour, Colour]]] = {
    "dark": {
        "green": ("#0f532e", "#a3cdb0", "#2f7f54", "#072e18"),
        "red": ("#58181f", "#d9aaa6", "#8c3c40", "#2e0a10"),
        "blue": ("#172c52", "#a5b8dc", "#3a5890", "#0b172e"),
        "violet": ("#2a1c48", "#b9a9da", "#5a4690", "#180f2e"),
    },
    "light": {
        "green": ("#b4d8b8", "#38573f", "#79ab84", "#8fbd96"),
        "red": ("#e8c4b8", "#6a423c", "#c48e84", "#d2a397"),
        "blue": ("#b8d0ec", "#3a4e70", "#7f9fcc", "#96b3d8"),
        "violet": ("#d8ccec", "#52426e", "#a794cc", "#bbabd8"),
    },
}

WOOD = ("#7a4a24", "#4a3018")
_BLUE_BACK = "#1f3f80"

# What to show on a terminal of 16 colours, where the nearest one would be a grey that is lost in its ground.
_RED, _GREEN, _BROWN, _BLUE, _PURPLE = "#aa0000", "#00aa00", "#aa5500", "#0000aa", "#aa00aa"
_BRIGHT_RED, _BRIGHT_BLUE, _BRIGHT_CYAN = "#ff5555", "#5555ff", "#55ffff"
_SIXTEEN_CLOTHS: dict[tuple[str, Cloth], tuple[Colour | None, Colour]] = {  # Ground and line.
    ("dark", "green"): (None, _GREEN),
    ("dark", "red"): (None, _BRIGHT_RED),
    ("dark", "blue"): (_BLUE, _BRIGHT_BLUE),
    ("dark", "violet"): (_BLUE, _PURPLE),
    ("light", "green"): (None, _GREEN),
    ("light", "red"): (None, _RED),
    ("light", "blue"): (None, _BRIGHT_BLUE),
    # Tarot's cards are framed in both white and light grey, so their cloth can be neither.
    ("light", "violet"): (_BRIGHT_CYAN, _PURPLE),
}
_SIXTEEN = {WOOD[1]: _BROWN, _BLUE_BACK: _BLUE} | {
    ours: shown
    for (theme, cloth), pair in _SIXTEEN_CLOTHS.items()
    for ours, shown in zip(_CLOTHS[theme][cloth][::2], pair, strict=True)
    if shown
}


@cache
def look_for(settings: Settings, cloth: Cloth, no_colour: bool) -> Look:
    if settings.theme == "contrast":
        look = Look(_CONTRAST, _CONTRAST, "#ffff00", "#000000", "#303030", "#ffffff", "#000000", "#0000d7")
        look = replace(look, back_line="#ffffff", suits=("#000000", "#d70000", "#d70000", "#000000"))
    else:
        ground, dim, line, deep = _CLOTHS[settings.theme][cloth]
        room = _DARK if settings.theme == "dark" else _LIGHT
        felt = replace(room, ground=ground, dim=dim, line=line, deep=deep)
        if settings.theme == "dark":
            look = Look(room, felt, "#f0c660", "#1c1608", "#2e3236")
        else:
            felt = replace(felt, accent="#6e4000", good="#0c5420", bad="#98141c")
            look = Look(room, felt, "#8a5200", "#ffffff", "#ddd6c4", face="#ffffff")
        if cloth == "red":
            look = replace(look, back=_BLUE_BACK, back_line="#a8bce8")
    if settings.four_colour:
        look = replace(look, suits=(*look.suits[:2], "#1555d0", "#0f8030"))
    return replace(look, ascii=settings.ascii, no_colour=no_colour)


def at_sixteen(colour: Colour) -> Colour:
    """What to ask of a terminal of 16 colours in place of this one."""
    return _SIXTEEN.get(colour, colour)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour`, moved this share of the way to `other`."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
