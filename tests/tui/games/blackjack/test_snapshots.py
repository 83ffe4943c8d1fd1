"""Whole journeys, each ending on a screen that must look as it did."""

import pytest

from tests.tui.driving import LARGE, SMALL, card_room, journey

FOUR_EIGHTS = 'blackjack --deck "8s 6c 8d Kh 8c 8h 2d 3c 4h Td As 2c 2s 3h Ac 3d 2h"'


@pytest.fixture(autouse=True)
def same_cards(still_clock, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "c" * 2 * size)


def test_a_newcomer_sits_down_bets_and_asks_the_coach(snap_compare):
    assert snap_compare(card_room(), terminal_size=SMALL, run_before=journey("enter g 2 5 enter"))


def test_the_form_prices_a_change_of_rules(snap_compare):
    steps = journey("@blackjack enter @rule-payout right")
    assert snap_compare(card_room(), terminal_size=SMALL, run_before=steps)


def test_banker_is_chosen_in_the_form_and_dealt_with_a_card_down(snap_compare, monkeypatch):
    # The edges of the tables on the way take seconds, and are not in the picture.
    monkeypatch.setattr("rules.blackjack.coach.house_edge", lambda rules: 0.0)
    app = card_room(language="zh-Hant")
    steps = journey("@blackjack enter @table " + "right " * 4 + "s g space up")
    assert snap_compare(app, terminal_size=SMALL, run_before=steps)


def test_a_drill_is_missed_and_explained(snap_compare):
    app = card_room(language="zh-Hans")
    steps = journey("@blackjack-corner enter h r")
    assert snap_compare(app, terminal_size=SMALL, run_before=steps)


def test_four_split_hands_on_a_large_table_with_the_coach_and_the_count(snap_compare):
    keys = journey("g k enter p p p h h s s")
    assert snap_compare(card_room(FOUR_EIGHTS), terminal_size=LARGE, run_before=keys)


def test_four_split_hands_are_settled_and_the_quiet_coach_has_a_word(snap_compare):
    keys = journey("g g enter p p p h h s s h h h h s")
    assert snap_compare(card_room(FOUR_EIGHTS, "zh-Hans"), terminal_size=SMALL, run_before=keys)


def test_the_chart_marks_my_hand_in_the_light_theme(snap_compare):
    app = card_room('blackjack --deck "As 4c 7d Kh"', theme="light")
    assert snap_compare(app, terminal_size=SMALL, run_before=journey("enter c"))


def test_insurance_is_offered_in_ascii(snap_compare):
    app = card_room('blackjack --deck "Ts Ac 6d Kh"', ascii=True)
    assert snap_compare(app, terminal_size=SMALL, run_before=journey("k g 5 0 enter"))


def test_five_seats_are_dealt_in_and_one_has_split(snap_compare):
    deck = "Ts 5h 8s As 9c 6h Jh 6d 8d Kd 4c Td 9h 3c"
    table = f'blackjack --players basic,basic,human,counter,perfect --deck "{deck}"'
    assert snap_compare(card_room(table), terminal_size=SMALL, run_before=journey("k 2 5 enter p"))
