"""How far out blackjack's two approximations are: the quick edge of a round, and the value of a split.

python -m tests.benchmarks.blackjack_estimates [--shoes 20]
"""

import argparse
from statistics import fmean

from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.odds import house_edge
from rules.blackjack.odds.estimate import round_value
from rules.blackjack.odds.last_cards import LastCards
from rules.blackjack.odds.player import solve
from rules.blackjack.odds.position import AMPLE, Position, full_shoe, ranks_in, tally
from rules.blackjack.odds.short_shoe import ShortShoe
from rules.blackjack.odds.split import Splits
from rules.chance import Dice
from tests.benchmarks.blackjack_odds import timed

ONE_DECK = Rules(decks=1)


def shuffled(rules, *purpose):
    return Dice("estimates", str(purpose)).shuffled(ranks_in(full_shoe(rules.decks)))


def summary(errors):
    return f"mean {fmean(errors):+.4f}, worst {max(errors, key=abs):+.4f}"


def edges(name, rules, cards, shoes):
    errors, shares = [], []
    round_value(rules, full_shoe(rules.decks))
    for number in range(shoes):
        shoe = tally(shuffled(rules, cards, number)[:cards])
        exact, slow = timed(house_edge, rules, shoe)
        estimate, quick = timed(lambda shoe: round_value(rules, shoe, may_insure=False), shoe)
        errors.append(100 * estimate + exact)
        shares.append(quick / slow)
    print(f"edge, {name}, {cards} cards: {summary(errors)} points, in 1/{1 / fmean(shares):.0f} of the time")


def pairs(cards, shoes):
    """A pair of each rank in turn, with this many cards of one deck left in the shoe."""
    for number in range(shoes):
        rank, rest = number % 10 + 1, list(shuffled(ONE_DECK, cards, number))
        rest.remove(rank)
        rest.remove(rank)
        unseen, discards = tally(rest[1 : cards + 2]), tally(rest[cards + 2 :])
        yield Position(ONE_DECK, (rank, rank), (rest[0],), unseen, True, discards)


def splits(cards, shoes, method, yardstick):
    def worth(method, p):
        found = method(p, p.hand[0])
        return (found.net(2, 2, AMPLE) if method is Splits else found.net("split")) / solve(p).live[0]

    errors = [worth(method, p) - worth(yardstick, p) for p in pairs(cards, shoes)]
    print(f"split, {cards} cards, {method.__name__} against {yardstick.__name__}: {summary(errors)} bets")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shoes", type=int, default=20)
    shoes = parser.parse_args().shoes
    for name, rules, depths in (
        ("vegas", PRESETS["vegas"], (260, 78)),
        ("downtown", PRESETS["downtown"], (78, 37)),
        ("one deck", ONE_DECK, (39, 26, 15, 9)),
    ):
        for cards in depths:
            edges(name, rules, cards, shoes)
    splits(9, shoes, ShortShoe, LastCards)
    for cards in (9, 12, 17, 24):
        splits(cards, shoes, Splits, ShortShoe)
