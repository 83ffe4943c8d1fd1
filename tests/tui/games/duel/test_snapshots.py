import pytest

from tests.tui.driving import LARGE, SMALL, card_room, journey

TRICKY = "duel --seed a"
JOURNEYS = {
    "reversed-with-coach": (TRICKY, "en", {}, SMALL, "3 r right right g"),
    "settled-round": (TRICKY, "zh-Hans", {}, LARGE, "3 r 5"),
    "friends": ("duel --players human,human", "zh-Hant", {"theme": "light"}, SMALL, "r i 2 4 g"),
    "review": (TRICKY, "en", {}, SMALL, "3 r 5 6 1 2 v"),
    "ascii": (TRICKY, "en", {"ascii": True}, SMALL, "3 r left"),
}


@pytest.mark.parametrize("name", JOURNEYS)
def test_journey(name, snap_compare, still_clock):
    play, language, chosen, size, keys = JOURNEYS[name]
    assert snap_compare(card_room(play, language, **chosen), terminal_size=size, run_before=journey(keys))
