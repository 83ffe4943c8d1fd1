"""Saved games to test with."""

from rules.blackjack.game import GAME
from rules.blackjack.moves import Bet
from saves.saved_game import SavedGame
from tui.catalogue import STORE

games = STORE.games


def new_game(name="evening", seed="test", **rules):
    return SavedGame.new(GAME, GAME.start(GAME.presets["vegas"].changed(rules), GAME.players, seed, ()), name)


def next_move(saved):
    """Bet one chip, decline insurance, and stand."""
    return Bet(1) if saved.state.phase == "between" else GAME.legal(saved.state, 1)[1]


def play(saved, moves):
    for _ in range(moves):
        saved.play(1, next_move(saved))
    return saved


def closed_game(moves, **how):
    saved = play(new_game(**how), moves)
    saved.close()
    return saved


def files(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
