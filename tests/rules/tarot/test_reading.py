"""The question and the note, a real deck, and a reading that is carried or tried again."""

import msgspec
import pytest
import tomli
import tomli_w
from msgspec.structs import replace

from rules.house_rules import read_changes
from rules.moves import parse_move
from rules.practice import Turn, try_again
from rules.refusal import Refusal
from rules.tarot.deck import CARDS, Face
from rules.tarot.game import GAME
from rules.tarot.house_rules import Rules
from rules.tarot.moves import Ask, Lay, Note
from tests.rules.tarot.table import RITUAL, attempt, fresh, open_moves, play, view

WORDS = ("ask TEXT", "note TEXT", "add TEXT", "client TEXT", "date TEXT", "revise 0..0 0..0")
EXTRAS = ("clarify 1", "clarify 2", "clarify 3", "cut-card", "bottom-card")


def stored(state):
    return tomli_w.dumps(msgspec.to_builtins(GAME.snapshot(state)))


def resumed(state):
    return GAME.restore(msgspec.convert(tomli.loads(stored(state)), GAME.opening))


def test_the_rule_keys_as_typed():
    typed = {"deck": "Major", "spread": "celtic", "directions": "12", "reversals": "off"}
    assert Rules().changed(read_changes(Rules(), typed)) == Rules("major", "celtic", 12, False)
    assert read_changes(Rules(), {"directions": "6"}) == Refusal("bad-rule", ("directions", "6", "4, 8, 12"))
    assert GAME.start(Rules(), GAME.players, "seed", ("As",)) == Refusal("no-deck")


@pytest.mark.parametrize(
    "text",
    ["我該換工作嗎？Ｑ１", "👩‍👩‍👧 ❤️", "\"a\" '''b''' \\n", "one\n\n\ttwo \n", "[/] **Bold** # 1,000", ""],
)
def test_words_come_back_as_typed(text):
    table = resumed(play(fresh(), f"ASK {text}", "auto", Note("an earlier note"), f"note {text}"))
    assert view(table).question == view(table).note == text


def test_a_note_keeps_its_indent():
    assert view(resumed(play(fresh(), Note("\n  indented")))).note == "\n  indented"


@pytest.mark.parametrize("code", [0x00, 0x0D, 0x1B, 0x7F, 0x9B, 0xD800, 0xDFFF])
@pytest.mark.parametrize("verb", ["ask", "note"])
def test_control_characters_and_lone_surrogates_are_refused(verb, code):
    assert attempt(fresh(), f"{verb} a{chr(code)}b") == Refusal("bad-character", (f"U+{code:04X}",))


def test_a_control_character_is_refused_on_load_too():
    with pytest.raises(msgspec.ValidationError):
        resumed(replace(fresh(), note="\x1b[2J"))


@pytest.mark.parametrize(("kind", "longest"), [(Ask, 2_000), (Note, 10_000)])
def test_the_limits_count_characters(kind, longest):
    table = play(fresh(), kind("🙂" * longest))
    assert resumed(table) == table
    assert attempt(table, kind("a" * (longest + 1))) == Refusal("text-too-long", (longest + 1, longest))


def test_the_question_may_be_written_down_afterwards():
    table = play(fresh(), "ask first", *RITUAL, "ask second", "draw")
    assert view(table).question == "second"
    assert view(play(table, "auto", "ask third")).question == "third"


def test_the_question_of_a_real_reading_is_written_down_at_any_time():
    table = play(fresh(), "lay sun", "ask first", "lay moon", "lay star", "ask second")
    assert view(table).question == "second"


def test_a_note_is_added_to_as_far_as_its_limit():
    table = play(fresh(), "add one", "auto", "add two", "add")
    assert view(table).note == "one\ntwo"
    assert attempt(table, "add " + "a" * 9_993) == Refusal("text-too-long", (10_001, 10_000))


def test_a_cut_may_name_all_three_piles_if_they_add_up():
    table = play(fresh(), "shuffle", "swirl", "gather")
    assert view(play(table, "cut 20, 30, 28")).piles == (20, 30, 28)
    assert attempt(table, "cut 20 30 29") == Refusal("bad-arguments", ("cut", "20 30 29"))


def test_hundreds_of_swirls_and_edits_carry_in_one_small_opening():
    table = play(fresh(), "shuffle", *["swirl"] * 300, *(f"note draft {n}" for n in range(300)))
    assert (view(table).swirls, view(table).note) == (300, "draft 299")
    assert len(stored(table)) < 2048
    assert resumed(table) == table


