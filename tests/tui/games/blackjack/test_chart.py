import re

import pytest
from msgspec.structs import replace

from rules.blackjack.chart import chart
from rules.blackjack.house_rules import PRESETS
from tests.tui.driving import LARGE, SMALL, at, card_room
from tui.games.blackjack.chart import ChartPage, lines_of

ONE_DECK = replace(PRESETS["vegas"], decks=1, soft17="hit")


@pytest.mark.parametrize(
    ("deck", "keys", "row", "said"),
    [
        (
            "As 9c 7d 7h",
            "",
            r"▶18 +S +Ds +Ds +Ds +Ds +S +S \[H\] H +H",
            "soft 18 against 9, the chart says Hit",
        ),
        ("8s Kc 8d 7h", "", r"▶8,8( +P){8} \[P\] P", "8,8 against 10, the chart says Split"),
        ("9s Kc 5d 7h 2c", "h", r"▶16( +S){5} +H +H +Rh\[Rh\]Rh", "16 against 10, the chart says Hit"),
    ],
)
async def test_my_cell_is_marked_without_colour(deck, keys, row, said):
    async with at(card_room(f'blackjack --deck "{deck}"')) as you:
        await you.press(f"enter {keys} c")
        assert re.search(row, you.sees) and you.sees.count("[") == 1 and said in you.sees
        await you.press("c")
        assert "h Hit" in you.sees


@pytest.mark.parametrize(
    ("rules", "size"), [(ONE_DECK, SMALL), (ONE_DECK, LARGE), (PRESETS["banker"], SMALL)]
)
async def test_the_whole_chart_and_its_legend_are_on_one_screen(rules, size):
    async with at(card_room(), size) as you:
        await you.app.push_screen(ChartPage(rules))
        await you.settle()
        shown = {}
        for line in (line for lines in lines_of(rules).values() for line in lines):
            assert re.search(" +".join([line.label, *(cell.code for cell in line.cells)]), you.sees)
            shown |= dict.fromkeys(line.rows, line.cells)
        assert shown == {row: cells for row, cells in chart(rules).items() if row.number < 21}
        assert "S  Stand" in you.sees and "[" not in you.sees
        assert ("Never insure." in you.sees) == ("Pairs" in you.sees) == rules.casino


async def test_the_chart_has_help():
    async with at(card_room("blackjack")) as you:
        await you.press("c ?")
        assert "The best move for each hand against each upcard" in you.sees
