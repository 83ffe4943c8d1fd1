"""A spread can be read, whatever its shape and whatever the window."""

from itertools import combinations, product
from operator import ne

import pytest
from msgspec.structs import replace
from textual.geometry import Region, Size

from rules.chance import Dice
from rules.tarot import moves as m
from rules.tarot.deck import CARDS, Face
from rules.tarot.extras import Extra
from rules.tarot.house_rules import Rules
from rules.tarot.spreads import OwnPosition, Spread, spreads
from tests.tui.driving import LANGUAGES
from tests.tui.games.tarot.readings import squeezed
from tests.tui.games.tarot.test_felt import SEATING, after, blank, painted, text
from tui.games.tarot import card_names, narration, pictures
from tui.games.tarot.arrangement import arrange
from tui.games.tarot.cards import SIZES, draw_card
from tui.games.tarot.felt import TarotFelt
from tui.games.tarot.layout import draw_plan, draw_shape, draw_spread
from tui.games.tarot.places import plan
from tui.games.tarot.reading import draw_large
from tui.paint.animation import Frame
from tui.text.language import set_language

# The felt at 80x24, 140x45 and 240x70, on a phone, and beside the notes.
FELTS = [(80, 20), (140, 41), (240, 66), (46, 19), (52, 38), (44, 20)]


def own(cells, crossed=()):
    positions = []
    for at, (x, y) in enumerate(cells):
        positions += [OwnPosition(f"Place {at}", x, y)]
        positions += [OwnPosition(f"Across {at}", x, y, across=True)] * (at in crossed)
    return Spread("Mine", tuple(positions))


def scattered(seed):
    dice = Dice("spread", str(seed))
    side, count = 2 + seed % 9, 1 + seed * 7 % 21
    cells = dice.shuffled([(x, y) for x in range(side) for y in range(side)])[:count]
    left, top = (min(steps) for steps in zip(*cells, strict=True))
    return own([(x - left, y - top) for x, y in cells], crossed=range(0, seed % 4 * 2, 2))


