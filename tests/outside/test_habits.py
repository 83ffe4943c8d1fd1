"""What people expect of any program in a terminal."""

import os
import re
import shlex
import shutil
import signal
from collections import Counter
from pathlib import Path

import pytest

from tests.outside.window import LEFT, QUIT, SUSPEND, UP, Window, command_line, saved_moves


def test_a_larger_window_is_noticed_though_its_size_was_exported():
    with Window("play blackjack", COLUMNS="80", LINES="24") as window:
        window.shows("Bet")
        window.resize(120, 40)
        window.until(lambda: [len(row) for row in window.screen.split("\n")] == [120] * 40, "the new size")


@pytest.mark.parametrize(("value", "coloured"), [("", True), ("1", False)])
def test_only_a_no_color_with_a_value_removes_colour(value, coloured):
    with Window("play blackjack", NO_COLOR=value) as window:
        window.shows("Bet")
        assert (b"48;5;" in window.output) == coloured


def test_at_sixteen_colours_the_light_cloth_is_not_the_white_or_grey_of_the_cards(home):
    (home / "settings.toml").write_text('theme = "light"')
    with Window("play tarot", TERM="xterm") as window:
        window.shows("Shuffle")
        grounds = Counter()
        for ground, text in re.findall(rb"[;\[](4[0-7]|10[0-7])m([^\x1b]*)", window.output):
            grounds[ground] += text.count(b" ")
        assert grounds.most_common(1)[0][0] not in (b"47", b"107")


@pytest.fixture
def shell():
    """A shell with job control. Paizhuo is started through a launcher, as `uv run` starts it."""
    if not shutil.which("bash"):
        pytest.skip("there is no bash")
    with Window(program=["bash", "--norc", "--noediting", "+o", "history", "-ib"], PS1="$ ") as window:
        window.start = lambda arguments: window.send(
            shlex.join(["sh", "-c", '"$@"; :', "-", command_line("")[0], "-m", "tui"]) + f" {arguments}\n"
        )
        yield window


def suspend(shell):
    before = shell.output.count(b"Stopped")
    shell.send(SUSPEND)
    shell.until(lambda: shell.output.count(b"Stopped") > before, "the stop")
    assert shell.usable


def start_a_note(shell):
    shell.start("play tarot")
    shell.shows("Shuffle")
    shell.shows("characters", after="n")
    shell.shows("before", after="before")


def saved_note():
    """Nothing is deleted in these tests, so it is all that each revision added."""
    return "".join(move.split(" ", 3)[3] for move in saved_moves())


def test_ctrl_z_suspends_and_fg_paints_it_all_again(shell):
    start_a_note(shell)
    whole = shell.screen
    suspend(shell)
    shell.shows("42", after="echo $((6 * 7))\n")
    shell.send("bg\n")
    shell.until(lambda: shell.output.count(b"Stopped") == 2, "a stop in the background")
    assert shell.usable
    shell.send("fg\n")
    shell.until(lambda: shell.screen == whole, "the same screen")
    suspend(shell)
    shell.shows("characters", after="fg\n")
    shell.shows("before, after", after=", after")
    shell.send(QUIT)
    shell.until(lambda: shell.usable)
    shell.until(lambda: saved_note() == "before, after", "the note")


@pytest.mark.parametrize("ending", ["kill", "close"])
def test_a_suspended_game_that_is_ended_saves_its_note(shell, ending):
    start_a_note(shell)
    suspend(shell)
    shell.send("kill %1\n") if ending == "kill" else shell.close()
    shell.until(lambda: saved_note() == "before", "the note")
    assert ending == "close" or shell.usable


def test_plain_mode_has_editing_history_and_a_limit_and_ctrl_c_gives_130():
    pytest.importorskip("readline")
    with Window("play tarot --plain") as window:
        for count, keys in enumerate((f"ask wy{LEFT}h\r", f"{UP} not\r"), 1):
            window.until(lambda count=count: window.raw and window.screen.count("Moves:") == count)
            window.send(keys)
        window.until(lambda: window.raw and window.screen.count("Moves:") == 3)
        for _ in range(21):
            window.send("a" * 1000)
            window.listen(0.01)
        window.shows("longer than", after="\r")
        window.send("\x03")
        assert window.end() == 130
        assert window.usable
    assert saved_moves() == ["ask why", "ask why not"]


def test_plain_mode_still_edits_after_fg(shell):
    pytest.importorskip("readline")
    shell.start("play tarot --plain")
    shell.until(lambda: shell.raw)
    shell.shows("ask wy", after="ask wy")
    suspend(shell)
    shell.send("fg\n")
    shell.until(lambda: shell.raw)
    shell.send(f"{LEFT}h\r")
    shell.until(saved_moves)
    assert saved_moves() == ["ask why"]


def family(pid):
    children = [
        int(child)
        for path in Path(f"/proc/{pid}/task").glob("*/children")
        for child in path.read_text().split()
    ]
    return [each for child in children for each in (child, *family(child))]


FOR_EVER = "simulate duel --players random,random --rounds 1,000,000,000"
# Forked, so that every child is a worker.
CORES = """
import multiprocessing, os
multiprocessing.set_start_method("fork")
os.sched_getaffinity = lambda _: range({})
"""


def at_work(window):
    """Waits until a batch has come back, and gives the workers."""
    window.until(lambda: window.output.count(b"0%") > 1, "progress")
    return family(window.process.pid)


def test_a_simulation_whose_worker_dies_says_so():
    with Window(FOR_EVER, first=CORES.format(3)) as window:
        workers = at_work(window)
        assert len(workers) == 3
        os.kill(workers[0], signal.SIGKILL)
        assert window.end() == 1
        assert "A worker process was ended" in window.screen and "Traceback" not in window.screen


def test_a_long_simulation_queues_little_and_stops_at_ctrl_c():
    with Window(FOR_EVER, first=CORES.format(2)) as window:
        workers = at_work(window)
        kilobytes = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{window.process.pid}/status").read_text())[1]
        assert int(kilobytes) < 200_000
        window.send("\x03")
        assert window.end() == 130
        assert "Traceback" not in window.screen
        assert not [pid for pid in workers if Path(f"/proc/{pid}").exists()]


def test_a_simulation_keeps_to_the_cores_it_is_given():
    one_core = "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]); os.cpu_count = lambda: 8"
    with Window(FOR_EVER, first=one_core) as window:
        assert at_work(window) == []
