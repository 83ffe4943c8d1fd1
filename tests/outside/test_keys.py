"""No held key, doubled key or wheel makes a move that nobody meant, or shows a rival's cards."""

import time
from contextlib import contextmanager
from operator import call

from tests.outside.window import (
    ENTER,
    ESCAPE,
    QUIT,
    RIGHT,
    Late,
    Window,
    paizhuo,
    saved_moves,
    saved_view,
    set_animation,
    side_by_side,
)

# Seconds before a held key repeats, and repeats a second: the corners of what keyboards do.
QUICK, SLOW, EAGER_BUT_SLOW, LATE_BUT_QUICK = (0.25, 30), (0.7, 10), (0.25, 10), (0.7, 30)
# How much later than meant a key may reach Paizhuo.
SLACK = 0.015

# A has no hearts and B nothing else, so a heart in the output is B's hand.
FRIENDS = "play zhajinhua --players human:A,human:B --deck 'As Kh 9s 8h 4c 3h'"
BOTH_HAVE_LOOKED = ["deal", "look", "call", "look", "call"]
HEART = "♥".encode()
BLIND = f"{FRIENDS} --rule blind_laps=3"
DUEL = "play duel --players human:A,human:B"
# The hand can take eight cards and stay under 21.
LOW_CARDS = "play blackjack --deck '2s 9c 2d 7h 2h 2c 2s 2d 2h 2c 2s 2d'"


@contextmanager
def at(command, shown, after=()):
    """A window in which these moves have been made already. At the end it is closed with Ctrl+Q."""
    if after:
        paizhuo(f"{command} --json", "".join(f"{move}\n" for move in after).encode())
    with Window("resume" if after else command) as window:
        window.shows(shown)
        window.listen(0.1)
        yield window
        rest(window)
        window.send(QUIT)
        assert window.end() == 0


def rest(window):
    """Long enough for a key that was held back to act, and for the same key to be a new press."""
    window.listen(0.4)


def repeat(window, key, gaps):
    """Sends the key, and again after each gap. Each is timed by when Paizhuo read it."""
    due = None
    for gap in (*gaps, 0):
        sent = time.monotonic()
        window.send(key)
        window.wait_until_read()
        if time.monotonic() - (due or sent) > SLACK:
            raise Late
        due = time.monotonic() + gap
        window.listen(gap)


def hold(window, key, keyboard, repeats=4):
    delay, rate = keyboard
    repeat(window, key, [delay, *[1 / rate - SLACK / 3] * (repeats - 1)])


def press(window, key, move):
    """Presses a key that must make this move."""
    before = saved_moves()
    window.send(key)
    window.until(lambda: saved_moves() != before, move)
    rest(window)
    assert saved_moves() == [*before, move]


# Several people at one keyboard


def test_only_i_lifts_a_cover():
    side_by_side(call, (i_lifts_it,), (others_in_a_hand,), (others_after_a_hand,))


def i_lifts_it():
    with at(FRIENDS, "I am A", BOTH_HAVE_LOOKED) as window:
        assert "i I am A" in window.screen
        window.shows("Fold", after="i")
        press(window, "c", "call")
        window.shows("i I am B")
        assert HEART not in window.output
        window.shows("♥", after="i")


def try_other_keys(window):
    for key in (ENTER, " ", "2"):
        repeat(window, key, [0.15])
    hold(window, ENTER, QUICK)
    hold(window, " ", QUICK)
    rest(window)
    assert HEART not in window.output, "B's cards were shown"


def others_in_a_hand():
    moves = [*BOTH_HAVE_LOOKED, "call"]
    with at(FRIENDS, "I am B", moves) as window:
        try_other_keys(window)
        window.shows("♥", after="i")
    assert saved_moves() == moves


def others_after_a_hand():
    moves = [*BOTH_HAVE_LOOKED, "fold"]
    with at(FRIENDS, "Deal", moves) as window:
        window.shows("I am B", after="2")
        try_other_keys(window)
        window.shows("♥", after="i")
    assert saved_moves() == moves


def test_nobody_moves_for_the_next_person():
    side_by_side(call, (blind_laps_have_no_cover,), (a_second_call,), (the_guest_says_who_they_are,))


def blind_laps_have_no_cover():
    with at(BLIND, "Deal") as window:
        press(window, " ", "deal")
        assert "I am" not in window.screen, "a cover hides nothing"
        press(window, "c", "call")
        repeat(window, ENTER, [0.15])
    assert b"I am" not in window.output
    assert saved_moves() == ["deal", "call"]


def a_second_call():
    with at(BLIND, "Help", ["deal"]) as window:
        assert "I am" not in window.screen, "a cover hides nothing"
        repeat(window, "c", [0.3])
        window.until(lambda: saved_moves(1)[-1:] == ["call"], "A's call")
        rest(window)
        assert saved_moves(2) == [], "A called for B"
        press(window, "c", "call")
    assert saved_moves(2) == ["call"]


def the_guest_says_who_they_are():
    with at(DUEL, "Help") as window:
        repeat(window, "3", [0.15])
        window.until(saved_moves, "the host's card")
        rest(window)
        window.send("5")
        rest(window)
        assert saved_moves() == ["play 3"], "a card counted for the guest before i"
        window.send("i")
        window.listen(0.2)
        repeat(window, "4", [0.3])
        window.until(lambda: saved_moves(2), "the guest's card")
        rest(window)
        assert saved_moves() == ["play 3", "play 4"], "the guest played for the host"
        press(window, "4", "play 4")
    assert saved_moves(1) == ["play 3", "play 4"]


