import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import asdict
from pytest import approx

from rules.blackjack import moves as m
from rules.blackjack.coach import house_edge
from rules.blackjack.house_rules import Rules
from rules.blackjack.odds import FIRST_HANDS, analyse, opening, values
from rules.blackjack.odds.position import (
    RANKS,
    Position,
    cards_of,
    full_shoe,
    position_of,
)
from rules.blackjack.odds.short_shoe import ShortShoe
from tests.rules.blackjack import published
from tests.rules.blackjack.brute_force import BruteForce
from tests.rules.blackjack.farmer import farmers_split
from tests.rules.blackjack.staged import advice_at, appraised, play, rules_of, sight, staged

ONE_DECK = rules_of(decks=1)
HITS_17 = rules_of(decks=1, soft17="hit")
NO_PEEK = rules_of(decks=1, peek=False)
SIMPLE, BANKER = rules_of("simple"), rules_of("banker")


@pytest.mark.parametrize("row", published.SIX_DECKS, ids=str)
def test_six_deck_hands_match_farmers_analyser(row):
    hand, up, stand, hit, double, *split = row
    ev = appraised(Rules(), hand, up).ev
    assert [ev["stand"], ev["hit"], ev["double"]] == approx([stand, hit, double], abs=2e-6)
    assert ("split" in ev) == bool(split)


@pytest.mark.parametrize("row", [row for row in published.SIX_DECKS if len(row) == 6], ids=str)
def test_splits_match_farmers_analyser_and_gain_where_a_resplit_is_better_declined(row):
    hand, up, stand, hit, double, split = row
    assert farmers_split(hand, up) == approx(split, abs=2e-6)
    advised = appraised(Rules(), hand, up).ev["split"]
    if split > max(stand, hit, double):
        assert advised == approx(split, abs=2e-6)
    else:
        once = appraised(Rules(split_hands=2), hand, up).ev["split"]
        assert advised == approx(once, abs=1e-5) and advised > split


@pytest.mark.parametrize("row", published.HANDS, ids=str)
def test_hands_match_the_wizard_of_odds(row):
    decks, soft17, peek, hand, up, *expected = row
    ev = appraised(rules_of(decks=decks, soft17=soft17, peek=peek), hand, up).ev
    assert [ev["stand"], ev["hit"], ev["double"]] == approx(expected, abs=2e-6)


def with_something_new(edges):
    """An edge takes most of a second, so each value of each rule key is tried once here. The benchmark goes
    through the other combinations."""
    untried = {edge: set(asdict(edge[0]).items()) for edge in edges}
    while new := untried[edge := max(untried, key=lambda each: len(untried[each]))]:
        untried = {each: values - new for each, values in untried.items()}
        yield edge


@pytest.mark.parametrize(("rules", "percent"), list(with_something_new(published.HOUSE_EDGES)))
def test_house_edges_match_the_wizard_of_odds(rules, percent):
    assert house_edge(rules) == approx(percent, abs=0.005)


@pytest.mark.parametrize("rules", [SIMPLE, BANKER, rules_of("european", decks=1)])
def test_the_edge_is_the_mean_of_the_advice_on_every_deal(rules):
    shoe = full_shoe(rules.decks)
    assert sum(opening(rules, hand, up, shoe).chance for up in RANKS for hand in FIRST_HANDS) == approx(1)
    for up in (1, 6):
        for hand in FIRST_HANDS:
            advice = appraised(rules, " ".join(cards_of(hand)), cards_of([up])[0])
            assert opening(rules, hand, up, shoe).value == approx(advice.ev[advice.best.verb])


def agrees_with_brute_force(state, *, splits=False):
    ev, brute = advice_at(state).ev, BruteForce(state)
    moves = [move for move in sight(state)[1] if splits or move != m.Split()]
    assert {move.verb: ev[move.verb] for move in moves} == approx({x.verb: brute.value(x) for x in moves})


