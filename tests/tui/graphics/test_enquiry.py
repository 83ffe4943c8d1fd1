import pytest
from textual.geometry import Size

from tui.graphics import enquiry as module
from tui.graphics.enquiry import Enquiry

XTERM = "\x1bP>|XTerm(379)\x1b\\\x1b[6;20;10t\x1b[?1;0;16S\x1b[?63;1;2;4;6;9;15;16;22;28c"


def asked(*pieces):
    """An enquiry that has had this input, and the keys that it let through."""
    enquiry = Enquiry()
    enquiry.asked = True
    return enquiry, "".join(map(enquiry.sift, pieces))


def test_an_answer_is_sifted_from_the_keys_wherever_it_is_split():
    typed = f"a\x1b[C{XTERM}\x1b[6~c"
    for at in range(len(typed)):
        enquiry, keys = asked(typed[:at], typed[at:])
        assert keys == "a\x1b[C\x1b[6~c"
        assert (enquiry.protocol("auto"), enquiry.cell, enquiry.colours) == ("sixel", Size(10, 20), 16)
    assert asked(*typed)[1] == "a\x1b[C\x1b[6~c"


def test_keys_between_the_answers_and_textuals_own_answers_get_through():
    assert asked("\x1b[6;20;10tq\x1b[?2026;2$y\x1b[?1;3;0S塔\x1b[?62c")[1] == "q\x1b[?2026;2$y塔"


def test_escape_is_a_key_once_nothing_has_followed_it(monkeypatch):
    monkeypatch.setattr(module.time, "monotonic", lambda: 100.0)
    enquiry, keys = asked("\x1b")
    assert keys + enquiry.overdue() == ""
    monkeypatch.setattr(module.time, "monotonic", lambda: 100.1)
    assert (enquiry.overdue(), enquiry.overdue()) == ("\x1b", "")


@pytest.mark.parametrize(
    ("name", "features", "setting", "protocol"),
    [
        ("kitty(0.41.1)", "62;", "auto", "kitty"),
        ("kitty(0.28.0)", "62;", "auto", "kitty"),
        ("kitty(0.26.5)", "62;", "auto", "old kitty"),
        ("ghostty 1.1.3", "62;22", "auto", "kitty"),
        ("foot(1.13.1)", "62;4;22", "auto", "sixel"),
        ("tmux 3.4", "1;2;4", "auto", None),
        ("XTerm(379)", "64;1;2;6;9;15;18;21;22", "auto", None),
        ("", "4;6", "auto", None),  # A VT132, whose 4 is its model.
        ("kitty(0.41.1)", "62;", "cells", None),
        ("kitty(0.41.1)", "62;", "sixel", "sixel"),
        ("foot(1.13.1)", "62;4;22", "kitty", "kitty"),
    ],
)
def test_the_protocol_follows_the_answer_unless_the_setting_says(name, features, setting, protocol):
    assert asked(f"\x1bP>|{name}\x1b\\\x1b[?{features}c")[0].protocol(setting) == protocol
