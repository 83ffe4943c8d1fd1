"""Painted straight on a canvas, so that every card, spread and language can be tried."""

from functools import reduce

import pytest
from msgspec.structs import replace
from textual.geometry import Region

from rules.tarot import moves as m
from rules.tarot.deck import CARDS, Face
from rules.tarot.game import GAME
from rules.tarot.house_rules import Rules
from saves.settings import Settings
from tests.tui.driving import LANGUAGES
from tests.tui.games.tarot.readings import squeezed
from tui.games.tarot import card_names, thumbnail
from tui.games.tarot.choreography import Cloth
from tui.games.tarot.felt import TarotFelt
from tui.games.tarot.plugin import PLUGIN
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
def test_every_meaning_is_whole_at_80x24_beside_three_cards(language):
    set_language(language)
    for card in CARDS:
        for way_up in (None, "reversed"):
            face = Face(card, bool(way_up))
            canvas = painted(Frame(after(m.Lay(card, way_up), spread="three"), SEATING), ascii=True)
            said = (*card_names.sense(face).keywords, card_names.sense(face).text)
            assert squeezed("".join(said)) in squeezed(text(canvas, canvas.passage.area))


@pytest.mark.parametrize("how", [{}, {"ascii": True}, {"size": (140, 41)}, {"size": (80, 34), "ascii": True}])
def test_every_step_is_seen_to_move(how):
    state = begun(deck="major", spread="single")
    before = GAME.view(state, 1)
    for event, view in GAME.beats(state, GAME.decide(state, 1, m.Auto()), 1):
        early, late = (painted(Frame(view, SEATING, event, before, t), **how) for t in (0.3, 0.9))
        assert early.cells != late.cells, event
        assert not how.get("ascii") or (text(early) + text(late)).translate(TO_ASCII).isascii()
        before = view


def test_the_last_card_of_the_fan_can_be_picked():
    view = after(m.Shuffle(), m.Swirl("clockwise"), m.Gather(), m.Cut(), m.Stack(), m.Turn())
    canvas, picked = blank(), []
    TarotFelt(hand=1, on_fan=picked.append).paint(canvas, Frame(replace(view, fan=1), SEATING))
    for _area, run in canvas.hotspots:
        run()
    assert set(picked) == {1}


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
