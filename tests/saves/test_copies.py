"""Copied saves and synced folders: shared moves count once, and what does not fit is named."""

import os
import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from rules.blackjack.moves import Bet
from rules.chance import Dice
from saves import chapter, paths
from saves.problem import Problem
from saves.projections.rounds import Rounds
from saves.projections.stats import StatsProjection
from tests.saves.damage import play_and_narrate, save_of
from tests.saves.playing import closed_game, copy_of, files, games, new_game, play, play_on_in
from tests.store import STORE
from tests.tui.driving import paizhuo

pytestmark = pytest.mark.usefixtures("short_chapters")

ROUND = ("bet 1", "decline", "stand")


def test_ten_rounds_a_copy_and_one_more_are_eleven(monkeypatch):
    monkeypatch.setattr(chapter, "FULL_EVENTS", 200)
    paizhuo("play blackjack --name ours --json", *ROUND * 10)
    shutil.copytree(STORE.find("ours").path, paths.saves() / "backup")
    paizhuo("resume ours --json", *ROUND)
    assert paizhuo("stats blackjack --json").json["rounds"] == 11
    STORE.rename(STORE.find("backup"), "theirs")
    paizhuo("resume theirs --json", *ROUND * 2)
    assert paizhuo("stats blackjack --json").json["rounds"] == 13


def figures(*entries):
    """Every count, result, grade and mistake, in one Counter."""
    found = Counter()
    for grading in (False, True):
        projection = StatsProjection(entries, games, grading=grading)
        list(projection.update())
        totals = projection.totals()
        assert not totals.problems
        found.update(totals.counts)
        found.update([*totals.results, *totals.mistakes])
    return found


def parted(entry, name, moves):
    """A copy under that name, played on."""
    shutil.copytree(entry.path, paths.saves() / name)
    STORE.rename(STORE.entry(name), name)
    with closing(STORE.open(STORE.entry(name))) as saved:
        dice = Dice(name, "person")
        for _ in range(moves):
            play_and_narrate(saved, dice)
    return STORE.entry(name)


@pytest.mark.parametrize("game", ["blackjack", "zhajinhua", "duel"])
@pytest.mark.parametrize("start", [3, 4, 9, "format 1"])
def test_a_family_of_copies_counts_as_its_trunk_and_what_each_added(game, start):
    if start == "format 1":
        shutil.copytree(Path(__file__).parent / "format-1" / game, paths.saves() / "root")
    root = STORE.find("root") or save_of(game, moves=start)
    a, b = parted(root, "a", 5), parted(root, "b", 9)
    c, d = parted(a, "c", 8), parted(a, "d", 1)
    expected = Counter()
    for leaf, fork in ((b, None), (c, root), (d, a)):
        expected.update(figures(leaf))
        expected.subtract(figures(fork) if fork else {})
    for family in ((b, c, d), (d, root, c, a, b)):
        found = figures(*family)
        assert found
        for key in {*found, *expected}:
            assert found[key] == pytest.approx(expected[key], abs=1e-9), key


def test_two_games_with_one_seed_and_the_same_moves_are_no_copies():
    closed_game(8), closed_game(8)
    one, other = STORE.entries()
    assert figures(one, other)["rounds"] == 2 * figures(one)["rounds"] > 0


@pytest.mark.parametrize("notes", [0, 20])
def test_copies_of_a_reading_count_once_until_each_is_laid_anew(notes):
    def readings():
        found = figures(*STORE.entries())
        return [found[key] for key in ("readings", "card:fool", "card:star", "card:moon")]

    paizhuo("play tarot --rule spread=single --name ours --json", "lay fool")
    shutil.copytree(STORE.find("ours").path, paths.saves() / "copy")
    for name in ("ours", "copy"):
        paizhuo(f"resume {name} --json", *(f"note {number}" for number in range(notes)))
    assert readings() == [1, 1, 0, 0]
    paizhuo("resume ours --json", "unlay", "lay star")
    assert readings() == [1, 0, 1, 0]
    paizhuo("resume copy --json", "unlay", "lay moon")
    assert readings() == [2, 0, 1, 1]


def two_computers(tmp_path, shared, ours, theirs):
    """Our save, and the folder of a copy that went its own way elsewhere."""
    saved = closed_game(shared)
    elsewhere = shutil.copytree(saved.folder, tmp_path / "elsewhere")
    with closing(STORE.open(STORE.entries()[0])) as here:
        assert isinstance(here.play(1, Bet(7)), tuple)
        play(here, ours)
    play_on_in(elsewhere, theirs)
    return saved.folder, elsewhere


