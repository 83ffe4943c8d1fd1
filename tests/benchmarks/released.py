"""Saves made by the released program, in today's. It needs the git history. Linux only.

    python -m tests.benchmarks.released [COMMIT]

Each game is played at random on the release's command line, into a third chapter, and left in mid-round.
A difference stops the run with an AssertionError.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
TABLES = (
    "blackjack --rule chips=100000",
    "blackjack --table banker --rule chips=100000",
    "zhajinhua --rule chips=10000",
    "zhajinhua --players human:Mei,human:Jun,expert --rule chips=10000 --rule bonus=true",
    "duel",
    "duel --players human,human",
    "tarot --rule spread=celtic",
)
KILLS = 20
# The standards for these have changed, as the changelog says.
REGRADED = {"accuracy", "house", "mistakes", "luck"}


class Program:
    def __init__(self, folder, home):
        self.options = {
            "cwd": folder,
            "env": os.environ | {"PAIZHUO_HOME": str(home), "PYTHONPATH": str(folder)},
        }

    def answer(self, words):
        command = [sys.executable, "-m", "tui", *words.split(), "--json"]
        return json.loads(subprocess.check_output(command, stdin=subprocess.DEVNULL, **self.options))

    def sit(self, words):
        command = [sys.executable, "-m", "tui", *words.split(), "--json"]
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, **self.options
        )


def any_move(line, dice):
    verb, *rest = dice.choice(
        [each for each in line["legal"] if each.split()[0] not in ("lay", "unlay", "revise")]
    ).split()
    words = {"TEXT": "阿明 [/] " * dice.randrange(1, 60), "DIRECTION": "clockwise"}
    return " ".join([verb, *(words.get(word, word.split("..")[0]) for word in rest if "[" not in word)])


def move(table, line, dice):
    print(any_move(line, dice), file=table.stdin, flush=True)
    return json.loads(table.stdout.readline())


def within(old, new):
    """Whether all that the release said is still said."""
    if isinstance(old, dict):
        return all(key in REGRADED or (key in new and within(value, new[key])) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def one(release, home, table):
    old, new, dice, game = Program(release, home), Program(ROOT, home), random.Random(table), table.split()[0]
    with old.sit(f"play {table} --name x --seed old") as playing:
        line, moves = json.loads(playing.stdout.readline()), 0
        while not (list(home.glob("saves/*/000003.toml")) and not {"deal", "rematch"} & {*line["legal"]}):
            line, moves = move(playing, line, dice), moves + 1
    was = old.answer("resume x"), old.answer(f"stats {game} --save x")
    stored = {path: path.read_bytes() for path in home.glob("saves/*/*.toml")}
    now = new.answer("resume x"), new.answer(f"stats {game} --save x")
    for key in ("tallies", "accounts"):  # The bots' memory is upgraded, and has tests of its own.
        was[0]["view"].pop(key, None)
    assert within(was[0]["view"], now[0]["view"]), (was[0]["view"], now[0]["view"])
    assert within(was[1], now[1]), (was[1], now[1])
    assert all(path.read_bytes() == text for path, text in stored.items()), "reading rewrote a chapter"

    shutil.copytree(home, pristine := home.with_name("pristine"))
    for _ in range(KILLS):
        shutil.rmtree(home)
        shutil.copytree(pristine, home)
        with new.sit("resume x") as playing:
            print(any_move(json.loads(playing.stdout.readline()), dice), file=playing.stdin, flush=True)
            time.sleep(dice.uniform(0, 0.008))
            playing.kill()
        assert all(save["ok"] for save in new.answer("check"))
        assert sum(path.read_text("utf-8").count("[[move]]") for path in stored) >= sum(
            text.count(b"[[move]]") for text in stored.values()
        )
    shutil.rmtree(pristine)
    with new.sit("resume x") as playing:
        line = json.loads(playing.stdout.readline())
        for _ in range(100):
            line = move(playing, line, dice)
    assert all(save["ok"] for save in new.answer("check"))
    print(
        f"{table}: {moves} moves open, count the same and play on; {KILLS} kills at the upgrade lost none",
        flush=True,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        release = Path(scratch, "release")
        archive = subprocess.check_output(["git", "archive", *(sys.argv[1:] or ["1aacb06"])], cwd=ROOT)
        release.mkdir()
        subprocess.run(["tar", "-x"], input=archive, cwd=release, check=True)
        for number, table in enumerate(TABLES):
            one(release, Path(scratch, str(number), "home"), table)
