"""Sitting down at a duel, for tests."""

from rules.duel.cards import HAND, parse_cards
from rules.duel.game import GAME
from rules.duel.house_rules import Rules
from rules.duel.moves import Play
from rules.duel.position import position
from rules.duel.rounds import match_winner, scored
from rules.game import HUMAN, Player
from rules.refusal import Refusal

SIDES = [("void", "host"), ("guest", "host"), ("guest", "guest")]


def seated(ties="void", players=(HUMAN, HUMAN)):
    return GAME.new_game(Rules(ties), tuple(map(Player, players)), "seed")


def move(state, seat, what):
    result = GAME.step(state, seat, what)
    assert not isinstance(result, Refusal), result
    assert GAME.check(result[0]) is None
    return result[0]


def played(host, guest, state=None, **table):
    """The table after the host and the guest have shown these cards."""
    state = state or seated(**table)
    for first, second in zip(parse_cards(host), parse_cards(guest), strict=True):
        state = move(move(state, state.host, Play(first)), state.guest, Play(second))
    return state


def played_by_bots(players, dice, ties="void"):
    state = seated(ties, players)
    while state.winner is None:
        state = GAME.after_bot(state, GAME.to_move(state)[0], dice)
    assert GAME.check(state) is None
    return state


def any_position(ties, role, turns, dice):
    """Where a match that is still going on stands after this many random turns."""
    while True:
        rounds = scored(ties, dice.shuffled(HAND)[:turns], dice.shuffled(HAND)[:turns])
        if match_winner(rounds) is None:
            return position(rounds, role)
