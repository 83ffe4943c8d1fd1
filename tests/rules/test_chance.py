from collections import Counter
from itertools import permutations

import pytest
from scipy.stats import chi2

from rules.cards import DECK
from rules.chance import Dice


def fair_shuffle(cards, dice):
    return dice.shuffled(cards)


def off_by_one_shuffle(cards, dice):
    """The classic mistake: place `i` draws from 0 to `i` - 1."""
    order = list(cards)
    for i in range(len(order) - 1, 0, -1):
        j = dice.below(i)
        order[i], order[j] = order[j], order[i]
    return tuple(order)


def test_all_24_orders_of_four_cards_come_evenly():
    orders = Counter(Dice("orders", "test", n).shuffled("abcd") for n in range(12_000))
    assert set(orders) == set(permutations("abcd"))
    assert chi2.sf(sum((count - 500) ** 2 / 500 for count in orders.values()), 23) > 0.001


@pytest.mark.parametrize(("shuffle", "fair"), [(fair_shuffle, True), (off_by_one_shuffle, False)])
def test_every_card_is_as_likely_in_every_place(shuffle, fair):
    expected = 200
    deals = (shuffle(DECK, Dice("places", "test", n)) for n in range(52 * expected))
    found = Counter(pair for deal in deals for pair in enumerate(deal))
    statistic = sum((found[place, card] - expected) ** 2 / expected for place in range(52) for card in DECK)
    assert (chi2.sf(statistic * 51 / 52, 51 * 51) > 0.001) == fair


def test_a_seed_deals_the_same_cards_on_every_machine():
    assert " ".join(Dice("牌桌", "shoe", 1).shuffled(DECK)[:8]) == "8s Kc 5c 9c 7c 7d Jh 2c"


def test_purposes_and_rounds_have_dice_of_their_own():
    keys = [
        ("a", "shoe", 1),
        ("a", "shoe", 2),
        ("a", "bot", 1),
        ("b", "shoe", 1),
        ("a", "shoe", 1, 1),
        ("a", "shoe", 11),
    ]
    assert len({Dice(*key).shuffled(DECK) for key in keys}) == len(keys)


def test_weights_are_followed_and_no_weight_never_comes():
    dice = Dice("weights", "test")
    picks = Counter(dice.weighted("abc", [3, 0, 1]) for _ in range(4000))
    assert set(picks) == {"a", "c"}
    assert picks["a"] == pytest.approx(3000, abs=100)