@pytest.mark.parametrize(
    ("rules", "dealt", "moves", "left"),
    [
        (ONE_DECK, "T 6 2 T", [], "A 4 5 5 9 T T T T"),
        (ONE_DECK, "9 T 4 7", [], "A A 3 7 8 8 T T"),
        (ONE_DECK, "6 A 5 9", [m.Decline()], "6 6 9 9 T T T T"),
        (HITS_17, "A 6 7 A", [], "A 5 9 9 T T T T"),
        (NO_PEEK, "6 T 5", [], "A A 6 6 9 T T T"),
        (NO_PEEK, "T A 5", [m.Decline()], "2 6 6 7 T T T T"),
        (SIMPLE, "T A 4 T", [], "A 3 6 7 T T T T"),
        (BANKER, "T 8 7 9", [m.Bet(10)], "A 2 2 4 9 9 T T T"),
        # Both sides run into the limit of five cards.
        (BANKER, "2 2 3 2 4", [m.Bet(10), m.Hit()], "A A 2 3 3 3 T T T"),
        # The last hand of a split, after the first has stood.
        (ONE_DECK, "8 6 8 T T 3", [m.Split(), m.Stand()], "2 5 5 9 T T T T"),
    ],
)
def test_small_shoes_agree_with_brute_force(rules, dealt, moves, left):
    agrees_with_brute_force(staged(rules, dealt, *moves, left=left))


@pytest.mark.parametrize(
    ("rules", "dealt", "left"),
    [
        (ONE_DECK, "T 9 6 2", "3 4"),
        (ONE_DECK, "T T 5 4", "A 2"),
        (HITS_17, "T 6 7 A", "2"),
        (ONE_DECK, "T T 6 5", ""),
        (NO_PEEK, "T T 6", "A 2"),
        (NO_PEEK, "T T 8", ""),
    ],
)
def test_a_shoe_that_runs_out_agrees_with_brute_force(rules, dealt, left):
    agrees_with_brute_force(staged(rules, dealt, left=left))


@pytest.mark.parametrize(
    ("changes", "chips"),
    [
        ({}, 1000),
        ({"resplit_aces": True}, 1000),
        ({"resplit_aces": True, "split_hands": 3}, 1000),
        ({"resplit_aces": True}, 30),
        ({"resplit_aces": True, "peek": False}, 1000),
    ],
)
@pytest.mark.parametrize("left", ["A A A 9 9 9 T T T T T", "A A A 9 9 T T T"])
def test_split_aces_agree_with_brute_force(changes, chips, left):
    state = staged(rules_of(decks=2, **changes), "A T A 9", left=left, chips=chips)
    assert advice_at(state).ev["split"] == approx(BruteForce(state).value(m.Split()))


def test_a_resplit_answers_for_the_place_that_it_takes_from_a_waiting_hand():
    rules = rules_of(decks=2, resplit_aces=True, split_hands=3)
    state = staged(rules, "A 9 A 9 A", m.Split(), left="A A A 9 9 9 T T T T T")
    ev, brute = advice_at(state).ev, BruteForce(state)
    assert ev["split"] - ev["stand"] == approx(brute.value(m.Split()) - brute.value(m.Stand()))


def test_a_split_is_worth_less_without_the_chips_to_follow_it_through():
    worth = [advice_at(staged(Rules(), "2 6 2 T", chips=chips)).ev["split"] for chips in range(20, 100, 10)]
    bare = rules_of(double_after_split=False, split_hands=2)
    assert worth[0] == approx(appraised(bare, "2 2", "6").ev["split"])
    assert worth == sorted(set(worth[:-1])) + worth[-1:]
    assert worth[-1] == approx(appraised(Rules(), "2 2", "6").ev["split"])


def test_a_double_with_the_last_chips_answers_for_the_waiting_hand():
    rich, poor = (advice_at(staged(Rules(), "8 6 8 T 3", m.Split(), chips=chips)).ev for chips in (1000, 30))
    assert poor["hit"] == rich["hit"]
    assert poor["hit"] < poor["double"] < rich["double"] - 0.05


