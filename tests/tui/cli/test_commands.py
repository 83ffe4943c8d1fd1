import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from rules.chance import Dice
from rules.moves import allows, of_play
from tests.tui.driving import LANGUAGES, paizhuo
from tests.tui.played import play_on
from tui.cli.arguments import COMMANDS
from tui.cli.plain import PlainMode
from tui.games.catalogue import GAMES
from tui.live.order import Order
from tui.live.profile import Profile
from tui.live.table import LiveTable
from tui.text.language import set_language

DEAL = 'play blackjack --json --deck "As 9c 7d Kh 2s"'


def test_json_has_a_line_at_the_start_and_one_for_each_line_read():
    start, bet, bad, blank, stand = paizhuo(DEAL, "bet 10", "bet 5", "", "stand").lines
    assert (start["legal"], start["view"]["chips"], start["refused"]) == (["bet 1..1000"], 1000, None)
    assert (bet["view"]["chips"], bet["view"]["hands"][0]["total"], bet["view"]["hands"][0]["soft"]) == (
        990,
        18,
        True,
    )
    assert bet["legal"] == ["hit", "stand", "double", "surrender"]
    assert "Kh" not in str(bet)
    assert (bad["refused"], bad["events"], bad["view"]) == ("not-now", [], bet["view"])
    assert blank["refused"] == "unknown-move"
    assert (stand["view"]["dealer"]["cards"], stand["legal"]) == (["9c", "Kh"], ["bet 1..990"])


def test_chips_are_exact_numbers():
    assert '"chips":1007.5' in paizhuo('play blackjack --json --deck "As 9c Kd"', "bet 5").out


def test_plain_mode_narrates_and_answers_a_bad_line():
    ran = paizhuo(DEAL.replace("--json", "--plain"), "\ufeffBET 10\r", "jump", "help", "h", "quit", "stand")
    assert ran.status == 0
    for said in ("You have A♠ 7♦.", "“jump” is not a move.", "The aim", "You draw 2♠: soft 20."):
        assert said in ran.out
    assert "You stand" not in ran.out


def test_moves_can_be_typed_in_chinese():
    assert (
        "你20點停牌"
        in paizhuo(DEAL.replace("--json", "--plain --lang zh-Hant"), "下注１０", "要牌", "停牌").out
    )


def test_a_line_past_the_limit_is_one_refusal():
    lines = paizhuo(DEAL, "bet " + "0" * 3_000_000, "bet 10").lines
    assert [line["refused"] for line in lines] == [None, "line-too-long", None]


def test_the_same_seed_deals_the_same_cards_and_no_seed_does_not():
    def cards(options):
        return paizhuo(f"play blackjack --json {options}", *["bet 1", "decline", "stand"] * 4).out

    assert cards("--seed 牌桌") == cards("--seed 牌桌") != cards("--seed other")
    assert cards("") != cards("")


def test_saves_are_named_listed_resumed_and_checked():
    left = paizhuo(f"{DEAL} --name 阿明", "bet 10").lines[-1]
    paizhuo("play blackjack --json --name later", "bet 7")
    saves = paizhuo("saves --json").json
    assert [(save["name"], save["game"]) for save in saves] == [("later", "blackjack"), ("阿明", "blackjack")]
    assert (Path(saves[0]["path"]) / "000001.toml").exists()
    assert paizhuo("resume 阿明 --json").json["view"] == left["view"]
    assert paizhuo("resume --json").json["view"]["last_bet"] == 7
    assert paizhuo("check") == (0, "later: sound\n阿明: sound\n", "")
    assert "already exists" in paizhuo("play blackjack --plain --name later").err


