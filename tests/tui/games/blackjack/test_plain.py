import pytest

from tests.tui.driving import paizhuo
from tui.games.blackjack.plugin import PLUGIN

UNDER_AN_ACE = 'play blackjack --deck "5s Ac 6d 7h 9c"'


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (["b 10", "No insurance", "double down"], ["bet 10", "decline", "double"]),
        (["下注10", "不買", "補牌"], ["bet 10", "decline", "hit"]),
        (["bet 10", "yes", "hit me"], ["bet 10", "insure", "hit"]),
        (["bet 10", "n", "s"], ["bet 10", "decline", "stand"]),
    ],
)
def test_a_move_as_people_say_it_is_that_move(typed, clean):
    said, meant = (paizhuo(f"{UNDER_AN_ACE} --json", *lines).out for lines in (typed, clean))
    assert said == meant and meant.count('"refused":null') == 4


@pytest.mark.parametrize("line", ["bet", "bet 1.5", "bet ten"])
def test_a_bet_that_is_no_whole_number_is_told_what_a_bet_is(line):
    assert "whole number of chips" in paizhuo("play blackjack --plain", line).out


def test_each_hand_is_described_with_its_stake_or_its_end():
    out = paizhuo('play blackjack --plain --deck "8s 9c 8d 9d 7h Kc 2s"', "bet 10", "split", "hit").out
    assert "Hand 1: 8♠ 7♥ K♣, 25. (Bust -10)\nHand 2: 8♦ 2♠, 10. (bet 10)\n" in out


def test_a_replay_counts_a_mistake_in_chips():
    assert PLUGIN.coach.cost(2) == "2.00 chips"
