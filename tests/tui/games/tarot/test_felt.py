"""Painted straight on a canvas, so that every card, spread and language can be tried."""

from functools import reduce
from itertools import combinations

import pytest
from textual.geometry import Region

from rules.tarot import moves as m
from rules.tarot.deck import CARDS, Face
from rules.tarot.game import GAME
from rules.tarot.house_rules import Rules
from saves.settings import Settings
from tests.tui.driving import LANGUAGES
from tests.tui.games.tarot.readings import SPREADS, squeezed
from tui.games.tarot import card_names, pictures, thumbnail
from tui.games.tarot.choreography import Cloth
from tui.games.tarot.felt import TarotFelt
from tui.games.tarot.layout import places
from tui.games.tarot.plugin import PLUGIN
from tui.games.tarot.reading import columns
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas
from tui.paint.look import look_for
from tui.text.ascii import TO_ASCII
from tui.text.language import set_language
from tui.text.layout import lay_out

SEATING = PLUGIN.seating(GAME.players)
SMALLEST = Region(0, 0, 80, 20)


def begun(**rules):
    return GAME.restore(GAME.start(Rules(**rules), GAME.players, "moon", ()))


def after(*moves, **rules):
    return GAME.view(reduce(lambda state, move: GAME.step(state, 1, move)[0], moves, begun(**rules)), 1)


def blank(size=SMALLEST.size, ascii=False):
    look = look_for(Settings(ascii=ascii), "violet", False)
    return Canvas(*size, look, look.felt)


def painted(frame, chosen=None, **how):
    """With as much of the passage as is in sight before any scrolling."""
    canvas = blank(**how)
    TarotFelt(chosen=chosen).paint(canvas, frame)
    if passage := canvas.passage:
        canvas.rows(passage.area, lay_out(passage.rows, passage.area.width)[: passage.area.height])
    return canvas


def text(canvas, area=None):
    x, y, width, height = area or canvas.area
    return "\n".join("".join(cell[0] for cell in row[x : x + width]) for row in canvas.cells[y : y + height])


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_meaning_is_whole_at_80x24_beside_the_longest_question_of_a_place(language):
    set_language(language)
    asks = {(s, at): p.asks for s in SPREADS for at, p in enumerate(card_names.spread(s).positions)}
    spread, at = max(asks, key=lambda key: len(asks[key]))
    parts = columns(SMALLEST, 80, plain=True)
    for card in CARDS:
        before = [m.Lay(other) for other in CARDS if other != card][:at]
        for way_up in (None, "reversed"):
            face = Face(card, bool(way_up))
            canvas = painted(Frame(after(*before, m.Lay(card, way_up), spread=spread), SEATING), ascii=True)
            said = (asks[spread, at], *card_names.sense(face).keywords, card_names.sense(face).text)
            assert squeezed("".join(said)) in squeezed(text(canvas, parts.text))
            assert card_names.card_name(card) in text(canvas, parts.card.grow((0, 0, 2, 0)))


@pytest.mark.parametrize("spread", SPREADS)
@pytest.mark.parametrize("room", [(31, 20), (40, 39), (56, 20), (75, 48)])
def test_a_spread_keeps_its_shape_in_any_room(spread, room):
    area, positions = Region(1, 0, *room), Rules(spread=spread).positions
    cards = places(positions, area)
    assert all(area.contains_region(card.grow((0, 0, 1, 0))) for card in cards)
    for (p, a), (q, b) in combinations(zip(positions, cards, strict=True), 2):
        if not (p.across or q.across):
            assert not a.overlaps(b)
            assert (p.x < q.x, p.x > q.x, p.y < q.y, p.y > q.y) == (
                a.x < b.x,
                a.x > b.x,
                a.y < b.y,
                a.y > b.y,
            )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("spread", SPREADS)
def test_every_place_is_named_in_the_spread_at_80x24(spread, language):
    set_language(language)
    view = after(m.Auto(), spread=spread)
    for at, place in enumerate(card_names.spread(spread).positions):
        assert text(painted(Frame(view, SEATING), at, ascii=True)).count(place.name) >= 2


def test_a_reversed_card_is_painted_upside_down():
    card = columns(SMALLEST, 45, plain=False).card
    canvas = painted(Frame(after(m.Lay("tower", "reversed")), SEATING))
    upper_pixels = [
        [cell[2] for cell in row[card.x : card.right]] for row in canvas.cells[card.y : card.bottom]
    ]
    assert upper_pixels == [list(row[::-1]) for row in pictures.picture("tower")[::-2]]


@pytest.mark.parametrize("how", [{}, {"ascii": True}, {"size": (140, 41)}, {"size": (80, 34), "ascii": True}])
def test_every_step_is_seen_to_move(how):
    state = begun(deck="major", spread="single")
    before = GAME.view(state, 1)
    for event, view in GAME.beats(state, GAME.decide(state, 1, m.Auto()), 1):
        early, late = (painted(Frame(view, SEATING, event, before, t), **how) for t in (0.3, 0.9))
        assert early.cells != late.cells, event
        assert not how.get("ascii") or (text(early) + text(late)).translate(TO_ASCII).isascii()
        before = view


@pytest.mark.parametrize(("way", "sign"), [("clockwise", 1), ("counterclockwise", -1)])
def test_a_stir_carries_and_turns_every_card_the_way_of_the_hand(way, sign):
    cloth, view = Cloth(80, 40, 78), after(m.Shuffle(), m.Swirl(way))
    for a, b in zip(cloth.scatter(view, 1), cloth.scatter(view, 2), strict=True):
        # With y running down the screen, a positive cross product is clockwise.
        assert sign * ((a.x - 40) * (b.y - 20) - (a.y - 20) * (b.x - 40)) > 0
        assert sign * (b.angle - a.angle) > 0


@pytest.mark.parametrize("ascii", [False, True])
def test_the_poster_stays_inside_its_frame(ascii):
    canvas, frame = blank((60, 20), ascii), Region(5, 3, 43, 14)
    thumbnail.paint(canvas, frame)
    empty = blank(ascii=ascii).cells[0][0]
    marked = [(x, y) for y, row in enumerate(canvas.cells) for x, cell in enumerate(row) if cell != empty]
    assert marked
    assert all(frame.contains(*spot) for spot in marked)
