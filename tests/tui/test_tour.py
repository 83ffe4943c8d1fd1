"""Every route, each in one of the hardest settings, and what all four games must have in common."""

import pytest

from rules.game import HUMAN, Player
from tests.tui.driving import LARGE, SMALL, at, card_room
from tests.tui.tour import ROUTES, marks, walk, watching_edges
from tui.games.catalogue import GAMES
from tui.paint.canvas import Canvas
from tui.text.figures import signed

# English is the longest, and only Chinese can show a word that was never translated.
SETTINGS = [("zh-Hant", ""), ("en", "[/]"), ("zh-Hans", "阿明")]


@pytest.mark.parametrize("route", ROUTES)
async def test_a_proofreader_finds_nothing(route, monkeypatch):
    monkeypatch.setattr("rules.blackjack.coach.house_edge", lambda rules: 0.5)
    language, name = SETTINGS[list(ROUTES).index(route) % len(SETTINGS)]
    stops = walk(route, language, SMALL, name, ascii=True)
    assert [(" ".join(keys), found) async for keys, _you, found in stops if found] == []


async def test_the_proofreader_can_find_each_kind_of_fault(monkeypatch):
    async with at(card_room(language="zh-Hans", ascii=True)) as you:
        monkeypatch.setattr(type(you), "lines", ["轮到 you", "☃"])
        you.screen.tell("长" * 80)
        await you.settle()
        assert {mark.split(":")[0] for mark in marks(you)} == {"English", "cut short", "not ASCII"}
        with watching_edges() as lost:
            for text in ("esc Lobby", "esc Back"):
                Canvas(10, 1, you.screen.look, you.screen.look.room).put(2, 0, text)
        assert lost == ["past the edge: esc Lobby"]


@pytest.mark.parametrize("game", GAMES)
async def test_a_large_lobby_shows_each_table_and_a_click_opens_its_form(game):
    async with at(card_room(), LARGE) as you:
        await you.click(f" {GAMES.title(game)} ─")
        assert f"{GAMES.title(game)}  New game" in you.lines[0]


async def test_the_chinese_lobby_names_the_room_once():
    async with at(card_room(language="zh-Hans")) as you:
        assert "牌 桌" not in you.sees
    async with at(card_room(language="zh-Hans", ascii=True)) as you:
        assert you.sees.count("牌 桌") == 1


async def test_the_key_that_turns_a_down_card_shows_only_while_there_is_one():
    async with at(card_room('blackjack --table banker --deck "Ts Tc 9d 8h"')) as you:
        offered = []
        for keys in ("", "space", "enter s"):
            await you.press(keys)
            offered.append("v Turn" in you.lines[-1])
        assert offered == [False, True, False]


async def test_a_new_reading_has_one_key_at_the_table_and_in_the_journal():
    async with at(card_room("tarot")) as you:
        await you.press("a")
        assert "o New reading" in you.sees
        await you.press("escape")
        await you.click("Tarot journal")
        await you.press("o")
        assert "Tarot  New game" in you.lines[0]


def test_a_figure_that_shows_as_nothing_is_not_coloured():
    assert [signed("", chips).tone for chips in (-0.04, -0.06, 0.06)] == ["ink", "bad", "good"]


@pytest.mark.parametrize("game", ["zhajinhua", "duel"])
def test_namesakes_are_told_apart(game):
    assert GAMES.plugin(game).seating((Player(HUMAN, "Mei"),) * 2).names == ("Mei(1)", "Mei(2)")


async def test_a_long_name_does_not_push_the_news_out_of_the_log():
    async with at(card_room(f"zhajinhua --players human:{'W' * 200},human --seed 1")) as you:
        await you.press("space")
        assert "dealt" in you.sees and "W" * 40 not in you.sees
