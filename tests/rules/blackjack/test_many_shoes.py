"""The NumPy players, held to the real rules."""

from collections import Counter
from itertools import chain, cycle, product

import numpy as np
import pytest
from pytest import approx
from scipy.stats import chisquare

from rules.blackjack import decide
from rules.blackjack.chart import UPCARDS, rows
from rules.blackjack.hands import POINTS
from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.indices import Index, indices
from rules.blackjack.many_shoes.batches import first_rounds, surveys
from rules.blackjack.many_shoes.book import book_for
from rules.blackjack.many_shoes.rounds import rounds
from rules.blackjack.many_shoes.shoes import ALL, Shoes
from rules.blackjack.odds.position import full_shoe
from rules.blackjack.ramp import Ramp
from rules.blackjack.simulate import batches, play_out
from rules.blackjack.survey import rounds_in
from rules.chance import Dice
from rules.game import Player
from tests.rules.blackjack import published
from tests.rules.blackjack.staged import rules_of

# Every count has a bet of its own, so that a wrong count shows. Below -2 the counter sits out.
BETS, START = tuple(range(24)), -3


class Watched(Shoes):
    """Notes each shoe's order, and then that of its discards whenever it runs out."""

    def __init__(self, rules, number, paired):
        super().__init__(rules, number, np.random.default_rng(1))
        self.shuffle_to(len(self.cards))
        # Like cards lie together in some shoes, which brings out resplits, long hands and far counts.
        noise = np.random.default_rng(2).normal(0, 1.5, (len(self.cards), paired))
        order = np.argsort((self.cards[:, :paired] + np.arange(paired)) % 10 + noise, axis=0)
        self.cards[:, :paired] = np.take_along_axis(self.cards[:, :paired], order, axis=0)
        self.orders = [[column] for column in self.cards.T.tolist()]

    def refill(self, tables):
        super().refill(tables)
        for depth, column in zip(*np.divmod(self._next[tables], len(self.orders)), strict=True):
            self.orders[column].append(self.cards[depth:, column].tolist())


def dealing(orders):
    """Stands in for the real rules' shuffle. It must be given the very cards that the next order has."""

    def stacked(cards, _first, _dice):
        order, by_value = orders.pop(0), {value: [] for value in range(10)}
        for card in cards:
            by_value[POINTS[card] - 1].append(card)
        assert len(order) == len(cards)
        return tuple(by_value[value].pop() for value in order)

    return stacked


def made_up_plays(rules):
    """Index plays all over the chart, at counts that often come. The analyser's own would take long."""
    dice = Dice("plays", "test")
    plays = [
        Index(row, up, verb, dice.pick((-1, 2)), "hit")
        for row, up, verb in product(rows(rules), UPCARDS, ("stand", "double", "split", "surrender"))
        if (verb == "split") == (row.kind == "pair") and dice.random() < (0.6 if verb == "split" else 0.1)
    ]
    return (Index(None, 1, "insure", 1, "decline"), *plays) if rules.casino else tuple(plays)