LONG_ROW = own((n, 0) for n in range(24))
SHAPES = [
    *spreads(),
    LONG_ROW,
    own((0, n) for n in range(24)),
    own(((n % 4, n // 4) for n in range(12)), crossed=range(12)),
    own([(0, 0)], crossed=[0]),
    *map(scattered, range(9)),
]


def with_extras(view, count):
    left = [card for card in CARDS if card not in {face.card for face in view.faces}]
    kinds = [("cut", 0), ("bottom", 0), *(("clarifier", 1 + n % len(view.drawn)) for n in range(count))]
    return replace(view, extras=tuple(Extra(*kinds[n], left[n], n % 2 == 1) for n in range(count)))


@pytest.mark.parametrize(("room", "extras"), [((56, 20), 3), ((92, 37), 0), ((44, 17), 0), ((44, 17), 3)])
def test_no_card_or_label_leaves_the_room_or_covers_another(room, extras):
    for shape in SHAPES:
        positions = Rules(spread=shape).positions
        found = plan(positions, extras, Size(*room), 51, named=True)
        places = found.places[: found.page]
        assert len(found.places) == len(positions) + extras
        assert all(Size(*room).region.contains_region(place.extent) for place in places), shape
        for (i, a), (j, b) in combinations(enumerate(places), 2):
            assert a.card.overlaps(b.card) == (b.across and j == i + 1), shape
            assert not (a.labels.overlaps(b.labels) or a.labels.overlaps(b.card) or a.card.overlaps(b.labels))


@pytest.mark.parametrize("size", FELTS[:3])
def test_our_spreads_keep_their_shape(size):
    canvas = blank(size)
    for name, positions in spreads().items():
        found = arrange(canvas, canvas.area, after(m.Auto(), spread=name)).plan
        assert found.in_shape, name
        for (p, a), (q, b) in combinations(zip(positions, found.places, strict=True), 2):
            if not (p.across or q.across):
                assert (p.x < q.x, p.x > q.x) == (a.card.x < b.card.x, a.card.x > b.card.x)
                assert p.y == q.y or (p.y < q.y) == (a.card.y < b.card.y)


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_reversals_of_a_spread_are_marked_alike(language):
    set_language(language)
    cards = "ten-of-wands queen-of-swords ace-of-pentacles moon tower nine-of-pentacles star sun fool world"
    view = after(*(m.Lay(card, "reversed") for card in cards.split()), spread="celtic")
    word = card_names.way_up(view.faces[0]).lower()
    for size in FELTS:
        canvas = blank(size, ascii=True)
        found, parts = arrange(canvas, canvas.area, view)
        draw_plan(canvas, found, parts.left, view, 0, None)
        assert len({word in text(canvas, place.labels).lower() for place in found.places}) == 1, size


@pytest.mark.parametrize("size", FELTS)
def test_every_card_has_its_number_its_name_and_its_mark_and_labels_keep_apart(size):
    shapes = [(name, 0) for name in spreads()] + [("celtic", 3), ("three", 3), (LONG_ROW, 0)]
    views = [with_extras(after(m.Auto(), spread=shape), extras) for shape, extras in shapes]
    for language, view in product(LANGUAGES, views):
        set_language(language)
        canvas = blank(size, ascii=True)
        found, parts = arrange(canvas, canvas.area, view)
        draw_plan(canvas, found, parts.left, view, 0, None)
        places = found.places[: found.page]
        for at, (card, labels, *_) in enumerate(places):
            face, label, case = view.face_at(at), text(canvas, labels), (language, view.rules.spread, at)
            name = card_names.card_name(face.card)
            assert max(name.split(" of ")[-1].split(), key=len)[0] in label, case
            assert ("▼" in label) == face.reversed, case
            number = str(at + 1)
            if at >= len(view.drawn):
                continue
            if labels.height > 1:
                assert label.splitlines()[1].split()[0] == number, case
            else:
                before = text(canvas, Region(0, card.y, card.x, 1))
                inside = text(canvas, Region(card.x, card.y, len(number), 1))
                assert f" {before}".endswith(f" {number}") or inside == number, case
        for a, b in combinations(places, 2):
            assert not a.labels.grow((0, 2, 0, 2)).overlaps(b.labels)


def test_a_clarifier_leaves_the_celtic_cross_its_cards_and_its_close_up_at_80x24():
    canvas = blank((80, 20))
    found, parts = arrange(canvas, canvas.area, after(m.Auto(), m.Clarify(1), spread="celtic"))
    assert found.in_shape and found.measures.card.height == 4 and parts.card.height >= 10


def test_a_position_whose_name_is_cut_says_so():
    canvas, rules = blank((12, 12)), Rules(spread=Spread("Mine", (OwnPosition("Where it leads", 0, 0),)))
    draw_shape(canvas, canvas.area, rules)
    assert "Where it le…" in text(canvas)


def test_the_celtic_cross_names_every_position_at_140x45_and_has_a_close_up_at_80x24():
    view = after(m.Auto(), spread="celtic")
    large = text(painted(Frame(view, SEATING), size=(140, 41)))
    assert all(f"{at + 1} {narration.place(view, at).name}" in large for at in range(10))
    assert painted(Frame(view, SEATING)).insets()[-1].area.height >= 12


@pytest.mark.parametrize("language", LANGUAGES)
def test_on_a_phone_the_meaning_is_in_sight_under_the_celtic_cross(language):
    set_language(language)
    view = after(m.Auto(), spread="celtic")
    canvas = painted(Frame(view, SEATING), chosen=0, size=(52, 38))
    assert squeezed(card_names.sense(view.faces[0]).text) in squeezed(text(canvas, canvas.passage.area))


@pytest.mark.parametrize("size", [(80, 20), (140, 41), (46, 19)])
def test_the_chosen_card_is_in_sight_among_as_many_as_a_reading_can_have(size):
    view = with_extras(after(m.Auto(), spread=LONG_ROW), 54)
    for at in (0, 23, view.size - 1):
        canvas, picked = blank(size), []
        TarotFelt(chosen=at, on_place=picked.append).paint(canvas, Frame(view, SEATING))
        for area, run in canvas.hotspots:
            assert canvas.area.contains_region(area)
            run()
        assert at in picked
        assert narration.place(view, at).name in next(row.text for row in canvas.passage.rows if row.text)


def scene(canvas, area):
    """The pixels of a card that is shown at its own size."""
    rows = [row[area.x : area.right] for row in canvas.cells[area.y : area.bottom]]
    return [[cell[half] for cell in row] for row in rows for half in (2, 1)]


def test_three_cards_show_every_pixel_of_their_scenes_at_80x24():
    view = after(m.Lay("tower", "reversed"), m.Lay("page-of-swords"), m.Lay("star"), spread="three")
    canvas = painted(Frame(view, SEATING))
    for inset, face in zip(canvas.insets(), view.faces, strict=True):
        whole = pictures.picture(face.card, face.reversed)
        assert scene(canvas, inset.area) == [list(row[1:-1]) for row in whole[1:-1]]
        assert card_names.card_name(face.card) in text(canvas, inset.area.grow((0, 0, 1, 0)))


@pytest.mark.parametrize(("spread", "least"), [("three", (16, 24, 48)), ("celtic", (4, 7, 13))])
def test_cards_grow_with_the_window(spread, least):
    for size, rows in zip(FELTS, least, strict=False):
        assert (
            painted(Frame(after(m.Auto(), spread=spread), SEATING), size=size).insets()[0].area.height >= rows
        )


@pytest.mark.parametrize("size", FELTS[:3])
def test_the_crossing_card_is_a_whole_card_on_its_side_and_the_one_under_it_still_shows(size):
    view = after(m.Auto(), spread="celtic")
    across, under = painted(Frame(view, SEATING), chosen=2, size=size).insets()[1::-1]
    assert across.parts == (across.area,)
    assert (across.area.width, across.area.height) == (2 * under.area.height, (under.area.width + 1) // 2)
    upright = pictures.picture(view.faces[1].card, view.faces[1].reversed)
    assert across.picture == tuple(zip(*upright[::-1], strict=True))
    assert sum(part.area for part in under.parts) >= under.area.area * 0.75
    raised = [
        inset
        for inset in painted(Frame(view, SEATING), chosen=0, size=size).insets()
        if inset.area == under.area
    ]
    assert [inset.parts for inset in raised] == [(under.area,)]


@pytest.mark.parametrize("size", [size for size in SIZES if size.height < 18], ids=str)
def test_the_page_queen_and_nine_of_swords_differ_in_half_their_cells(size):
    def cells(rank):
        canvas = blank(size)
        draw_card(canvas, canvas.area, Face(f"{rank}-of-swords", False))
        return [cell for row in canvas.cells for cell in row]

    for one, other in combinations(map(cells, ("page", "queen", "nine")), 2):
        assert sum(map(ne, one, other)) >= size.area / 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_cards_have_one_name_in_the_narrowest_label(language):
    set_language(language)
    view, labels = after(m.Auto(), spread="single"), set()
    for card, way_up in product(CARDS, (False, True)):
        canvas = blank((7, 4), ascii=True)
        drawn = (replace(view.drawn[0], card=card, reversed=way_up),)
        draw_spread(canvas, canvas.area, replace(view, drawn=drawn), None, None)
        labels.add(text(canvas, Region(0, 3, 7, 1)).strip())
    assert len(labels) == 2 * len(CARDS)
    assert "…" not in "".join(labels)


def test_a_court_card_has_no_number():
    for card, has_number in (("ten-of-cups", True), ("page-of-cups", False), ("king-of-cups", False)):
        canvas = blank()
        draw_large(canvas, Region(2, 1, 20, 17), Face(card, False))
        assert any(map(str.isdigit, text(canvas))) == has_number


def test_a_magnified_card_lies_alone_and_large():
    canvas, view = blank((140, 41)), after(m.Auto(), spread="celtic")
    TarotFelt(chosen=1, magnify=True).paint(canvas, Frame(view, SEATING))
    (inset,) = canvas.insets()
    assert inset.area.size == (40, 34)
    assert inset.picture == pictures.picture(view.faces[1].card, view.faces[1].reversed)
