"""Bots play round after round through the real rules."""

from collections.abc import Iterator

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
    state = state.with_chips(rounds * BETS_A_ROUND * rules.min_bet)
    for number in range(1, rounds + 1):
        while state.number < number or state.phase != "between":
            state = GAME.after_bot(state, GAME.to_move(state)[0], dice)
        yield tuple([float(place.net) / rules.min_bet for place in state.seats])
