"""Scrolling, selecting and hovering."""

import pytest
from rich.cells import cell_len
from textual import events

from tests.tui.driving import at, card_room

ROUNDS = "enter s " * 6


def where(you, text):
    y, line = next((y, line) for y, line in enumerate(you.lines) if text in line)
    return cell_len(line[: line.index(text)]), y


async def mouse(you, kind, x, y, button=1):
    you.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))
    await you.settle()


async def drag_over(you, text):
    x, y = where(you, text)
    await mouse(you, events.MouseDown, x, y)
    await mouse(you, events.MouseMove, x + cell_len(text[:-1]), y)
    await mouse(you, events.MouseUp, x + cell_len(text[:-1]), y)


def underlined(you):
    strips = you.screen._compositor.render_strips()
    return "".join(part.text for strip in strips for part in strip if part.style and part.style.underline)


async def test_the_log_scrolls_back_by_key_and_wheel_and_a_new_line_brings_it_home():
    async with at(card_room("blackjack --table simple --seed 1")) as you:
        await you.press(ROUNDS)
        bet, log = you.lines[-2], you.screen.panel.lines
        assert "Round 1 " not in you.sees and log.show_vertical_scrollbar
        await you.press("pageup pageup pageup pageup")
        assert "Round 1 " in you.sees and log.vertical_scrollbar.position == 0
        await mouse(you, events.MouseScrollDown, 70, 10, 0)
        assert "Round 1 " not in you.sees and you.lines[-2] == bet
        await you.press("enter")
        assert "Round 7" in you.sees
        bar = log.vertical_scrollbar
        assert bar.position == bar.window_virtual_size - bar.window_size


@pytest.mark.parametrize(
    ("play", "language", "keys", "text"),
    [
        ("blackjack", "en", "?", "without going over"),
        ("blackjack", "zh-Hans", "?", "庄家"),
        ("tarot --seed 1", "en", "a", "loose ends"),
    ],
)
async def test_text_is_selected_and_ctrl_c_copies_it_and_only_then_leaves(play, language, keys, text):
    async with at(card_room(play, language)) as you:
        await you.press(keys)
        await drag_over(you, text)
        await you.press("ctrl+c")
        assert you.app.clipboard == text and you.app.is_running and you.app.return_code is None
        you.strike("ctrl+c")
        await you.pilot.pause(0.05)
        assert you.app.return_code == 0


async def test_what_can_be_clicked_is_underlined_under_the_pointer():
    async with at(card_room("blackjack")) as you:
        await mouse(you, events.MouseMove, *where(you, "Coach"), 0)
        assert underlined(you) == "g Coach"
        await mouse(you, events.MouseMove, 5, 5, 0)
        assert underlined(you) == ""