@pytest.mark.parametrize("warm", [False, True])
@pytest.mark.parametrize("moves", [5, 14])
def test_another_computers_first_chapter_is_named_wherever_it_is_read(tmp_path, warm, moves):
    ours, theirs = two_computers(tmp_path, 2, moves, 5)
    if warm:
        assert not paizhuo("stats blackjack --json").json["partial"]
    shutil.copy2(theirs / "000001.toml", ours)
    named = "does not follow from 000001.toml"
    for _again in range(2):
        ran = paizhuo("stats blackjack --json")
        assert (ran.json["partial"], len(ran.json["skipped"]), named in ran.err) == (True, 1, True)
    assert "Partial" in paizhuo("stats blackjack").out
    assert paizhuo("export evening").out.count(named) == 1
    assert (paizhuo("check").status, named in paizhuo("check").err) == (1, True)
    rounds, first_after = Rounds(ours, games), chapter.peek(ours / "000002.toml")["first_round"]
    for number in (1, first_after):
        assert rounds.nearest(number, 1)[1].args == ("unlinked", ours / "000002.toml", "000001.toml")


def test_a_change_that_keeps_a_chapters_size_and_time_is_not_hidden_by_the_cache():
    path = closed_game(14).folder / "000001.toml"
    assert not paizhuo("stats blackjack --json").json["partial"]
    status = path.stat()
    path.write_bytes(path.read_bytes().replace(b'"bet 1"', b'"bet 2"'))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert paizhuo("stats blackjack --json").json["partial"]


@pytest.mark.parametrize(
    "name",
    [
        "000001.sync-conflict-20260314-203000-ABCDEFG.toml",  # Syncthing
        "000001 (Mei's conflicted copy 2026-03-14).toml",  # Dropbox
        "000001 (阿明 的冲突副本 2026-03-14).toml",
        "000001 (conflicted copy 2026-03-14 203000).toml",  # Nextcloud
        "000001 2.toml",  # iCloud
        "000001-LAPTOP.toml",  # OneDrive
        "000001 (1).toml",  # Google Drive
        "000001[Conflict].toml",
        "000001.toml.conflict1",
    ],
)
def test_a_conflicting_copy_is_named_only_if_it_holds_moves_that_the_save_lacks(tmp_path, name):
    saved = closed_game(1)
    older, elsewhere = files(saved.folder)["000001.toml"], shutil.copytree(saved.folder, tmp_path / "other")
    play_on_in(saved.folder, 1), play_on_in(elsewhere, 2)
    same, theirs = files(saved.folder)["000001.toml"], files(elsewhere)["000001.toml"]
    for content, lacking in ((older, 0), (same, 0), (same[:-40], 0), (theirs, 2), (theirs[:-90], 1)):
        (saved.folder / name).write_bytes(content)
        checked, resumed = paizhuo("check --json"), paizhuo("resume --json")
        assert (checked.status, resumed.status) == (bool(lacking), 0)
        assert checked.json[0]["problems"] == [{"file": name, "cause": "conflict"}] * bool(lacking)
        for ran in (checked, resumed):
            assert (name in ran.err and f"({lacking} in all)" in ran.err) if lacking else not ran.err


@pytest.mark.parametrize("when", ["before the move", "during its sync"])
@pytest.mark.parametrize("moves", [1, 4])
def test_a_chapter_that_arrives_while_the_save_is_open_is_left_alone(monkeypatch, moves, when):
    saved = play(new_game(), moves)
    before, state, arriving = files(saved.folder), saved.state, saved.folder / "000002.toml"
    assert (saved._draft.fullness >= 1) == (moves == 4)
    if when == "before the move":
        arriving.write_bytes(b"theirs")
    else:
        monkeypatch.setattr(os, "fsync", lambda _descriptor: arriving.write_bytes(b"theirs"))
    with pytest.raises(Problem) as raised:
        play(saved, 1)
    assert raised.value.args[:2] == ("changed", arriving)
    assert (saved.state, files(saved.folder)) == (state, before | {arriving.name: b"theirs"})


def test_marking_a_chapter_as_continued_never_overwrites_another_in_its_place(tmp_path):
    saved = closed_game(5)
    first = saved.folder / "000001.toml"
    first.write_text(first.read_text("utf-8").replace("continued = true\n", ""), "utf-8")
    with closing(STORE.open(STORE.entries()[0])) as again:
        theirs = files(closed_game(2).folder)[first.name]
        first.write_bytes(theirs)
        play(again, 1)
    assert first.read_bytes() == theirs


def test_a_damaged_save_keeps_its_name_from_its_backup():
    ours = closed_game(3)
    copy_of(ours, "backup")
    names = {entry.id: entry.name for entry in STORE.entries()}
    (ours.folder / "000001.toml").write_bytes(files(ours.folder)["000001.toml"][:-90])
    assert {entry.id: entry.name for entry in STORE.entries()} == names and len(set(names.values())) == 2


def test_a_copy_is_offered_its_own_repair():
    path = copy_of(closed_game(3), "backup") / "000001.toml"
    path.write_bytes(path.read_bytes()[:-30])
    assert paizhuo("check").err.endswith("paizhuo repair 'evening (2)'\n")
