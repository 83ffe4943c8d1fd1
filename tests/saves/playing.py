"""Saved games to test with."""

import itertools
import multiprocessing
import os
import shutil
import signal
from contextlib import closing
from functools import partial

import pytest

from rules.blackjack.game import GAME
from rules.blackjack.moves import Bet
from saves.saved_game import SavedGame
from tests.store import STORE

games = STORE.games


def new_game(name="evening", seed="test", **rules):
    return SavedGame.new(GAME, GAME.start(GAME.presets["vegas"].changed(rules), GAME.players, seed, ()), name)


def next_move(saved):
    """Bet one chip, decline insurance, and stand."""
    return Bet(1) if saved.state.phase == "between" else GAME.legal(saved.state, 1)[1]


def play(saved, moves):
    for _ in range(moves):
        saved.play(1, next_move(saved))
    return saved


def closed_game(moves, **how):
    saved = play(new_game(**how), moves)
    saved.close()
    return saved


def files(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


def copy_of(saved, id):
    return shutil.copytree(saved.folder, saved.folder.with_name(id))


def play_on_in(path, moves):
    with closing(SavedGame.open(path, games)) as saved:
        return play(saved, moves)


def in_processes(*jobs):
    """Runs each job in a process of its own, all at once, and returns their statuses."""
    context = multiprocessing.get_context("fork")
    start = context.Barrier(len(jobs))
    processes = [context.Process(target=lambda job=job: (start.wait(30), job())) for job in jobs]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    return [process.exitcode for process in processes]


def killed_at(step, job):
    """Whether a process that does the job was killed, just before its so-manieth sync or rename."""

    def doomed():
        steps = itertools.count()

        def step_of(real, *args):
            if next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)
            return real(*args)

        os.fsync, os.replace = partial(step_of, os.fsync), partial(step_of, os.replace)
        job()

    (status,) = in_processes(doomed)
    assert status in (0, -signal.SIGKILL)
    return bool(status)


needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs processes that fork")
