"""Saves written in each format so far. They are never written again, and must always open."""

import shutil
from pathlib import Path

import pytest

from saves import paths
from saves.upgrade import FORMAT
from tests.saves.damage import use
from tests.store import STORE
from tests.tui.driving import paizhuo
from tui.games.catalogue import GAMES

STANDINGS = {
    1: {
        "blackjack": {"round": 2, "chips": "999982", "playing": True},
        "zhajinhua": {"hand": 2, "chips": 999993},
        "duel": {"match": 2, "won": 0, "lost": 1},
        "tarot": {"question": 'two\nlines, "quoted"', "cards": "three-of-cups! star queen-of-cups"},
    },
    2: {
        "blackjack": {"round": 13, "chips": "955", "playing": True, "seats": 3},
        "zhajinhua": {"hand": 13, "over": False, "left": 3},
        "duel": {"match": 8, "round": 2, "won": 0, "lost": 3},
        "tarot": {"note": "First. Second.", "client": "阿明", "date": "2026-12-30", "spread": "elements"},
    },
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_a_save_of_each_format_is_the_game_that_it_was_and_plays_on(game, format):
    shutil.copytree(Path(__file__).parent / f"format-{format}" / game, paths.saves() / game)
    entry = STORE.find(game)
    assert paizhuo("check").out == f"{game}: sound\n"
    assert STANDINGS[format][game].items() <= entry.facts.items()
    assert use(entry)
