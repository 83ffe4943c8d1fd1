"""Homes with long histories or many saves, built once and kept in the system's temporary folder."""

import os
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from rules.blackjack.game import GAME
from rules.chance import Dice
from saves import settings
from saves.chapter import Draft
from saves.saved_game import SavedGame
from saves.upgrade import FORMAT

ROOT = Path(tempfile.gettempdir()) / f"paizhuo-benchmarks-{FORMAT}"


def home(rounds=0, saves=1):
    """Blackjack saves of so many rounds each, played by basic strategy, with animation off."""
    folder = ROOT / f"{saves}x{rounds}"
    os.environ["PAIZHUO_HOME"] = str(folder)
    if not (folder / "settings.toml").exists():
        shutil.rmtree(folder, ignore_errors=True)
        for number in range(saves if rounds else 0):
            _play(rounds, f"save {number}")
        settings.store("animation", "none")
    return folder


def _play(rounds, name):
    """The real writer, but a chapter reaches the disk only when it is full."""
    rules = GAME.presets["vegas"].changed({"chips": 1_000_000})
    saved = SavedGame.new(GAME, GAME.start(rules, GAME.players, name, ()), name)
    write, dice = Draft.write, Dice(name, "bot")

    def write_if_full(draft, *where):
        if draft.fullness >= 1 or not saved.folder:
            write(draft, *where)

    with mock.patch("os.fsync"), mock.patch.object(Draft, "write", write_if_full):
        while saved.state.number < rounds or saved.state.phase != "between":
            saved.play(1, GAME.bots["basic"](GAME.view(saved.state, 1), GAME.legal(saved.state, 1), dice))
    saved.rename(name)
    saved.close()
