"""A terminal is asked about pictures, and sent them. The test plays the terminal's part."""

import os
import re
import signal
from pathlib import Path

import pytest

from tests.outside.test_habits import shell, suspend  # noqa: F401
from tests.outside.window import ESCAPE, QUIT, RIGHT, Window, saved_view
from tests.tui.games.tarot.own_deck import generated, lay_ten, use_deck

ASKED = b"\x1b[c"
XTERM = "\x1bP>|XTerm(379)\x1b\\\x1b[6;20;10t\x1b[?1;0;256S\x1b[?63;1;2;4;6;9;15;16;22;28c"
KITTY = "\x1bP>|kitty(0.41.1)\x1b\\\x1b[6;20;10t\x1b[?62;c"
PICTURE = rb"\x1bP0;1q|\x1b_Ga=t"


@pytest.fixture
def ten(monkeypatch):
    monkeypatch.delenv("TMUX", raising=False)
    use_deck(picture=lambda card: generated(card, (88, 150)))
    lay_ten()


def pictures(window):
    return len(re.findall(PICTURE, window.output))


def answer(window, text):
    window.until(lambda: ASKED in window.output, "the question")
    window.send(text)


def add_setting(line):
    with Path(os.environ["PAIZHUO_HOME"], "settings.toml").open("a") as file:
        file.write(line + "\n")


def test_with_no_deck_pillow_is_not_imported_and_the_terminal_is_not_asked():
    lay_ten()
    report = "import atexit, sys; atexit.register(lambda: print('Pillow:', 'PIL' in sys.modules))"
    with Window("resume", first=report) as window:
        window.shows("1/10")
        window.shows("2/10", after=RIGHT)
        window.shows("New game", after=ESCAPE)
        window.send(QUIT)
        assert window.end() == 0
    assert b"Pillow: False" in window.output
    assert not re.search(rb"\x1b\[(>0?q|0?c|16t|\?1;1;0S)|\x1b_G", window.output)


def test_a_late_answer_is_no_keys_and_those_typed_meanwhile_are_kept(ten):
    with Window("resume") as window:
        window.shows("1/10")
        window.shows("characters", after="n")
        window.send("one ")
        for piece in (XTERM[:9], XTERM[9:30], XTERM[30:] + "two"):
            window.listen(0.3)
            window.send(piece)
        window.until(lambda: b"two" in window.output, "the last word")
        window.send(QUIT)
        assert window.end() == 0
        assert window.usable
    assert window.output.count(ASKED) == 1
    assert window.output.index(ASKED) < window.output.index(b"\x1b[?1049h")
    assert saved_view()["note"] == "one two"


@pytest.mark.parametrize("terminal", [XTERM, KITTY], ids=["sixel", "kitty"])
def test_ten_pictures_are_sent_once_however_the_choice_moves(ten, terminal):
    with Window("resume") as window:
        answer(window, terminal)
        window.until(lambda: pictures(window) == 10, "ten pictures")
        for number in range(2, 11):
            window.send(RIGHT)
            window.until(lambda number=number: b"%d/10" % number in window.output)
        window.listen(0.3)
        assert pictures(window) == 10
        assert window.end(signal.SIGTERM) == 0
    assert b"XTerm" not in window.output and b"kitty(" not in window.output  # As an echo would show it.
    sent, deleted = (re.findall(rb"_Ga=%s,i=(\d+)" % how, window.output) for how in (b"t,f=100", b"d,d=I"))
    assert sorted(sent) == sorted(deleted)


def test_pictures_stay_sharp_beside_the_notes_and_typing_sends_none(ten):
    with Window("resume") as window:
        answer(window, XTERM)
        window.until(lambda: pictures(window) == 10, "ten pictures")
        window.send("n")
        window.until(lambda: pictures(window) == 20, "the ten in their new places")
        window.send("so")
        window.until(lambda: b"2 of 10,000" in window.output, "the note")
        window.listen(0.2)
        assert pictures(window) == 20
        window.send(ESCAPE)
        window.until(lambda: pictures(window) == 30, "the ten in their old places")


def test_pictures_leave_on_suspending_and_come_back(ten, shell):  # noqa: F811
    shell.start("resume")
    answer(shell, KITTY)
    shell.until(lambda: pictures(shell) == 10, "ten pictures")
    suspend(shell)
    assert shell.output.count(b"a=d,d=I") == 10
    shell.send("fg\n")
    shell.until(lambda: pictures(shell) == 20, "the pictures again")
    assert shell.output.count(ASKED) == 1


@pytest.mark.parametrize(
    ("setting", "variables"),
    [('pictures = "cells"', {}), ("ascii = true", {}), ("", {"NO_COLOR": "1"}), ("", {"TMUX": "/tmp/t,1,0"})],
)
def test_a_terminal_that_would_get_no_pictures_is_not_asked(ten, setting, variables):
    add_setting(setting)
    with Window("resume", **variables) as window:
        window.shows("1/10")
        window.listen(0.2)
    assert (ASKED in window.output, pictures(window)) == (False, 0)


def test_the_setting_needs_no_answer_and_leaving_works_without_one(ten):
    add_setting('pictures = "sixel"')
    with Window("resume") as window:
        window.until(lambda: pictures(window) == 10, "ten pictures")
        window.send(QUIT)
        assert window.end() == 0
        assert window.usable
