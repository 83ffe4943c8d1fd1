"""Readings for a test to find on the shelf."""

import re
from contextlib import closing
from datetime import datetime
from unittest import mock

from rules.tarot import moves as m
from rules.tarot.game import GAME
from rules.tarot.house_rules import Rules
from saves import clock
from saves.saved_game import SavedGame
from tests.store import STORE

SPREADS = ("single", "three", "cross", "choice", "horseshoe", "hexagram", "celtic")
AWKWARD = (
    "我该换工作吗？　👨‍👩‍👧 \"yes\" 'no' [/] [@click=app.quit]x\n\n# *a* _b_ `c` <b>&amp;\\\n  - 1. | ~~d~~ "
)


def keep(question="", note="", cards=None, date=None, spread="three"):
    """A finished reading, and its id. `cards` are laid by hand: `fool star! moon`, with ! for reversed."""
    lays = [m.Lay(card.rstrip("!"), "reversed" if "!" in card else None) for card in (cards or "").split()]
    opening = GAME.start(Rules(spread=spread), GAME.players, question, ())
    now = datetime.fromisoformat(f"{date}T12:00Z") if date else clock.now()
    name = f"Reading {date or question[:20].strip()}"
    with mock.patch.object(clock, "now", lambda: now), closing(SavedGame.new(GAME, opening, name)) as saved:
        for move in (m.Ask(question), *(lays or [m.Auto()]), m.Note(note)):
            assert isinstance(saved.play(1, move), tuple)
    path = saved.folder
    if date:
        path = path.rename(path.with_name(f"{date.replace('-', '')}-120000-000000-abcd"))
    return path.name


def on_disk():
    """The facts of the one save."""
    (entry,) = STORE.entries()
    return entry.facts


def squeezed(text):
    """Without what a line break may take away."""
    return re.sub(r"[\s·]", "", text)
