import pytest

from tests.tui.driving import LARGE, SMALL, Person, card_room, journey
from tests.tui.games.tarot.readings import keep
from tui.games.tarot import daily
from tui.games.tarot.journal import Journal

pytestmark = pytest.mark.usefixtures("still_clock")


def test_the_cards_are_stirred(snap_compare):
    assert snap_compare(card_room("tarot --seed moon"), terminal_size=SMALL, run_before=journey("s w w"))


def test_the_fan_in_lines_and_letters(snap_compare):
    app = card_room("tarot --seed moon --rule deck=major", ascii=True)
    assert snap_compare(app, terminal_size=SMALL, run_before=journey("s w h c k v d left"))


def test_the_celtic_cross_in_simplified_chinese(snap_compare):
    app = card_room("tarot --seed moon --rule spread=celtic", "zh-Hans")
    assert snap_compare(app, terminal_size=SMALL, run_before=journey("a right"))


def test_the_hexagram_on_a_large_table_in_traditional_chinese(snap_compare):
    app = card_room("tarot --seed moon --rule spread=hexagram", "zh-Hant")
    assert snap_compare(app, terminal_size=LARGE, run_before=journey("a left"))


def test_the_journal(snap_compare, monkeypatch):
    monkeypatch.setattr(daily, "salt", lambda: "salt")
    keep("Should I move?", "The rent is high.", "two-of-wands ace-of-cups tower!", "2026-01-05")
    keep("要不要换工作？", "Ask [/] again in spring.", date="2026-02-10", spread="cross")

    async def open_journal(pilot):
        you = Person(pilot)
        await pilot.app.push_screen(Journal())
        while "2 readings" not in you.sees:
            await pilot.pause(0.01)
        await you.settle()

    assert snap_compare(card_room(), terminal_size=SMALL, run_before=open_journal)
