"""Plain mode, the export, `odds`, `simulate` and the help."""

import re
from pathlib import Path

import pytest

import rules.zhajinhua
from rules.cards import parse_cards
from rules.game import HUMAN, Player
from rules.refusal import Refusal
from rules.zhajinhua import hands
from rules.zhajinhua.house_rules import Rules
from tests.tui.driving import LANGUAGES, paizhuo
from tests.tui.games.zhajinhua.staged import suits, table
from tui.games.zhajinhua.plugin import PLUGIN
from tui.text.language import set_language
from tui.text.layout import as_text

HEADS_UP = table("human,caller", "Ks Kh Qd", "2s 2h Ad")


def test_a_hand_is_told_in_plain_mode_and_in_the_export():
    played = paizhuo(f"play {HEADS_UP} --plain --name kings", "deal", "raise 2", "look", "compare 2").out
    exported = paizhuo("export kings").out
    for line in (
        "You raised the stake to 2 blind, paying 2.",
        "Caller called 2 blind.",
        "You looked: K♠ K♥ Q♦ (pair of kings).",
        "You paid 8 to compare with Caller, and won.",
        "Caller showed 2♠ 2♥ A♦ (pair of twos).",
        "You took 14 from the pot.",
        "You are up 3 on this hand.",
    ):
        assert line in played and line in exported
    assert "“call” costs 4; “raise 5” costs 10; “compare 2” costs 8." in played
    assert not suits(played.partition("You looked")[0])


@pytest.mark.parametrize(
    ("typed", "event"),
    [
        *[(text, "compared") for text in ("比牌2", "比 ２", "compare with 2", "v 2")],
        *[(text, "raised") for text in ("加注到5", "Raise to 2", "r 2")],
        *[("看牌", "looked"), ("悶跟", "called"), ("c", "called"), ("弃牌", "folded")],
    ],
)
def test_moves_are_understood_as_players_say_them(typed, event):
    assert paizhuo(f"play {HEADS_UP} --json", "发牌", typed).lines[-1]["events"][0]["event"] == event


def test_plain_mode_says_what_a_move_out_of_time_needs_and_what_a_raise_comes_to():
    out = paizhuo(f"play {HEADS_UP} --plain --rule ante=10", "call", "deal", "deal").out
    assert out.index("Deal first.") < out.index("This hand is not over yet.")
    assert "“raise 5”, to a stake of 50, costs 50" in out


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_refusal_has_words(language):
    set_language(language)
    source = "".join(path.read_text("utf-8") for path in Path(rules.zhajinhua.__file__).parent.glob("*.py"))
    codes = set(re.findall(r'Refusal\(\s*"([a-z-]+)"', source))
    assert "look-too-early" in codes
    for code in codes:
        assert PLUGIN.refused(Refusal(code, (1, 2))).isascii() <= (language == "en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_nobody_at_a_table_shares_a_name(language):
    set_language(language)
    for kind in PLUGIN.game.bots:
        taken = PLUGIN.seating((Player(HUMAN), Player(kind))).names[1]
        assert len(set(PLUGIN.seating((Player(HUMAN, taken), *[Player(kind)] * 5)).names)) == 6
    assert PLUGIN.seating((Player(HUMAN, "Mei"), Player(HUMAN, "Mei"))).names == ("Mei(1)", "Mei(2)")


@pytest.mark.parametrize("flush_first", [True, False])
def test_each_example_in_the_help_beats_the_next(flush_first):
    table_rules = Rules(flush_beats_straight=flush_first)
    examples = [parse_cards(row.text[:8]) for row in PLUGIN.narration.help(table_rules) if suits(row.text)]
    assert [hands.kind(table_rules, cards) for cards in examples] == list(hands.order(table_rules))[::-1]


def test_the_help_gives_this_tables_rules():
    text = as_text(PLUGIN.narration.help(Rules(a23="none", blind_laps=2, bonus=True, ante=3)), 200)
    for rule in ("A-2-3 is no straight", "before lap 3", "30 for trips, and 15", "stakes here: 3, 6, 15"):
        assert rule in text


def test_odds_ranks_a_hand_under_the_tables_rules():
    command = 'odds zhajinhua --hand "A♠, AH, ad" --against "2s 3d 5c"'
    answer = paizhuo(f"{command} --json").json
    # The 60 mixed 2-3-5s are the only hands that three aces do not beat.
    assert answer == {"kind": "trips", "beats": pytest.approx(1 - 60 / 18_424), "result": "lose"}
    assert "It beats 2♠ 3♦ 5♣ (five high)." in paizhuo(f"{command} --rule two_three_five=off").out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "--hand"),
        ('--hand "As Kd"', "three cards, not 2"),
        ('--hand "As Kd 1x"', "1x"),
        ('--hand "As Kd 2c" --against "As 3c 4c"', "too often"),
    ],
)
def test_odds_names_a_mistake(options, cause):
    ran = paizhuo(f"odds zhajinhua {options}")
    assert ran.status == 2 and cause in ran.err


def test_simulate_seats_the_characters_and_counts_in_antes():
    out = paizhuo("simulate zhajinhua --rounds 8 --seed a").out
    assert all(word in out for word in ("antes a hand", *PLUGIN.simulated.players))


RIVALS = table("'human,human:Old Wu,human:Old Zhou'", "Ks Kh Qd", "2s 2h Ad", "3s 3h Ac")


@pytest.mark.parametrize(
    ("typed", "seat"),
    [("compare 3", 3), ("compare Old Wu", 2), ("vs ZHOU", 3), ("比牌 ｗｕ", 2), ("compare old", None)],
)
def test_a_rival_is_named_by_seat_or_by_any_part_of_a_name_that_is_theirs_alone(typed, seat):
    last = paizhuo(f"play {RIVALS} --json", "deal", "call", "call", "call", typed).lines[-1]
    beaten = [at for at, place in enumerate(last["view"]["seats"], 1) if place["status"] == "beaten"]
    assert (beaten, last["refused"]) == (([seat], None) if seat else ([], "bad-arguments"))


def test_a_bare_raise_or_compare_is_told_what_it_takes():
    out = paizhuo(f"play {HEADS_UP} --plain", "deal", "raise", "compare").out
    assert "“raise 2” or “raise 5”" in out and "name, or the number of their seat" in out
