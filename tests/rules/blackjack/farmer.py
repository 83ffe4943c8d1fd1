"""A split's value by the convention of Eric Farmer's analyser, to compare with his figures."""

from rules.blackjack.house_rules import Rules
from rules.blackjack.odds.player import solve
from rules.blackjack.odds.position import AMPLE, Position, full_shoe, ranks_of, without
from rules.blackjack.odds.split import Splits
from rules.cards import parse_cards


class AlwaysResplits(Splits):
    """Farmer's analyser splits a pair again whenever it may."""

    def choose(self, keep, resplit):
        return resplit


def farmers_split(hand, up):
    hand, up = (ranks_of(parse_cards(text, suits_matter=False)) for text in (hand, up))
    p = Position(Rules(), hand, up, without(full_shoe(6), hand + up), hole=True)
    return AlwaysResplits(p, hand[0]).net(2, 2, AMPLE) / solve(p).live[0]
