"""A bot plays round after round through the real rules."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec.structs import replace

from rules.blackjack.bots import FLAT_BET
from rules.blackjack.game import GAME
from rules.blackjack.house_rules import Rules
from rules.chance import Dice
from rules.game import Player

# Many shoes long, so that it hardly matters that each batch starts a new one.
BATCH = 5000
# More than four doubled hands and insurance can cost.
BETS_A_ROUND = 9


def play_out(
    rules: Rules, players: tuple[Player, ...], seed: str, batch: int, rounds: int
) -> Iterator[tuple[float, ...]]:
    """Each round's net result in first bets. The chips cannot run out, and the shoe carries on."""
    state, dice = GAME.new_game(rules, players, f"{seed}/{batch}"), Dice(seed, "bot", batch)
    chips = Decimal(rounds * BETS_A_ROUND * FLAT_BET.chips)
    state = replace(state, chips=chips, bought=chips)
    for number in range(1, rounds + 1):
        before = state.won
        while state.number < number or state.phase != "between":
            state = GAME.after_bot(state, 1, dice)
        yield (float(state.won - before) / FLAT_BET.chips,)
