"""`paizhuo simulate blackjack`."""

import multiprocessing
import subprocess
import sys
from concurrent.futures.process import BrokenProcessPool
from math import exp
from unittest import mock

import pytest
from pytest import approx

from tests.tui.driving import paizhuo

COUNTER = "simulate blackjack --seed a --players counter "


def test_the_counters_seat_has_its_figures_and_the_others_only_theirs():
    command = "simulate blackjack --seed a --players basic,counter --ramp 1,20,40 --rounds 300,000"
    basic, counter = paizhuo(command + " --bankroll 2,000 --json").json["seats"]
    assert list(basic) == ["player", "mean", "ci95"]
    assert list(counter) == [*basic, "sd", "average_bet", "n0", "score", "ruin"]
    mean, sd = counter["mean"], counter["sd"]
    assert (counter["n0"], counter["score"]) == approx(((sd / mean) ** 2, 1e6 * (mean / sd) ** 2))
    assert counter["ruin"] == approx(exp(-4000 * mean / sd**2))
    assert "ruin" not in paizhuo(command + " --json").json["seats"][1]
    assert f"{counter['score']:.1f}" in paizhuo(command).out


def seat(options):
    return paizhuo(COUNTER + options + " --json").json["seats"][0]


def test_a_flat_counter_with_no_indices_is_the_chart_player():
    (basic,) = paizhuo("simulate blackjack --seed a --rounds 5000 --json").json["seats"]
    flat = seat("--rounds 5000 --ramp 1 --indices none")
    assert (flat["mean"], flat["average_bet"]) == (basic["mean"], 1)
    assert seat("--rounds 5000 --ramp 1") == seat("--rounds 5000 --ramp 1 --indices Classic") != flat


def test_a_unit_is_the_tables_minimum_and_its_maximum_holds():
    usual = seat("--rounds 5000 --ramp 1,2,4")
    assert seat("--rounds 5000 --ramp '１，２， ４' --rule min_bet=25") == usual
    assert seat("--rounds 5000 --rule min_bet=25 --rule max_bet=100") == usual
    assert "to 4 units" in paizhuo(COUNTER + "--rounds 9 --rule max_bet=4").out


def test_a_losing_game_has_no_n0_and_one_round_has_no_spread():
    losing = seat("--table simple --rounds 20000 --bankroll 9")
    assert (losing["n0"], losing["score"], losing["ruin"]) == (None, 0, 1)
    one = seat("--rounds 1 --bankroll 9")
    assert [one[name] for name in ("sd", "n0", "score", "ruin", "average_bet")] == [None] * 4 + [1]


def test_beside_perfect_the_counter_keeps_its_ramp():
    command = "simulate blackjack --players perfect,counter --ramp 3 --indices none --rounds 20 --json"
    assert paizhuo(command).json["seats"][1]["average_bet"] == 3


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--ramp 0,0", "--ramp"),
        ("--start 11", "--start"),
        ("--ramp 1.5", "--ramp"),
        ("--ramp 1-12", "--ramp"),
        ("--ramp ''", "--ramp"),
        ("--ramp " + "1," * 21, "20"),
        ("--indices some", "classic"),
        ("--bankroll 0", "--bankroll"),
        ("--players basic --ramp 1,2", "--players counter"),
    ],
)
def test_a_bad_option_is_named(options, named):
    status, out, err = paizhuo(COUNTER + "--rounds 5 " + options)
    assert (status, out) == (2, "") and named in err


@pytest.mark.parametrize(
    ("players", "method", "workers"),
    [("basic", "fork", 8), ("basic", "spawn", 4), ("basic,perfect", "fork", 2)],
)
def test_many_cores_get_no_more_workers_than_fit_in_200_mb(monkeypatch, players, method, workers):
    pool = mock.Mock(side_effect=BrokenProcessPool)
    monkeypatch.setattr("tui.cli.cores.cores", lambda: 128)
    monkeypatch.setattr("tui.cli.cores.ProcessPoolExecutor", pool)
    monkeypatch.setattr("tui.cli.simulate.get_start_method", lambda: method)
    paizhuo(f"simulate blackjack --table simple --players {players} --rounds 1e9")
    assert pool.call_args.args == (workers,)


def test_spawned_workers_give_what_one_core_does(monkeypatch):
    spawn = multiprocessing.get_context("spawn")
    monkeypatch.setattr(multiprocessing, "get_context", lambda: spawn)
    monkeypatch.setattr("rules.blackjack.many_shoes.batches.BATCH", 10_000)
    results = []
    for cores in (1, 2):
        monkeypatch.setattr("tui.cli.cores.cores", lambda cores=cores: cores)
        results.append(seat("--rounds 45,000"))
    assert results[0] == results[1]


@pytest.mark.skipif(sys.platform == "win32", reason="It sends Ctrl+C as a terminal does on Unix.")
def test_ctrl_c_is_quiet_even_while_spawned_workers_are_starting():
    code = """
import multiprocessing, os, signal, sys, threading, time, tui.__main__, tui.cli.cores
multiprocessing.set_start_method("spawn")
signal.signal(signal.SIGINT, signal.default_int_handler)
tui.cli.cores.cores = lambda: 2

def interrupt():
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    while len(multiprocessing.active_children()) < 2:
        time.sleep(0.005)
    os.killpg(0, signal.SIGINT)

threading.Thread(target=interrupt, daemon=True).start()
sys.exit(tui.__main__.run())
"""
    command = [sys.executable, "-c", code, "simulate", "blackjack", "--table=simple", "--rounds=1000000000"]
    ended = subprocess.run(command, capture_output=True, start_new_session=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (130, b"")


def test_a_ramp_may_start_at_any_count_and_sit_out():
    usual = seat("--rounds 5e3 --ramp 1,2,4")
    assert seat("--rounds 5000 --ramp 1,1,1,2,4 --start -1") == usual
    assert 0 < seat("--rounds 5000 --ramp 0,1,2,4 --start 0")["average_bet"] < 1
