"""A reading after a thousand stirs, a thousand edits, or the longest note saved every 50 characters.

python -m tests.benchmarks.tarot_sittings
"""

import os
import tempfile
from contextlib import closing

from rules.tarot import moves as m
from rules.tarot.free_text import LONGEST_NOTE
from rules.tarot.game import GAME
from rules.tarot.house_rules import Rules
from saves.saved_game import SavedGame
from tests.store import STORE
from tests.tui.games.tarot.readings import AWKWARD

SITTINGS = {
    "1,000 stirs": [m.Shuffle(), *[m.Swirl()] * 1000],
    "1,000 edits": [m.Auto(), *(m.Note(f"{n} {AWKWARD}") for n in range(1000))],
    "a growing note": [m.Auto(), *(m.Revise(at, 0, "字" * 50) for at in range(0, LONGEST_NOTE, 50))],
}

if __name__ == "__main__":
    for name, moves in SITTINGS.items():
        with tempfile.TemporaryDirectory() as folder:
            os.environ["PAIZHUO_HOME"] = folder
            with closing(SavedGame.new(GAME, GAME.start(Rules(), GAME.players, "moon", ()), "long")) as saved:
                assert all(isinstance(saved.play(1, move), tuple) for move in moves)
            with closing(STORE.open(STORE.find("long"))) as resumed:
                assert resumed.state == saved.state
            sizes = [file.stat().st_size for file in saved.folder.glob("*.toml")]
            print(f"{name}: resumes whole, from {sum(sizes):,} bytes in {len(sizes)} files")
