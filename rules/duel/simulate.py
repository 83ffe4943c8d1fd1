"""Bots play matches through the real rules."""

from collections.abc import Iterator

from rules.chance import Dice
from rules.duel.game import GAME
from rules.duel.house_rules import Rules
from rules.duel.rounds import FOR_HOST
from rules.game import Player

BATCH = 100


def play_out(
    rules: Rules, players: tuple[Player, ...], seed: str, batch: int, rounds: int
) -> Iterator[tuple[float, ...]]:
    """Each match's points by seat. Seat 1 hosts them all, since the two roles can differ in value."""
    fresh = GAME.new_game(rules, players, seed)
    for match in range(rounds):
        state, dice = fresh, Dice(seed, "simulate", batch, match)
        while state.winner is None:
            state = GAME.after_bot(state, GAME.to_move(state)[0], dice)
        points = FOR_HOST[state.winner]
        yield float(points), float(-points)
