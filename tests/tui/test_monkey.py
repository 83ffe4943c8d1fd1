import pytest

from tests.tui.driving import paizhuo
from tests.tui.monkey import monkey


@pytest.mark.parametrize(("language", "animation"), [("en", "none"), ("zh-Hant", "fast")])
async def test_nothing_crashes_and_every_save_is_sound(language, animation, tmp_path, monkeypatch):
    # It may export a reading, to the home folder or under whatever name it types.
    (here := tmp_path / "here").mkdir()
    monkeypatch.chdir(here)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(here))
    visited = await monkey(language, 300, language=language, animation=animation)
    assert len(visited) > 3
    assert paizhuo("check").status == 0
