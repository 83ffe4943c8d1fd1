import pytest

from tests.tui.driving import at, card_room
from tui.games.blackjack.stake import Stake


@pytest.mark.parametrize(
    ("typed", "shown", "bet"),
    [("12.5", "12.5_", None), ("12,5", "12,5_", None), ("12.00", "12.00_", 12), ("1,250", "1,250_", 1250)],
)
def test_a_point_or_a_comma_is_never_dropped(typed, shown, bet):
    stake = Stake(range(1, 5001), (), 5000, 1)
    for key in typed:
        stake.type(key)
    assert (stake.text(), stake.move.chips if stake.is_whole else None) == (shown, bet)


async def test_a_bet_with_a_fraction_is_refused_until_it_is_mended():
    async with at(card_room("blackjack --deck 'As Ts 9h 7d 6c 8d'")) as you:
        await you.press("1 2 . 5 enter")
        assert "Bet 12.5_" in you.sees and "whole number of chips" in you.sees
        await you.press("backspace backspace 0")
        assert "Bet 120_" in you.sees
