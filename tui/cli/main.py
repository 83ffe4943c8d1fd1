"""The `paizhuo` command."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing, suppress
from importlib import import_module
from typing import Any

from rules.cards import parse_cards
from saves import settings
from saves.names import tidy
from saves.problem import Problem
from tui.cli import arguments, save_commands
from tui.cli.output import Mistake, accepted, answer, complain, say, say_json
from tui.table import Order, Table
from tui.text import messages
from tui.text.language import _, set_language
from tui.text.layout import as_text


def main(argv: Sequence[str] | None = None) -> int:
    """Status 0; 1 for a save that is damaged, locked or cannot be written; 2 for a mistake."""
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # Closed before we began.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except Mistake as mistake:
        return _fail(2, str(mistake))
    except Problem as problem:
        return _fail(1, messages.trouble(problem))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader has left, as `head` does.
        return _fail(0)
    except OSError as error:  # Saves raise Problems, so this is a stream: a full disk, or a terminal gone.
        return _fail(1, _("Input or output failed: {cause}.").format(cause=error.strerror or error))
    return status


def _fail(status: int, why: str = "") -> int:
    if why:
        with suppress(OSError):
            complain(why)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # Python would try again on leaving, and print what it thinks of that.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return status


def _run(argv: Sequence[str]) -> int:
    chosen, faults = settings.load()
    set_language(chosen.language)
    if language := arguments.language(argv):
        set_language(language)
    args = arguments.read(argv)
    if args.version:
        from importlib.metadata import version

        number = version("paizhuo")
        say_json({"version": number}) if getattr(args, "json", False) else say(f"paizhuo {number}")
        return 0
    if args.help:
        say(as_text(import_module("tui.cli.usage").rows(args)))
        return 0
    if args.command is None:
        return _full_screen(None)
    if args.command in ("play", "resume"):
        with closing(
            new_table(args) if args.command == "play" else Table.resume(save_commands.named(args.word))
        ) as table:
            if not (args.plain or args.json):
                return _full_screen(table)
            for fault in faults:
                complain(messages.trouble(fault))
            from tui.cli.plain import PlainMode

            return PlainMode(table, json=args.json).run()
    status = _COMMANDS[args.command](args)
    for fault in faults:
        complain(messages.trouble(fault))
    return status


def new_table(args: Namespace) -> Table[Any]:
    host = arguments.host_of(args)
    if args.daily:
        if not host.deals:
            raise Mistake(_("This game has no deal of the day."))
        if any(getattr(args, option) is not None for option in ("table", "rule", "players", "seed", "deck")):
            raise Mistake(_("The deal of the day is at the usual table, with its own seed and players."))
    order = Order(
        host.game,
        arguments.rules_of(args, host),
        host.game.players if args.players is None else arguments.players_of(args.players),
        name=args.name and tidy(args.name),
        seed=args.seed and tidy(args.seed),
        first=accepted(parse_cards(args.deck or "")),
        daily=args.daily,
    )
    return accepted(order.set_table(), host)


def _full_screen(table: Table[Any] | None) -> int:
    # With no terminal to read from, Textual would spin at full speed and show nothing.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise Mistake(_("The full screen needs a terminal. Use play or resume with --plain or --json."))
    from tui.app import run

    return run(table)


def _odds(args: Namespace) -> int:
    host = arguments.host_of(args)
    given = {name: value for name in host.odds_options() or () if (value := getattr(args, name)) is not None}
    answer(accepted(host.odds(arguments.rules_of(args, host), given), host), args.json)
    return 0


def _simulate(args: Namespace) -> int:
    from tui.cli.simulate import simulate

    answer(simulate(args), args.json)
    return 0


def _stats(args: Namespace) -> int:
    from tui.cli.stats import stats

    return stats(args)


_COMMANDS = {
    "stats": _stats,
    "saves": save_commands.saves,
    "check": save_commands.check,
    "export": save_commands.export,
    "odds": _odds,
    "simulate": _simulate,
}
