"""A reader's own pictures on the felt, in cells."""

from math import dist

import pytest
from PIL import Image
from textual.geometry import Region

from rules.tarot import moves as m
from rules.tarot.deck import Face
from saves import decks
from tests.tui.games.tarot.own_deck import FOOT, HEAD, use_deck
from tests.tui.games.tarot.test_felt import SEATING, after, blank, painted
from tui.games.tarot import pictures
from tui.games.tarot.cards import LARGE, draw_card
from tui.games.tarot.felt import TarotFelt
from tui.paint.animation import Frame
from tui.paint.canvas import Photo

STAR = Face("star", False)
RITUAL = (m.Shuffle(), m.Swirl("clockwise"), m.Gather(), m.Cut(), m.Stack(), m.Turn())


def card(face, size=LARGE, ascii=False, **how):
    canvas = blank(size, ascii)
    draw_card(canvas, canvas.area, face, **how)
    return canvas


def near(cell, colour):
    return dist(bytes.fromhex(cell[2][1:]), colour) < 20


def test_a_picture_is_turned_as_its_card_lies():
    use_deck(["star"])
    for face, top, bottom in ((STAR, HEAD, FOOT), (Face("star", True), FOOT, HEAD)):
        rows, across = card(face).cells, card(face, (34, 10), across=True).cells[5]
        assert near(rows[0][10], top) and near(rows[-1][10], bottom)
        assert near(across[-1], top) and near(across[0], bottom)


@pytest.mark.parametrize("size", [(1, 1), (600, 600), (1600, 3), (3, 1600)])
def test_a_picture_of_another_shape_keeps_it(size):
    use_deck(["star"], lambda _card: Image.new("RGB", size, HEAD))
    canvas = card(STAR)
    assert canvas.cells[0][0][2] == canvas.tones.ground
    assert len({cell[1:3] for row in canvas.cells for cell in row}) > 1


@pytest.mark.parametrize("mishap", ["missing", "removed", "deleted", "broken", "cut short"])
def test_our_own_art_stands_in(mishap):
    ours, deck = card(STAR).cells, use_deck(["moon" if mishap == "missing" else "star"])
    file = deck.folder / "star.jpg"
    if mishap == "removed":
        assert card(STAR).cells != ours
        decks.remove(deck)
    elif mishap == "deleted":
        file.unlink()
    elif mishap != "missing":
        file.write_bytes(b"no picture" if mishap == "broken" else file.read_bytes()[:5000])
    assert card(STAR).cells == ours


def test_in_lines_and_letters_a_deck_changes_nothing():
    ours = card(STAR, ascii=True).cells
    use_deck(["star"])
    assert (card(STAR, ascii=True).cells, card(STAR, ascii=True).insets()) == (ours, [])


def test_a_moving_card_is_shown_only_in_cells():
    use_deck(["star"])
    assert (len(card(STAR).insets()), card(STAR, moving=True).insets()) == (1, [])


def test_the_decks_own_back_is_on_every_card_that_is_face_down_and_never_turned():
    deck = use_deck([decks.BACK], lambda _card: Image.new("RGB", (60, 100), HEAD))
    drawn = painted(Frame(after(*RITUAL, *[m.Draw()] * 3, spread="three"), SEATING))
    assert [inset.picture for inset in drawn.insets()] == [Photo(deck.picture(decks.BACK), 0)] * 3
    stirred = painted(Frame(after(*RITUAL[:2]), SEATING))
    grounds = [cell for row in stirred.cells for cell in row]
    assert sum(near(cell, HEAD) for cell in grounds) > 200
    assert pictures.colour("n") not in {cell[2] for cell in grounds}


def test_what_is_painted_over_a_picture_is_left_out_of_it():
    use_deck(["star"])
    canvas = card(STAR)
    canvas.fill(Region(0, 5, 20, 4), "#000000")
    canvas.put(18, 16, "塔")
    (inset,) = canvas.insets()
    assert inset.parts == (Region(0, 0, 20, 5), Region(0, 9, 20, 7), Region(0, 16, 18, 1))


@pytest.mark.parametrize("size", [(80, 20), (140, 41)])
def test_choosing_another_card_leaves_every_sharp_picture_as_it_was(size):
    view, seen = after(m.Auto(), spread="celtic"), []
    use_deck([face.card for face in view.faces], lambda _card: Image.new("RGB", (60, 100)))
    for chosen in range(10):
        canvas = blank(size)
        canvas.sharp = True
        TarotFelt(chosen=chosen).paint(canvas, Frame(view, SEATING))
        seen.append(tuple(canvas.insets()))
    assert len(set(seen)) == 1 and len(seen[0]) == 10
