"""The tutorial's game, set into a copy of the project; and the typing that guards a plugin."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PLAYING = """
from tests.net.served import guest, opened
from tests.tui.driving import at, card_room, paizhuo


def test_plain_mode_saves_statistics_and_export():
    first, *moves = paizhuo("play highlow --name Hi --seed 1 --rule stake=5 --json", "higher", "lower").lines
    assert first["legal"] == ["higher", "lower"] and abs(moves[0]["view"]["score"]) == 5
    assert paizhuo("resume --json").lines[0]["view"] == moves[-1]["view"]
    assert paizhuo("stats highlow --save Hi --json").json["guesses"] == 2
    assert "### Guess 2" in paizhuo("export Hi").out


async def test_the_form_the_table_help_replay_and_trying_again():
    async with at(card_room(), (80, 26)) as you:
        await you.press("@highlow enter s h l")
        assert "Guess 2" in you.sees and "Higher" in you.sees
        await you.press("?")
        assert "Aces are high" in you.sees
        await you.press("escape y enter h")
        assert "practice" in you.sees and "Guess 2" in you.sees


async def test_a_room_with_no_network_code_of_the_games_own():
    async with opened("highlow") as room, guest(room.url) as player, guest(room.watch_url) as watcher:
        assert await player.play("higher") is None
        assert (await watcher.reach(1))["view"] == player.table["view"]
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("project")
    for name in ("rules", "saves", "tui", "tests"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("test_*", "__snapshots__"))
    shutil.copy(ROOT / "pyproject.toml", copy)
    page = (ROOT / "docs" / "adding-a-game.md").read_text("utf-8")
    files = re.findall(r"```python\n# (\S+)\n(.*?)```", page, re.DOTALL)
    assert len(files) == page.count("```python")
    for name, text in [*files, ("rules/highlow/__init__.py", ""), ("tests/test_playing.py", PLAYING)]:
        (copy / name).parent.mkdir(exist_ok=True)
        with (copy / name).open("a", encoding="utf-8") as file:
            file.write(text)
    return copy


def python(project, *arguments):
    return subprocess.run([sys.executable, "-m", *arguments], cwd=project, capture_output=True, text=True)


def test_the_tutorials_game_obeys_the_laws_and_can_be_played(project):
    ran = python(
        project, "pytest", "-q", "-p", "no:cacheprovider", "tests/rules/highlow", "tests/test_playing.py"
    )
    assert re.search(r"\b10 passed", ran.stdout) and ran.returncode == 0, ran.stdout[-4000:]


# A file, a slip in it, and what mypy must say of that.
SLIPS = [
    ("tui/games/duel/plugin.py", "felt=_felt", "felt=_thumbnail", "arg-type"),
    ("tui/games/tarot/plugin.py", "export=_export", "exprot=_export", "call-arg"),
    ("rules/blackjack/game.py", "stats.grade", "stats.graed", "attr-defined"),
    (
        "rules/tarot/state.py",
        "case e.Noted(text):\n            return replace(s, note=text)\n        ",
        "",
        "arg-type",
    ),
    ("tui/games/zhajinhua/narration.py", "case e.Dealt() | ", "case ", "arg-type"),
]


def test_mypy_passes_the_tutorial_and_catches_a_wrong_field_a_misspelt_function_and_a_missing_event(project):
    pytest.importorskip("mypy", reason="mypy comes with the dev extra")
    shadows = []
    for number, (name, right, wrong, _code) in enumerate(SLIPS):
        source = (project / name).read_text("utf-8")
        assert right in source
        (project / f"slip{number}.py").write_text(source.replace(right, wrong), "utf-8")
        shadows += ["--shadow-file", name, f"slip{number}.py"]
    said = python(project, "mypy", "--strict", *shadows).stdout
    found = set(re.findall(r"^(\S+?):\d+: error: .*\[([\w-]+)\]$", said.replace("\\", "/"), re.MULTILINE))
    assert found == {(name, code) for name, _right, _wrong, code in SLIPS}, said
