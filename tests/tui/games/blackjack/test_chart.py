import asyncio
import re
import threading
from collections import Counter

import pytest
from msgspec.structs import replace

from rules.blackjack.chart import chart
from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.indices import lent_to_pairs
from tests.tui.driving import LARGE, SMALL, at, card_room
from tui.games.blackjack.chart import ChartPage
from tui.games.blackjack.chart_sheet import lines_of
from tui.games.blackjack.index_sheet import code_of
from tui.games.blackjack.odds import index_plays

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


async def test_the_index_plays_are_on_the_chart_with_my_hand_marked():
    async with at(
        card_room('blackjack --rule split_hands=2 --deck "9s Kc 5d 7h 2c"', against="indices")
    ) as you:
        await you.press("enter h c")
        assert "16 against 10 · Stand: true count 0, index 0" in you.sees and "Underlined" in you.sees
        await you.press("i")
        assert re.search(r"12 +S\+3 +S\+2 +S 0 +S-2 +S-1 +H", you.sees) and "[S 0]" in you.sees
        assert "Insure from true count +3" in you.sees and "Scroll" not in you.sees
        assert re.search(r"7,7 .* R\+3", you.sees)
        await you.press("i pageup pageup")
        lines = []
        for _page in range(4):
            lines += [line[1:] for line in you.lines[1:18] if line[1:] not in lines]
            await you.press("pagedown")
        shown = Counter(re.findall(r"[A-Z][a-z]?<?(?:[-+]\d+| ?0)", "\n".join(lines)))
        plays = index_plays(rules := Rules(split_hands=2))
        lent = [each for _play, each in lent_to_pairs(rules, plays)]
        assert shown == Counter(code_of(play) for play in (*plays, *lent) if play.row)


async def test_no_key_waits_for_the_index_plays_and_the_next_run_has_them_from_disk(monkeypatch):
    release, runs = threading.Event(), []
    monkeypatch.setattr("tui.games.blackjack.odds.indices", lambda *args: runs.append(release.wait(30)) or ())
    async with at(card_room("blackjack")) as you:
        await you.press("c")
        for key, shown in (("i", "Working out the index plays"), ("escape", "Place your bet")):
            you.strike(key)
            async with asyncio.timeout(20):
                while shown not in you.sees:
                    await you.pilot.pause(0.002)
        release.set()
        await you.press("c i")
    runs.clear()
    async with at(card_room("blackjack")) as you:
        await you.press("c i")
    assert not runs
