"""Seeded saves of any game, played at random by their people, with what each seat saw as it happened."""

from tui.table import Table

from rules.chance import Dice
from rules.game import Player
from saves.saved_game import SavedGame
from tests.rules.conformance import any_legal_move
from tui.games.catalogue import GAMES

MOST_MOVES = 5000


def random_save(name, moves=None, *, seed="history", players=None, title=None, practice=False, **rules):
    """Returns the save's entry, and its viewer's beats by round.

    With no number of moves, play goes on until the save is well into its second chapter.
    """
    game = GAMES.plugin(name).game
    seats = tuple(map(Player, players.split())) if players else game.players
    opening = game.start(next(iter(game.presets.values())).changed(rules), seats, seed, ())
    saved = SavedGame.new(game, opening, title or f"{name} {seed}", practice=practice)
    table, dice, live = Table(saved), Dice(seed, "person"), {}
    for _ in range(moves or MOST_MOVES):
        if not moves and saved.chapter.header.chapter > 1 and len(saved.chapter.records) >= 40:
            break
        if not (seat := table.bot or table.person):
            break
        move = table.think(seat) if table.bot else any_legal_move(table.legal(seat), dice)
        beats = table.play(seat, move).beats(table.seating.viewer)
        assert beats[-1].view == table.view(table.seating.viewer)
        live.setdefault(saved.state.number, []).extend(beats)
    table.close()
    return table.entry(), live
