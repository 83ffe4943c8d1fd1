"""Several windows at once, and clocks that move."""

import errno
import os
import secrets
import shutil
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone

import pytest
from msgspec import Struct

from saves import clock, notebook, paths
from saves.projections.replay import RoundReplay
from saves.projections.rounds import Rounds
from tests.saves.playing import (
    closed_game,
    files,
    games,
    in_processes,
    needs_fork,
    new_game,
    play,
    play_on_in,
)
from tests.store import STORE
from tests.tui.driving import paizhuo
from tui.games.tarot import daily, journal_index

pytestmark = pytest.mark.usefixtures("short_chapters")

ROUND = ("bet 1", "decline", "stand")


def shift_clock(monkeypatch, **by):
    monkeypatch.setattr(clock, "now", lambda: datetime.now(UTC) + timedelta(**by))


def resumed():
    return paizhuo("resume --plain").out.splitlines()[0].split(" · ")[1]


@pytest.mark.parametrize("cache", ["kept", "deleted"])
def test_the_game_played_last_is_continued_whatever_the_clock_did(monkeypatch, cache):
    for name, days in (("a", 0), ("b", 400), ("c", -1), ("a", -2), ("b", -2), ("d", 0), ("c", -900)):
        shift_clock(monkeypatch, days=days)
        command = f"resume {name}" if STORE.find(name) else f"play blackjack --name {name}"
        paizhuo(f"{command} --json", *ROUND)
        if cache == "deleted":
            shutil.rmtree(paths.cache())
        assert (STORE.to_continue(most_reads=1).name, resumed()) == (name, name)


def test_two_open_windows_take_turns_at_being_last(monkeypatch):
    windows = new_game("a"), new_game("b")
    for hours, saved in enumerate(windows * 3):
        shift_clock(monkeypatch, hours=-hours)
        play(saved, 1)
        assert STORE.to_continue().path == saved.folder


def test_renaming_or_finishing_a_reading_does_not_change_what_is_continued():
    closed_game(1, name="older"), closed_game(1, name="last")
    STORE.rename(STORE.find("older"), "renamed")
    paizhuo("play tarot --json", "auto")
    assert STORE.to_continue().name == "last"


def test_a_round_tried_again_never_takes_the_place_of_its_game():
    saved = closed_game(4)
    replay = RoundReplay(saved.game, Rounds(saved.folder, games).get(1))
    with closing(replay.try_from(replay.decisions[-1], "again")) as again:
        play(again, 12)
    assert (STORE.entries()[0].name, STORE.to_continue().name, resumed()) == ("again", "evening", "evening")
    STORE.delete(STORE.find("evening"))
    assert STORE.to_continue().name == "again"


def daily_table(name):
    saved = new_game()
    return saved.new(saved.game, saved.chapter.opening, name, daily="2026-03-14")


@needs_fork
def test_of_windows_that_begin_one_deal_of_the_day_at_once_only_one_counts():
    tables = [daily_table(name) for name in "abcd"]
    assert in_processes(*(lambda table=table: play(table, 2) for table in tables)) == [0] * 4
    assert sorted(STORE.entry(entry.id).practice for entry in STORE.entries()) == [False, True, True, True]
    assert paizhuo("stats blackjack --json").json["rounds"] == 1


def test_of_two_computers_deals_of_the_day_only_the_first_counts(monkeypatch, tmp_path):
    with monkeypatch.context() as patch, closing(daily_table("first")) as first:
        patch.setenv("PAIZHUO_HOME", str(tmp_path / "elsewhere"))
        play(first, 2)
    play(daily_table("second"), 12).close()
    finished = play_on_in(first.folder, 2).state.number
    for id in ("synced", "its backup"):
        shutil.copytree(first.folder, paths.saves() / id)
    assert paizhuo("stats blackjack --json").json["rounds"] == finished
    assert [save["name"] for save in paizhuo("saves --json").json if save["practice"]] == ["second"]
    for id in ("synced", "its backup"):
        STORE.delete(STORE.entry(id))
    assert STORE.find("second").practice


def test_a_reading_keeps_the_date_of_the_place_where_it_was_begun(monkeypatch):
    begun = datetime(2026, 3, 15, 0, 30, tzinfo=timezone(timedelta(hours=8)))
    monkeypatch.setattr(clock, "now", lambda: begun)
    paizhuo("play tarot --name ours --json", "ask Why?")
    monkeypatch.setattr(clock, "now", lambda: datetime(2026, 4, 1, tzinfo=timezone(timedelta(hours=-8))))
    paizhuo("resume --json", "auto", *(f"note {number}" for number in range(40)))
    shutil.copytree(STORE.find("ours").path, paths.saves() / "a copy")
    for entry in STORE.entries():
        assert entry.chapters > 1
        assert journal_index.begun(entry).isoformat() == begun.isoformat()
        assert "2026-03-15 00:30" in paizhuo(["export", entry.id]).out


class Tally(Struct):
    count: int = 0


@needs_fork
def test_windows_that_change_one_record_at_once_lose_nothing():
    def add():
        for _ in range(25):
            notebook.update("tally", Tally, lambda kept: Tally((kept or Tally()).count + 1))

    assert in_processes(*[add] * 4) == [0] * 4
    assert notebook.load("tally", Tally) == Tally(100)


@needs_fork
def test_windows_that_open_at_once_have_the_same_card_of_the_day(tmp_path, monkeypatch):
    monkeypatch.setattr(secrets, "token_hex", lambda size: time.sleep(0.1) or os.urandom(size).hex())
    assert in_processes(*[lambda: (tmp_path / f"salt-{daily.salt()}").touch()] * 6) == [0] * 6
    assert [path.name for path in tmp_path.glob("salt-*")] == [f"salt-{daily.salt()}"]


@needs_fork
@pytest.mark.parametrize("how", ["new", "resumed"])
def test_deleting_the_lock_file_lets_no_second_writer_in(how):
    saved = play(new_game(), 1)
    if how == "resumed":
        saved.close()
        saved = STORE.open(STORE.find("evening"))
    shutil.rmtree(paths.data() / "locks")
    ran = paizhuo("resume --json", "stand")
    assert (ran.status, "open elsewhere" in ran.err) == (1, True)
    play(saved, 1).close()
    assert paizhuo("resume --json").status == 0


@pytest.mark.parametrize("where", ["the saves' disk", "the lock files' disk", "both"])
def test_a_disk_with_no_locks(monkeypatch, where):
    fcntl, saved = pytest.importorskip("fcntl"), closed_game(2)
    before = files(saved.folder)

    def flock(descriptor, how, real=fcntl.flock):
        if where in ("both", "the saves' disk" if os.path.isdir(descriptor) else "the lock files' disk"):  # noqa: PTH112
            raise OSError(errno.ENOLCK, "No locks available")
        real(descriptor, how)

    monkeypatch.setattr(fcntl, "flock", flock)
    if where == "both":
        for command in ("resume --plain", "play blackjack --plain"):
            ran = paizhuo(command, "bet 1")
            assert (ran.status, "cannot lock files" in ran.out + ran.err) == (1, True)
        assert ([*paths.saves().iterdir()], files(saved.folder)) == ([saved.folder], before)
    else:
        with closing(STORE.open(STORE.find("evening"))) as held:
            assert "open elsewhere" in paizhuo("resume --json").err
            assert play(held, 1).next_move == 4
