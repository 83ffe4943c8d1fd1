"""The cards, the spreads and the card of the day."""

from collections import Counter
from typing import get_args

from scipy.stats import binomtest, chisquare

from rules.tarot.daily import card_of_the_day
from rules.tarot.deck import CARDS, FACTS, Face, Facts
from rules.tarot.spreads import SpreadName, spreads


def test_the_deck():
    assert list(Counter(facts.suit for facts in FACTS.values()).values()) == [22, 14, 14, 14, 14]
    assert [FACTS[card].number for card in ("fool", "strength", "justice", "world")] == [0, 8, 11, 21]
    assert FACTS["queen-of-cups"] == Facts(13, "cups", "queen")
    assert sum(facts.court for facts in FACTS.values()) == 16


def test_every_spread_starts_at_the_edge_of_its_grid():
    assert tuple(spreads()) == get_args(SpreadName)
    assert [len(spread) for spread in spreads().values()] == [1, 3, 3, 3, 3, 3, 4, 5, 5, 7, 7, 7, 10, 12]
    for spread in spreads().values():
        assert len({p.key for p in spread}) == len({(p.x, p.y, p.across) for p in spread}) == len(spread)
        for cells in ([p.x for p in spread], [p.y for p in spread]):
            assert min(cells) == 0


def test_only_the_second_card_of_the_celtic_cross_lies_across():
    covers, crosses, *_ = spreads()["celtic"]
    assert [p for spread in spreads().values() for p in spread if p.across] == [crosses]
    assert (covers.x, covers.y) == (crosses.x, crosses.y)


def test_the_card_of_the_day_is_fixed_by_the_date_and_the_salt():
    assert card_of_the_day("2027-01-31", "salt") == Face(card="star", reversed=False)
    assert len({card_of_the_day("2027-01-31", str(salt)) for salt in range(20)}) > 10


def test_over_the_years_every_card_has_its_days():
    dates = [f"{year}-01-{day:02}" for year in range(2000, 2100) for day in range(1, 32)]
    faces = [card_of_the_day(date, "salt") for date in dates]
    days = Counter(face.card for face in faces)
    assert chisquare([days[card] for card in CARDS]).pvalue > 1e-4
    assert binomtest(sum(face.reversed for face in faces), len(faces)).pvalue > 1e-4
