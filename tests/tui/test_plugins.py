"""What holds for every game's plugin."""

import subprocess
import sys

from tui.games.catalogue import GAMES


def test_a_plugin_imports_no_screen_and_leaves_its_coach_and_its_odds_until_they_are_asked():
    plugins = ", ".join(f"tui.games.{game}.plugin" for game in GAMES)
    program = f"import sys, {plugins}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    late = {f"tui.games.{game}.{module}" for game in GAMES for module in ("advice", "odds")}
    assert not {"textual", "numpy", *late} & set(loaded)
