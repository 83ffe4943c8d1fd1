"""Blackjack's replay and statistics, under each standard."""

import re

import pytest

from rules.blackjack.ramp import Ramp
from saves import notebook, settings
from tests.store import STORE
from tests.tui.driving import at, card_room, paizhuo
from tests.tui.games.blackjack.looking import felt_of, panel_of

# 8 and 7 against a ten; then a 12 against a 9, twice.
THREE_ROUNDS = 'blackjack --name x --rule split_hands=2 --deck "8s Th 7d 9c Ts 9d 2h Kc Js 9h 2d Qc"'
PLAYED = ("bet 10", "surrender", "bet 10", "stand", "bet 30", "stand")


def stats(options=""):
    return paizhuo(f"stats blackjack --save x --json {options}").json


def test_the_standard_is_the_option_or_else_the_setting_and_changing_it_grades_nothing_again(monkeypatch):
    paizhuo(f"play {THREE_ROUNDS} --json", "bet 1000", "surrender")
    chart = stats()
    monkeypatch.setattr("saves.projections.stats.grade_chapter", None)
    perfect = stats("--against PERFECT")
    assert (chart["against"], chart["accuracy"], chart["mistakes"]) == ("chart", 1, 0)
    assert (perfect["against"], perfect["accuracy"]) == ("perfect", 0) and perfect["mistakes"] < 0
    assert chart["luck"] == pytest.approx(perfect["luck"], abs=0.011)
    # The ten leaves the true count at -1, where a counter hits.
    assert stats("--against indices")["accuracy"] == 0
    settings.store("against", "perfect")
    assert stats() == perfect and stats("--against chart") == chart


@pytest.mark.parametrize(
    ("command", "cause"), [("blackjack --against best", "indices"), ("duel --against chart", "one")]
)
def test_a_standard_that_there_is_not_is_refused(command, cause):
    ran = paizhuo(f"stats {command}")
    assert ran.status == 2 and cause in ran.err


def test_my_bets_are_counted_against_the_ramp_that_i_keep():
    paizhuo(f"play {THREE_ROUNDS} --json", *PLAYED)
    assert stats()["ramp"] is None
    notebook.store("blackjack-ramp", Ramp(unit=10))
    assert stats()["ramp"] == {"right": 2, "high": 1, "low": 0}


async def test_replay_shows_the_count_the_values_and_the_reason():
    paizhuo(f"play {THREE_ROUNDS} --json", *PLAYED)
    async with at(card_room()) as you:
        await you.press("@saves enter y")
        assert re.search(r"running.*\n +-2 ", felt_of(you)) and "✗ Stand gave away" in you.sees
        assert re.search(r"12 against 9 value in bets ▶ Hit -0\.3.* Standing on 12 wins only", panel_of(you))
        await you.press("home")
        assert "Your edge -0." in panel_of(you)
        await you.press("[ [")
        assert "✓ Surrender" in you.sees and "With these very cards, Hit is better by" in panel_of(you)


async def test_statistics_show_the_cells_that_i_miss_and_drill_those():
    paizhuo(f"play {THREE_ROUNDS} --json", *PLAYED)
    assert stats()["missed"] == [
        {"table": "vegas+split_hands=2", "cell": "hard-12-v-9", "met": 2, "missed": 2}
    ]
    async with at(card_room()) as you:
        await you.press("@saves enter t c")
        assert re.search(r"12 +H +H +S +S +S +H +H +2 +H +H", you.sees)
        assert "12 against 9: wrong 2 of 2" in you.sees
        await you.press("enter h h")
        assert (
            you.screen.rules.split_hands == 2
            and "Right 2/2" in you.sees
            and "✓ 12 against 9" in panel_of(you)
        )


async def test_each_person_at_a_shared_table_has_their_own_verdicts():
    table = 'blackjack --name x --players human:Mei,basic,human:Jun --deck "Ts Kd 5c 9d Th Qd 6s 8h"'
    paizhuo(f"play {table} --json", "bet 10", "bet 20", "stand", "stand")
    assert [(each["name"], each["accuracy"]) for each in stats()["people"]] == [("Mei", 1), ("Jun", 0)]
    assert len(STORE.entries()) == 1
    async with at(card_room()) as you:
        await you.press("@saves enter y end up up")
        assert "Mei · ✓ Stand" in you.sees
        await you.press("l right")
        assert "Jun · Stand; best: Double" in you.sees
        await you.press("enter")
        assert "Jun · ✗ Stand" in you.sees and "Jun 11 against 9 value in bets ▶ Double" in panel_of(you)


async def test_a_bets_figures_say_that_they_are_from_before_it():
    deck = "2s 7h 3d 8c 2c 3c 4c 7d Ad 9d As 9h Ks 8h"
    paizhuo(
        f'play blackjack --rule decks=1 --rule split_hands=2 --json --deck "{deck}"',
        "bet 1",
        *"hhhh",
        "bet 1",
    )
    async with at(card_room()) as you:
        await you.press("@saves enter y end")
        assert re.search(r"Before the bet True count \+4\.9 Your edge .* left then", panel_of(you))


def test_what_only_the_cards_left_told_against_is_kept_apart_from_the_rules_to_drill():
    paizhuo(f"play {THREE_ROUNDS} --json", "bet 10", "stand")
    assert [each["cell"] for each in stats("--against perfect")["missed"]] == ["index-hard-15-v-10"]
    paizhuo('play blackjack --name y --json --rule decks=1 --deck "Ts 2h 3d 9c"', "bet 10", "stand")
    assert [each["cell"] for each in stats("--save y --against perfect")["missed"]] == ["exact-hard-13-v-2"]


def test_a_departure_that_gains_is_shown_as_a_gain_and_the_parts_add_up():
    paizhuo(f"play {THREE_ROUNDS} --json", "bet 1000", "hit", "stand")
    chart, indices = stats(), stats("--against indices")
    assert chart["mistakes"] > 0 == indices["mistakes"] and chart["house"] < indices["house"]
    assert chart["house"] + chart["mistakes"] == pytest.approx(indices["house"], abs=0.011)
    assert "Your departures" in paizhuo("stats blackjack --save x").out


def test_people_are_listed_by_seat_though_one_sat_out_first():
    deck = "Ts Ks 9h Td Kd 9d Th Kh Qs 9c Tc Kc Qd 9s"
    table = f'blackjack --name x --players human:A,human:B,human:C --deck "{deck}"'
    paizhuo(f"play {table} --json", "bet 1", "o", "bet 1", "s", "s", *["bet 1"] * 3, *"sss")
    assert [each["name"] for each in stats()["people"]] == ["A", "B", "C"]
