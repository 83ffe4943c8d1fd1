"""An evening at one keyboard, and in plain mode."""

import asyncio
import shutil
from pathlib import Path

import pytest

from rules.zhajinhua.game import GAME
from saves import paths
from saves.projections.replay import RoundReplay
from saves.projections.rounds import Rounds
from tests.store import STORE
from tests.tui.driving import LANGUAGES, at, card_room, paizhuo
from tests.tui.games.zhajinhua.staged import suits, table
from tui.games.zhajinhua import autopilot
from tui.live.sitting import DOUBLE_TAP

SPADES, HEARTS, CLUBS = "Ks 9s 4s", "Qh 8h 3h", "Jc 7c 2c"
CALLERS = table("human,caller,caller", SPADES, HEARTS, CLUBS)


def view_of(you):
    return you.screen.controls.view


async def test_a_rebuy_is_one_key():
    async with at(card_room(table("human,caller", HEARTS, SPADES, rules="chips=1"))) as you:
        await you.press("space a")
        assert "You cannot pay the next ante." in you.sees and "Deal" not in you.lines[-2]
        await you.press("r r b")
        assert (view_of(you).me.chips, view_of(you).purses[0].bought) == (1, 2)
        assert "SCORES" in you.sees and "Q♥ 8♥ 3♥" in you.sees


async def test_the_log_keeps_a_broke_bots_hands_under_its_own_name():
    play = table("human,bold", SPADES, HEARTS, rules="chips=1")
    async with at(card_room(play), (140, 45)) as you:
        await you.press("space a space")
        log = [row.text for row in you.screen.sitting.log]
        assert "2 Sister Hong" in you.sees
    told = ["Tiger could not pay another ante.", "Tiger left the table with 0."]
    assert [line for line in log if line in told] == told
    assert all(line in paizhuo("export 'Zha Jin Hua 1'").out for line in told)
    async with at(card_room()) as you:
        await you.press("enter")
        assert [row.text for row in you.screen.sitting.log] == log


async def test_a_second_person_brings_the_cover_and_takes_it_away_again():
    async with at(card_room(table("human:Mei,caller", SPADES, HEARTS))) as you:
        await you.press("space l f b j")
        await you.type("[/]Jun\n")
        assert "[/]Jun" in you.sees
        await you.press("b")
        assert not suits(you.sees + "".join(row.text for row in you.screen.sitting.log))
        await you.press("space")
        assert "Pass the keyboard to [/]Jun" in you.sees
        await you.press("i f i")
        await asyncio.sleep(DOUBLE_TAP)
        await you.press("f b 1 l b space")
        assert "Pass the keyboard" not in you.sees and view_of(you).seat == 3
        await you.press("y [")
        assert "Mei" in you.sees
    assert paizhuo("check").status == 0


async def test_bots_are_added_and_rested_from_the_scoreboard():
    async with at(card_room(CALLERS)) as you:
        await you.press("b a 5 s 2 o 3 l escape space")
        assert [place.status for place in view_of(you).seats][1:3] == ["resting", "empty"]
        assert "4 Elder Yun" in you.sees and "Sitting out" in you.sees and "SCORES" not in you.sees


async def test_the_scoreboard_is_the_ending():
    async with at(card_room(f"{CALLERS} --rule hands=1 --rule laps=3")) as you:
        await you.press("space e")
        assert "GAME OVER" in you.sees and "You came out on top, 8 up." in you.sees and "Bought" in you.sees
        await you.press("b")
        assert "Bought" not in you.sees and suits(you.sees) == set("♠♥♣")


async def test_ending_the_game_asks_first():
    async with at(card_room(CALLERS)) as you:
        await you.press("space f b e e enter escape")
        assert view_of(you).phase == "between"
        await you.press("e y")
        assert view_of(you).phase == "over"


async def test_calling_to_the_end_stops_at_a_raise():
    async with at(card_room(table("human,raiser", SPADES, HEARTS))) as you:
        await you.press("space e")
        assert (view_of(you).lap, view_of(you).turn) == (2, 1) and "The stake was raised." in you.sees
        await you.press("e")
        assert view_of(you).ending == "showdown"
        await you.press("space")
        assert view_of(you).lap == 1


async def under_way(you, keys):
    """Presses keys while the bots' moves are being acted out, which then take no time."""
    sitting = you.screen.sitting
    sitting.pace = 1000
    you.strike(keys[0])
    while not (sitting.animating and not sitting.sending):
        await asyncio.sleep(0.003)
    sitting.tick(to_the_end=True)
    while not (sitting.animating and sitting.frame.view.turn != 1):
        await asyncio.sleep(0.003)
    you.screen.update()
    for key in keys[1:]:
        you.strike(key)
    await you.pilot.pause()
    sitting.pace = 0
    sitting.tick(to_the_end=True)
    await you.settle()


@pytest.mark.parametrize(
    ("keys", "status"),
    [("cf", "folded"), ("cff", "folded"), ("cfu", "blind"), (["c", "enter"], "blind"), ("ez", "blind")],
)
async def test_a_fold_ahead_waits_for_its_turn_and_any_key_stops_the_calling(keys, status):
    async with at(card_room(CALLERS)) as you:
        await you.press("space")
        await under_way(you, keys)
        assert (view_of(you).me.status, view_of(you).me.paid) == (status, 2)


