"""Odd names are only ever text: for saves, players and seeds, and for the folders that hold them."""

import shutil
import sys

import pytest

from saves import paths
from tests.saves.damage import save_of
from tests.store import STORE
from tests.tui.driving import paizhuo

FIRST_MOVES = {"blackjack": "bet 1", "zhajinhua": "deal", "duel": "play 1", "tarot": "auto"}
RIVALS = {"zhajinhua": ",caller", "duel": ",random"}
NOT_UTF8 = "caf\udce9"
any_bytes = pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such file names")


@pytest.mark.parametrize("game", FIRST_MOVES)
def test_a_name_is_kept_as_it_is_by_every_command(game, home):
    for name in ("[/]", "../x", "阿明", "明" * 200, "--json", '{0}%s"\\', "CON"):
        options = [f"--name={name}", f"--seed={name}", f"--players=human:{name}{RIVALS.get(game, '')}"]
        options += ["--table=simple"] * (game == "blackjack")  # The quickest to grade.
        assert paizhuo(["play", game, *options, "--plain"], FIRST_MOVES[game]).status == 0
        assert name in paizhuo(["resume", "--plain", "--", name]).out
        assert paizhuo(["check", "--json", "--", name]).json[0]["name"] == name
        assert paizhuo(["export", "--", name]).status == 0
        assert paizhuo(["stats", game, f"--save={name}"]).status == 0
        assert name in paizhuo("saves").out
    assert {path.name for path in home.iterdir()} == {"saves", "locks", "cache"}
    assert list(home.parent.iterdir()) == [home]


@pytest.mark.parametrize("name", [NOT_UTF8, "\x1b[2J", "a\nb", "x" * 201, " "], ids=ascii)
def test_what_cannot_be_a_name_is_one_line_in_every_command(name):
    save_of("duel")
    commands = [
        *(["play", "duel", "--json", option, name] for option in ("--name", "--seed", "--table", "--rule")),
        ["play", "duel", "--json", "--players", f"human:{name},{name}"],
        ["simulate", "duel", "--rounds", "1", "--seed", name],
        ["stats", "duel", "--save", name],
        *(["odds", "blackjack", "--rule", f"{key}={name}"] for key in ("decks", "soft17", "peek")),
        ["odds", "duel", "--host", f"{name}x", "--guest", "1"],
        ["odds", "zhajinhua", "--hand", name],
        ["odds", "blackjack", "--hand", name, "--up", "2c"],
        *([command, name] for command in ("resume", "check", "export", "play")),
    ]
    for command in commands:
        ran = paizhuo(command)
        assert (ran.status, ran.out, ran.err[:-1].isprintable()) == (2, "", True), command


@any_bytes
@pytest.mark.parametrize("name", ["阿明 [x]*", NOT_UTF8, "a\nb", "~no-such-user/x"], ids=ascii)
def test_an_odd_home(name, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PAIZHUO_HOME", name)
    assert paizhuo("play duel --players human,random --name evening --json", "play 1").status == 0
    for command in ("saves --json", "check --json", "resume --json", "export evening", "stats duel"):
        assert paizhuo(command)[::2] == (0, "")
    assert (tmp_path / name / "saves").is_dir()


@pytest.mark.parametrize("name", ["file", "file/under", "x" * 300], ids=lambda name: name[:10])
def test_a_home_that_cannot_be_a_folder(name, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PAIZHUO_HOME", str(tmp_path / name))
    ran = paizhuo("play blackjack --json", "bet 1")
    assert (ran.status, ran.lines[-1]["refused"], name[:4] in ran.err) == (1, "not-saved", True)


@any_bytes
def test_odd_folders_among_the_saves():
    entry = save_of("duel")
    shutil.copytree(entry.path, paths.saves() / NOT_UTF8)
    (shutil.copytree(entry.path, paths.saves() / f"{NOT_UTF8}\x1b") / "000001.toml").write_text("")
    (paths.saves() / "loop").symlink_to("loop")
    assert [save["ok"] for save in paizhuo("check --json").json].count(True) == 2
    assert paizhuo(["resume", "evening (2)", "--json"], "play 6").status == 0
    assert paizhuo("stats duel").status == 0
    assert len(STORE.entries()) == 3
