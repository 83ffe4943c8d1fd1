"""Plays each game for a moment and saves the screen, for the README.

    python -m scripts.screenshots

Textual's own SVG leaves seams between block characters and needs a web font, so this draws the cells itself.
"""

import asyncio
import os
import re
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from html import escape
from pathlib import Path
from unittest import mock

from rich.segment import Segment

from tests.tui.driving import at, card_room
from tui.text.layout import width

FOLDER = Path(__file__).parent.parent / "docs" / "screenshots"
WIDTH, HEIGHT = 10, 20
FONTS = "'DejaVu Sans Mono',Menlo,Consolas,'Noto Sans CJK SC','PingFang SC',monospace"
# Block characters are filled as rectangles: left, top, width and height, in shares of a cell.
BLOCKS = {"▄": (0, 0.5, 1, 0.5), "▀": (0, 0, 1, 0.5), "█": (0, 0, 1, 1), "▏": (0, 0, 0.12, 1)}

# The table, the language and the keys.
SHOTS = {
    "lobby": (None, "zh-Hans", "@tarot"),
    "blackjack": ('blackjack --seed readme --deck "Kh 9c 5d 8s"', "en", "g 1 3 5 enter"),
    "zhajinhua": ("zhajinhua --seed readme --players human,novice,bold,expert,cautious", "en", "space l c"),
    "duel": ("duel --seed b", "en", "3 r g"),
    "tarot": ("tarot --seed readme --rule spread=celtic --rule deck=major", "en", "a"),
}


def shapes(segments: list[Segment], y: int) -> Iterator[str]:
    x = 0
    for text, style, _ in segments:
        assert style and style.bgcolor and (style.color or text.isspace())
        ink, ground = (style.color or style.bgcolor).get_truecolor().hex, style.bgcolor.get_truecolor().hex
        yield f'<path fill="{ground}" d="M{x} {y}h{WIDTH * width(text)}v{HEIGHT}H{x}z"/>'
        weight = ' font-weight="bold"' if style.bold else ""
        # Each word, and each sign that may come from another font, is set at its own column.
        for piece in re.findall(r"[!-~]+|.", text):
            if piece in BLOCKS:
                left, top, across, down = BLOCKS[piece]
                box = f"M{x + left * WIDTH:g} {y + top * HEIGHT:g}h{across * WIDTH:g}v{down * HEIGHT:g}"
                yield f'<path fill="{ink}" d="{box}h-{across * WIDTH:g}z"/>'
            elif piece != " ":
                yield f'<text x="{x}" y="{y + 16}" fill="{ink}"{weight}>{escape(piece)}</text>'
            x += width(piece) * WIDTH


async def shoot(name: str, play: str | None, language: str, keys: str) -> None:
    async with at(card_room(play, language)) as you:
        await you.press(keys)
        strips = you.screen._compositor.render_strips()
    drawn = [shape for row, strip in enumerate(strips) for shape in shapes(list(strip), row * HEIGHT)]
    # Grounds first, so that no row's ground cuts the letters of the row above.
    body = "\n".join(sorted(drawn, key=lambda shape: shape.startswith("<text")))
    size = f'viewBox="0 0 {strips[0].cell_length * WIDTH} {len(strips) * HEIGHT}"'
    style = f'font-family="{FONTS}" font-size="16.6" shape-rendering="crispEdges"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>\n{body}\n</svg>\n'
    (FOLDER / f"{name}.svg").write_text(svg, "utf-8")


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    os.environ.pop("NO_COLOR", None)
    evening = datetime(2026, 3, 14, 20, 30, tzinfo=UTC)
    for name, shot in SHOTS.items():
        with tempfile.TemporaryDirectory() as home, mock.patch("saves.clock.now", lambda: evening):
            os.environ["PAIZHUO_HOME"] = home
            asyncio.run(shoot(name, *shot))


if __name__ == "__main__":
    main()
