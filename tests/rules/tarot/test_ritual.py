from collections import Counter
from pathlib import Path

import pytest
import tomli
from msgspec.structs import replace
from scipy.stats import binomtest, chisquare

from rules.chance import Dice
from rules.moves import allows, parse_move
from rules.refusal import Refusal
from rules.tarot import ritual
from rules.tarot.deck import DECKS, Face
from rules.tarot.game import GAME
from rules.tarot.moves import Cut
from rules.tarot.ritual import DOWN, LEFT, RIGHT, UP, Lying
from tests.rules.tarot.table import RITUAL, attempt, fresh, open_moves, play, view

EXAMPLE = tomli.loads(Path(__file__).with_name("worked_example.toml").read_text("utf-8"))
ARROWS = {"↑": UP, "→": RIGHT, "↓": DOWN, "←": LEFT}
# The seeds are fixed. This is the chance that a fair ritual fails one test under others.
UNLIKELY = 1e-4

every_deck_and_compass = pytest.mark.parametrize(
    ("deck", "directions"), [("full", 4), ("major", 8), ("major", 12)]
)


def example(step):
    return tuple(Lying(card, ARROWS[arrow]) for card, arrow in map(str.split, EXAMPLE[step]))


def test_the_worked_example_can_be_gathered():
    for before, after in zip(example("swirled"), example("gathered"), strict=True):
        assert after in {ritual.push(before, hand) for hand in ritual.HANDS}


def test_the_worked_example_card_for_card():
    table = replace(play(fresh(deck="major"), *RITUAL[:3]), deck=example("gathered"))
    table = play(table, Cut(*EXAMPLE["cut"]))
    assert view(table).piles == (7, 6, 9)
    table = play(table, "stack")
    assert table.deck == example("stacked")
    table = play(table, "turn")
    assert table.deck == example("turned")
    table = play(table, *["draw", "reveal"] * 3)
    assert view(table).faces == tuple(Face(card, way == DOWN) for card, way in example("first_three_drawn"))


@pytest.mark.parametrize(
    ("before", "by_left", "by_right"),
    [
        (UP, RIGHT, LEFT),
        (DOWN, LEFT, RIGHT),
        *((angle, RIGHT, RIGHT) for angle in (30, 45, 60, 90, 120, 135, 150)),
        *((angle, LEFT, LEFT) for angle in (210, 225, 240, 270, 300, 315, 330)),
    ],
)
def test_what_each_hand_does(before, by_left, by_right):
    assert ritual.push(Lying("sun", before), "left").direction == by_left
    assert ritual.push(Lying("sun", before), "right").direction == by_right


