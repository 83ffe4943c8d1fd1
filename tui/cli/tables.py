"""From the command line to a table: setting a new one, and opening the full screen."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from rules.cards import parse_cards
from rules.names import tidy
from saves.saved_game import SavedGame
from tui.cli import arguments, output
from tui.cli.output import Mistake, accepted
from tui.live.handle import SeatHandle
from tui.live.order import Order
from tui.live.profile import Profile
from tui.text.language import _

if TYPE_CHECKING:
    from tui.screens.page import Page


def new_table(args: Namespace, profile: Profile) -> SavedGame:
    plugin = arguments.plugin_of(args)
    if args.daily:
        if not plugin.labels.deals:
            raise Mistake(_("This game has no deal of the day."))
        if any(getattr(args, option) is not None for option in ("table", "rule", "players", "seed", "deck")):
            raise Mistake(_("The deal of the day is at the usual table, with its own seed and players."))
    order = Order(
        plugin.game,
        arguments.rules_of(args, plugin),
        plugin.game.players if args.players is None else arguments.players_of(args.players),
        name=args.name and tidy(args.name),
        seed=args.seed and tidy(args.seed),
        first=accepted(parse_cards(args.deck or "")),
        daily=args.daily,
    )
    return accepted(order.set_table(profile), plugin)


def need_a_terminal() -> None:
    """Refuses, unless the full screen can run here."""
    # With no terminal to read from, Textual would spin at full speed and show nothing.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise Mistake(_("The full screen needs a terminal. Use play or resume with --plain or --json."))
    # No older encoding has the suits and the blocks that cards are drawn with.
    if not output.is_utf8(sys.stdout):
        words = _(
            "The full screen needs UTF-8, and the locale's encoding is {encoding}. "
            "Set the terminal and the locale to UTF-8, or use play or resume with --plain."
        )
        raise Mistake(words.format(encoding=sys.stdout.encoding.upper()))


def full_screen(profile: Profile, first: SavedGame | Callable[[], Awaitable[SeatHandle[Any]]] | None) -> int:
    """Opens at the lobby, at a table, or at a room once `first` has let us in."""
    need_a_terminal()
    from tui import terminal
    from tui.app import CardRoom

    async def run() -> int:
        app = CardRoom(profile, await first() if callable(first) else first, friends_page)
        await terminal.run(app)
        return app.return_code or 0

    return asyncio.run(run())


def friends_page(reopen: str | None) -> "Page":
    from tui.net.friends import FriendsPage

    return FriendsPage(reopen)