# A held key


def test_a_held_key_is_one_move():
    side_by_side(
        hold_hit, (QUICK, "none"), (SLOW, "none"), (EAGER_BUT_SLOW, "normal"), (LATE_BUT_QUICK, "normal")
    )


def hold_hit(keyboard, animation):
    set_animation(animation)
    with at(LOW_CARDS, "Stand", ["bet 10"]) as window:
        hold(window, "h", keyboard, repeats=6)
        window.until(lambda: "hit" in saved_moves(), "the hit")
    assert saved_moves() == ["bet 10", "hit"]


def test_a_held_key_is_one_press_on_every_page():
    side_by_side(
        call, (in_a_fresh_lobby, SLOW), (in_a_dialog, QUICK), (escaping, SLOW), (opening_a_field, QUICK)
    )


def in_a_fresh_lobby(keyboard):
    with at("", "Play blackjack") as window:
        hold(window, ENTER, keyboard)
        rest(window)
        assert saved_moves() == []
        window.shows("Bet")


def in_a_dialog(keyboard):
    with at("play tarot", "Shuffle") as window:
        window.shows("characters", after="q")
        window.shows("why so", after="why so")
        hold(window, ENTER, keyboard)
        window.until(lambda: "characters" not in window.screen, "the table")
    assert saved_moves() == ["ask why so"]


def escaping(keyboard):
    with at("play tarot", "Shuffle") as window:
        window.shows("characters", after="n")
        hold(window, ESCAPE, keyboard)
        rest(window)
        assert "New game" not in window.screen, "it left the table too"
        window.until(lambda: "characters" not in window.screen, "the table")


def opening_a_field(keyboard):
    with at("play tarot", "Shuffle") as window:
        hold(window, "n", keyboard, repeats=10)
        window.shows("characters")
        rest(window)
        window.shows("no rain", after="no rain")
    assert saved_view()["note"] == "no rain"


def test_keys_repeat_where_that_is_the_point_and_two_presses_are_two():
    side_by_side(call, (digits_and_arrows,), (stirring_and_typing,), (two_presses,))


def digits_and_arrows():
    with at(LOW_CARDS, "Bet") as window:
        hold(window, "1", QUICK, repeats=2)
        hold(window, RIGHT, QUICK, repeats=4)
        press(window, ENTER, "bet 116")


def stirring_and_typing():
    with at("play tarot", "Stir", ["shuffle"]) as window:
        hold(window, "w", EAGER_BUT_SLOW, repeats=6)
        window.shows("characters", after="n")
        hold(window, "z", QUICK, repeats=5)
    view = saved_view()
    assert (view["swirls"] > 2, view["note"]) == (True, "z" * 6)


def two_presses():
    with at(LOW_CARDS, "Stand", ["bet 10"]) as window:
        repeat(window, "h", [0.4])
        window.until(lambda: saved_moves().count("hit") > 1, "the second hit")
    assert saved_moves() == ["bet 10", "hit", "hit"]


# The wheel


def spin(window, way):
    """Over the left of the page, its middle, its right, and the rows at its foot."""
    button = {"up": 64, "down": 65}[way]
    for x, y in ((10, 8), (40, 12), (72, 6), (40, 20), (10, 23)):
        window.send(f"\x1b[<{button};{x};{y}M")
    window.listen(0.2)


def test_the_wheel_changes_no_bet_cut_or_choice():
    gathered = ["shuffle", "swirl", "gather"]
    side_by_side(
        spin_and_enter,
        (LOW_CARDS, [], "Bet", "up", "bet 10"),
        ("play tarot", gathered, "Cut blind", "up", "cut 26 26"),
        ("play tarot", [*gathered, "cut", "stack", "turn"], "Draw this card", "down", "draw 39"),
        ("", [], "Play blackjack", "down", None),
    )


def spin_and_enter(command, after, shown, way, move):
    with at(command, shown, after) as window:
        spin(window, way)
        if move:
            press(window, ENTER, move)
        else:
            window.send(ENTER)
            window.until(lambda: shown not in window.screen, "another page")
            rest(window)
            assert "Chips" in window.screen, "the wheel chose another line of the menu"


# The mouse's buttons


def test_a_double_click_is_one_and_only_the_left_button_plays():
    side_by_side(
        click_and_count,
        ("Hit", [0, 0], ["bet 10", "hit"]),
        ("Stand", [0, 0], ["bet 10", "stand"]),
        ("Hit", [1, 2], ["bet 10"]),
    )


def click_and_count(label, buttons, moves):
    with at(LOW_CARDS, "Hit", ["bet 10"]) as window:
        y, line = next((y, line) for y, line in enumerate(window.screen.splitlines(), 1) if label in line)
        began, x = time.monotonic(), line.index(label) + 1
        for button in buttons:
            window.send(f"\x1b[<{button};{x};{y}M\x1b[<{button};{x};{y}m")
            window.wait_until_read()
            apart = time.monotonic() - began
            window.listen(0.1)
        if apart > 0.3:
            raise Late
        window.send("?")
        window.shows("Help")
        window.until(lambda: len(saved_moves()) >= len(moves))
        window.send(QUIT)
        window.end()
    assert saved_moves() == moves


def test_a_paste_with_escape_codes_in_it_presses_no_key():
    with at(LOW_CARDS, "Hit", ["bet 10"]) as window:
        window.send("\x1b[200~\x1b[31mthis has\x1b[0m such keys\x1b[201~")
        rest(window)
        press(window, "s", "stand")
    assert saved_moves() == ["bet 10", "stand"]
