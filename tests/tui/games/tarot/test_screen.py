import os
import time

import pytest
from textual.events import Key

from rules.tarot import events as e
from tests.tui.driving import at, card_room, paizhuo
from tests.tui.games.tarot.readings import keep, on_disk
from tui.games.tarot import card_names


async def test_the_keys_make_the_same_reading_as_the_typed_moves():
    async with at(card_room("tarot --seed moon")) as you:
        await you.press("s e e e h up up left c k v d right right d up d r r r")
        view = you.screen.controls.view
    moves = ["shuffle", *["swirl counterclockwise"] * 3, "gather", "cut 28 25", "stack", "turn"]
    moves += ["draw 39", "draw 37", "draw 47", "reveal", "reveal", "reveal"]
    typed = paizhuo("play tarot --seed moon --json", *moves).lines[-1]["view"]
    assert view.finished
    assert (view.piles, view.way, view.swirls) == ((28, 25, 25), "counterclockwise", 3)
    assert [(d.card, d.reversed) for d in view.drawn] == [(d["card"], d["reversed"]) for d in typed["drawn"]]


async def test_enter_alone_takes_every_step_and_each_can_be_left_and_resumed():
    stages = []
    async with at(card_room("tarot --rule spread=single")) as you:
        for _ in range(8):
            await you.press("enter")
            seen = you.sees
            stages.append(you.screen.controls.view.stage)
            if not you.screen.controls.view.finished:
                await you.press("escape enter")
                assert you.sees == seen
        assert you.screen.controls.view.finished
    assert stages == ["shuffled", "swirled", "gathered", "cut", "stacked", "turned", "turned", "turned"]


async def test_no_pile_can_be_sized_too_small():
    async with at(card_room("tarot --rule deck=major")) as you:
        await you.press("s w h" + " up" * 7 + " right")
        assert "Pile 1: 12 cards" in you.sees
        assert "Pile 2: 5 cards" in you.sees
        await you.press("down " * 9 + "c")
        assert you.screen.controls.view.piles == (5, 5, 12)


async def test_stirring_the_other_way_is_answered():
    async with at(card_room("tarot")) as you:
        await you.press("s w e")
        assert "You began stirring clockwise" in you.sees
        assert you.screen.controls.view.swirls == 1


async def test_a_held_key_keeps_the_cards_moving_and_never_jumps(time_passes):
    async with at(card_room("tarot", animation="fast")) as you:
        you.strike("s")
        phases = []
        while you.screen.controls.view.swirls < 3:
            you.strike("w")
            await time_passes(you, 0.06)
            frame = you.screen.sitting.frame
            if isinstance(frame.event, e.Swirled):
                phases.append(frame.view.swirls - 1 + frame.progress)
        you.screen.sitting.pace = 0
        await you.press("h")
        assert (you.screen.controls.view.stage, you.screen.controls.view.swirls) == ("gathered", 3)
    assert phases == sorted(phases)
    assert len(phases) > 3


async def test_a_card_says_nothing_until_it_is_turned_over():
    async with at(card_room("tarot --seed moon")) as you:
        await you.press("s w h c k v d d d r right")
        hidden = you.sees
        await you.press("r")
        face = you.screen.controls.view.faces[1]
        for words in (card_names.card_name(face.card), card_names.number(face.card), card_names.way_up(face)):
            assert words in you.sees
            assert words not in hidden
        assert "2/3" in hidden


async def test_the_mouse_can_make_a_whole_reading():
    async with at(card_room("tarot --rule spread=single")) as you:
        for button in ("Shuffle", "Stir clockwise", "Gather", "Cut blind", "Stack", "v Turn"):
            await you.click(button)
        for _ in range(2):
            await you.pilot.click(you.screen.felt, offset=(1, 15))
            await you.settle()
        assert you.screen.sitting.update().beats[-1].event == e.Drew(78)
        await you.click("Turn over")
        assert you.screen.controls.view.finished


