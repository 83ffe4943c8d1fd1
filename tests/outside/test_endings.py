"""However the full screen ends, the words that were typed are saved and nothing secret is printed."""

import signal
from operator import call

from tests.outside.window import Window, paizhuo, saved_moves, saved_view, side_by_side

# Stands in for a disk whose first sync takes this long.
SLOW_DISK = """
import os, time
waits, sync = [{seconds}], os.fsync
os.fsync = lambda descriptor: (waits and time.sleep(waits.pop()), sync(descriptor))[1]
"""
NO_GRACE = "import tui.app, tui.terminal; vars(tui.terminal)['_GRACE_SECONDS'] = {seconds}"
WORDS = "the tower 高塔 again, " * 8 + "end"


def start_writing(window, key="n"):
    window.shows("Shuffle")
    window.shows("characters", after=key)


def test_words_typed_an_instant_before_the_end_reach_a_slow_disk():
    side_by_side(
        type_and_end,
        ("closed", "n", "note"),
        ("closed unsignalled", "q", "question"),
        ("SIGHUP", "q", "question"),
        ("SIGTERM", "n", "note"),
    )


def type_and_end(ending, key, field):
    with Window(
        "play tarot", first=SLOW_DISK.format(seconds=0.7), controlling=ending != "closed unsignalled"
    ) as window:
        start_writing(window, key)
        window.send(WORDS + "x\x7f")
        if ending.startswith("closed"):
            window.wait_until_read()
            window.close()
            assert window.end() == 0
        else:
            assert window.end(getattr(signal, ending)) == 0
            assert window.usable
    assert saved_view()[field] == WORDS


def test_a_frozen_terminal_or_a_stuck_process_loses_no_words():
    side_by_side(call, (frozen_until_the_end,), (frozen_for_a_while,), (stuck_but_writing,))


def frozen_until_the_end():
    with Window("play tarot") as window:
        start_writing(window)
        window.freeze()
        for char in WORDS[:60]:  # A frame each, which is more than Textual will queue.
            window.send(char)
            window.listen(0.02)
        window.until(lambda: any(WORDS[:59] in move for move in saved_moves()), "the note")
        window.send(WORDS[60:])
        assert window.end(signal.SIGTERM) == 0
        assert not window.raw
    assert saved_view()["note"] == WORDS


def frozen_for_a_while():
    with Window("play tarot") as window:
        start_writing(window)
        window.freeze()
        window.send("early")
        window.listen(1.5)
        window.send(" and late")
        window.listen(0.1)
        window.thaw()
        window.shows("early and late")


def stuck_but_writing():
    """The last resort ends it, but not before a write that outlasts the grace."""
    never_ends = "\nimport threading; threading.Thread(target=threading.Event().wait).start()"
    first = SLOW_DISK.format(seconds=2.5) + NO_GRACE.format(seconds=1.5) + never_ends
    with Window("play tarot", first=first) as window:
        start_writing(window)
        window.send("kept")
        assert window.end(signal.SIGTERM) == 129
    assert saved_view()["note"] == "kept"


# Makes the rules fail at the second move, with the whole state of the game in their local variables.
BUG = """
import sys, threading
def trap(frame, event, _):
    if event == "call" and frame.f_globals.get("__name__", "").startswith("rules.blackjack"):
        if any(type(value).__name__ == "Stand" for value in frame.f_locals.values()):
            if frame.f_code.co_name == "decide":
                crash(*frame.f_locals.values())
def crash(*everything):
    a_local = "".join(reversed("eulav-lacol"))
    raise RuntimeError("a bug")
import signal
signal.signal(signal.SIGUSR1, lambda *_: sys.setprofile(trap))
threading.setprofile(trap)
"""


def test_a_crash_report_shows_no_hidden_card_seed_or_local_variable():
    paizhuo("play blackjack --seed sesame --deck '2s 9c 3d Qh' --json", b"bet 10\n")
    with Window("resume", first=BUG) as window:
        window.shows("Stand")
        window.process.send_signal(signal.SIGUSR1)
        window.listen(0.2)
        window.send("s")
        assert window.end() == 1
        assert window.usable
        report = window.screen
    assert "RuntimeError" in report and "a bug" in report
    assert [
        secret for secret in ("sesame", "Qh", "Q♥", "local-value", "─ locals ─") if secret in report
    ] == []