def both_ways(monkeypatch, rules, kinds, number, plays=None, watched=Watched):
    """Each seat's bet and result in every round, by NumPy and by the real rules, and how many refills."""
    ramp, players = Ramp(BETS, rules.min_bet, start=START), tuple(map(Player, kinds.split()))
    plays = plays or (indices(rules) if rules == Rules() else made_up_plays(rules))
    monkeypatch.setattr("rules.blackjack.indices.indices", lambda _rules, _selection: plays)
    book = book_for(rules, [plays if each.kind == "counter" else () for each in players])
    shoes, by_shoe = watched(rules, number, paired=number // 3), [[] for _ in range(number)]
    for columns, counts, tenths in rounds(book, shoes):
        for column, count, won in zip(columns, counts.tolist(), tenths.T.tolist(), strict=True):
            units = ramp.within_limits(rules, count) / ramp.unit
            bets = [units if each.kind == "counter" else 1 for each in players]
            by_shoe[column].append(
                [(bet, approx(bet * net / 10)) for bet, net in zip(bets, won, strict=True)]
            )
    quick, orders = [*chain(*by_shoe)], [*chain(*shoes.orders)]
    ran_out = len(orders) - number
    for module in ("game", "decide"):
        monkeypatch.setattr(f"rules.blackjack.{module}.stacked", dealing(orders))
    real = list(play_out(rules, players, "same shoes", 0, len(quick), ramp))
    assert not orders
    return quick, real, ran_out


TABLES = [
    (Rules(), "counter", 15),
    (rules_of(min_bet=25, max_bet=110, chips=25, penetration=0.9), "basic counter counter", 9),
    (rules_of(payout="6:5", penetration=0.0), "counter basic", 100),
    (PRESETS["downtown"], "counter basic", 30),
    (PRESETS["european"], "counter", 15),
    (rules_of("european", penetration=0.5), "basic counter basic counter basic", 12),
    (rules_of(decks=8, payout="1:1", double="10-11", double_after_split=False, split_hands=3), "counter", 9),
    (rules_of("simple", min_bet=2), "counter basic basic", 150),
    (PRESETS["banker"], "counter", 300),
]


@pytest.mark.parametrize(("rules", "kinds", "number"), TABLES)
def test_on_the_same_shoes_every_bet_and_result_is_that_of_the_real_rules(monkeypatch, rules, kinds, number):
    quick, real, _ran_out = both_ways(monkeypatch, rules, kinds, number)
    assert real == quick


DEEP = [
    (rules_of(decks=1, penetration=0.9, resplit_aces=True), "counter", 250),
    (rules_of(decks=1, penetration=0.9, resplit_aces=True), "counter basic counter counter basic", 20),
    (rules_of(decks=1, penetration=0.9, peek=False), "counter counter", 60),
]


@pytest.mark.parametrize(("rules", "kinds", "number"), DEEP)
def test_so_it_is_where_shoes_run_out_in_mid_round(monkeypatch, rules, kinds, number):
    quick, real, ran_out = both_ways(monkeypatch, rules, kinds, number)
    assert real == quick
    assert ran_out >= 10


class Crowded(Watched):
    """Five seats are dealt pairs, or one a natural, and the first pair is split to four hands."""

    DEALS = ("TT234 A TT234", "T2345 6 T2345", "TT23T A TT23A", "TT23T 5 TT23A", "TT23T T TT23A")

    def __init__(self, rules, number, paired):
        super().__init__(rules, number, paired=0)
        for column, deal in zip(self.cards.T, cycle(self.DEALS)):
            ranks = deal.replace(" ", "") + "7" * rules.peek + "TT"
            for depth, rank in enumerate(ranks):
                found = column.tolist().index(POINTS[rank + "s"] - 1, depth)
                column[[depth, found]] = column[[found, depth]]
        self.orders = [[column] for column in self.cards.T.tolist()]


@pytest.mark.parametrize("peek", [True, False])
def test_so_it_is_where_a_round_takes_every_card_and_is_called_off(monkeypatch, peek):
    rules, calls, call_off = rules_of(decks=1, penetration=0.0, peek=peek), [], decide._call_off
    monkeypatch.setattr(decide, "_call_off", lambda table: calls.append(call_off(table)))
    greedy = [
        Index(row, up, verb, 19, "split" if verb == "split" else "hit")
        for row, up, verb in product(rows(rules), UPCARDS, ("stand", "double", "split"))
        if (verb == "split") == (row.kind == "pair") and row.number < 21
    ]
    plays = (Index(None, 1, "insure", -19, "decline"), *greedy)
    quick, real, _ran_out = both_ways(monkeypatch, rules, "counter " * 5, 100, plays, Crowded)
    assert real == quick
    assert len(calls) >= 8


def test_those_tables_try_every_rule_key():
    tried = [rules for rules, *_ in TABLES + DEEP]
    assert [key for key in Rules.__struct_fields__ if len({getattr(each, key) for each in tried}) < 2] == []


def test_any_card_is_as_likely_at_any_depth_even_after_the_discards_return():
    shoes = Shoes(rules_of(decks=1, penetration=0.9), 13_000, np.random.default_rng(3))
    cards = [shoes.draw(ALL) for _ in range(40)]
    shoes.end_round()
    cards += [shoes.draw(ALL) for _ in range(20)]
    for depth in (0, 1, 39, 51, 52, 59):
        assert chisquare(np.bincount(cards[depth]), 250 * np.array(full_shoe(1))).pvalue > 0.001
    # The first discard to return is not the first that was dealt.
    assert np.mean(cards[0] == cards[52]) == approx(0.147, abs=0.03)


def test_a_batch_is_whole_shoes_and_the_start_of_one_more():
    played = list(rounds(book_for(Rules(), [()]), Shoes(Rules(), 9, np.random.default_rng(4))))
    lengths, kept = (
        Counter(chain(*(r.columns.tolist() for r in rs))) for rs in (played, first_rounds(played, 100))
    )
    assert kept == {0: lengths[0], 1: lengths[1], 2: 100 - lengths[0] - lengths[1]}


@pytest.mark.parametrize("wanted", [1, 43, 20_000])
def test_a_batch_has_the_rounds_asked_for_and_follows_from_its_seed_and_number(wanted):
    book = book_for(rules_of(penetration=0.0 if wanted > 1000 else 0.75), [(), ()])
    seats = surveys(book, "a", 0, wanted)
    assert [rounds_in(seat) for seat in seats] == [wanted, wanted]
    assert seats == surveys(book, "a", 0, wanted)
    assert wanted == 1 or surveys(book, "a", 1, wanted) != seats != surveys(book, "b", 0, wanted)


@pytest.mark.parametrize(("bets", "selection", "mean", "_error", "sd", "average_bet"), published.RAMPS[2:])
def test_a_ramp_wins_what_another_simulator_found(bets, selection, mean, _error, sd, average_bet):
    ramp = Ramp(bets, unit=1, indices=selection)
    plays = () if selection == "none" else indices(Rules())
    (sums,) = batches(Rules(), (Player("counter"),), ramp, plays).play("ramps", 0, 1_000_000)
    assert sums.mean == approx(mean, abs=1.5 * sums.ci95)
    assert (sums.sd, sums.bets / sums.rounds) == approx((sd, average_bet), rel=0.015)
