import pytest

from rules.blackjack.chart import Row
from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.indices import Index, indices
from tests.rules.blackjack import published
from tests.rules.blackjack.staged import rules_of


def by_name(plays):
    return {(play.move, " v ".join(play.names)): play.index for play in plays}


def test_the_classic_plays_are_within_one_of_the_published_indices():
    expected = {(move, at): index for move, plays in published.INDICES.items() for at, index in plays.items()}
    assert len(indices(Rules())) == 22
    assert by_name(indices(Rules())) == pytest.approx(expected, abs=1)


def test_indices_follow_the_tables_rules():
    vegas, european = by_name(indices(Rules())), by_name(indices(PRESETS["european"]))
    # With no peek, a double against a ten or an ace runs into too many naturals at any count.
    never = {("double", at) for at in ("10 v T", "10 v A", "11 v A")}
    assert vegas.keys() - european.keys() == never | {key for key in vegas if key[0] == "surrender"}
    assert by_name(indices(PRESETS["downtown"]))["double", "11 v A"] < 0 < vegas["double", "11 v A"]
    assert {play.move for play in indices(PRESETS["simple"], "all")} == {"stand"}


def test_all_holds_the_classic_plays_and_those_that_a_high_count_ends():
    rules = rules_of(decks=1, soft17="hit", split_hands=2)
    plays = indices(rules, "all")
    assert tuple(play for play in plays if play.classic) == indices(rules)
    assert {"A8", "99", "8"} <= {play.names[0] for play in plays}
    assert len({(play.names, play.move, play.below) for play in plays}) == len(plays)
    # 17 is surrendered to an ace at low counts only.
    assert any(play == Index(Row("hard", 17), 1, "stand", play.index, "surrender") for play in plays)
