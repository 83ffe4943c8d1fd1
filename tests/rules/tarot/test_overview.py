import pytest

from rules.tarot import overview as o
from tests.rules.tarot.table import fresh, play, view


def remarks(cards, **rules):
    return o.overview(view(play(fresh(**rules), *(f"lay {card}" for card in cards.split(", ")))))


def test_nothing_is_said_of_an_unfinished_spread_an_ordinary_one_or_a_single_card():
    assert remarks("sun, moon") == ()
    assert remarks("sun, 2 cups, king wands reversed") == ()
    assert remarks("ace cups reversed", spread="single") == ()


def test_many_majors_are_measured_against_chance():
    assert remarks("sun, moon, 2 cups") == (o.ManyMajors(2, pytest.approx(3 * 22 / 78)),)
    assert remarks("sun, moon, 2 cups, 3 wands, 4 swords", spread="cross") == ()
    assert remarks("sun, moon, star", deck="major") == ()


def test_a_suit_leads_only_alone():
    assert remarks("2 cups, 3 cups, sun") == (o.LeadingSuit("cups", 2),)
    tied = "2 cups, 3 cups, 4 cups, 5 wands, 6 wands, 7 wands, 8 swords"
    assert remarks(tied, spread="horseshoe") == (o.MissingSuit("pentacles"),)


def test_numbers_repeat_among_the_pips():
    assert remarks("3 cups, empress, 3 wands") == (o.RepeatedNumber(3, ("three-of-cups", "three-of-wands")),)


def test_many_courts():
    assert remarks("king cups, king wands, sun") == (o.ManyCourts(2),)


def test_mostly_reversed_takes_more_than_a_bare_majority():
    assert remarks("sun reversed, moon reversed, star", deck="major") == ()
    assert remarks("sun reversed, moon reversed, star reversed", deck="major") == (o.MostlyReversed(3),)
