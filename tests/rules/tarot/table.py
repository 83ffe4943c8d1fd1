"""A reading, played in the words of plain mode."""

from rules.moves import parse_move
from rules.refusal import Refusal
from rules.tarot.game import GAME
from rules.tarot.house_rules import Rules

RITUAL = ("shuffle", "swirl", "gather", "cut", "stack", "turn")


def fresh(seed="test", **rules):
    return GAME.new_game(Rules(**rules), GAME.players, seed)


def attempt(state, move):
    move = parse_move(move, GAME.moves) if isinstance(move, str) else move
    return move if isinstance(move, Refusal) else GAME.step(state, 1, move)


def play(state, *moves):
    for move in moves:
        result = attempt(state, move)
        assert not isinstance(result, Refusal), (move, result)
        state = result[0]
        assert GAME.check(state) is None
    return state


def view(state):
    return GAME.view(state, 1)


def open_moves(state):
    return [str(entry) for entry in GAME.legal(state, 1)]
