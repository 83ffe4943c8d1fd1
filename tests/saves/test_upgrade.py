"""A made-up change of format: in format 1, say, a bet was `staked`, in tenths of a chip."""

import shutil
import zlib
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest
import tomli
import tomli_w

from rules.blackjack.game import GAME
from saves import chapter, disk, folder, paths
from saves.problem import Problem
from saves.saved_game import SavedGame
from tests.saves.damage import use, without_checksum
from tests.saves.playing import files, new_game, play
from tests.store import STORE
from tui.games.catalogue import GAMES

pytestmark = pytest.mark.usefixtures("short_chapters")


def step(event):
    if event["event"] == "staked":
        return {"event": "bet-placed", "chips": event["tenths"] // 10}
    if event["event"] == "opened":
        event["seed"] = event.pop("key")
    return event


def games(_name):
    return replace(GAME, upgrades={1: step})


def write_as_format_1(path):
    follows = None
    for file in sorted(path.iterdir()):
        data, crc = tomli.loads(file.read_text("utf-8")) | {"format": 1}, 0
        data["opening"]["key"] = data["opening"].pop("seed")
        for move in data["move"]:
            move["events"] = [
                {"event": "staked", "tenths": each["chips"] * 10} if each["event"] == "bet-placed" else each
                for each in move["events"]
            ]
        for table in (data["opening"], *data["move"]):
            values = {key: value for key, value in table.items() if key != "at"}
            crc = zlib.crc32(msgspec.json.encode(values, order="sorted"), crc)
        if follows:
            data["follows"] = follows
        follows = data["end"]["checksum"] = f"{crc:08x}"
        file.write_text(tomli_w.dumps(data), "utf-8")


def old_save(moves):
    with closing(play(new_game(), moves)) as saved:
        write_as_format_1(saved.folder)
    return saved


def moves_in(path):
    parts = list(folder.read_all(path, games))
    assert not [part for part in parts if isinstance(part, Problem)]
    return sum(len(part.records) for part in parts)


@pytest.mark.parametrize("edit", [str, without_checksum])
@pytest.mark.parametrize("moves", range(1, 10))
def test_an_old_save_is_read_untouched_and_played_on_with_its_chain_whole(moves, edit):
    old = old_save(moves)
    for path in old.folder.iterdir():
        path.write_text(edit(path.read_text("utf-8")), "utf-8")
    before = files(old.folder)
    with closing(SavedGame.open(old.folder, games)) as saved:
        assert (saved.state, moves_in(old.folder), files(old.folder)) == (old.state, moves, before)
        play(saved, 6)
    assert folder.read_newest(old.folder, games)[2] == play(new_game(), moves + 6).state
    assert moves_in(old.folder) == moves + 6
    assert [*files(old.folder).values()][-1].startswith(b"format = 2\n")


@pytest.mark.parametrize("writes", range(4))
@pytest.mark.parametrize("moves", range(2, 7))
def test_a_kill_between_any_two_writes_loses_nothing(monkeypatch, moves, writes):
    old, real, allowed, made = old_save(moves), disk.write, iter(range(writes)), 0

    def write(*args):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        real(*args)

    with monkeypatch.context() as patch, closing(SavedGame.open(old.folder, games)) as saved:
        patch.setattr(disk, "write", write)
        with pytest.raises(KeyboardInterrupt):
            while play(saved, 1):
                made += 1
    kept = moves_in(old.folder)
    assert kept - moves in (made, made + 1)
    with closing(SavedGame.open(old.folder, games)) as saved:
        assert play(saved, 1).state == play(new_game(), kept + 1).state
    assert all(part.continued for part in [*folder.read_all(old.folder, games)][:-1])
    assert moves_in(old.folder) == kept + 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("tenths = 10", "tenths = 11", "altered"),  # The step makes the same of both.
        ("tenths = 10", 'tenths = "x"', "bad-value"),
        ("key = ", "other = ", "bad-value"),
        ("format = 1", "format = 0", "bad-value"),
        ("format = 1", "format = 2", "bad-value"),
    ],
)
def test_an_old_chapter_is_checked_as_it_is_stored(old, new, cause):
    path = old_save(2).folder / "000001.toml"
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(Problem) as raised:
        chapter.read(path, games)
    assert raised.value.cause == cause


@pytest.mark.parametrize("edit", [str, without_checksum])
@pytest.mark.parametrize("game", GAMES)
def test_a_real_save_of_format_1_plays_on_into_new_chapters_even_if_edited(game, edit):
    path = shutil.copytree(Path(__file__).parent / "format-1" / game, paths.saves() / game)
    for file in path.iterdir():
        file.write_text(edit(file.read_text("utf-8")), "utf-8")
    first = files(path)["000001.toml"]
    assert use(STORE.find(game), moves=30)
    assert not any(isinstance(part, Problem) for part in folder.read_all(path, STORE.games))
    assert files(path)["000001.toml"] == first
