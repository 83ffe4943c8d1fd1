"""Every guest's screen is painted in true colour, and then brought down to what their own terminal has."""

import re
from collections.abc import Mapping
from functools import lru_cache

from rich.color import Color, ColorSystem

from tui.paint.look import at_sixteen

# ssh passes COLORTERM on only if it is told to, so these terminals are known by name.
_TRUE_COLOUR = re.compile("truecolor|24bit|direct|kitty|ghostty|alacritty|wezterm|foot|iterm")
_STYLE = re.compile(r"(\x1b\[[0-9;]+m)")
_RGB = re.compile(r"(?<=[\[;])([34])8;2;([0-9]+);([0-9]+);([0-9]+)")


def colours_of(environment: Mapping[str, str]) -> ColorSystem:
    """
    >>> [colours_of({"TERM": name}).name for name in ("xterm-kitty", "tmux-256color", "linux")]
    ['TRUECOLOR', 'EIGHT_BIT', 'STANDARD']
    """
    term = environment.get("TERM", "")
    # Inside screen or tmux, LC_TERMINAL still names the terminal outside.
    outer = environment.get("LC_TERMINAL", "") if term.startswith("xterm") else ""
    if _TRUE_COLOUR.search(f"{term} {environment.get('COLORTERM', '')} {outer}".lower()):
        return ColorSystem.TRUECOLOR
    return ColorSystem.EIGHT_BIT if "256" in term else ColorSystem.STANDARD


@lru_cache(maxsize=3)  # Watchers who share a screen ask for the same frame, one after another.
def reduced(frame: str, colours: ColorSystem) -> bytes:
    r"""
    >>> reduced("\x1b[1;38;2;255;0;0;48;2;0;0;0m38;2;1;1;1", ColorSystem.EIGHT_BIT)
    b'\x1b[1;38;5;196;48;5;16m38;2;1;1;1'
    """
    if colours != ColorSystem.TRUECOLOR:
        parts = _STYLE.split(frame)
        parts[1::2] = [_reduced_style(style, colours) for style in parts[1::2]]
        frame = "".join(parts)
    return frame.encode(errors="replace")


@lru_cache(maxsize=4096)
def _reduced_style(style: str, colours: ColorSystem) -> str:
    def nearest(found: re.Match[str]) -> str:
        colour = "#" + bytes(map(int, found.groups()[1:])).hex()
        wanted = Color.parse(at_sixteen(colour) if colours == ColorSystem.STANDARD else colour)
        return ";".join(wanted.downgrade(colours).get_ansi_codes(foreground=found[1] == "3"))

    return _RGB.sub(nearest, style)
