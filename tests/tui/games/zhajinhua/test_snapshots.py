import pytest

from tests.tui.driving import LARGE, SMALL, card_room, journey
from tests.tui.games.zhajinhua.staged import table

# The expert is left out, so that tuning it changes no picture.
HANDS = ("Ks Kh Td", "9c 9d 4s", "Ah 8h 3h", "7s 5d 2c", "Qc Jd Ts", "6c 6h Js")
SIX = table("human,bold,caller,novice,cautious,bold", *HANDS)
SHOWDOWN = table("human:阿明,caller,raiser", *HANDS[:3], rules="laps=3")

JOURNEYS = {
    "six_seats": (SIX, "en", SMALL, "space c l"),
    "picking_a_rival": (SIX, "zh-Hans", SMALL, "space c v right"),
    "showdown": (SHOWDOWN, "zh-Hant", LARGE, "space l c c c"),
    "cover": (table("human:Mei,human:Jun", *HANDS[:2]), "en", SMALL, "space i l r"),
    "help": (SIX, "en", SMALL, "?"),
}


@pytest.mark.parametrize("name", JOURNEYS)
def test_journey(snap_compare, still_clock, name):
    play, language, size, keys = JOURNEYS[name]
    assert snap_compare(card_room(play, language), terminal_size=size, run_before=journey(keys))
