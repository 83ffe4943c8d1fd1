"""What holds for every game's host."""

import subprocess
import sys

from tui.games.catalogue import GAMES


def test_a_host_imports_no_screen_and_leaves_its_coach_and_its_odds_until_they_are_asked():
    hosts = ", ".join(f"tui.games.{game}.host" for game in GAMES)
    program = f"import sys, {hosts}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    late = {f"tui.games.{game}.{module}" for game in GAMES for module in ("advice", "odds")}
    assert not {"textual", "numpy", *late} & set(loaded)