@pytest.mark.parametrize(
    ("rules", "dealt", "left", "chips"),
    [
        (ONE_DECK, "8 T 8 9", "3 9 9 T T T T", 1000),
        (ONE_DECK, "8 7 8 T", "3 8 T T T T T", 30),
        (NO_PEEK, "9 T 9", "A T T T T T T T", 1000),
        # The first ace takes the last card, and the second gets one of the discards.
        (ONE_DECK, "A T A 6", "T", 1000),
    ],
)
def test_a_split_in_the_last_cards_agrees_with_brute_force(rules, dealt, left, chips):
    agrees_with_brute_force(staged(rules, dealt, left=left, chips=chips), splits=True)


def test_a_move_in_the_last_cards_answers_for_the_cards_it_takes_from_the_next_hand():
    state = staged(ONE_DECK, "8 7 8 T 3", m.Split(), left="3 9 T T T T")
    ev, brute = advice_at(state).ev, BruteForce(state)
    for move in (m.Hit(), m.Double()):
        assert ev[move.verb] - ev["stand"] == approx(brute.value(move) - brute.value(m.Stand()))


def test_a_split_in_a_shoe_of_tens_loses_both_hands():
    ev = advice_at(staged(ONE_DECK, "8 T 8 T", left="T T T T T T T")).ev
    assert ev == approx({"surrender": -0.5, "stand": -1, "hit": -1, "double": -2, "split": -2})


@pytest.mark.parametrize("left", ["", "2", "2 2", "A 2 2 3", "A A A 2 2 3 3 3 T"])
@pytest.mark.parametrize("rules", [ONE_DECK, NO_PEEK])
def test_a_split_in_a_short_shoe_is_played_to_the_end_with_sane_figures(rules, left):
    state = staged(rules, "8 T 8 8", left=left)
    move = m.Split()
    while state.phase == "playing":
        view, legal = sight(state)
        odds = analyse(position_of(view, tuple(move.verb for move in legal)))
        assert sum(odds.dealer) == approx(1) and min(odds.dealer) >= 0
        assert all(abs(ev) <= (4 if verb == "split" else 2) + 1e-9 for verb, ev in odds.ev.items())
        state = play(state, move)
        move = state.phase == "playing" and advice_at(state).best


def test_the_deal_at_banker_is_worth_what_brute_force_wins_with_it():
    for dealt in ("T 8 7 9", "A 8 T 9"):
        state = staged(BANKER, dealt, left="A 2 4 9 9 T T T")
        assert advice_at(state).ev == approx({"bet": BruteForce(state).value(m.Bet(10))})


def test_threads_get_the_same_figures():
    states = [staged(ONE_DECK, f"{rank} 4 {rank} T") for rank in "3456789T"]
    positions = [position_of(sight(state)[0], ("hit", "split")) for state in states]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(values.analyse, positions)) == [values.analyse(p) for p in positions]


def imported_with(*names):
    modules = ", ".join(f"rules.blackjack.{name}" for name in names)
    script = f"import sys, {modules}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_a_table_opens_without_the_coach_and_the_coach_without_numpy():
    assert not imported_with("game") & {f"rules.blackjack.{name}" for name in ("coach", "chart", "odds")}
    assert "numpy" not in imported_with("game", "coach", "drills")


def test_a_split_in_a_short_shoe_takes_little_memory_and_gives_it_back_at_once():
    position = Position(ONE_DECK, (2, 2), (6,), (1,) * 9 + (5,), True, (3, 1, 3, 3, 3, 2, 3, 3, 3, 11))
    value = ShortShoe(position, 2).net("split")
    tracemalloc.start()
    try:
        assert ShortShoe(position, 2).net("split") == value
        kept, most = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 2e6 and most < 20e6
