import pytest
from msgspec.structs import replace

from rules.cards import unpile
from rules.game import HUMAN, Player
from rules.moves import parse_move
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house_rules import CHARACTERS, Rules
from tests.tui.driving import LANGUAGES
from tui.games.zhajinhua.plugin import PLUGIN
from tui.games.zhajinhua.talk import remark
from tui.text.language import set_language
from tui.text.layout import width

BOT_AHEAD, BOT_BEHIND = "2s As 4d Ad 7c Ac", "As 2s Ad 4d Ac 7c"
BIG = "deal,raise 5,call,call,call"
OCCASIONS = [
    (BOT_AHEAD, f"{BIG},fold", 200),
    (BOT_AHEAD, f"{BIG},compare 2", 200),
    (BOT_BEHIND, f"{BIG},compare 2", 200),
    (BOT_BEHIND, "deal,all-in", 1),
]


def said(kind, deck, moves, chips=200, hand=1):
    players = (Player(HUMAN), Player(kind))
    state = GAME.restore(GAME.start(Rules(chips=chips), players, "talk", unpile(deck)))
    for typed in moves.split(","):
        state, _ = GAME.step(state, GAME.to_move(state)[0], parse_move(typed, GAME.moves))
    return remark(replace(GAME.view(state, None), hand=hand), PLUGIN.seating(players))


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_character_has_its_own_words_for_each_occasion_and_they_fit(language):
    set_language(language)
    lines = {
        said(kind, *occasion, hand) for kind in CHARACTERS for occasion in OCCASIONS for hand in (1, 2, 3)
    }
    assert len(lines) == len(CHARACTERS) * (3 + 3 + 3 + 1)
    assert all(0 < width(line) <= 76 and "|" not in line for line in lines)


def test_a_bluff_and_a_real_hand_get_the_same_words():
    assert said("bold", BOT_AHEAD, f"{BIG},fold") == said("bold", BOT_BEHIND, f"{BIG},fold") != ""


@pytest.mark.parametrize(("kind", "moves"), [("bold", "deal,fold"), ("bold", BIG), ("caller", f"{BIG},fold")])
def test_nothing_is_said_of_a_small_hand_in_mid_hand_or_by_a_yardstick(kind, moves):
    assert said(kind, BOT_AHEAD, moves) == ""
