"""Draw all 78 tarot cards and their back as one SVG picture.

Run it as `python -m scripts.contact_sheet deck.svg`.
"""

import argparse
from collections import defaultdict
from itertools import groupby
from pathlib import Path

from rules.tarot.deck import CARDS, MAJORS, SUITS
from tui.games.tarot.pictures import HEIGHT, WIDTH, Picture, back, picture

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
    # One path for each colour, made of runs of pixels, keeps the file small.
    runs: defaultdict[str, list[str]] = defaultdict(list)
    for down, row in enumerate(rows):
        indent = GAP + (longest - len(row)) * (WIDTH + GAP) // 2
        for across, card in enumerate(row):
            for y, pixels in enumerate(card, GAP + down * (HEIGHT + GAP)):
                x = indent + across * (WIDTH + GAP)
                for colour, run in groupby(pixels):
                    length = len(list(run))
                    runs[colour].append(f"M{x} {y}h{length}v1h-{length}z")
                    x += length
    paths = "".join(f'<path fill="{colour}" d="{"".join(path)}"/>\n' for colour, path in runs.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * ZOOM}" height="{height * ZOOM}" '
        f'viewBox="0 0 {width} {height}" shape-rendering="crispEdges">\n'
        f'<rect width="{width}" height="{height}" fill="{CLOTH}"/>\n{paths}</svg>\n'
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the SVG file to write")
    parser.parse_args().output.write_text(sheet(), encoding="utf-8")


if __name__ == "__main__":
    main()
