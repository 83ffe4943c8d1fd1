"""Bots play round after round, with chips that cannot run out. A unit is the table's minimum bet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce

from rules.blackjack.bots import BOTS, counter
from rules.blackjack.game import GAME
from rules.blackjack.house_rules import Rules
from rules.blackjack.indices import Index
from rules.blackjack.many_shoes import batches as many_shoes
from rules.blackjack.many_shoes.book import book_for
from rules.blackjack.many_shoes.rounds import Book
from rules.blackjack.ramp import MOST_UNITS, Ramp, betting_count
from rules.blackjack.survey import in_units, staked
from rules.chance import Dice
from rules.game import Player
from rules.sums import Batches, Sums

# Many shoes long, so that it hardly matters that each batch starts a new one.
BATCH = 5000
# More than four doubled hands and insurance can cost.
BETS_A_ROUND = 9


def play_out(
    rules: Rules, players: tuple[Player, ...], seed: str, batch: int, rounds: int, ramp: Ramp | None = None
) -> Iterator[list[tuple[float, float]]]:
    """Through the real rules: for each round, each seat's first bet and net result, in units.

    Where a counter's ramp sits out, the hand is still played, as if by someone else, and counts for nothing.
    """
    game = replace(GAME, bots=BOTS | {"counter": partial(counter, ramp=ramp)})
    state, dice = game.new_game(rules, players, f"{seed}/{batch}"), Dice(seed, "bot", batch)
    state = state.with_chips(rounds * BETS_A_ROUND * MOST_UNITS * rules.min_bet)
    for number in range(1, rounds + 1):
        out = ramp and not all(ramp.bets) and not ramp.units_at(betting_count(game.view(state, 1)))
        while state.number < number or state.phase != "between":
            state = game.after_bot(state, game.to_move(state)[0], dice)
        yield [
            (0, 0)
            if out and player.kind == "counter"
            else (each.last_bets[0] / rules.min_bet, float(each.net) / rules.min_bet)
            for player, each in zip(players, state.seats, strict=True)
        ]


def batches(rules: Rules, players: tuple[Player, ...], ramp: Ramp, plays: tuple[Index, ...]) -> Batches:
    """`plays` are the ramp's index plays. `perfect` weighs every card, so it needs the real rules."""
    if any(player.kind == "perfect" for player in players):
        return Batches(BATCH, partial(_one_by_one, rules, players, ramp))
    ramps = [ramp if player.kind == "counter" else None for player in players]
    book = book_for(rules, [plays if each else () for each in ramps])
    return Batches(many_shoes.BATCH, partial(_side_by_side, book, ramps))


def _one_by_one(
    rules: Rules, players: tuple[Player, ...], ramp: Ramp, seed: str, batch: int, rounds: int
) -> list[Sums]:
    seats = zip(*play_out(rules, players, seed, batch, rounds, ramp), strict=True)
    return [reduce(Sums.plus, (Sums(1, net, net**2, bet) for bet, net in seat)) for seat in seats]


def _side_by_side(book: Book, ramps: list[Ramp | None], seed: str, batch: int, rounds: int) -> list[Sums]:
    seats = zip(many_shoes.surveys(book, seed, batch, rounds), ramps, strict=True)
    return [in_units(each, ramp, book.rules) if ramp else staked(each, lambda _: 1) for each, ramp in seats]
