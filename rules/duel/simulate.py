"""Bots play matches through the real rules."""

from collections.abc import Iterator

from rules.chance import Dice
from rules.duel.events import Opened
from rules.duel.game import GAME
from rules.duel.house import Rules
from rules.duel.rounds import FOR_HOST
from rules.game import Player
from rules.refusal import Refusal

BATCH = 100


def play_out(
    rules: Rules, players: tuple[Player, ...], seed: str, batch: int, rounds: int
) -> Iterator[tuple[float, ...]]:
    """Each match's points by seat. Seat 1 hosts them all, since the two roles can differ in value."""
    fresh = GAME.begin(Opened(rules, players, seed))
    for match in range(rounds):
        state, dice = fresh, Dice(seed, "simulate", batch, match)
        while state.winner is None:
            seat = GAME.to_move(state)[0]
            result = GAME.step(state, seat, GAME.bot_move(state, seat, dice))
            assert not isinstance(result, Refusal)
            state = result[0]
        points = FOR_HOST[state.winner]
        yield float(points), float(-points)
