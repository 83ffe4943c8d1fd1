import pytest

from rules.blackjack import moves as m
from rules.blackjack.chart import Row, chart, place
from rules.blackjack.house_rules import Rules
from tests.rules.blackjack import published
from tests.rules.blackjack.staged import advice_at, rules_of, sight, staged


def printed(rules):
    return {
        f"{row.kind} {row.number}": " ".join(c.code for c in cells) for row, cells in chart(rules).items()
    }


@pytest.mark.parametrize("soft17", published.CHARTS)
def test_the_eight_deck_charts_are_the_published_ones(soft17):
    ours, theirs = printed(Rules(decks=8, soft17=soft17)), published.CHARTS[soft17]
    assert {row: ours[row] for row in theirs} == theirs


def test_with_no_peek_less_is_risked_against_a_ten_or_an_ace():
    european = printed(rules_of("european"))
    assert european["hard 11"].endswith("Dh H H")
    assert european["pair 8"].endswith("P H H")
    assert european["pair 1"].endswith("P P H")


@pytest.mark.parametrize("table", ["simple", "banker"])
def test_the_home_tables_only_hit_and_stand(table):
    rows = printed(rules_of(table))
    assert set(" ".join(rows.values()).split()) == {"H", "S"}
    assert not any(row.startswith("pair") for row in rows)


def test_the_hand_in_play_has_its_place():
    assert place(*sight(staged(Rules(), "A 9 7 T"))) == (Row("soft", 18), 9)
    assert place(*sight(staged(Rules(), "8 T 8 5"))) == (Row("pair", 8), 10)
    assert place(*sight(staged(Rules(), "8 T 8 5", chips=10))) == (Row("hard", 16), 10)
    assert place(*sight(staged(Rules(), "8 T 8 5", m.Stand()))) is None


def test_a_closed_move_gives_way_to_the_small_letter():
    assert advice_at(staged(Rules(), "A 4 7 T")).basic == m.Double()
    assert advice_at(staged(Rules(), "A 4 3 T 4", m.Hit())).basic == m.Stand()
    assert advice_at(staged(Rules(), "2 9 4 T T", m.Hit())).basic == m.Hit()
