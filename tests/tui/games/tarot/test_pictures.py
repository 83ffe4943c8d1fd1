import re
import subprocess
import sys
from collections import Counter
from importlib.resources import files
from itertools import combinations
from operator import ne
from pathlib import Path
from xml.etree import ElementTree

import pytest
import tomli
from rich.color import Color, ColorSystem

from rules.tarot.deck import CARDS, PIPS, SUITS
from scripts.contact_sheet import CLOTH
from tui.games.tarot.pictures import back, picture, plain_face

ROOT = Path(__file__).parents[4]
PALETTE = tomli.loads(files("tui.games.tarot").joinpath("art/palette.toml").read_text(encoding="utf-8"))
EIGHT_BIT = {
    colour: Color.parse(colour).downgrade(ColorSystem.EIGHT_BIT).number for colour in PALETTE.values()
}

# What stands for one symbol of a suit: a patch of this colour, and these marks in a plain drawing.
SYMBOLS = {
    "wands": ("l", ["*"]),
    "cups": ("Y", ["\\_/", ">-|"]),  # standing or spilled
    "swords": ("Y", ["+"]),
    "pentacles": ("Y", ["(*)"]),
}


def size(rows):
    (width,) = {len(row) for row in rows}
    return width, len(rows)


def turned(rows):
    return tuple(tuple(reversed(row)) for row in reversed(rows))


def patches(rows, colour):
    """How many separate patches have this colour. Pixels that meet at a corner are one patch."""
    left = {(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel == colour}
    count = 0
    while left:
        count += 1
        edge = {left.pop()}
        while edge:
            edge = left & {(x + dx, y + dy) for x, y in edge for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            left -= edge
    return count


def in_256_colours(card, reversed):
    return [[EIGHT_BIT[pixel] for pixel in row[1:-1]] for row in picture(card, reversed)[1:-1]]


def test_every_picture_has_its_size():
    assert {size(picture(card)) for card in CARDS} | {size(back())} == {(20, 34)}
    assert {size(plain_face(card)) for card in CARDS} == {(18, 11)}


def test_the_deck_uses_the_whole_palette_and_nothing_else():
    pictures = [*map(picture, CARDS), back()]
    used = {pixel for rows in pictures for row in rows for pixel in row}
    assert used == set(PALETTE.values())
    assert all(re.fullmatch("#[0-9a-f]{6}", colour) for colour in used)


def test_colours_stay_apart_on_a_256_colour_terminal():
    assert len(set(EIGHT_BIT.values())) == len(PALETTE)


@pytest.mark.parametrize("draw", [in_256_colours, plain_face])
def test_any_two_faces_differ_in_a_quarter_of_their_cells_either_way_up(draw):
    faces = {
        (card, reversed): [cell for row in draw(card, reversed) for cell in row]
        for card in CARDS
        for reversed in (False, True)
    }
    for (one, these), (other, those) in combinations(faces.items(), 2):
        assert sum(map(ne, these, those)) >= len(these) / 4, (one, other)


def test_a_reversed_card_is_turned_half_round():
    for card in CARDS:
        assert picture(card, True) == turned(picture(card)), card


def test_the_back_does_not_show_the_direction():
    assert back() == turned(back())


@pytest.mark.parametrize("suit", SUITS)
@pytest.mark.parametrize(("number", "rank"), list(enumerate(PIPS[1:], 2)))
def test_a_numbered_card_shows_that_many_symbols(suit, number, rank):
    card, (colour, marks) = f"{rank}-of-{suit}", SYMBOLS[suit]
    assert patches(picture(card), PALETTE[colour]) == number
    assert sum(row.count(mark) for row in plain_face(card) for mark in marks) == number


def test_plain_faces_are_ascii_without_words():
    for card in CARDS:
        text = "\n".join(plain_face(card) + plain_face(card, True))
        assert re.fullmatch("[ -~\n]+", text), card
        assert not re.search("[A-Za-z]{3}", re.sub("[ov]", " ", text)), card


def test_every_mark_of_a_plain_face_is_turned_with_it():
    same = {(mark, mark) for mark in " #*+-/8:=X\\o|~"}
    swapped = {
        (a, b) for pair in ("()", "[]", "<>", "^v", ".'", ",`", '_"', "!i") for a, b in (pair, pair[::-1])
    }
    for card in CARDS:
        upright, upside_down = "".join(plain_face(card)), "".join(plain_face(card, True))
        assert set(zip(upright, upside_down[::-1], strict=True)) <= same | swapped, card


@pytest.mark.parametrize("draw", [picture, plain_face])
@pytest.mark.parametrize("card", ["joker", "eleven-of-cups", "two-of-hearts"])
def test_an_unknown_card_is_named(draw, card):
    with pytest.raises(KeyError, match=card):
        draw(card)


def test_the_contact_sheet_holds_every_pixel_of_the_deck(tmp_path):
    output = tmp_path / "deck.svg"
    subprocess.run([sys.executable, "-m", "scripts.contact_sheet", output], cwd=ROOT, check=True)
    drawn = {
        path.get("fill"): sum(map(int, re.findall(r"h(\d+)", path.get("d"))))
        for path in ElementTree.parse(output).findall("{*}path")
    }
    del drawn[CLOTH]
    assert drawn == Counter(pixel for rows in (*map(picture, CARDS), back()) for row in rows for pixel in row)
