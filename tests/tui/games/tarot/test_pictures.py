import re
import subprocess
import sys
from collections import Counter
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import pytest
import tomli
from rich.color import Color, ColorSystem

from rules.tarot.deck import CARDS, COURTS, PIPS, SUITS
from tui.games.tarot.pictures import back, miniature, miniature_back, picture, plain_face

ROOT = Path(__file__).parents[4]


def art(name):
    return tomli.loads(files("tui.games.tarot").joinpath(f"art/{name}.toml").read_text(encoding="utf-8"))


PALETTE = art("palette")


def size(rows):
    (width,) = {len(row) for row in rows}
    return width, len(rows)


def turned(rows):
    return tuple(tuple(reversed(row)) for row in reversed(rows))


def sightings(rows, symbol, ink):
    """The cells of every place where the whole symbol can be seen."""
    marks = [
        (x, y, ink[mark])
        for y, row in enumerate(symbol.splitlines())
        for x, mark in enumerate(row)
        if mark in ink
    ]
    cells = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
    return [
        {(left + x, top + y) for x, y, _ in marks}
        for left, top in cells
        if all(cells.get((left + x, top + y)) == mark for x, y, mark in marks)
    ]


def plain_sightings(card, symbol):
    return sightings(plain_face(card), symbol, {mark: mark for mark in symbol if mark != " "})


def test_every_picture_has_its_size():
    assert {size(picture(card)) for card in CARDS} | {size(back())} == {(20, 34)}
    assert {size(miniature(card)) for card in CARDS} | {size(miniature_back())} == {(5, 6)}
    assert {size(plain_face(card)) for card in CARDS} == {(18, 11)}


def test_the_deck_uses_the_whole_palette_and_nothing_else():
    pictures = [*map(picture, CARDS), *map(miniature, CARDS), back(), miniature_back()]
    used = {pixel for rows in pictures for row in rows for pixel in row}
    assert used == set(PALETTE.values())
    assert all(re.fullmatch("#[0-9a-f]{6}", colour) for colour in used)


def test_colours_stay_apart_on_a_256_colour_terminal():
    reduced = {Color.parse(colour).downgrade(ColorSystem.EIGHT_BIT).number for colour in PALETTE.values()}
    assert len(reduced) == len(PALETTE)


@pytest.mark.parametrize("draw", [picture, plain_face])
def test_no_two_faces_are_alike_either_way_up(draw):
    assert len({draw(card, reversed) for card in CARDS for reversed in (False, True)}) == 2 * 78


def test_a_miniature_tells_the_major_or_the_suit_and_the_direction():
    assert len({miniature(card, reversed) for card in CARDS for reversed in (False, True)}) == 2 * (22 + 4)


@pytest.mark.parametrize("draw", [picture, miniature])
def test_a_reversed_card_is_turned_half_round(draw):
    for card in CARDS:
        assert draw(card, True) == turned(draw(card)), card


@pytest.mark.parametrize("draw", [back, miniature_back])
def test_the_back_does_not_show_the_direction(draw):
    assert draw() == turned(draw())


@pytest.mark.parametrize("suit", SUITS)
@pytest.mark.parametrize(("number", "rank"), list(enumerate(PIPS[1:], 2)))
def test_pips_can_be_counted(suit, number, rank):
    card, symbols = f"{rank}-of-{suit}", art(f"suits/{suit}")
    pips = [pip for key in ("middle", "small") for pip in sightings(picture(card), symbols[key], PALETTE)]
    assert len(pips) == number
    for pip in pips:
        around = {(x + dx, y + dy) for x, y in pip for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        assert not any(around & other for other in pips if other is not pip), "two pips touch"
    assert len(plain_sightings(card, symbols[art("pips")["plain"][rank]["size"]])) == number


@pytest.mark.parametrize("suit", SUITS)
@pytest.mark.parametrize("rank", COURTS)
def test_a_court_figure_holds_one_symbol_of_its_suit(suit, rank):
    card, symbols = f"{rank}-of-{suit}", art(f"suits/{suit}")
    assert len(sightings(picture(card), symbols["middle"], PALETTE)) == 1
    assert len(plain_sightings(card, symbols["plain_middle"])) == 1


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


@pytest.mark.parametrize("draw", [picture, miniature, plain_face])
@pytest.mark.parametrize("card", ["joker", "eleven-of-cups", "two-of-hearts"])
def test_an_unknown_card_is_named(draw, card):
    with pytest.raises(KeyError, match=card):
        draw(card)


def test_the_contact_sheet_holds_every_pixel_of_the_deck(tmp_path):
    output = tmp_path / "deck.svg"
    subprocess.run([sys.executable, ROOT / "scripts/contact_sheet.py", output], check=True)
    drawn = {
        path.get("fill"): sum(map(int, re.findall(r"h(\d+)", path.get("d"))))
        for path in ElementTree.parse(output).findall("{*}path")
    }
    assert drawn == Counter(pixel for rows in (*map(picture, CARDS), back()) for row in rows for pixel in row)
