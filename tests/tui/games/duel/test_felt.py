"""The felt alone, painted from frames, as replay paints it."""

import pytest

from rules.duel import events as e
from rules.duel.game import GAME
from rules.duel.moves import Play
from rules.game import HUMAN, Player
from saves.settings import Settings
from tests.rules.duel.table import move, played
from tui.games.duel.felt import DuelFelt
from tui.games.duel.plugin import PLUGIN
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas
from tui.paint.look import look_for
from tui.text.ascii import TO_ASCII

FRIENDS = PLUGIN.seating((Player(HUMAN, "[/]"), Player(HUMAN, "x" * 200)))
MOMENTS = [step / 10 for step in range(10)]


def painted(frame, size=(54, 20), **settings):
    look = look_for(Settings(**settings), "blue", False)
    canvas = Canvas(*size, look, look.felt)
    DuelFelt().paint(canvas, frame)
    return canvas.cells


def text(cells):
    return "\n".join("".join(cell[0] for cell in row) for row in cells)


def frames(state, seat, card):
    """Each event of a move, at each moment."""
    before = GAME.view(state, None)
    for beat in GAME.beats(state, GAME.decide(state, seat, Play(card)), None):
        yield from (Frame(beat.view, FRIENDS, beat.event, before, moment) for moment in MOMENTS)
        before = beat.view


def test_a_card_flies_the_same_way_whichever_it_is():
    low, high = ([painted(frame) for frame in frames(played("3", "4"), 1, card)] for card in "1R")
    assert low == high
    assert low[0] != low[-1]


def test_nothing_tells_of_the_cards_until_they_turn():
    early = [
        painted(frame)
        for card in "16"
        for frame in frames(move(played("3", "4"), 1, Play(card)), 2, card)
        if isinstance(frame.event, e.CardsShown) and frame.progress == 0.4
    ]
    assert early[0] == early[1]


def test_a_reverse_tips_the_round_on_its_edge_and_brings_it_up_low():
    turning = frames(move(played("3", "4"), 1, Play("R")), 2, "5")
    seen = [text(painted(frame)) for frame in turning if isinstance(frame.event, e.CardsShown)]
    low = ["LOW WINS" in each for each in seen]
    assert low == sorted(low) and not low[0] and low[-1]
    assert "[/]" in seen[0] and "[/]" not in seen[low.index(True)]


@pytest.mark.parametrize("size", [(54, 20), (60, 25), (69, 28), (77, 32), (84, 34), (99, 41), (256, 76)])
def test_in_ascii_every_size_shows_both_whole_hands_and_the_sums(size):
    frame = Frame(GAME.view(played("3 R", "6 2"), None), FRIENDS)
    lines = text(painted(frame, size, ascii=True)).translate(TO_ASCII)
    assert lines.isascii()
    for words in "|1|1", "|2|2", "|R|R", "|3|3", "|6", "Sum 3", "Sum 8", "LOW WINS", "[/]", "Turn 3/3":
        assert words in lines


def test_a_small_reverse_in_lines_keeps_its_index_clear_and_no_word_passes_for_a_key():
    frame = Frame(GAME.view(played("3 R", "6 2"), None), FRIENDS)
    lines = text(painted(frame, ascii=True)).translate(TO_ASCII)
    assert "|R    |" in lines and "| vR^ |" in lines
    assert "ahead" in lines and "v ahead" not in lines


def test_a_won_match_lights_the_band_and_a_won_round_does_not():
    def band(host, guest):
        cells = painted(Frame(GAME.view(played(host, guest), None), FRIENDS))
        return cells[text(cells).split("–")[0].count("\n")]

    assert band("6 5 4 3 3 2", "1 1 2 2 R R")[0] != band("6 5 4", "1 1 2")[0]
