"""A bot plays round after round through the real rules."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec.structs import replace

from rules.blackjack.bots import FLAT_BET
from rules.blackjack.game import GAME
from rules.blackjack.house import Rules
from rules.chance import Dice
from rules.game import Player
from rules.refusal import Refusal

# Many shoes long, so that it hardly matters that each batch starts a new one.
BATCH = 5000
# More than four doubled hands and insurance can cost.
BETS_A_ROUND = 9


def play_out(
    rules: Rules, players: tuple[Player, ...], seed: str, batch: int, rounds: int
) -> Iterator[tuple[float, ...]]:
    """Each round's net result in first bets. The chips cannot run out, and the shoe carries on."""
    opening = GAME.start(rules, players, f"{seed}/{batch}", ())
    assert not isinstance(opening, Refusal)
    chips = Decimal(rounds * BETS_A_ROUND * FLAT_BET.chips)
    state, dice = replace(GAME.begin(opening), chips=chips, bought=chips), Dice(seed, "bot", batch)
    for number in range(1, rounds + 1):
        before = state.won
        while state.number < number or state.phase != "between":
            result = GAME.step(state, 1, GAME.bot_move(state, 1, dice))
            assert not isinstance(result, Refusal)
            state = result[0]
        yield (float(state.won - before) / FLAT_BET.chips,)
