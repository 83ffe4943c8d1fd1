"""Clarifiers, the cut and bottom cards, shuffling again, a client and a date, and a reader's own spread."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.moves import parse_move
from rules.practice import Turn, try_again
from rules.refusal import Refusal
from rules.tarot import events as e
from rules.tarot.deck import Face
from rules.tarot.extras import Extra
from rules.tarot.free_text import difference
from rules.tarot.game import GAME
from rules.tarot.house_rules import Rules
from rules.tarot.moves import Note, Revise
from rules.tarot.spreads import OwnPosition, Spread, misplaced, spreads
from tests.rules.tarot.table import RITUAL, attempt, fresh, play, view
from tests.rules.tarot.test_reading import resumed


def row_of(count):
    return Spread("Mine", tuple(OwnPosition(f"place {n}", n, 3) for n in range(count)))


def test_a_clarifier_is_the_top_card_of_the_fan_and_leaves_the_spread_as_it_was():
    before = play(fresh(), "auto")
    after = resumed(play(before, "clarify 2", "Clarify2"))
    top = [Extra("clarifier", 2, card, direction == 180) for card, direction in before.deck[:-3:-1]]
    assert list(view(after).extras) == top
    assert (view(after).faces, view(after).fan, view(after).finished) == (view(before).faces, 73, True)


@pytest.mark.parametrize("draws", [(1, 1, 1), (60, 2, 70), (49, 49, 3)])
def test_the_cut_card_lay_lowest_in_pile_2_and_the_bottom_card_in_pile_3(draws):
    gathered = play(fresh(), *RITUAL[:3])
    table = play(gathered, "cut 20 30", "stack", "turn", *(f"draw {n}" for n in draws))
    left = {lying.card for lying in table.deck}
    lowest = [next(card for card, _way in gathered.deck[at:] if card in left) for at in (20, 50)]
    assert [extra.card for extra in play(resumed(table), "cut card", "bottom-card").extras] == lowest


def test_each_extra_card_that_cannot_be_had_has_its_reason():
    table = play(fresh(), *RITUAL, "draw", "reveal")
    assert attempt(table, "clarify 1") == attempt(table, "cut-card") == Refusal("spread-not-full")
    table = play(table, "draw", "draw", "bottom-card", *["clarify 1"] * 3)
    assert attempt(table, "clarify 2") == Refusal("still-face-down", (2,))
    assert attempt(table, "clarify 0") == attempt(table, "clarify 4") == Refusal("no-such-position", (3,))
    assert attempt(table, "clarify 1") == Refusal("enough-clarifiers", (3,))
    assert attempt(table, "bottom-card") == Refusal("already-shown")
    assert attempt(play(fresh(deck="major", spread=row_of(22)), "auto"), "clarify 1") == Refusal(
        "no-cards-left"
    )


def test_with_a_real_deck_an_extra_card_is_asked_for_and_then_named():
    laid = play(fresh(), "lay sun", "lay moon", "lay star")
    asked = resumed(play(laid, "clarify 3"))
    assert (view(laid).unnamed, view(asked).unnamed) == (None, 3)
    assert attempt(asked, "lay sun") == Refusal("card-already-laid", ("sun",))
    named = play(asked, "lay tower reversed")
    assert view(named).extras == (Extra("clarifier", 3, "tower", True),)
    assert attempt(play(named, "cut-card"), "lay tower") == Refusal("card-already-laid", ("tower",))
    assert view(play(named, "unlay")) == view(play(asked, "unlay")) == view(laid)


def test_tried_again_the_extra_cards_come_back_too():
    states, turns = [fresh()], []
    for text in (*RITUAL, "draw", "draw", "draw", "reveal", "clarify 1", "cut-card", "reveal"):
        state, events = attempt(states[-1], text)
        states.append(state)
        turns.append(Turn(1, parse_move(text, GAME.moves), events))
    opening, kept = try_again(GAME, states[0], turns, len(turns) - 1, 1, "new")
    assert play(GAME.restore(opening), *(turn.move for turn in kept)).extras == states[-1].extras


def test_each_shuffle_gives_another_order():
    tables = [play(fresh(), *["shuffle"] * count) for count in (1, 2, 3)]
    assert [view(resumed(table)).shuffles for table in tables] == [1, 2, 3]
    assert len({view(play(table, "auto")).faces for table in tables}) == 3


def test_a_client_and_a_date_have_no_say_in_the_cards():
    table = resumed(play(fresh(), "client  Mei　Lin\n", "auto", "date 2026-12-30"))
    assert (view(table).client, view(table).date) == ("Mei Lin", date(2026, 12, 30))
    assert view(table).faces == view(play(fresh(), "auto")).faces
    assert attempt(table, "client " + "a" * 101) == Refusal("text-too-long", (101, 100))
    assert attempt(table, "date 2026-02-30") == Refusal("bad-arguments", ("date", "2026-02-30"))
    assert attempt(table, "date 0026-12-30") == Refusal("bad-year", (1900, 8999))


@given(st.text(" a\n字", max_size=8), st.text(" a\n字", max_size=8))
def test_a_revision_makes_any_note_into_any_other(old, new):
    assert play(fresh(), Note(old), str(Revise(*difference(old, new)))).note == new


def test_a_line_added_to_a_long_note_is_stored_alone():
    table, events = attempt(play(fresh(), Note("a" * 600)), "add more")
    assert (table.note, events) == ("a" * 600 + "\nmore", (e.Revised(600, 0, "\nmore"),))


@pytest.mark.parametrize("count", [1, 24])
def test_a_reading_holds_its_own_spread(count):
    table = resumed(play(fresh(spread=row_of(count)), "auto"))
    assert [drawn.position for drawn in view(table).drawn] == [f"place {n}" for n in range(count)]
    assert {position.y for position in table.rules.positions} == {0}


def test_a_spread_must_fit_its_deck():
    assert Rules(deck="major").changed({"spread": row_of(23)}) == Refusal("spread-too-big", (23, 22))


def test_no_built_in_spread_has_two_cards_in_one_place():
    assert {misplaced(positions) for positions in spreads().values()} == {None}


@pytest.mark.parametrize(
    "extra",
    [Extra("clarifier", 4, "fool"), Extra("cut", 1, "fool"), Extra("bottom"), Extra("cut", 0, "joker")],
)
def test_check_finds_an_extra_card_that_cannot_be(extra):
    table = play(fresh(), "auto")
    assert Face("fool", False) not in table.drawn
    deck = tuple(lying for lying in table.deck if lying.card != extra.card)
    assert GAME.check(replace(table, deck=deck, extras=(extra,)))
