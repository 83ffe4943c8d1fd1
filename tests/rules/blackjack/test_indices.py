from decimal import Decimal

import pytest

from rules.blackjack.chart import Row
from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.indices import Index, indexed_move, indices, insures
from rules.blackjack.legal import hand_moves
from rules.blackjack.odds.position import hand_of
from rules.cards import parse_cards
from tests.rules.blackjack import published
from tests.rules.blackjack.staged import QUICK, rules_of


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
    assert by_name(indices(QUICK))["double", "11 v A"] < 0 < vegas["double", "11 v A"]
    assert {play.move for play in indices(PRESETS["simple"], "all")} == {"stand"}


def test_all_holds_the_classic_plays_and_those_that_a_high_count_ends():
    rules = rules_of(decks=1, soft17="hit", split_hands=2)
    plays = indices(rules, "all")
    assert tuple(play for play in plays if play.classic) == indices(rules)
    assert {"A8", "99", "8"} <= {play.names[0] for play in plays}
    assert len({(play.names, play.move, play.below) for play in plays}) == len(plays)
    # 17 is surrendered to an ace at low counts only.
    assert any(play == Index(Row("hard", 17), 1, "stand", play.index, "surrender") for play in plays)


def played(rules, plays, cards, up, count, chips=0):
    hand = hand_of(parse_cards(cards, suits_matter=False))
    return indexed_move(rules, plays, hand, up, hand_moves(rules, hand, 1, Decimal(chips)), count).verb


@pytest.mark.parametrize(
    ("cards", "up", "index", "below", "move"),
    [
        ("T 2 4", 10, 0, "hit", "stand"),
        ("T 5", 10, 0, "hit", "surrender"),
        ("T 2", 4, 0, "hit", "stand"),
        ("T T", 6, 4, "stand", "split"),
        ("5 5", 10, 4, "hit", "double"),
        ("7 7", 10, 3, "hit", "surrender"),
    ],
)
def test_a_move_is_made_from_its_index_up(cards, up, index, below, move):
    moves = [played(Rules(), indices(Rules()), cards, up, count) for count in range(index - 12, index + 12)]
    assert moves == [below] * 12 + [move] * 12


def test_surrender_and_splitting_come_before_the_index_of_a_total():
    for cards, up, move in (("T 6", 10, "surrender"), ("8 8", 10, "split"), ("6 6", 4, "split")):
        assert {played(Rules(), indices(Rules()), cards, up, count) for count in range(-9, 10)} == {move}
    assert [insures(indices(Rules()), count) for count in (2, 3)] == [False, True]