async def test_the_table_deals_on_by_itself_but_not_behind_another_page(monkeypatch):
    monkeypatch.setattr(autopilot, "PAUSE", 0.01)
    async with at(card_room(table("human,caller", SPADES, HEARTS))) as you:
        sitting = you.screen.sitting
        await you.press("space f o")
        await asyncio.sleep(0.05)
        await you.settle()
        assert (view_of(you).hand, view_of(you).turn) == (2, 1)
        monkeypatch.setattr(autopilot, "PAUSE", 1000)
        await you.press("f ?")
        sitting.controls.autopilot._deal()
        await you.settle()
        assert sitting.update().view.hand == 2


async def test_at_a_shared_table_only_its_owner_shows_a_hand():
    async with at(card_room(table("human,human", SPADES, HEARTS))) as you:
        await you.press("space i f w")
        assert not suits(you.sees)
        await you.press("2 i w")
        assert suits(you.sees) == {"♥"} and view_of(you).seat is None


async def test_every_stake_of_a_long_ladder_can_be_reached():
    async with at(card_room(f"{CALLERS} --rule stakes=1-2-3-4-5-9")) as you:
        await you.press("space x 3")
        assert view_of(you).rung == 4


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_scoreboard_and_its_buttons_fit_whoever_has_come_and_gone(language):
    names = [f"{n}阿明" * 9 for n in range(12)]
    typed = [line for name in names for line in (f"join {name}", "deal", *["fold"] * 2, "leave 3")]
    paizhuo(
        "play zhajinhua --players human,human --rule chips=1000000 --rule ante=1000 --json",
        *typed,
        *["add master"] * 3,
    )
    async with at(card_room(language=language)) as you:
        await you.press("enter b")
        assert "1,000,000" in you.sees
        for keys in ("", "a", "escape s", "1", "escape e"):
            await you.press(keys)
            assert all(
                f" {button.label} " in you.lines[-2] for button in you.screen.buttons() if button.label
            )


def test_programs_get_the_moves_of_play_apart_from_housekeeping_and_standings_that_add_up():
    typed = "deal", "all-in", "rebuy", "join Jun", "3: sit-out", "add 新手", "leave 2"
    lines = paizhuo(
        f"play {table('human:Mei,caller', HEARTS, SPADES, rules='chips=1')} --name x --json", *typed
    ).lines
    assert [line["legal"] for line in lines[:4]] == [
        ["deal"],
        ["look", "all-in", "fold"],
        ["rebuy"],
        ["deal"],
    ]
    assert "join TEXT" in lines[0]["housekeeping"] and lines[5]["view"]["seats"][2]["status"] == "resting"
    assert [line["refused"] for line in lines] == [None] * 6 + ["unknown-player", None]
    standings = paizhuo("stats zhajinhua --save x --json").json["standings"]
    assert [[each[key] for key in ("seat", "name", "bought", "chips", "net")] for each in standings] == [
        [1, "Mei", 2, 1, -1],
        [3, "Jun", 1, 1, 0],
        [2, "Caller", 1, 2, 1],
    ]


def test_statistics_count_every_person_against_each_opponent_by_name():
    play = table("human:Mei,human:Jun,cautious", SPADES, HEARTS, "Tc 7d 2c")
    paizhuo(f"play {play} --name x --json", "deal", "call", "fold")
    people = paizhuo("stats zhajinhua --save x --json").json["people"]
    assert [(each["name"], each["hands"], each["net"]) for each in people] == [("Mei", 1, 2), ("Jun", 1, -1)]
    assert [(each["name"], each["net"]) for each in people[0]["rivals"]] == [("Jun", 1), ("Old Zhou", 1)]


def test_a_format_1_game_plays_on_under_the_rules_it_began_with():
    shutil.copytree(Path(__file__).parents[3] / "saves/format-1/zhajinhua", paths.saves() / "old")
    rules = paizhuo("resume --json").lines[0]["view"]["rules"]
    new = {key: rules[key] for key in ("rebuys", "hands", "stakes", "compare_from", "compare_blind")}
    assert new == {"rebuys": False, "hands": 0, "stakes": "1-2-5", "compare_from": 2, "compare_blind": True}


def test_the_chinese_is_what_players_say():
    play = table("human,raiser", "9s 9h 4d", "Kd 8c 3h")
    out = paizhuo(f"play {play} --plain --lang zh-Hans", "发牌", "闷加到 2", "看牌", "比牌 2", "战绩").out
    assert all(words in out for words in ("你闷加到 2", "对 9", "K 大", "带入 200"))


def test_an_export_shows_no_cards_of_someone_who_played_alone_and_has_left():
    play = f"play {table('human:Mei,caller', SPADES, HEARTS)} --name x --json"
    paizhuo(play, "deal", "look", "fold")
    assert suits(paizhuo("export x").out) == {"♠"}
    paizhuo("resume x --json", "join Jun", "leave 1", "join 1:Ann", "leave 3")
    assert not suits(paizhuo("export x").out)
    assert RoundReplay(GAME, Rounds(STORE.find("x").path, STORE.games).get(1)).viewer is None


async def test_the_scoreboards_pages_show_everyone_who_has_left():
    names = [f"Guest{letter}" for letter in "ABCDEFGHIJKLMNOP"]
    typed = [line for name in names for line in (f"join {name}", "deal", *["fold"] * 2, "leave 3")]
    paizhuo("play zhajinhua --players human,human --json", *typed)
    async with at(card_room()) as you:
        await you.press("enter b")
        pages = []
        for page in (1, 2, 3):
            assert f"m More ▸ {page}/3" in you.sees
            pages.append("\n".join(line for line in you.lines if "│" in line))
            await you.press("m")
        assert "11 more" in pages[0] and "1/3" in you.sees
        assert ["".join(pages).count(name) for name in names] == [1] * len(names)
