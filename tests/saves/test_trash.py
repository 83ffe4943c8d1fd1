import os
import shutil
import tempfile
from pathlib import Path

import pytest

from saves import paths
from tests.saves.playing import closed_game, copy_of, files, killed_at, needs_fork
from tests.store import STORE
from tests.tui.driving import paizhuo

pytestmark = pytest.mark.usefixtures("short_chapters")


@pytest.fixture
def other_disk(home):
    home.mkdir()
    memory = Path("/dev/shm")
    if not memory.is_dir() or memory.stat().st_dev == home.stat().st_dev:
        pytest.skip("needs a second file system")
    with tempfile.TemporaryDirectory(dir=memory) as folder:
        paths.saves().symlink_to(folder)
        yield


def test_saves_whose_folders_had_one_name_are_all_kept_and_brought_back():
    deleted = []
    for moves in (1, 6, 9):
        content = files(copy_of(closed_game(moves), "backup"))
        deleted.append((STORE.entry("backup"), content))
        STORE.delete(deleted[-1][0])
    assert [files(path) for path in sorted(paths.trash().iterdir())] == [content for _, content in deleted]
    for entry, _ in reversed(deleted):
        STORE.restore(entry)
    assert [files(path) for path in sorted(paths.saves().glob("backup*"))] == [
        c for _, c in reversed(deleted)
    ]


def test_the_trash_is_emptied_though_nothing_more_is_deleted_and_a_link_leaves_its_folder(tmp_path):
    closed_game(1)
    elsewhere = shutil.move(closed_game(1).folder, tmp_path / "elsewhere")
    (paths.saves() / "link").symlink_to(elsewhere)
    for entry in STORE.entries():
        STORE.delete(entry)
    paizhuo("saves")
    old = list(paths.trash().iterdir())
    assert len(old) == 2
    for path in old:
        os.utime(path, (0, 0), follow_symlinks=False)
    paizhuo("saves")
    assert (list(paths.trash().iterdir()), [*files(elsewhere)]) == ([], ["000001.toml"])


@pytest.mark.usefixtures("other_disk")
def test_a_save_on_another_disk_is_deleted_and_brought_back():
    saved = closed_game(9)
    os.utime(saved.folder, (0, 0))
    before, entry = files(saved.folder), STORE.find("evening")
    STORE.delete(entry)
    assert (STORE.entries(), list(paths.saves().iterdir())) == ([], [])
    assert files(paths.trash() / entry.id) == before
    STORE.restore(entry)
    assert (files(saved.folder), list(paths.trash().iterdir())) == (before, [])


@needs_fork
@pytest.mark.usefixtures("other_disk")
def test_a_kill_on_the_way_to_another_disk_leaves_a_whole_save():
    for step in range(99):
        saved = closed_game(5)
        before, entry = files(saved.folder), STORE.entry(saved.folder.name)
        killed = killed_at(step, lambda entry=entry: STORE.delete(entry))
        left = [files(path) for path in (saved.folder, paths.trash() / entry.id) if path.exists()]
        assert left in ([before], [before, before])
        if not killed:
            break
    assert 5 < step < 98
