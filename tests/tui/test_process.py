"""Real processes on real terminals: killed, signalled, locked out and unable to write."""

import os
import random
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

if sys.platform != "linux":
    pytest.skip("these use Linux's terminals, limits and capabilities", allow_module_level=True)

import resource

from saves import folder, paths, settings
from tests.store import STORE
from tests.tui.driving import paizhuo
from tests.tui.processes import Process, as_anyone, kill_in_play, saved_events, warm_up
from tui.app import CardRoom
from tui.games.catalogue import GAMES

# For each game: its options, and two moves, each as a key, as a line, and by what the screen then shows.
OPENINGS = {
    "blackjack": ("--deck '2s 9c 3d 7h 4s'", ("\r", "bet 10", "Stand"), ("s", "stand", "Same bet")),
    "zhajinhua": ("--players human,caller --deck As", (" ", "deal", "Fold"), ("f", "fold", "Deal")),
    "duel": ("--players human,random", ("3", "play 3", "You: 3"), ("4", "play 4", "You: 4")),
    "tarot": ("", ("s", "shuffle", "Stir"), ("e", "swirl", "Gather")),
}
MODES = pytest.mark.parametrize("plain", [False, True], ids=["screen", "plain"])


@pytest.fixture(params=GAMES)
def game(request):
    settings.store("animation", "none")
    warm_up(request.param)
    return request.param


def a_bot_is_to_move():
    game, _, state = folder.read_newest(STORE.find("evening").path, STORE.games)
    return any(not state.players[seat - 1].human for seat in game.to_move(state))


class Sitting(Process):
    def __init__(self, game, plain, **how):
        options, *self._moves = OPENINGS[game]
        super().__init__(f"play {game} --name evening --seed 1 {options}" + " --plain" * plain, **how)
        self.plain = plain

    def __enter__(self):
        self.shows("Moves:" if self.plain else "Help")
        self.listen(0 if self.plain else 0.1)
        return self

    def move(self, number, answer=None, key=None):
        usual_key, line, words = self._moves[number]
        keys = f"{line}\n" if self.plain else key or usual_key
        self.shows(answer or ("Moves:" if self.plain else words), after=keys)
        while not answer and a_bot_is_to_move():
            self.listen(0.01)
        self.listen(0 if self.plain else 0.1)


@MODES
def test_no_shown_move_is_lost_to_a_kill(game, plain):
    dice, shown, kills = random.Random(game), 0, 0
    while kills < (6 if plain else 2) or not shown:
        shown += kill_in_play(game, "evening", dice, plain=plain)[0]
        kills += 1
        assert kills < 50


ENDINGS = [signal.SIGTERM, signal.SIGHUP, signal.SIGINT]


@MODES
@pytest.mark.parametrize("ending", ENDINGS, ids=lambda ending: ending.name)
@pytest.mark.parametrize("game", ["blackjack"], indirect=True)
def test_a_signal_ends_the_game_and_leaves_the_terminal_usable(game, ending, plain):
    with Sitting(game, plain) as process:
        process.move(0)
        shown = saved_events("evening")
        assert process.end(ending) == (0 if not plain else 130 if ending == signal.SIGINT else -ending)
        assert process.left_the_terminal_usable
    assert shown and saved_events("evening")[: len(shown)] == shown
    assert paizhuo("resume --json").status == 0


def signal_as_the_table_opens():
    sit_down = CardRoom.sit_down
    CardRoom.sit_down = lambda *args: (sit_down(*args), signal.raise_signal(signal.SIGTERM))


def test_a_signal_while_a_page_opens_is_as_good():
    with Process("play duel", signal_as_the_table_opens) as process:
        assert process.end() == 0
        assert process.left_the_terminal_usable


@MODES
@pytest.mark.parametrize("controlling", [True, False], ids=["with SIGHUP", "without"])
@pytest.mark.parametrize("game", ["duel"], indirect=True)
def test_a_closed_terminal_ends_the_process(game, controlling, plain):
    with Sitting(game, plain, controlling=controlling) as process:
        process.move(0)
        process.hang_up()
        assert process.end() in (0, 1, 129, -signal.SIGHUP)
    assert saved_events("evening")
    assert paizhuo("resume --json").status == 0


@pytest.mark.parametrize("game", ["blackjack"], indirect=True)
def test_keys_that_are_not_utf8_are_passed_over(game):
    with Sitting(game, plain=False) as process:
        process.send("阿明".encode("gbk") + b"\xff")
        process.move(0)
        process.send("\x11")
        assert process.end() == 0


def test_a_second_copy_is_told_that_the_save_is_open(game):
    with Sitting(game, plain=True) as first:
        first.move(0)
        for command in ("resume", "resume evening --plain"):
            with Process(command) as second:
                assert second.end() == 1
                assert b"open elsewhere" in second.output
        first.move(1)
    assert paizhuo("resume --json").status == 0


@contextmanager
def full_disk(process):
    before = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (100, before[1]))
    yield "too large"
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(process):
    folders = [paths.data(), *(path for path in paths.data().rglob("*") if path.is_dir())]
    for path in folders:
        path.chmod(0o555)
    try:
        yield "denied"
    finally:
        for path in folders:
            path.chmod(0o755)


@pytest.mark.parametrize(("trouble", "plain"), [(full_disk, False), (full_disk, True), (read_only, True)])
def test_a_move_that_cannot_be_written_is_not_made_and_can_be_tried_again(game, trouble, plain):
    with Sitting(game, plain, prepare=as_anyone) as process:
        for number in (0, 1):
            before = saved_events("evening")
            with trouble(process) as cause:
                process.move(number, answer="Moves:" if plain else "Try again")
                assert cause.split()[-1].encode() in process.output[-30_000:]
            assert saved_events("evening") == before
            process.move(number, key="\r")
            assert len(saved_events("evening")) > len(before)
        process.send("\x04" if plain else "\x11")
        assert process.end() == 0
    assert not list(paths.saves().rglob(".*"))


def test_saves_that_cannot_be_read_are_named_in_the_lobby_and_at_the_table():
    paths.saves().mkdir(parents=True, mode=0)
    try:
        with Process("", as_anyone) as process:
            process.shows("Play blackjack")
            process.shows("Bet", after="\r")
            process.listen(0.1)
            process.shows("denied", after="\r")
        with Process("saves", as_anyone) as process:
            assert (process.end(), b"denied" in process.output) == (1, True)
    finally:
        paths.saves().chmod(0o755)


def shell(line):
    ran = subprocess.run(
        f'"$PYTHON" -m tui {line}',
        shell=True,
        env=os.environ | {"PYTHON": sys.executable},
        capture_output=True,
        text=True,
        timeout=30,
    )
    return ran.returncode, ran.stderr


@pytest.mark.parametrize("command", ["export evening", "resume --json </dev/null"])
def test_output_to_a_full_disk_is_one_line_and_status_one(command):
    paizhuo("play blackjack --name evening --json", "bet 1")
    assert shell(f"{command} >/dev/full") == (
        1,
        "paizhuo: Input or output failed: No space left on device.\n",
    )


def test_streams_that_are_closed_or_full_change_no_status():
    assert shell("play duel --players human,human --plain <&- >&-") == (0, "")
    assert shell("stats duel 2>&-")[0] == 0
    assert shell("nonsense 2>/dev/full")[0] == 2


def test_a_reader_that_leaves_is_no_error():
    paizhuo("play blackjack --name evening --json", "bet 1")
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "tui", "export", "evening"]
    ran = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, timeout=30)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (0, b"")
