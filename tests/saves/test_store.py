import os
import shutil

import pytest

from saves import chapter, paths
from saves.problem import Problem
from tests.saves.playing import closed_game, files, new_game, play
from tests.store import STORE


def names():
    return [entry.name for entry in STORE.entries()]


def test_saves_are_listed_by_their_last_move_not_by_their_files_times():
    first, _second = closed_game(1, name="first"), closed_game(1, name="second")
    os.utime(first.folder)
    os.utime(first.folder / "000001.toml")
    assert names() == ["second", "first"]
    play(STORE.open(STORE.find("first")), 1).close()
    assert names() == ["first", "second"]


def test_only_changed_saves_are_read_again(monkeypatch):
    closed_game(1, name="still")
    moving, read = play(new_game("moving"), 1), []
    STORE.entries()
    monkeypatch.setattr(
        chapter, "read", lambda path, games, real=chapter.read: read.append(path) or real(path, games)
    )
    play(moving, 1)
    assert STORE.entries()[0].facts["chips"] == str(moving.game.view(moving.state, 1).chips)
    assert read == [moving.folder / "000001.toml"]


def test_the_list_is_the_same_with_no_cache_or_a_broken_one():
    closed_game(3)
    entries = STORE.entries()
    for path in paths.cache().iterdir():
        path.write_bytes(b"\x93garbage")
    assert STORE.entries() == entries
    shutil.rmtree(paths.cache())
    assert STORE.entries() == entries


def test_a_cold_list_can_start_with_the_most_recently_touched():
    for age, name in enumerate("abc"):
        os.utime(closed_game(1, name=name).folder, (1000 - age, 1000 - age))
    assert [entry.name for entry in STORE.entries(most_reads=1)] == ["a"]
    assert names() == ["c", "b", "a"]


def test_a_copied_folder_is_a_save_of_its_own():
    saved = closed_game(2)
    shutil.copytree(saved.folder, saved.folder.with_name(f"{saved.folder.name} copy"))
    shutil.copytree(saved.folder, saved.folder.with_name("1 backup"))
    assert sorted(names()) == ["evening", "evening (2)", "evening (3)"]
    assert STORE.find("evening").path == saved.folder


def test_a_damaged_save_keeps_its_name_and_stops_no_other():
    closed_game(1, name="sound")
    damaged = closed_game(3, name="阿明")
    path = damaged.folder / "000001.toml"
    path.write_bytes(path.read_bytes()[:900])
    before = files(damaged.folder)
    assert STORE.find("阿明").problem.path == path
    with pytest.raises(Problem):
        STORE.open(STORE.find("阿明"))
    STORE.open(STORE.find("sound")).close()
    assert files(damaged.folder) == before


def test_renaming_keeps_the_game():
    saved = closed_game(60)
    STORE.rename(STORE.find("evening"), "../[/]")
    assert names() == ["../[/]"]
    assert STORE.open(STORE.find("../[/]")).state == saved.state


def test_a_deleted_save_can_be_brought_back_whole():
    saved = closed_game(60)
    before, entry = files(saved.folder), STORE.find("evening")
    STORE.delete(entry)
    assert names() == []
    STORE.restore(entry)
    assert (names(), files(saved.folder)) == (["evening"], before)


def test_the_trash_keeps_saves_for_thirty_days():
    folders = [closed_game(1, name=name).folder for name in "abc"]
    for entry in (STORE.find("a"), STORE.find("b")):
        STORE.delete(entry)
    os.utime(paths.data() / "trash" / folders[0].name, (0, 0))
    STORE.delete(STORE.find("c"))
    assert {path.name for path in (paths.data() / "trash").iterdir()} == {folders[1].name, folders[2].name}


def test_an_open_save_is_neither_renamed_nor_deleted():
    saved = play(new_game(), 1)
    with pytest.raises(Problem, match="locked"):
        STORE.delete(STORE.find("evening"))
    with pytest.raises(Problem, match="locked"):
        STORE.rename(STORE.find("evening"), "other")
    saved.close()
