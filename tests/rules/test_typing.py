"""Cards, moves and rules, as people really type them."""

import random

import pytest

from rules.blackjack.house_rules import PRESETS
from rules.blackjack.moves import MOVES, Bet, Hit
from rules.cards import parse_cards
from rules.chance import Dice
from rules.house_rules import read_changes
from rules.moves import parse_move
from rules.refusal import Refusal
from tests.rules.conformance import random_play
from tui.games.catalogue import GAMES
from tui.text.seating import Seating


@pytest.mark.parametrize(
    "text", ["As Td", "AS 10d", "a♠,10♦", "Ａｓ，１０ｄ", " As,  td ", "A♠️ T♦️", "♠A ♦10", "As10d", "As、Td"]
)
def test_cards(text):
    assert parse_cards(text) == ("As", "Td")


@pytest.mark.parametrize("word", ["1s", "11d", "A", "Ax", "s", "阿"])
def test_a_bad_card_is_named(word):
    assert parse_cards(f"2c {word}") == Refusal("bad-card", (word,))


@pytest.mark.parametrize(
    "text",
    ["bet 1000", "BET 1,000", "ｂｅｔ　１０００", "  bet\t1000 ", "bet1000", "bet +1000", "bet 1000.00"],
)
def test_a_bet(text):
    assert parse_move(text, MOVES) == Bet(1000)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("bet", "no-arguments"),
        ("bet 1.000", "bad-arguments"),  # One, or a thousand?
        ("bet 7.5", "bad-arguments"),
        ("bet 1,0", "bad-arguments"),
        ("bet 10 20 30 40", "bad-arguments"),
        ("bet 1e3", "bad-arguments"),
        ("bet " + "9" * 5000, "bad-arguments"),
        ("hit 2", "bad-arguments"),
        ("hitting", "unknown-move"),
        ("", "unknown-move"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_move(text, code):
    assert parse_move(text, MOVES).code == code


def test_a_move_in_any_case():
    assert parse_move("Hit\r", MOVES) == Hit()


SCRAPS = [
    *"0126R,.-+ \t\n\0²٣①½ßİ阿\udce9",
    "10",
    "9" * 19,
    "1e9",
    "nan",
    "cw",
    "the fool",
    "reversed",
    "[/]",
    "{0}",
]


@pytest.mark.parametrize("name", GAMES)
def test_any_line_at_all_is_a_move_that_can_be_written_down_or_a_refusal_in_words(name):
    plugin, dice, made = GAMES.plugin(name), random.Random(name), 0
    game, verbs = plugin.game, [kind.verb for kind in plugin.game.moves]
    opening = game.start(next(iter(game.presets.values())), game.players, "typing", ())
    seating = Seating(game.players, tuple(f"Player {n}" for n, _ in enumerate(game.players, 1)), 1)
    for state, turn, _ in random_play(game, opening, Dice(name, "typing"), 30):
        for _ in range(60):
            scraps = dice.choice(["", " "]).join(dice.choices(SCRAPS, k=dice.randrange(4)))
            line = plugin.spelling.respell(f"{dice.choice([*verbs, ''])} {scraps}", seating)
            result = move = parse_move(line, game.moves)
            if not isinstance(move, Refusal):
                result = game.decide(state, turn.seat, move)
            if isinstance(result, Refusal):
                assert plugin.refused(result).isprintable()
            else:
                made += 1
                assert parse_move(str(move), game.moves) == move
    assert made


@pytest.mark.parametrize(
    ("typed", "changes"),
    [
        ({"Decks": " ２ "}, {"decks": 2}),
        ({"double-after-split": "No"}, {"double_after_split": False}),
        ({"chips": "10,000"}, {"chips": 10_000}),
        ({"penetration": ".5"}, {"penetration": 0.5}),
        ({"penetration": "0"}, {"penetration": 0.0}),
        ({"payout": "6：5"}, {"payout": "6:5"}),
    ],
)
def test_rules(typed, changes):
    assert read_changes(PRESETS["vegas"], typed) == changes


@pytest.mark.parametrize(
    ("key", "text", "choices"),
    [
        ("decks", "9", "1..8"),
        ("decks", "2.5", "1..8"),
        ("chips", "1.000", "1..1000000"),
        ("penetration", "nan", "0..0.9"),
        ("soft17", "draw", "stand, hit"),
    ],
)
def test_a_bad_value_is_answered_with_the_choices(key, text, choices):
    assert read_changes(PRESETS["vegas"], {key: text}) == Refusal("bad-rule", (key, text, choices))


def test_the_home_tables_take_only_chips_and_the_limits():
    assert read_changes(PRESETS["simple"], {"decks": "2"}) == Refusal(
        "unknown-rule", ("decks", "chips, min_bet, max_bet")
    )


def test_surrender_goes_with_the_peek_unless_it_is_asked_for():
    assert not PRESETS["vegas"].changed({"peek": False}).surrender
    assert PRESETS["european"].changed({"surrender": True}) == Refusal("surrender-needs-peek")
