import errno
import os
import stat
from contextlib import closing
from decimal import Decimal

import pytest
import tomli
from msgspec import structs

from rules.blackjack.moves import Hit
from rules.game import HUMAN, Player
from rules.refusal import Refusal
from rules.zhajinhua import house_rules as zhajinhua
from rules.zhajinhua.moves import Deal, Fold, Show, SitIn, SitOut
from saves import chapter, disk, folder, paths
from saves.problem import Problem
from saves.saved_game import SavedGame
from tests.saves.playing import closed_game, files, games, new_game, next_move, play


def reopened(saved):
    with closing(SavedGame.open(saved.folder, games)) as again:
        return again


def test_a_refused_move_writes_nothing():
    assert isinstance(new_game().play(1, Hit()), Refusal)
    assert not paths.saves().exists()


def test_a_game_resumes_exactly_after_every_move_and_across_chapters():
    saved, unbroken = closed_game(1), play(new_game(), 1)
    for _ in range(90):
        saved = play(SavedGame.open(saved.folder, games), 1)
        saved.close()
        assert saved.state == play(unbroken, 1).state
    assert folder.newest(saved.folder) == 3
    assert not any(isinstance(each, Problem) for each in folder.read_all(saved.folder, games))


def test_a_hand_that_is_shown_in_a_full_chapter_is_still_on_the_table_after_a_resume(monkeypatch):
    game = games("zhajinhua")
    saved = SavedGame.new(game, game.start(zhajinhua.Rules(), (Player(HUMAN),) * 2, "seed", ()), "shown")
    with closing(saved):
        for move in Deal(), Fold():
            saved.play(game.to_move(saved.state)[0], move)
        monkeypatch.setattr(chapter, "FULL_EVENTS", sum(len(each.events) for each in saved.chapter.records))
        assert not isinstance(saved.play(1, Show()), Refusal)
    assert reopened(saved).state == saved.state and folder.newest(saved.folder) == 1
    with closing(SavedGame.open(saved.folder, games)) as saved:
        for move in [SitOut(), SitIn()] * chapter.FULL_EVENTS:
            assert not isinstance(saved.play(1, move), Refusal)
    assert folder.newest(saved.folder) > 1


def test_a_chapter_is_plain_toml():
    data = tomli.loads((closed_game(2).folder / "000001.toml").read_text("utf-8"))
    assert (data["format"], data["game"], data["name"], data["chapter"]) == (2, "blackjack", "evening", 1)
    assert [(move["seat"], move["move"]) for move in data["move"]] == [(1, "bet 1"), (1, "stand")]
    assert data["end"]["moves"] == 2


def test_resuming_reads_only_the_newest_chapter_and_glances_at_the_one_before(monkeypatch):
    saved, read = closed_game(90), []
    monkeypatch.setattr(
        disk, "read_text", lambda path, real=disk.read_text: read.append(path.name) or real(path)
    )
    assert reopened(saved).state == saved.state
    assert set(read) == {"000003.toml", "000002.toml"}


def test_a_second_writer_is_told_that_the_save_is_open():
    saved = play(new_game(), 1)
    with pytest.raises(Problem, match="locked"):
        SavedGame.open(saved.folder, games)
    saved.close()
    assert reopened(saved).state == saved.state


def failing(monkeypatch, name, after, number=errno.ENOSPC):
    """Lets `after` calls of an os function through, and fails the next."""
    real, calls = getattr(os, name), iter(range(after + 1))

    def call(*args, **kwargs):
        if next(calls, None) == after:
            raise OSError(number, os.strerror(number))
        return real(*args, **kwargs)

    monkeypatch.setattr(os, name, call)