def test_a_damaged_save_gives_status_one_with_its_file_and_cause():
    paizhuo(f"{DEAL} --name hurt", "bet 10")
    path = Path(paizhuo("saves --json").json[0]["path"]) / "000001.toml"
    path.write_text(path.read_text("utf-8").replace('"7d"', '"8d"'), "utf-8")
    for command in ("resume hurt --plain", "resume --json", "check", "check hurt --json", "export hurt"):
        ran = paizhuo(command)
        assert ran.status == 1
        assert f"{path}: a card is missing or there twice" in ran.err
    assert paizhuo("saves").status == 0


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("deal", "resume"),
        ("play", "blackjack"),
        ("play poker", "blackjack"),
        ("play blackjack extra", "extra"),
        ("play blackjack --tabel vegas", "--table"),
        ("play blackjack --table", "--table"),
        ("play blackjack --table reno", "downtown"),
        ("play blackjack --rule decks", "KEY=VALUE"),
        ("play blackjack --rule decks=9", "1..8"),
        ("play blackjack --rule jokers=2", "soft17"),
        ("play blackjack --table european --rule surrender=true", "peek"),
        ("play blackjack --deck 'As 1x'", "1x"),
        ("play blackjack --table simple --deck 'As as'", "As"),
        ("play blackjack --players human,human,human,human,human,human", "5"),
        ("play blackjack --players robot", "human"),
        ("play blackjack --players basic", "simulate"),
        ("play blackjack --name " + "x" * 201, "200"),
        ("play blackjack --name 'a\x1b[2J'", ""),
        ("play blackjack --name ''", ""),
        ("play blackjack --json=yes", "--json"),
        ("play blackjack", "--plain"),
        ("", "--plain"),
        ("resume --plain", "paizhuo play"),
        ("saves --seed x", "--json"),
        ("simulate blackjack", "--rounds"),
        ("simulate blackjack --rounds 0", "--rounds"),
        ("simulate blackjack --rounds 5 --players human", "basic"),
        ("simulate tarot --rounds 5", "duel"),
        ("odds tarot", ""),
        ("stats poker", "blackjack"),
    ],
    ids=lambda value: value[:50],
)
def test_a_mistake_gets_one_line_and_status_two(command, named, language):
    ran = paizhuo(f"--lang {language} {command}")
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert named in ran.err and "\x1b" not in ran.err
    assert language == "en" or "。" in ran.err or "：" in ran.err


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_names_every_option(command):
    ran = paizhuo(f"{command} --help --lang zh-Hans")
    assert ran.status == 0
    assert all(word in ran.out for word in (COMMANDS[command][2] if command else COMMANDS))


def test_the_version():
    assert paizhuo("--version").out.startswith("paizhuo 0.")


def test_simulation_is_the_same_on_one_core_as_on_all(monkeypatch):
    command = "simulate blackjack --rounds 1,200,000 --seed x --json"
    (seat,) = paizhuo(command).json["seats"]
    assert seat["ci95"] == pytest.approx(1.96 * 1.14 / 1_200_000**0.5, rel=0.05)
    monkeypatch.setattr("tui.cli.cores.cores", lambda: 1)
    assert paizhuo(command).json["seats"] == [seat]
    assert paizhuo("saves --json").json == []


def test_commands_with_no_screen_do_not_import_textual():
    commands = [["play", game, "--plain", "--name", game] for game in GAMES]
    commands += [["resume", "--json"], ["saves"], ["check"], ["export", "blackjack"], ["stats", "blackjack"]]
    commands += [["odds", "duel"], ["simulate", "duel", "--rounds", "1"], ["play", "--help"], ["--version"]]
    code = f"""
import sys
from tui.cli.main import main
assert not any(main(command) for command in {commands})
assert not any(name.startswith("textual") for name in sys.modules)
"""
    ran = subprocess.run([sys.executable, "-c", code], input=b"bet 1\n", capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("--hand A7 --up 9", '--hand "As 7d" --up 9c'),
        ("--hand 106 --up k", '--hand "Ts 6d" --up Kc'),
        ("--hand 88 --up 9 --rule penetration=50%", '--hand "8s 8d" --up 9c'),
    ],
)
def test_a_hand_may_be_written_as_a_chart_writes_it(typed, clean):
    assert (
        paizhuo(f"odds blackjack --json {typed}").json["ev"]
        == paizhuo(f"odds blackjack --json {clean}").json["ev"]
    )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", ["blackjack", "zhajinhua", "duel"])
def test_every_move_that_plain_mode_lists_can_be_typed_back(game, language):
    profile = Profile(GAMES)
    set_language(language)
    plugin, dice = GAMES.plugin(game), Dice(game, "test")
    with closing(Order.usual(plugin.game).set_table(profile)) as saved:
        plain = PlainMode(plugin, LiveTable(saved, plugin.is_news).one_keyboard, json=False)
        for _ in range(60):
            legal = of_play(plugin.game.legal(saved.state, 1))
            for entry, text in zip(legal, plugin.spelling.listed(legal), strict=True):
                assert language == "en" or not re.search("[a-z]", text)
                assert allows((entry,), plain._read(text.split("..")[0]))
            play_on(saved, dice)


@pytest.mark.parametrize(
    ("table", "move", "advice"),
    [
        ('blackjack --deck "As 9c 7d Kh"', "bet 10", "Hit -0.098"),
        ('zhajinhua --players human,caller --deck "As 2c Ah 5d Ad 9c"', "deal", "to be best"),
        ("duel", "", "Your chance"),
    ],
)
def test_plain_mode_has_the_coach(table, move, advice):
    assert advice in paizhuo(f"play {table} --plain", move, "coach").out


def test_no_typed_seed_shows_the_deal_of_the_day(still_clock):
    def cards(option):
        return paizhuo(f"play blackjack --json {option}", *["bet 1", "decline", "stand"] * 3).out

    assert cards("--daily") != cards("--seed ' deal of the day 2026-03-14'")
    assert cards("--seed ａｂｃ１") == cards("--seed abc1")
