"""Held keys, by their timing; and keys of the player's own."""

import itertools

import pytest

from saves import paths, settings
from tests.tui.driving import at, card_room, paizhuo
from tui.live.keys import HeldKeys


def presses(times, *, may_repeat=False):
    """How many of these count. One in doubt does, unless the next is a repeat."""
    held = HeldKeys()
    verdicts = [held.judge("h", at, may_repeat=may_repeat) for at in times]
    return sum(
        now != "repeat" and (now, then) != ("doubt", "repeat")
        for now, then in itertools.pairwise([*verdicts, None])
    )


@pytest.mark.parametrize("delay", [0.25, 0.5, 0.7])
@pytest.mark.parametrize("rate", [10, 20, 30])
def test_a_held_key_is_one_press_unless_holding_is_the_point(delay, rate):
    times = [0, *(delay + count / rate for count in range(40))]
    assert (presses(times), presses(times, may_repeat=True)) == (1, 41)


@pytest.mark.parametrize("gap", [0.15, 0.4, 0.8, 2])
def test_real_presses_all_count(gap):
    assert presses([count * gap for count in range(5)]) == 5


def test_a_press_after_a_hold_counts():
    assert presses([0, 0.5, 0.55, 0.6, 1.0]) == 2


def own_keys(text):
    paths.settings().parent.mkdir(parents=True, exist_ok=True)
    paths.settings().write_text(text, "utf-8")


async def test_own_keys_come_first_and_the_usual_ones_still_work():
    own_keys('[keys]\nhit = "р"  # a Russian keyboard\nhelp = "f2"\nreplay = ["н", "f5"]\n')
    async with at(card_room('blackjack --deck "2s 9c 3d 7h 2h 2c 2d"')) as you:
        await you.press("enter Р h")
        assert len(you.screen.controls.view.hands[0].cards) == 4
        assert "р Hit" in you.sees and "f2 Help" in you.sees and "н Replay" in you.sees
        await you.press("н")
        assert "Step" in you.sees
        await you.press("escape f2 end")
        assert "Your own keys" in you.sees
        await you.press("escape ?")
        assert "The aim" in you.sees


async def test_two_moves_can_swap_their_keys():
    own_keys('keys.hit = "s"\nkeys.stand = "h"\n')
    async with at(card_room('blackjack --deck "2s 9c 3d 7h 2h"')) as you:
        await you.press("enter s")
        assert "You draw 2♥" in you.sees and "h Stand" in you.sees


def test_a_bad_line_under_keys_is_named_and_costs_no_other():
    own_keys('[keys]\njump = "j"\nhit = "jump"\nstand = "x"\ntheme = "light"\n')
    said = paizhuo("saves").err
    assert "there is no setting “keys.jump”" in said and "keys.hit takes keys" in said and "stand" not in said
    assert settings.load()[0].theme == "light"


def test_a_new_setting_goes_above_the_keys():
    own_keys('[keys]\nhit = "j"\n')
    settings.store("theme", "light")
    assert paths.settings().read_text() == 'theme = "light"\n[keys]\nhit = "j"\n'
