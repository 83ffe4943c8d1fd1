"""Seeded saves of any game, played at random by their people, with what each seat saw as it happened."""

from rules.chance import Dice
from rules.game import Player, lone_person
from rules.refusal import Refusal
from saves.saved_game import SavedGame
from tests.rules.conformance import any_legal_move
from tests.store import STORE
from tui.games.catalogue import GAMES

MOST_MOVES = 5000


def random_save(name, moves=None, *, seed="history", players=None, title=None, practice=False, **rules):
    """Returns the save's entry, and its viewer's beats by round.

    With no number of moves, play goes on until the save is well into its second chapter.
    """
    game = GAMES.plugin(name).game
    seats = tuple(Player(*each.split(":")) for each in players.split()) if players else game.players
    opening = game.start(next(iter(game.presets.values())).changed(rules), seats, seed, ())
    saved = SavedGame.new(game, opening, title or f"{name} {seed}", practice=practice)
    dice, live = Dice(seed, "person"), {}
    for _ in range(moves or MOST_MOVES):
        if not moves and saved.chapter.header.chapter > 1 and len(saved.chapter.records) >= 40:
            break
        if (beats := play_on(saved, dice)) is None:
            break
        assert beats[-1].view == game.view(saved.state, lone_person(seats))
        live.setdefault(saved.state.number, []).extend(beats)
    saved.close()
    return entry_of(saved), live


def entry_of(saved):
    return STORE.entry(saved.folder.name) if saved.folder else None


def play_on(saved, dice):
    """Makes one move, a bot's before a person's, and returns it as its viewer saw it. None at the end."""
    game, before = saved.game, saved.state
    if not (seat := min(game.to_move(before), key=lambda seat: before.players[seat - 1].human, default=None)):
        return None
    if before.players[seat - 1].human:
        move = any_legal_move(game.legal(before, seat), dice)
    else:
        move = game.bot_move(before, seat, Dice(before.seed, "bot", saved.next_move))
    events = saved.play(seat, move)
    assert not isinstance(events, Refusal), (move, events)
    return game.beats(before, events, lone_person(before.players))
