import re

import pytest

from rules.blackjack.ramp import Ramp
from saves import notebook
from tests.rules.blackjack.staged import QUICK_TABLE
from tests.tui.driving import at, card_room, paizhuo
from tests.tui.games.blackjack.looking import felt_of, panel_of, view_of

# Each round shows two tens and two nines: -2 to the count.
TWENTIES = f'blackjack --deck "{"Ts 9c Td 9h " * 6}"'


def count_of(you):
    return " ".join(word for line in felt_of(you).splitlines()[1:7] for word in line[:8].split())


async def play_to_the_question(you):
    while "running count?" not in you.sees:
        await you.press("enter s")
    return -2 * view_of(you).round


async def test_the_count_is_on_a_key_and_leaves_out_the_hole_card():
    async with at(card_room(f'blackjack {QUICK_TABLE} --deck "2s 9c 3d 6h 4c"')) as you:
        await you.press("enter")
        assert count_of(you) == ""
        await you.press("k")
        assert count_of(you) == "running +2 true +1.0"
        await you.press("s")
        assert count_of(you) == "running +4 true +2.1"
        await you.press("k")
        assert count_of(you) == "quiz 0/0"
        await you.press("k")
        assert count_of(you) == ""


@pytest.mark.parametrize(("error", "said", "score"), [(0, "✓ Right", "1/1"), (1, r"✗ Not -\d+", "0/1")])
async def test_the_quiz_asks_every_few_rounds_and_gives_the_count(error, said, score):
    async with at(card_room(TWENTIES)) as you:
        await you.press("k k")
        count = await play_to_the_question(you)
        rounds = view_of(you).round
        await you.press("enter")
        assert 3 <= rounds <= 6 and "Type the running count" in you.sees
        await you.type(f"{count + error}\n")
        assert re.search(f"{said}: the running count is {count},", you.sees)
        assert count_of(you) == f"quiz {score}"
        await you.press("enter")
        assert (view_of(you).round, view_of(you).last_bet) == (rounds + 1, 10)


async def test_a_guess_is_stepped_or_erased_and_a_question_can_be_put_off():
    async with at(card_room(TWENTIES)) as you:
        await you.press("k k")
        await play_to_the_question(you)
        await you.press("1 2 backspace left left left")
        assert "Answer -2_" in you.sees
        await you.press("n")
        assert "Place your bet" in you.sees and count_of(you) == "quiz 0/0"


# Eight small cards make a true count of +4 in two decks.
RICH = f'blackjack {QUICK_TABLE} --deck "2s 4c 3d 5h 4s 5d 6c 3c Ts Tc 6d 7h"'


async def test_the_limits_give_way_so_that_the_question_is_never_cut_short():
    notebook.store("blackjack-ramp", Ramp(unit=10_000))
    rules = "--rule chips=1000000 --rule min_bet=10000 --rule max_bet=1000000"
    async with at(card_room(f"blackjack {QUICK_TABLE} --players human,human {rules}")) as you:
        assert "Type 10,000 to 1,000,000" in you.sees
        await you.press("k f9")
        assert "Player 1: Place your bet." in you.sees and "ramp 10,000" in you.sees


async def test_between_rounds_the_exact_edge_and_my_ramps_bet_stand_beside_the_count():
    notebook.store("blackjack-ramp", Ramp(unit=10))
    edge = -paizhuo(f'odds blackjack {QUICK_TABLE} --seen "2 4 3 5 4 5 6 3" --json').json["house_edge"]
    async with at(card_room(RICH)) as you:
        await you.press("enter h h s")
        assert "edge" not in you.sees
        await you.press("k f9")
        assert f"edge {edge:+.2f}% · ramp 80" in you.sees
        await you.press("g")
        assert f"Your edge {edge:+.2f}%" in panel_of(you) and "Your ramp at +4: 80" in panel_of(you)
        await you.press("g enter")
        assert "✗ A bet at true count +4 You bet 10 Your ramp says 80" in panel_of(you)
        assert "Bets by your ramp 0/1" in panel_of(you)


async def test_a_quiz_hides_whatever_gives_the_count_away():
    notebook.store("blackjack-ramp", Ramp(unit=1))
    async with at(card_room(RICH, against="indices")) as you:
        await you.press("k k g enter h h s")
        assert not re.search("edge|ramp", you.sees)
        await you.press("enter")
        assert "Stand from true count +1; below that, Hit." in panel_of(you) and "+3" not in you.sees
        await you.press("c")
        assert "Stand from true count +1" in you.sees and "+3" not in you.sees
    async with at(card_room(TWENTIES)) as you:
        await you.press("g")
        count = await play_to_the_question(you)
        await you.press("y t")
        assert panel_of(you).startswith("Coach") and not re.search("ramp|Round|♠", panel_of(you))
        await you.type(f"{count}\n")
        assert "Bets by your ramp 0/" in panel_of(you) and "Round" in panel_of(you)
