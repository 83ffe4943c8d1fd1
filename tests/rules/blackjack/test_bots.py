from statistics import fmean, stdev

import pytest

from rules.blackjack import moves as m
from rules.blackjack.bots import basic, perfect
from rules.blackjack.coach import house_edge
from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.simulate import play_out
from rules.chance import Dice
from rules.game import Player
from tests.rules.blackjack.staged import rules_of, sight, staged

DICE = Dice("bots", "test")


def results(rules, bot, rounds, batch=0):
    return [net for ((_bet, net),) in play_out(rules, (Player(bot),), "bots", batch, rounds)]


def test_basic_keeps_to_the_chart_where_perfect_reads_the_shoe():
    stiff = sight(staged(rules_of(decks=1), "T 7 6 T", left="6 6 6 7 8 9 9 T"))
    assert (basic(*stiff, DICE), perfect(*stiff, DICE)) == (m.Hit(), m.Stand())
    rich_in_tens = sight(staged(rules_of(decks=1), "9 A 9 5", left="T T 2 3"))
    assert (basic(*rich_in_tens, DICE), perfect(*rich_in_tens, DICE)) == (m.Decline(), m.Insure())


def test_a_bot_with_no_chips_starts_again():
    broke = sight(staged(Rules(), "T T 6 T", m.Stand(), chips=10))
    assert basic(*broke, DICE) == perfect(*broke, DICE) == m.Restart()


@pytest.mark.parametrize("table", ["vegas", "european", "simple", "banker"])
@pytest.mark.parametrize("bot", ["basic", "perfect"])
def test_a_batch_is_played_to_its_end_and_follows_from_its_number(table, bot):
    rules = PRESETS[table]
    first = results(rules, bot, 10)
    assert len(first) == 10
    assert first == results(rules, bot, 10) != results(rules, bot, 10, batch=1)


def test_the_tables_chips_do_not_hold_a_bot_back():
    poor, rich = rules_of(decks=8, chips=1, max_bet=1), rules_of(decks=8)
    assert results(poor, "basic", 300) == results(rich, "basic", 300)


def test_basic_strategy_loses_about_the_house_edge():
    nets = results(PRESETS["banker"], "basic", 3000)
    assert abs(fmean(nets) + house_edge(PRESETS["banker"]) / 100) < 3 * stdev(nets) / len(nets) ** 0.5
