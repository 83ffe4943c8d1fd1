"""A live table, as `paizhuo play` would set it."""

import shlex

from tui.cli import arguments
from tui.cli.tables import new_table
from tui.games.catalogue import GAMES
from tui.live.profile import Profile
from tui.live.table import LiveTable


def live(play):
    saved = new_table(arguments.read(["play", *shlex.split(play)]), Profile(GAMES))
    return LiveTable(saved, GAMES.plugin(saved.game.name).is_news)
