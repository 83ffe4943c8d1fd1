"""Bots play hand after hand through the real rules."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.chance import Dice
from rules.game import Player
from rules.refusal import Refusal
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house import Rules
from rules.zhajinhua.state import State, seated

# The tallies start blank in each batch and last through it.
BATCH = 1000


def play_out(
    rules: Rules, players: tuple[Player, ...], seed: str, batch: int, rounds: int
) -> Iterator[tuple[float, ...]]:
    """Each hand's net result by seat, in antes."""
    for state in finished_hands(rules, players, seed, batch, rounds):
        yield tuple(place.net / rules.ante for place in state.seats)


def finished_hands(
    rules: Rules, players: tuple[Player, ...], seed: str, batch: int, rounds: int
) -> Iterator[State]:
    """The table after each hand. Stacks are refilled before each, and the deal goes round."""
    opening = GAME.start(rules, players, f"{seed}/{batch}", ())
    assert not isinstance(opening, Refusal)
    state, dice = GAME.begin(opening), Dice(seed, "bots", batch)
    refilled = seated(rules, [rules.chips] * len(players))
    for hand in range(batch * BATCH, batch * BATCH + rounds):
        state = replace(state, phase="between", seats=refilled, dealer=hand % len(players) + 1, winners=())
        seat: int | None = state.dealer
        while seat is not None:
            result = GAME.step(state, seat, GAME.bot_move(state, seat, dice))
            assert not isinstance(result, Refusal)
            state = result[0]
            seat = state.turn
        yield state