@pytest.mark.parametrize("moves", [(*RITUAL, "draw 9", "draw", "reveal", "auto"), ("lay sun", "unlay")])
def test_a_reading_resumes_at_every_step(moves):
    table = fresh(directions=12)
    for move in ("ask why?", *moves, "note so"):
        table = play(table, move)
        assert resumed(table) == table


def test_a_reading_laid_with_a_real_deck():
    assert open_moves(fresh()) == ["shuffle", "auto", "lay CARD [reversed]", *WORDS]
    table = play(fresh(), "lay tower reversed", "lay star")
    assert open_moves(table) == ["lay CARD [reversed]", "unlay", *WORDS]
    table = play(table, "lay moon", "unlay", "lay sun")
    assert view(table).faces == (Face("tower", True), Face("star", False), Face("sun", False))
    assert view(table).finished and open_moves(table) == ["unlay", *EXTRAS, *WORDS]
    assert view(play(table, "unlay", "unlay", "unlay")) == view(fresh())


def test_cards_that_cannot_be_laid():
    table = play(fresh(deck="major", reversals=False), "lay sun")
    assert attempt(table, "lay sun") == Refusal("card-already-laid", ("sun",))
    assert attempt(table, "lay ace-of-cups") == Refusal("card-not-in-deck", ("ace-of-cups",))
    assert attempt(table, "lay red joker") == Refusal("unknown-card", ("red-joker",))
    assert attempt(table, "lay moon reversed") == Refusal("no-reversals")
    assert attempt(table, "lay") == Refusal("no-arguments", ("lay",))
    assert attempt(play(fresh(), "shuffle"), "lay sun") == Refusal("not-now", ("lay",))


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("Lay The High Priestess", Lay("high-priestess")),
        ("lay wheel of fortune, reversed", Lay("wheel-of-fortune", "reversed")),
        ("ｌａｙ　１０ of Cups upright", Lay("ten-of-cups")),
        ("lay queen_swords (Reversed)", Lay("queen-of-swords", "reversed")),
        ("lay judgment", Lay("judgement")),
        ("lay king of coins", Lay("king-of-pentacles")),
        ("lay cups 3", Lay("three-of-cups")),
        ("lay A of sword", Lay("ace-of-swords")),
        ("lay the wheel", Lay("wheel-of-fortune")),
    ],
)
def test_a_card_as_people_type_it(typed, move):
    assert parse_move(typed, GAME.moves) == move


def test_every_lay_survives_its_text():
    for move in (Lay(card, way_up) for card in CARDS for way_up in (None, "reversed")):
        assert parse_move(str(move), GAME.moves) == move


def test_tried_again_the_revealed_cards_come_back_and_the_rest_are_shuffled():
    states, turns = [fresh()], []
    for text in ("ask why?", *RITUAL, "draw 40", "draw", "draw 7", "reveal", "reveal"):
        state, events = attempt(states[-1], text)
        states.append(state)
        turns.append(Turn(1, parse_move(text, GAME.moves), events))
    first_time = states[-1]
    from_the_start = try_again(GAME, states[0], turns, 1, 1, "new")
    from_each_step = [try_again(GAME, states[n], turns[n:], 0, 1, "new") for n in range(1, len(turns))]
    for opening, kept in (from_the_start, *from_each_step):
        again = play(GAME.restore(opening), *(turn.move for turn in kept), "auto")
        assert (again.question, again.drawn[:2]) == ("why?", first_time.drawn[:2])
        assert again.drawn[2].card != first_time.drawn[2].card


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda s: {"deck": s.deck[1:]}, "cards"),
        (lambda s: {"drawn": (Face(s.deck[0].card, False),)}, "cards"),
        (lambda s: {"staged": (Face("joker", False),)}, "cards"),
        (lambda s: {"deck": (s.deck[0].rotated(90), *s.deck[1:])}, "position"),
        (lambda s: {"revealed": 2}, "position"),
        (lambda s: {"cut": (1, 40)}, "position"),
        (lambda s: {"cut": None}, "position"),
        (lambda s: {"swirls": 0}, "position"),
        (lambda s: {"stage": "laid"}, "position"),
    ],
)
def test_check_finds_damage(damage, fault):
    table = play(fresh(), *RITUAL, "draw")
    assert GAME.check(replace(table, **damage(table))) == fault
