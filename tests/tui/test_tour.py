"""Every route in every language, in the hardest settings, and what all four games must have in common."""

import pkgutil
from importlib import import_module

import pytest
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Tab

import tui
from rules.game import HUMAN, Player
from tests.tui.driving import LARGE, SMALL, at, card_room
from tests.tui.tour import ROUTES, marks, walk, watching_edges
from tui.games.catalogue import GAMES
from tui.live.keys import ROOM_KEY_NAMES
from tui.live.profile import Profile
from tui.paint.canvas import Canvas
from tui.text.figures import signed
from tui.widgets.bars import Foot


@pytest.fixture
def quick_edge(monkeypatch):
    monkeypatch.setattr("rules.blackjack.coach.house_edge", lambda rules: 0.5)


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(
    ("language", "name", "plain"), [("zh-Hant", "", "ascii"), ("zh-Hans", "阿明", "NO_COLOR")]
)
async def test_a_proofreader_finds_nothing_in_chinese(route, language, name, plain, monkeypatch, quick_edge):
    if plain == "NO_COLOR":
        monkeypatch.setenv("NO_COLOR", "1")
    stops = walk(route, language, SMALL, name, ascii=plain == "ascii")
    faults = [f"{' '.join(keys)}: {mark}" async for keys, _you, found in stops for mark in found]
    assert not faults, "\n".join(faults)


def kinds_of(kind):
    return {each for child in kind.__subclasses__() for each in (child, *kinds_of(child))}


async def test_in_english_too_and_the_tour_meets_every_screen_and_key_name(home, monkeypatch, quick_edge):
    faults, screens, names, offer = [], set(), set(), Foot.offer

    def offer_and_note(foot, *given, **more):
        offer(foot, *given, **more)
        names.update(action.name for action in foot.actions)  # Some are there only while the bots play.

    monkeypatch.setattr(Foot, "offer", offer_and_note)
    monkeypatch.setenv("NO_COLOR", "1")
    for route in ROUTES:
        monkeypatch.setenv("PAIZHUO_HOME", str(home / route))
        async for keys, you, found in walk(route, "en", SMALL, "[/]", ascii=True):
            faults += [f"{route}: {' '.join(keys)}: {mark}" for mark in found]
            screens.update(type(you.screen).__mro__)
            names.update(binding.id for _key, binding in you.screen._bindings)

    for module in pkgutil.walk_packages(tui.__path__, "tui."):
        if module.name.startswith(("tui.screens.", "tui.games.")):
            import_module(module.name)
    ours = {kind for kind in kinds_of(Screen) if kind.__module__.startswith("tui.")}
    faults += [f"never met: {kind}" for kind in ours - screens]
    plugins, accepts = [GAMES.plugin(game) for game in GAMES], Profile(GAMES)._is_key_name
    listed = ROOM_KEY_NAMES.union(
        *((*each.key_names, *(move.verb for move in each.game.moves)) for each in plugins)
    )
    faults += [f"no key has the name {name}" for name in listed - names if accepts(name)]
    faults += [f"[keys] refuses {name}" for name in names if name and not accepts(name)]
    assert not faults, "\n".join(faults)


async def test_the_proofreader_can_find_each_kind_of_fault(monkeypatch):
    def kinds():
        return {mark.split(":")[0] for mark in marks(you)}

    with watching_edges() as lost:
        async with at(card_room(language="zh-Hans", ascii=True)) as you:
            assert kinds() == set()
            you.screen.tell("长" * 80)
            await you.settle()
            assert kinds() == {"cut short"}
            await you.press("@statistics enter")
            you.screen.query(Tab).last().label = Content("长 you 长… ☃")
            await you.settle()
            assert kinds() == {"English", "cut short", "not ASCII"}
            you.screen.query(Tab).last().label = Content("长" * 60)
            await you.settle()
            assert kinds() == {"cropped"}
            monkeypatch.setattr(you.app, "no_color", True)
            assert "coloured" in kinds()
            for text in ("esc Lobby", "esc Back"):
                Canvas(10, 1, you.app.look(), you.app.look().room).put(2, 0, text)
    assert lost == ["past the edge: esc Lobby"]


@pytest.mark.parametrize("game", GAMES)
async def test_a_large_lobby_shows_each_table_and_a_click_opens_its_form(game):
    async with at(card_room(), LARGE) as you:
        await you.click(f" {GAMES.title(game)} ─")
        assert f"{GAMES.title(game)}  New {'reading' if game == 'tarot' else 'game'}" in you.lines[0]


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
        assert "Tarot  New reading" in you.lines[0]


def test_a_figure_that_shows_as_nothing_is_not_coloured():
    assert [signed("", chips).tone for chips in (-0.04, -0.06, 0.06)] == ["ink", "bad", "good"]


@pytest.mark.parametrize("game", ["zhajinhua", "duel"])
def test_namesakes_are_told_apart(game):
    assert GAMES.plugin(game).seating((Player(HUMAN, "Mei"),) * 2).names == ("Mei(1)", "Mei(2)")


async def test_a_long_name_does_not_push_the_news_out_of_the_log():
    async with at(card_room(f"zhajinhua --players human:{'W' * 200},human --seed 1")) as you:
        await you.press("space")
        assert "dealt" in you.sees and "W" * 40 not in you.sees
