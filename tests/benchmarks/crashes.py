"""Kills, cuts and input past the limits, at full length. Linux only.

    python -m tests.benchmarks.crashes [kills] [endings] [cuts] [limits]

A lost move or a cut that opens stops the run with an AssertionError.
"""

import os
import random
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress

from saves import chapter, paths, settings
from saves.problem import Problem
from tests.saves.damage import PAST_LIMITS, save_of
from tests.store import STORE
from tests.tui.processes import kill_in_play, warm_up
from tui.games.catalogue import GAMES

KILLS, KILLS_A_SAVE = 200, 20
ENDINGS_EACH = 3
MOST_SECONDS, MOST_MB = 1, 200


@contextmanager
def new_home():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PAIZHUO_HOME"] = folder
        yield


def kills():
    for game in GAMES:
        warm_up(game)
        for plain in (True, False):
            dice, results = random.Random(game), []
            # A reading is soon over, and a kill after its end would prove nothing.
            each = 4 if game == "tarot" else KILLS_A_SAVE
            for number in range(KILLS // each):
                with new_home():
                    settings.store("animation", "none" if number % 5 else "fast")
                    results += [kill_in_play(game, "evening", dice, plain=plain) for _ in range(each)]
            print(
                f"{game}, {'plain' if plain else 'full screen'}: {len(results)} kills lost none of "
                f"{sum(shown for shown, _ in results):,} shown events; "
                f"{sum(bool(more) for _, more in results)} came between saving a move and showing it",
                flush=True,
            )


def endings():
    ways = [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, None] * ENDINGS_EACH
    for game in GAMES:
        warm_up(game)
        for plain in (True, False):
            with new_home():
                dice = random.Random(game)
                shown = sum(kill_in_play(game, "evening", dice, plain=plain, ending=way)[0] for way in ways)
            print(
                f"{game}, {'plain' if plain else 'full screen'}: {len(ways)} signals and closed terminals "
                f"ended it cleanly, and lost none of {shown:,} shown events",
                flush=True,
            )


def cuts():
    for game in GAMES:
        with new_home():
            path = save_of(game, 2).path / "000001.toml"
            whole, opened = path.read_bytes(), []
            for length in range(len(whole)):
                path.write_bytes(whole[:length])
                with suppress(Problem):
                    chapter.read(path, STORE.games)
                    opened.append(length)
            assert opened == [len(whole) - 1]
            print(f"{game}: of {len(whole):,} cuts, only the one of the last newline opens", flush=True)


def limits():
    texts = {what: text for what, (text, _) in PAST_LIMITS.items()}
    texts["as many dots as are allowed"] = "".join(f"[{n:x}.a.a.a.a.a.a.a]\n" for n in range(1400))
    texts["as many plain tables as fit"] = "".join(f"[{n:x}]\n" for n in range(36_000))
    texts["as many lines as fit"] = "".join(f"{n:x}=1\n" for n in range(36_000))
    texts["blank space"] = " " * 250_000 + "x"
    makers = {what: lambda path, text=text: path.write_text(text) for what, text in texts.items()}
    makers |= {
        "a pipe": os.mkfifo,
        "a folder": os.mkdir,
        "an endless file": lambda path: path.symlink_to("/dev/zero"),
    }
    print(f"The whole command, in processor time. Targets: {MOST_SECONDS} s and {MOST_MB} MB.")
    for what, make in makers.items():
        with new_home():
            for path in (save_of("duel").path / "000001.toml", paths.settings()):
                path.unlink(missing_ok=True)
                make(path)
            _measure(f"{what}, as a chapter and as settings", ["resume", "--json"], 1)
    with new_home(), tempfile.TemporaryFile() as line:
        line.truncate(300_000_000)
        _measure("a typed line of 300 MB", ["play", "blackjack", "--json"], 0, line)


def _measure(what, words, wanted, typed=subprocess.DEVNULL):
    command = [sys.executable, "-m", "tui", *words]
    child = subprocess.Popen(command, stdin=typed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert b"Traceback" not in child.stderr.read()
    _, status, usage = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(status) == wanted
    seconds, mb = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    verdict = "ok" if seconds < MOST_SECONDS and mb < MOST_MB else "MISSED"
    print(f"{what:<58} {seconds:5.2f} s {mb:4.0f} MB  {verdict}", flush=True)


if __name__ == "__main__":
    parts = {"limits": limits, "cuts": cuts, "endings": endings, "kills": kills}
    for name in sys.argv[1:] or parts:
        parts[name]()
