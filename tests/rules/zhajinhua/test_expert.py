"""How the expert reads its opponents. What it wins from them is measured in the benchmark."""

from functools import cache
from statistics import fmean

import pytest
from msgspec.structs import replace

from rules.game import Player
from rules.zhajinhua.expert import steals, values
from rules.zhajinhua.habits import ANY_HAND, habits
from rules.zhajinhua.hands import percentile
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.moves import Call, Compare
from rules.zhajinhua.ranges import likely_hands
from rules.zhajinhua.simulate import finished_hands
from rules.zhajinhua.tallies import band
from tests.rules.zhajinhua.table import Table

PAIRS, STRAIGHTS = band(0.75), band(0.92)
A, B = "8s 6h 3d", "9d 6c 4h"


@cache
def hands_against(kind):
    return list(finished_hands(Rules(), (Player("expert"), Player(kind)), "test", 0, 512))


def facing(kind, *hands, **keys):
    """A table where every seat has the tally that this kind of player leaves."""
    table = Table(*hands, **keys)
    table.state = replace(table.state, tallies=hands_against(kind)[-1].tallies[1:] * len(hands))
    return table


def worth(table):
    return values(table.view(table.state.turn), table.legal())


def choice(table):
    moves = worth(table)
    return str(max(moves, key=moves.get))


@pytest.mark.parametrize(
    "kind", ["caller", "random", "tight", "bluffer", "novice", "bold", "limpet", "lurker"]
)
def test_it_wins_in_a_short_session(kind):
    assert fmean(state.seats[0].net for state in hands_against(kind)) > 0.5


@pytest.mark.parametrize("chips", [3, 5, 20])
def test_it_wins_on_short_stacks(chips):
    played = finished_hands(Rules(chips=chips), (Player("expert"), Player("cautious")), "test", 0, 512)
    assert fmean(state.seats[0].net for state in played) > 0.15


def test_it_knows_who_clings_to_a_blind_player_and_gives_way_to_one_who_has_looked():
    blind = facing("limpet", A, B).play("raise 5, look, call, call, call")
    seen = facing("limpet", A, B).play("raise 5, look, call, call, call, look")
    assert steals(blind.view(1), blind.legal(), Call()) < 0.1
    assert steals(seen.view(1), seen.legal(), Call()) > 0.6


def test_it_reads_a_tight_players_call_as_a_pair_and_a_raise_as_better():
    called = likely_hands(facing("tight", A, B).play("look, call").view(2), 1)
    raised = likely_hands(facing("tight", A, B).play("look, raise 2").view(2), 1)
    assert sum(called[PAIRS:STRAIGHTS]) > 0.75
    assert sum(raised[STRAIGHTS:]) > 0.6


def test_it_learns_from_shown_hands_whose_moves_mean_nothing():
    tight, random = (habits(hands_against(kind)[-1].tallies[1], 0) for kind in ("tight", "random"))
    assert tight.whim < 0.1 < 0.6 < random.whim


def test_blind_moves_say_nothing_but_a_compare_won_does():
    table = Table("As Ad 9c", A, B).play("raise 5, call, call")
    assert likely_hands(table.view(3), 1) == ANY_HAND
    # The better of two random hands is a pair or more unless both are not.
    assert sum(likely_hands(table.play("compare 2").view(3), 1)[PAIRS:]) == pytest.approx(1 - 0.744**2)


def test_the_same_pair_is_played_on_against_a_bluffer_and_given_up_against_a_tight_player():
    hands, moves = (A, "Ks Kd 8c"), "look, raise 5, look"
    assert choice(facing("bluffer", *hands).play(moves)) == "call"
    assert choice(facing("tight", *hands).play(moves)) == "fold"


def test_it_stays_blind_against_one_who_mostly_folds_and_looks_against_one_who_never_does():
    assert choice(facing("tight", A, B)) == "call"
    assert choice(facing("caller", A, B)) == "look"


@pytest.mark.parametrize(
    ("others", "raiser"), [("look, raise 2, look, call", 2), ("look, call, look, raise 2", 3)]
)
def test_it_compares_first_with_the_likeliest_to_beat_it_so_as_to_lose_cheaply(others, raiser):
    moves = worth(facing("tight", "As Ad Kc", A, B).play(f"call, {others}, look"))
    assert moves[Compare(raiser)] > moves[Compare(5 - raiser)] + 1


def test_it_bluffs_those_who_fold_and_not_those_who_never_do():
    def bluffs(kind):
        mine = (
            (state.seats[0], percentile(state.rules, state.hands[0])) for state in hands_against(kind)[64:]
        )
        return sum(rank < 0.4 and played_on_after_looking(place) for place, rank in mine)

    def played_on_after_looking(place):
        verbs = [act.move for act in place.moves]
        return place.looked and verbs[verbs.index("look") + 1] in ("call", "raise")

    assert bluffs("cautious") > 3 > bluffs("caller")


def test_against_a_caller_a_plan_is_worth_what_counting_says():
    """Nine more laps at the top stake: the caller pays 5 ten times and I pay 10."""
    table = facing("caller", "Ks Kd 8c", A).play("look")
    wins = percentile(Rules(), ("Ks", "Kd", "8c"))
    assert max(worth(table).values()) == pytest.approx(wins * 52 - (1 - wins) * 100, rel=0.1)


def test_it_counts_on_no_more_than_a_short_stack_can_pay():
    table = facing("caller", "As Ad Ac", A, stacks=(390, 10)).play("look")
    assert 9 < max(worth(table).values()) <= 2 + 9


def test_it_follows_the_tables_order_of_hands():
    hands, moves = (A, "As 2d 3c"), "look, raise 5, look"
    assert choice(facing("rock", *hands).play(moves)) == "call"
    assert choice(facing("rock", *hands, a23="none").play(moves)) == "fold"


def test_it_counts_the_bonus():
    plain, bonus = (worth(Table("As Ad Ac", A, bonus=on).play("look"))[Compare(2)] for on in (False, True))
    assert bonus - plain == pytest.approx(10, rel=0.01)