@pytest.mark.parametrize(("call", "after"), [("fsync", 0), ("fsync", 1), ("replace", 0)])
@pytest.mark.parametrize("moves", [0, 3, "a full chapter"])
def test_a_failed_write_leaves_the_game_as_it_was_and_can_be_retried(monkeypatch, call, after, moves):
    closed_game(1, name="another")
    saved = play(new_game(), 0 if moves == 0 else 3)
    while moves == "a full chapter" and not (saved._draft.fullness >= 1 and saved.state.phase == "between"):
        play(saved, 1)
    before, on_disk = saved.state, saved.folder and files(saved.folder)
    with monkeypatch.context() as patch:
        failing(patch, call, after)
        with pytest.raises(Problem, match="unwritable"):
            saved.play(1, next_move(saved))
    assert saved.state == before
    assert (saved.folder and files(saved.folder)) == on_disk
    assert len(list(paths.saves().iterdir())) == 1 + bool(moves)
    play(saved, 1).close()
    assert reopened(saved).state == saved.state != before


def test_a_chapter_that_could_not_be_marked_as_continued_is_marked_later(monkeypatch):
    saved = play(new_game(), 1)
    while not (saved._draft.fullness >= 1 and saved.state.phase == "between"):
        play(saved, 1)
    with monkeypatch.context() as patch:
        failing(patch, "replace", 1)
        play(saved, 1).close()
    first = saved.folder / "000001.toml"
    assert not chapter.read(first, games)[1].continued
    play(SavedGame.open(saved.folder, games), 1).close()
    assert chapter.read(first, games)[1].continued


def test_a_chapter_that_changes_while_it_is_open_is_not_overwritten():
    saved = play(new_game(), 1)
    path = saved.folder / "000001.toml"
    for outside in ((closed_game(3).folder / path.name).read_bytes(), b"half an edi"):
        path.write_bytes(outside)
        with pytest.raises(Problem, match="changed"):
            play(saved, 1)
        assert path.read_bytes() == outside
    saved.close()


def test_a_chapter_that_is_only_saved_again_or_deleted_while_it_is_open_is_played_on():
    saved = play(new_game(), 2)
    path = saved.folder / "000001.toml"
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    play(saved, 1)
    path.unlink()
    play(saved, 1).close()
    assert reopened(saved).state == play(new_game(), 4).state


def test_a_drive_that_cannot_sync_a_folder_can_still_be_played_on(monkeypatch):
    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "not here")

    monkeypatch.setattr(os, "fsync", fsync)
    saved = closed_game(2)
    assert reopened(saved).state == saved.state


def test_as_on_windows_a_file_that_a_reader_holds_is_waited_for(monkeypatch):
    saved = play(new_game(), 1)
    monkeypatch.setattr(disk, "_PAUSES", (0,))
    failing(monkeypatch, "replace", 0, errno.EACCES)
    play(saved, 1).close()
    assert reopened(saved).state == play(new_game(), 2).state


def test_the_program_never_writes_what_it_would_refuse_to_read(monkeypatch):
    saved = play(new_game(), 1)
    monkeypatch.setattr(disk, "MOST_BYTES", len(files(saved.folder)["000001.toml"]) + 10)
    with pytest.raises(Problem, match="too-large"):
        play(saved, 1)
    saved.close()
    assert reopened(saved).state == saved.state


def test_a_move_that_would_carry_the_game_past_a_limit_is_not_written():
    rich = structs.replace(new_game().chapter.opening, chips=Decimal(10**15 - 1), won=Decimal(10**15 - 1001))
    saved = SavedGame.new(new_game().game, rich, "rich")
    with pytest.raises(Problem, match="chips"):
        play(saved, 200)
    saved.close()
    assert reopened(saved).state == saved.state


def test_a_move_is_written_synced_renamed_and_its_folder_synced_in_that_order(monkeypatch):
    saved, calls = play(new_game(), 1), []
    draft, real_fsync, real_replace = saved.folder / ".000001.toml.tmp", os.fsync, os.replace

    def fsync(descriptor):
        if os.path.samestat(os.fstat(descriptor), saved.folder.stat()):
            calls.append("fsync folder")
        else:
            calls.append(
                "fsync whole file" if draft.read_text("utf-8").endswith("moves = 2\n") else "fsync part"
            )
        real_fsync(descriptor)

    monkeypatch.setattr(os, "fsync", fsync)
    monkeypatch.setattr(os, "replace", lambda *paths: calls.append("rename") or real_replace(*paths))
    play(saved, 1)
    assert calls == ["fsync whole file", "rename", "fsync folder"][: 2 if os.name == "nt" else 3]
