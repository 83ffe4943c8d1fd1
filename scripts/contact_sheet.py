"""Draw all 78 tarot cards and their back as one SVG picture.

Run it as `python -m scripts.contact_sheet deck.svg`.
"""

import argparse
from pathlib import Path

from rules.tarot.deck import CARDS, MAJORS, SUITS
from tui.games.tarot.pictures import HEIGHT, WIDTH, Picture, back, picture
from tui.paint.pixel_art import svg

CLOTH = "#241638"
GAP = 2
ZOOM = 5


def shelves() -> list[list[Picture]]:
    """Two rows for the majors and the back, then a row for each suit."""
    majors = [*map(picture, MAJORS), back()]
    half = (len(majors) + 1) // 2
    suits = [[picture(card) for card in CARDS if card.endswith(suit)] for suit in SUITS]
    return [majors[:half], majors[half:], *suits]


def sheet() -> str:
    rows = shelves()
    longest = max(map(len, rows))
    width, height = GAP + longest * (WIDTH + GAP), GAP + len(rows) * (HEIGHT + GAP)
    pixels = [[CLOTH] * width for _ in range(height)]
    for down, row in enumerate(rows):
        indent = GAP + (longest - len(row)) * (WIDTH + GAP) // 2
        for across, card in enumerate(row):
            x = indent + across * (WIDTH + GAP)
            for y, line in enumerate(card, GAP + down * (HEIGHT + GAP)):
                pixels[y][x : x + WIDTH] = line
    return svg(tuple(map(tuple, pixels)), ZOOM)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the SVG file to write")
    parser.parse_args().output.write_text(sheet(), encoding="utf-8")


if __name__ == "__main__":
    main()