@every_deck_and_compass
@pytest.mark.parametrize("way", ["clockwise", "counterclockwise"])
def test_one_swirl_of_a_sorted_upright_deck_changes_order_and_directions(deck, directions, way):
    cards, places, angles = DECKS[deck], Counter(), Counter()
    for seed in range(10 * len(cards)):
        swirled = ritual.swirl(tuple(map(Lying, cards)), way, directions, Dice(str(seed), way))
        order = [lying.card for lying in swirled]
        assert sorted(order) == sorted(cards) and tuple(order) != cards
        places[order.index("fool")] += 1
        angles.update(lying.direction for lying in swirled)
    assert chisquare([places[place] for place in range(len(cards))]).pvalue > UNLIKELY
    assert sorted(angles) == [360 * n // directions for n in range(directions)]
    assert chisquare(list(angles.values())).pvalue > UNLIKELY


@every_deck_and_compass
def test_after_a_ritual_with_one_swirl_places_are_uniform_and_reversals_even(deck, directions):
    cards, rituals = DECKS[deck], 400
    steps = [parse_move(step, GAME.moves) for step in RITUAL]
    places, reversed_cards, reversed_places = Counter(), Counter(), Counter()
    for seed in range(rituals):
        table = fresh(f"{directions}-{seed}", deck=deck, directions=directions)
        for step in steps:
            table, _events = GAME.step(table, 1, step)
        assert GAME.check(table) is None and view(table).swirls == 1
        assert min(view(table).piles) >= {"major": 5, "full": 15}[deck]
        for place, (card, direction) in enumerate(table.deck):
            places[card, place] += 1
            reversed_cards[card] += direction == DOWN
            reversed_places[place] += direction == DOWN
    # Over random orders of n cards, this statistic has a mean of n(n - 1): n - 1 less than for free cells.
    cells = [places[card, place] for card in cards for place in range(len(cards))]
    assert chisquare(cells, ddof=len(cards) - 1).pvalue > UNLIKELY
    assert binomtest(reversed_cards.total(), rituals * len(cards)).pvalue > UNLIKELY
    for tally in (reversed_cards, reversed_places):
        both_ways = [n for count in tally.values() for n in (count, rituals - count)]
        assert chisquare(both_ways, ddof=len(cards) - 1).pvalue > UNLIKELY


@every_deck_and_compass
def test_no_card_is_lost_or_drawn_twice(deck, directions):
    for seed in range(10):
        table = play(fresh(str(seed), deck=deck, directions=directions, spread="celtic"), *RITUAL)
        table = play(table, *[f"draw {seed + 1}"] * 10, *["reveal"] * 10)
        drawn = [face.card for face in view(table).faces]
        assert len(set(drawn)) == 10
        assert sorted(drawn + [lying.card for lying in table.deck]) == sorted(DECKS[deck])


@pytest.mark.parametrize(("deck", "least"), [("major", 5), ("full", 15)])
def test_a_cut_is_open_exactly_when_no_pile_is_too_small(deck, least):
    table, size = play(fresh(deck=deck), *RITUAL[:3]), len(DECKS[deck])
    legal = GAME.legal(table, 1)
    for a in range(-1, size + 1):
        for b in range(-1, size + 1):
            assert allows(legal, Cut(a, b)) == (min(a, b, size - a - b) >= least)
    for move in ("cut 4 9", "cut 15", "cut 40 40"):
        assert attempt(table, move) == Refusal("bad-cut", (least, size))


def test_the_steps_come_in_order():
    table = fresh()
    for step in RITUAL:
        for other in {*RITUAL, "draw", "reveal"} - {step, {"swirl": "shuffle", "gather": "swirl"}.get(step)}:
            assert attempt(table, other) == Refusal("not-now", (other,))
        table = play(table, step)


def test_the_first_swirl_fixes_the_way():
    shuffled = play(fresh(), "shuffle")
    assert view(play(shuffled, "swirl")).way == "clockwise"
    table = play(shuffled, "swirl counter-clockwise", "swirl", "Swirl CCW", "swirl counterclockwise")
    assert (view(table).way, view(table).swirls) == ("counterclockwise", 4)
    assert attempt(table, "swirl clockwise") == Refusal("swirl-way-fixed", ("counterclockwise",))
    assert attempt(table, "swirl up") == Refusal("bad-arguments", ("swirl", "up"))


def test_a_draw_counts_from_the_top_of_those_left():
    table = play(fresh(deck="major"), *RITUAL)
    fan = [lying.card for lying in reversed(table.deck)]
    assert [attempt(table, move)[1][0].number for move in ("draw", "draw 2")] == [1, 2]
    table = play(table, "draw 2", "draw 2")
    assert open_moves(table)[:5] == ["draw", "draw 1..20", "reveal", "auto", "ask TEXT"]
    assert attempt(table, "draw 21") == attempt(table, "draw 0") == Refusal("draw-out-of-range", (1, 20))
    table = play(table, "draw 20", "auto")
    assert [face.card for face in view(table).faces] == [fan[1], fan[2], fan[21]]


def test_a_card_is_unknown_until_it_is_revealed():
    table = play(fresh(), *RITUAL, "draw", "draw", "reveal")
    past, present = view(table).drawn
    assert (past.position, past.card) == ("past", table.drawn[0].card)
    assert (present.position, present.card, present.reversed) == ("present", None, None)
    assert not view(table).finished and view(table).fan == 76


def test_what_is_seen_of_a_draw_does_not_tell_a_reversal():
    table = fresh(spread="celtic")
    draws = attempt(table, "auto")[1][len(RITUAL) :][:10]
    assert {draw.reversed for draw in draws} == {True, False}
    assert len({GAME.redact(draw, 1) for draw in draws}) == 1


def test_auto_does_all_that_is_left_from_any_step():
    steps = (*RITUAL, *["draw"] * 3, *["reveal"] * 3)
    by_hand = play(fresh(), *steps)
    for done in range(len(steps)):
        assert play(fresh(), *steps[:done], "auto") == by_hand
    assert view(by_hand).finished and "auto" not in open_moves(by_hand)


def test_without_reversals_the_same_cards_read_upright():
    either_way = view(play(fresh(spread="celtic"), "auto")).faces
    upright = view(play(fresh(spread="celtic", reversals=False), "auto")).faces
    assert upright == tuple(Face(face.card, False) for face in either_way) != either_way


def test_a_seed_gives_the_same_reading_on_any_machine():
    faces = view(play(fresh("golden"), "auto")).faces
    assert [(face.card, face.reversed) for face in faces] == [
        ("fool", True),
        ("seven-of-cups", False),
        ("strength", False),
    ]
