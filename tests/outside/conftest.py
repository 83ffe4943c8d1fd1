"""These tests know Paizhuo only as a user does: by its command line, its terminal and its saves."""

import sys

import pytest

if sys.platform != "linux":
    collect_ignore_glob = ["*.py"]


@pytest.fixture(autouse=True)
def no_animation(home):
    home.mkdir()
    (home / "settings.toml").write_text('animation = "none"\n')
