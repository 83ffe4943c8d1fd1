"""Saves written in each format so far. They are never written again, and must always open."""

import shutil
from pathlib import Path

import pytest

from saves import paths
from tests.saves.damage import use
from tests.store import STORE
from tests.tui.driving import paizhuo
from tui.games.catalogue import GAMES

STANDINGS = {
    "blackjack": {"round": 2, "chips": "999982", "playing": True},
    "zhajinhua": {"hand": 2, "chips": 999993},
    "duel": {"match": 2, "won": 0, "lost": 1},
    "tarot": {"question": 'two\nlines, "quoted"', "cards": "three-of-cups! star queen-of-cups"},
}


@pytest.mark.parametrize("game", GAMES)
def test_a_save_of_format_1_is_the_game_that_it_was_and_plays_on(game):
    shutil.copytree(Path(__file__).parent / "format-1" / game, paths.saves() / game)
    entry = STORE.find(game)
    assert paizhuo("check").out == f"{game}: sound\n"
    assert STANDINGS[game].items() <= entry.facts.items()
    assert use(entry)