async def test_a_real_deck_is_entered_name_after_name_and_a_slip_taken_back(monkeypatch):
    monkeypatch.setattr("tui.games.tarot.browser.ECHO", 60)
    async with at(card_room("tarot")) as you:
        await you.type("ltower\n\n")
        assert "“Present”?  Past: The Tower" in you.lines[0]
        await you.press("escape")
        assert "“Present” has no card yet." in you.sees
        await you.press("u")
        await you.type("lsun\n愚者 逆位\nswo")
        await you.press("down tab enter u")
        assert "Take back Two of Swords (reversed)?" in you.sees
        await you.press("enter")
        assert on_disk()["cards"] == "sun fool! two-of-swords!"
        await you.press("u y")
    assert on_disk()["cards"] == "sun fool!"


async def test_a_real_card_is_shown_by_one_click_and_taken_by_another():
    async with at(card_room("tarot")) as you:
        await you.press("l")
        await you.click("The Hermit")
        assert "solitude" in you.sees
        await you.click("IX The Hermit")
    assert on_disk()["cards"] == "hermit"


async def test_a_finished_reading_opens_at_its_first_card_and_enter_leafs_on():
    keep(cards="fool star moon")
    async with at(card_room()) as you:
        await you.click("Tarot journal")
        for key, name in (("enter", "Fool"), ("enter", "Star"), ("enter", "Moon"), ("left", "Star")):
            await you.press(key)
            assert f"The {name}" in you.sees
        await you.press("z")
        assert "The Moon" not in you.sees and "esc Back" in you.sees
        await you.press("escape")
        assert "The Moon" in you.sees and "2/3" in you.sees


async def test_another_reading_is_offered_with_the_same_spread():
    async with at(card_room("tarot --rule spread=cross --seed moon")) as you:
        await you.press("a o enter")
        view = you.screen.controls.view
        assert (view.stage, view.rules.spread, you.screen.sitting.info.practice) == ("fresh", "cross", False)


async def test_a_card_that_is_laid_is_not_offered_again():
    async with at(card_room("tarot --rule reversals=false")) as you:
        await you.press("l tab 0 enter")
        assert "77 cards" in you.sees
        assert "0 The Fool" not in you.sees
    assert on_disk()["cards"] == "fool"


@pytest.mark.parametrize(("keys", "words"), [("s w g", "Your two hands"), ("a g", "foretell nothing")])
async def test_the_guide_explains_the_step_and_then_the_spread(keys, words):
    async with at(card_room("tarot --seed moon")) as you:
        await you.press(keys)
        assert words in you.sees
        await you.press("g")
        assert words not in you.sees


async def test_a_long_overview_scrolls():
    async with at(card_room("tarot --seed moon --rule spread=celtic")) as you:
        await you.press("a g")
        top = you.sees
        for there, back in (("down", "up"), ("pagedown", "pageup")):
            await you.press(there)
            assert you.sees != top
            await you.press(back)
            assert you.sees == top


async def test_steps_and_a_cards_name_typed_ahead_of_a_slow_disk_all_count(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: time.sleep(0.03))
    async with at(card_room("tarot --rule spread=single")) as you:
        await you.type("swhckvdr")
        assert you.screen.controls.view.finished
        await you.press("o enter")
        await you.type("ltower\n")
        assert [face.card for face in you.screen.controls.view.faces] == ["tower"]


async def test_a_key_held_from_before_the_shuffle_ends_goes_on_stirring(time_passes):
    async with at(card_room("tarot", animation="fast")) as you:
        you.strike("s")
        while not you.screen.sitting.animating:
            await time_passes(you, 0)
        began = time.monotonic()
        for repeat in range(12):
            key = Key("w", "w")
            key.time = began + 0.05 * repeat
            you.app.post_message(key)
            await time_passes(you, 0.2)
        assert you.screen.sitting.update().view.swirls > 2
