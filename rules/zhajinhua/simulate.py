"""Bots play hand after hand through the real rules."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.chance import Dice
from rules.game import Player
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house_rules import Rules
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
    rules: Rules, players: tuple[Player, ...], seed: str, batch: int, rounds: int, winner_deals: bool = False
) -> Iterator[State]:
    """The table after each hand. Stacks are refilled before each. The deal goes round, so that no seat is
    favoured, unless the winner is to deal as in a real game."""
    state, dice = GAME.new_game(rules, players, f"{seed}/{batch}"), Dice(seed, "bots", batch)
    refilled = seated(rules, [rules.chips] * len(players))
    for hand in range(batch * BATCH, batch * BATCH + rounds):
        dealer = state.next_dealer if winner_deals else hand % len(players) + 1
        state = replace(state, phase="between", seats=refilled, dealer=dealer, winners=())
        state = GAME.after_bot(state, state.dealer, dice)
        while state.turn is not None:
            state = GAME.after_bot(state, state.turn, dice)
        yield state
