import re
import subprocess
import sys
from pathlib import Path

import pytest

from rules import blackjack
from rules.blackjack import coach
from rules.refusal import Refusal
from tests.tui.driving import at, card_room, paizhuo
from tui.games.blackjack.plugin import PLUGIN


def test_a_hands_values_agree_with_farmers_analyser_with_or_without_suits():
    for cards in ('--hand "As 7d" --up 3c', '--hand "a，7" --up 3', '--hand "A♠ 7" --up ３ --seen ""'):
        odds = paizhuo(f"odds blackjack {cards} --json").json
        published = {"stand": 0.1511189, "hit": 0.0907303, "double": 0.1793302, "surrender": -0.5}
        assert odds["ev"] == pytest.approx(published, abs=2e-6) and odds["best"] == "double"


def test_cards_seen_change_the_advice_and_the_text_says_so():
    said = paizhuo('odds blackjack --table downtown --hand "10 6" --up K --seen "4 4 5 5 5"').out
    assert re.search(r"16 against 10\n.*\n▶ Stand +-0\.5", said) and "cards already seen" in said


def test_cards_seen_with_no_hand_give_the_edge_of_the_next_round():
    command = f'odds blackjack --seen "{"5 " * 24}"'
    assert paizhuo(command + " --json").json == {"house_edge": pytest.approx(-3.679, abs=0.005)}
    assert "from these 288 cards, you win 3.68" in paizhuo(command).out


def test_index_plays_are_listed_and_kept(monkeypatch):
    command = "odds blackjack --rule split_hands=2 --indices"
    plays = paizhuo(command + " --json").json["indices"]
    insure = {"hand": "any", "up": "A", "move": "insure", "index": 3, "below": "decline", "classic": True}
    assert plays[0] == insure | {"pair": None} and {"16", "A7", "TT"} <= {play["hand"] for play in plays}
    monkeypatch.delattr("tui.games.blackjack.odds.indices")
    assert re.search(r"★ TT against 5 +\+5 +Split / Stand", paizhuo(command).out)
    assert re.search(r"★ 14 against T +\+3 +Surrender / Hit · 77 too", paizhuo(command).out)


def test_bare_ranks_may_repeat_in_one_deck():
    odds = paizhuo('odds blackjack --table simple --hand "5 5 5s" --up 5 --json').json
    assert set(odds["ev"]) == {"hit", "stand"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ('--hand "A 7"', "--up"),
        ("--up 9", "--hand"),
        ("--seen 9 --up 9", "--hand"),
        ("--indices --seen 9", "takes no cards"),
        (f'--table simple --seen "{"A 2 3 4 5 6 7 8 9 T J Q " * 4} K"', "fewer than the 4"),
        ("--seen 1x", "“1x” is not a card"),
        ('--table simple --seen "5 5 5 5 5"', "value 5"),
        ('--table simple --seen "As As"', "As is given too often"),
        ('--hand "A 7" --up "9 2"', "exactly one card"),
        ('--hand "A 7" --up ""', "exactly one card"),
        ('--hand "A 1x" --up 9', "“1x” is not a card"),
        ("--hand A --up 9", "at least 2"),
        ('--hand "K Q 5" --up 9', "bust with 25"),
        ('--table banker --hand "2 2 2 3 3 3" --up 9', "at most 5"),
        ('--table simple --hand "As,7" --up As', "As is given too often"),
        ('--table simple --hand "5 5 5" --up 5 --seen 5', "value 5"),
    ],
)
def test_a_position_that_cannot_be_gets_one_line_that_names_the_cause(options, cause):
    ran = paizhuo(f"odds blackjack {options}")
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1) and cause in ran.err


def test_close_values_get_the_places_that_tell_them_apart():
    out = paizhuo('odds blackjack --hand "7 8" --up T --rule soft17=hit').out
    assert re.search(r"Hit +-0\.4998\n +Surrender +-0\.5000", out)


def test_every_refusal_has_words():
    source = "".join(path.read_text("utf-8") for path in Path(blackjack.__file__).parent.rglob("*.py"))
    codes = set(re.findall(r'Refusal\(\s*"([a-z-]+)"', source))
    assert "hand-bust" in codes and all(PLUGIN.refused(Refusal(code, (1, 2))) for code in codes)


@pytest.fixture
def edges(monkeypatch):
    """The rules whose edge was worked out, which here is a tenth of the decks."""
    asked = []
    monkeypatch.setattr(coach, "house_edge", lambda rules: asked.append(rules) or rules.decks / 10)
    return asked


def test_only_keys_that_change_the_edge_miss_its_cache(edges):
    for rule in ("decks=6", "chips=5", "max_bet=7", "penetration=0", "decks=2", "payout=6:5", "decks=2"):
        edge = paizhuo(f"odds blackjack --rule {rule} --json").json
    assert edge == {"house_edge": 0.2}
    assert [(rules.decks, rules.payout) for rules in edges] == [(6, "3:2"), (2, "3:2"), (6, "6:5")]


async def test_the_form_shows_the_edge_as_the_rules_change(edges):
    async with at(card_room()) as you:
        await you.press("@blackjack enter")
        assert "House edge 0.60%" in you.sees
        await you.press("@rule-decks left")
        assert "House edge 0.50%" in you.sees


def test_simulate_seats_basic_strategy_and_counts_in_bets():
    assert re.search(
        r"bets a round.*basic", paizhuo("simulate blackjack --rounds 20 --seed a").out, re.DOTALL
    )


WITHOUT_THE_COACH = """
import asyncio, sys
from tests.tui.driving import at, card_room, paizhuo

async def play():
    async with at(card_room('blackjack --deck "As 9c 7d Kh 2s 5s 6s 7s 8s"')) as you:
        await you.press("enter h s ? escape enter")
        print("numpy" in sys.modules)
        await you.press("g")
        print("numpy" in sys.modules)

assert paizhuo("play blackjack --plain", "bet 5", "stand").status == 0
asyncio.run(play())
"""


def test_numpy_is_left_out_until_the_coach_is_asked():
    root = Path(__file__).parents[4]
    ran = subprocess.run([sys.executable, "-c", WITHOUT_THE_COACH], cwd=root, capture_output=True, text=True)
    assert ran.stdout.split() == ["False", "True"], ran.stderr
